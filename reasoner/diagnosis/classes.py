"""Which of the four classes a change belongs to."""

from __future__ import annotations

from collections.abc import Sequence

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, body_atoms, expression_of
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, Kind, NoveltyClass

_GATES = {vocabulary.OPTION, vocabulary.OPEN, vocabulary.REFUSED}
_CONSEQUENCES = {
    vocabulary.SET,
    vocabulary.ADD,
    vocabulary.CHANCE,
    vocabulary.TERMINAL,
    vocabulary.GOAL,
}


def classify(rules: Rules, evidence: Sequence[Discrepancy]) -> NoveltyClass:
    """By how it first showed. A fluent that only opens an action stands for a precondition."""
    first = evidence[0]
    if first.kind == Kind.CHANCE_EFFECT and all(
        _only_gates(rules, each.name) for each in first.differences
    ):
        return NoveltyClass.ACTION_PRECONDITION
    return first.novelty_class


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
