"""Finds the rule whose arithmetic left 32 bits, where clingo would wrap round in silence.

Compiled code may compute before it tests a guard, so an overflow is an error only if it also
happens when arithmetic is taken last.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ruleshift.asp.language.evaluation import Binding, UndefinedError, all_values, wraps
from ruleshift.asp.language.model import Model
from ruleshift.asp.language.syntax import Aggregate, Operation, expression_of
from ruleshift.asp.native.analysis.audits import arithmetic_in
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Move, Rules, State
from ruleshift.asp.terms import MAX_INTEGER, MIN_INTEGER, Signature

_REMEDY = f"Numbers run from {MIN_INTEGER} to {MAX_INTEGER}. Cap it, or use a larger unit."


class OverflowInRuleError(InputError):
    """The one error that the native engine raises and the reference does not."""


def refuse_overflow(rules: Rules, state: State, move: Move, asked: Sequence[Signature]) -> None:
    graph, model = rules.dependencies, rules.model(state, move, needed_for=asked)
    frame = {rule.source for rule in rules.layers[0].rules}
    for rule in graph.rules_of(graph.needed_for(asked)):
        for given, node in () if rule.source in frame else arithmetic_in(rule):
            with suppress(UndefinedError, ValueError):
                for binding in model.solutions(given, {}):
                    for culprit in _overflows(node, model, binding):
                        cause = f"{culprit} overflows the 32 bits that rules compute with"
                        raise OverflowInRuleError(rule.source.problem(cause, _REMEDY))


def _overflows(node: Operation | Aggregate, model: Model, binding: Binding) -> Iterator[str]:
    if isinstance(node, Operation):
        for operands in all_values(node.args, binding):
            if wraps(node.operator, operands):
                yield f"`{Operation(node.operator, tuple(map(expression_of, operands)))}`"
        return
    total = model.aggregated(node, binding)
    if isinstance(total, int) and not MIN_INTEGER <= total <= MAX_INTEGER:
        yield f"a {node.function} of {total}"
