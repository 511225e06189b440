"""Which of the four classes a change belongs to."""

from __future__ import annotations

from collections.abc import Sequence

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, body_atoms, expression_of
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, Kind, NoveltyClass
from ruleshift.reasoner.diagnosis.hypotheses import Hypothesis
from ruleshift.reasoner.diagnosis.members import strangers

_GATES = {vocabulary.OPTION, vocabulary.OPEN, vocabulary.REFUSED}
_CONSEQUENCES = {
    vocabulary.SET,
    vocabulary.ADD,
    vocabulary.CHANCE,
    vocabulary.TERMINAL,
    vocabulary.GOAL,
}


def classify(
    rules: Rules, evidence: Sequence[Discrepancy], hypothesis: Hypothesis | None = None
) -> NoveltyClass:
    """By how it first showed. A fluent that only opens an action stands for a precondition."""
    first = evidence[0]
    if hypothesis and hypothesis.new_kind:
        return NoveltyClass.NEW_ENTITY
    if first.kind == Kind.CHANCE_EFFECT and all(
        _only_gates(rules, each.name) for each in first.differences
    ):
        return NoveltyClass.ACTION_PRECONDITION
    if first.kind == Kind.ILLEGAL_ACCEPTED and all(
        strangers(rules, [each.subject or ""]) for each in evidence
    ):
        return NoveltyClass.NEW_ENTITY
    # A new price may show first in who can afford it, but shows mostly in what they pay.
    effects = sum(each.kind == Kind.ACTION_EFFECT for each in evidence)
    if first.novelty_class == NoveltyClass.ACTION_PRECONDITION and 2 * effects > len(evidence):
        return NoveltyClass.ACTION_EFFECT
    return first.novelty_class


def needs_no_action(learned: Sequence[str]) -> bool:
    """Whether rules fire on any move at all, so that only the state sets them off.

    >>> needs_no_action(["add(pot, -1, leak) :- does(_, _), holds(pot, Pot), Pot > 9."])
    True
    """
    actions = (
        {atom.args[1] for atom, _ in body_atoms(*rule.body) if atom.signature == vocabulary.DOES}
        for rule in parse_layer("\n".join(learned), "learned").rules
    )
    return bool(learned) and all(each == {ANONYMOUS} for each in actions)


def _only_gates(rules: Rules, fluent: Term) -> bool:
    read = Atom("holds", (expression_of(fluent), ANONYMOUS))
    pending = [
        rule.head.signature
        for layer in rules.layers[1:]
        for rule in layer.rules
        if any(may_unify(atom, read) for atom, _ in body_atoms(*rule.body))
    ]
    for predicate in pending:
        if predicate not in _GATES:
            pending += rules.dependencies.read_by[predicate] - set(pending)
    return not _GATES.isdisjoint(pending) and _CONSEQUENCES.isdisjoint(pending)
