"""The game that a log was played on: the rules, with that game's own set-up and layout."""

from __future__ import annotations

from collections.abc import Iterator

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.engines import game_for
from ruleshift.asp.game import Game
from ruleshift.asp.language.reading import Layer, parse_layer
from ruleshift.asp.logs.belonging import check_belongs
from ruleshift.asp.logs.events import Log
from ruleshift.asp.logs.writing import public_parameters
from ruleshift.asp.problems import InputError, Location, Problem, did_you_mean, refuse
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term, order


def with_layer(game: Game, layer: Layer) -> Game:
    """The game under one more overlay, on the same engine."""
    rules = Rules([*game.rules.layers, layer])
    return ClingoGame(rules) if isinstance(game, ClingoGame) else game_for(rules)


def game_of(game: Game, log: Log) -> Game:
    """The game as the log's header has it. Raises InputError if its set-up makes no sense."""
    check_belongs(log, game.rules)
    header = Location(log.file, log.first_line)
    known = {**game.rules.parameters, **game.rules.start}
    refuse(
        Problem(
            f"unknown parameter `{name}` in the set-up",
            header,
            did_you_mean(name, known) or "Check that the log is of this game.",
        )
        for name in log.setup
        if name not in known
    )
    try:
        if layout := layout_changes(game.rules, log):
            game = with_layer(game, parse_layer("\n".join(layout_rules(layout)), log.file))
        game = game.with_parameters(
            {name: value for name, value in log.setup.items() if known[name] != value}
        )
        game.start()
    except InputError as error:
        cause = f"the rules cannot be set up as this line says: {error.problems[0].cause}"
        raise InputError(Problem(cause, header, "Check that the log is of this game.")) from None
    return game


def layout_changes(rules: Rules, log: Log) -> dict[Term, tuple[Term | None, Term | None]]:
    """The old and new value of each public parameter that differs. None means it is absent."""
    if log.public is None:
        return {}
    names = sorted(public_parameters(rules).keys() | log.public.keys(), key=order)
    values = {name: (rules.parameters.get(name), log.public.get(name)) for name in names}
    return {
        name: (old, new)
        for name, (old, new) in values.items()
        if old != new and name not in log.setup
    }


def layout_rules(changes: dict[Term, tuple[Term | None, Term | None]]) -> Iterator[str]:
    for name, (old, new) in changes.items():
        if new is None:
            yield f"retract(default({name}, _))."
        else:
            yield f"{'default' if old is None else 'override'}({name}, {new})."
