"""Writes a decision list as an overlay, with each rule said in words above it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ruleshift.asp.language.rewriting import map_atoms
from ruleshift.asp.language.syntax import Atom, atom_of
from ruleshift.asp.language.vocabulary import DOES, OPEN, OPTION
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term, signature
from ruleshift.planners.imitation.clauses import Clause, commented
from ruleshift.planners.imitation.decision_lists import Learned
from ruleshift.planners.imitation.own_features import own_features

HEADING = "% A policy learned by ruleshift imitate"

_OPENING = """\
% It takes the place of any other policy.
#defined prefer/3. #defined would_play/3.
retract(prefer(_, _, _)).
retract(would_play(_, _, _))."""
_BY_RANK = """\
% The first rule that fits a legal action decides. Where none does, all actions are alike.
prefer(Player, Action, 1) :-
    would_play(Player, Action, Rank),
    Rank = #min { Any : would_play(Player, _, Any) }."""
_BY_CHANCE = """\
% No rule did better than chance.
prefer(Player, Action, 1) :- legal(Player, Action)."""


def overlay(
    rules: Rules, learned: Sequence[Learned], listed: Sequence[Learned], source: str
) -> str:
    """`listed` has the formulas whose actions the game only leaves open. `source` is in words."""
    clauses = [Clause(rules, each) for each in learned]
    blocks = [
        commented(f"{HEADING[2:]}, from {source}."),
        _OPENING,
        _BY_RANK if clauses else _BY_CHANCE,
        *(clause.text(rank) for rank, clause in enumerate(clauses, 1)),
    ]
    kinds = {each.table.action for each in learned}
    blocks += [_listing(rules, each) for each in listed if each.table.action in kinds]
    if len(rules.players) > 2 and any(clause.rivals for clause in clauses):
        blocks.append(_seating(rules.players))
    if own := own_features(rules):
        blocks.append("\n".join(["% The features that it was given.", *own]))
    return "\n\n".join(blocks) + "\n"


def _listing(rules: Rules, formula: Learned) -> str:
    """Rules that list a formula's action, on the terms on which the game leaves it open."""

    def intended(atom: Atom) -> Atom:
        return replace(atom, name="might_play") if atom.signature == DOES else atom

    opening = (
        replace(rule, head=replace(rule.head, name=OPTION[0]), body=body)
        for rule in rules.dependencies.rules_for.get(OPEN, ())
        if (action := atom_of(rule.head.args[1]))
        and action.signature == signature(formula.table.action)
        and (body := tuple(map_atoms(part, intended) for part in rule.body)) != rule.body
    )
    comment = "% The game allows this amount, and need only list it."
    return "\n".join([comment, Clause(rules, formula).intention(), *map(str, opening)])


def _seating(players: Sequence[Term]) -> str:
    facts = (
        " ".join(
            f"sits_after({player}, {gap}, {players[(seat + gap) % len(players)]})."
            for gap in range(1, len(players))
        )
        for seat, player in enumerate(players)
    )
    return "\n".join(["% Rival1 comes next in the order of the players' names, and so on.", *facts])
