"""Steps for the goals that read no predicate. Each function says whether the trail goes on."""

from __future__ import annotations

from ruleshift.asp.language.evaluation import UndefinedError, compare, values, wraps
from ruleshift.asp.language.syntax import Operation, expression_of
from ruleshift.asp.native.analysis.clauses import (
    NOT_NUMBERS,
    Goal,
    Pattern,
    Patterns,
    is_constant,
    variables_in,
)
from ruleshift.asp.native.planning.steps import Arithmetic, Check, Interval
from ruleshift.asp.native.planning.trail import Trail


def plan_comparison(trail: Trail, comparison: Goal) -> bool:
    left, right = comparison.args
    if comparison.name == "=":
        return trail.unify((left,), (right,))
    if left == right or (is_constant(left) and is_constant(right)):
        return compare(left, comparison.name, right)
    trail.require(Check(comparison.name, trail.operands(comparison.args)))
    return True


def plan_undefined(trail: Trail, undefined: Goal) -> bool:
    trail.require(Arithmetic(None, undefined.name, trail.operands(undefined.args)))
    return True


def plan_computation(trail: Trail, computation: Goal) -> bool:
    operator, result, operands = computation.name, computation.args[0], computation.args[1:]
    if variables_in(operands):
        operator, result, operands = _solved(operator, result, operands)
    if operator == "..":
        return _plan_interval(trail, result, operands)
    if operator != "exactly/" and all(map(is_constant, operands)) and not wraps(operator, operands):
        try:
            constant = next(values(Operation(operator, tuple(map(expression_of, operands))), {}))
        except UndefinedError:
            return False
        return trail.unify((constant,), (result,))
    operands = trail.operands(operands)
    made = trail.once(
        (operator, operands),
        1,
        lambda into: Arithmetic(into[0], operator, operands, site=trail.site),
    )
    return trail.unify(made, (result,))


def _solved(operator: str, result: Pattern, operands: Patterns) -> tuple[str, Pattern, Patterns]:
    """The operation that gives the one unknown operand."""
    if len(operands) == 1:
        return operator, operands[0], (result,)
    first_unknown = bool(variables_in(operands[:1]))
    unknown, known = operands if first_unknown else operands[::-1]
    if operator == "-":
        return ("+", unknown, (result, known)) if first_unknown else ("-", unknown, (known, result))
    return "-" if operator == "+" else "exactly/", unknown, (result, known)


def _plan_interval(trail: Trail, result: Pattern, ends: Patterns) -> bool:
    if not variables_in([result]):
        low, high, value = trail.operands((*ends, result))
        trail.steps.append(Arithmetic(trail.targets(1)[0], NOT_NUMBERS, (low, high)))
        trail.steps += [Check("<=", (low, value)), Check("<=", (value, high))]
        return True
    ends = trail.operands(ends)
    (target,) = trail.targets(1)
    trail.steps.append(Interval(target, ends, site=trail.site))
    return trail.unify((target,), (result,))
