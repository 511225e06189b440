"""Reads the `model` of a YAML file as a Kripke model."""

from __future__ import annotations

from collections.abc import Mapping

from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.asp.terms import Term
from ruleshift.documents.fields import Words, blaming
from ruleshift.planners.trees.tree import printable
from ruleshift.reasoner.epistemic.formulas import atoms_in, parse_formula, seat_of
from ruleshift.reasoner.epistemic.kripke import Kripke, World, cells_of
from ruleshift.solving.schema import Model


def kripke_model(written: Model, players: tuple[str, ...]) -> Kripke:
    places = {name.value: place for place, name in enumerate(written.worlds)}
    groups: dict[tuple[int, int], Words] = {}
    for player, confusions in written.confuses.items():
        with blaming(player.location):
            seat = seat_of(player.value, players)
        for group in confusions:
            for name in group:
                if groups.setdefault((seat, _place(name, places)), group[0]) is not group[0]:
                    cause = f"`{name.value}` is in two of {players[seat]}'s groups"
                    remedy = "A player's groups do not overlap. Join the two."
                    raise InputError(Problem(cause, name.location, remedy))
    seats = range(len(players))
    cells = cells_of([groups.get((seat, at), at) for seat in seats] for at in places.values())
    worlds = [
        World(printable(name.value), frozenset(_atom(each, players) for each in atoms), own)
        for (name, atoms), own in zip(written.worlds.items(), cells, strict=True)
    ]
    return Kripke(players, worlds, _place(written.actual, places))


def _place(name: Words, places: Mapping[str, int]) -> int:
    if name.value not in places:
        remedy = did_you_mean(name.value, places) or "List it under `worlds`."
        raise InputError(Problem(f"unknown world `{name.value:.80}`", name.location, remedy))
    return places[name.value]


def _atom(text: Words, players: tuple[str, ...]) -> Term:
    with blaming(text.location):
        atom = parse_formula(text.value, players)
        if list(atoms_in(atom)) != [atom]:
            remedy = "A world lists what is true there, such as E_A. All else is false."
            raise InputError(Problem(f"`{text.value:.80}` is not an atom", remedy=remedy))
    return atom
