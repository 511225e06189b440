"""Writes a decision list as an overlay, with each rule said in words above it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ruleshift.asp.language.overlays import FIRST_OVERLAY, retracted_pattern
from ruleshift.asp.language.syntax import Atom, atom_of, map_atoms
from ruleshift.asp.language.vocabulary import (
    DOES,
    FEATURE,
    GOAL,
    LEGAL,
    NEXT,
    OPEN,
    OPTION,
    OUTCOME,
)
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term, signature
from ruleshift.planners.imitation.clauses import Clause, commented
from ruleshift.planners.imitation.decision_lists import Learned

HEADING = "% A policy learned by ruleshift imitate"

_OPENING = """\
% It takes the place of any other policy.
#defined prefer/3. #defined would_play/3.
retract(prefer(_, _, _)).
retract(would_play(_, _, _)).

% The first rule that fits a legal action decides. Where none does, all actions are alike.
prefer(Player, Action, 1) :-
    would_play(Player, Action, Rank),
    Rank = #min { Any : would_play(Player, _, Any) }."""


def overlay(
    rules: Rules, learned: Sequence[Learned], listed: Sequence[Learned], source: str
) -> str:
    """`listed` has the formulas whose actions the game only leaves open. `source` is in words."""
    clauses = [Clause(rules, each) for each in learned]
    blocks = [
        commented(f"{HEADING[2:]}, from {source}."),
        _OPENING,
        *(clause.text(rank) for rank, clause in enumerate(clauses, 1)),
    ]
    if not clauses:
        blocks[1] = _OPENING.partition("\n\n")[0]
        blocks += [
            "% No rule did better than chance.\nprefer(Player, Action, 1) :- legal(Player, Action)."
        ]
    kinds = {each.table.action for each in learned}
    blocks += [_listing(rules, each) for each in listed if each.table.action in kinds]
    if len(rules.players) > 2 and any(clause.rivals for clause in clauses):
        blocks.append(_seating(rules.players))
    if own := _own_features(rules):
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


def _own_features(rules: Rules) -> list[str]:
    """The overlays' rules that serve feature/3 and not play, which the policy takes along."""
    graph = rules.dependencies
    needed = graph.needed_for([FEATURE]) - graph.needed_for([LEGAL, OUTCOME, NEXT, GOAL])
    serving = {rule.source.location for rule in graph.rules_of(needed)}
    own = (rule for layer in rules.layers[FIRST_OVERLAY:] for rule in layer.rules)
    return list(
        dict.fromkeys(
            rule.source.text
            for rule in own
            if rule.source.location in serving
            and (retracted_pattern(rule) or rule.head).signature in needed
        )
    )
