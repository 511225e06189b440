"""Terms under a binding of variables, with clingo's arithmetic."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import TypeAlias

from ruleshift.asp.language.rewriting import map_leaves
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Expression,
    Function,
    Operation,
    Variable,
    expression_of,
    variables,
    walk,
)
from ruleshift.asp.terms import (
    INFIMUM,
    MAX_INTEGER,
    MIN_INTEGER,
    SUPREMUM,
    Compound,
    Term,
    arguments,
    compound,
    functor,
    order,
)

Binding: TypeAlias = Mapping[str, Term]

_OPEN = (Variable, Operation)


class UndefinedError(Exception):
    """Arithmetic that has no value, at which clingo would silently drop a rule's instance."""


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def _power(base: int, exponent: int) -> int:
    if exponent < 0 and base == 0:
        raise ZeroDivisionError
    return 0 if exponent < 0 else pow(base, exponent, 2**32)


_ARITHMETIC: dict[tuple[str, int], Callable[..., int]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("/", 2): _quotient,
    ("\\", 2): lambda left, right: left - right * _quotient(left, right),
    ("**", 2): _power,
    ("&", 2): operator.and_,
    ("?", 2): operator.or_,
    ("^", 2): operator.xor,
    ("-", 1): operator.neg,
    ("~", 1): operator.invert,
    ("|", 1): abs,
}
RELATIONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def compare(left: Term, relation: str, right: Term) -> bool:
    return bool(RELATIONS[relation](order(left), order(right)))


def values(expression: Expression, binding: Binding) -> Iterator[Term]:
    """The terms that an expression stands for: several if it holds an interval.

    All its variables must be bound. Raises UndefinedError where arithmetic has no value.
    """
    match expression:
        case Variable(name):
            yield binding[name]
        case Function(name, args):
            yield from (Compound(name, each) for each in all_values(args, binding))
        case Operation(symbol, args):
            for operands in all_values(args, binding):
                yield from _apply(symbol, operands)
        case _:
            yield expression


def all_values(expressions: Sequence[Expression], binding: Binding) -> Iterator[tuple[Term, ...]]:
    return product(*(values(expression, binding) for expression in expressions))


def _apply(symbol: str, operands: tuple[Term, ...]) -> Iterator[Term]:
    numbers = [operand for operand in operands if isinstance(operand, int)]
    written = Operation(symbol, tuple(map(expression_of, operands)))
    if (symbol, len(operands)) == ("-", 1) and _can_take_a_sign(operands[0]):
        name = functor(operands[0])
        yield compound(name[1:] if name.startswith("-") else "-" + name, *arguments(operands[0]))
    elif len(numbers) < len(operands):
        culprit = next(operand for operand in operands if not isinstance(operand, int))
        raise UndefinedError(f"`{written}` has no value, because `{culprit}` is not a number")
    elif symbol == "..":
        yield from range(numbers[0], numbers[1] + 1)
    else:
        try:
            result = _ARITHMETIC[symbol, len(numbers)](*numbers)
        except ZeroDivisionError:
            raise UndefinedError(f"`{written}` divides by zero") from None
        yield (result - MIN_INTEGER) % 2**32 + MIN_INTEGER


def wraps(symbol: str, operands: Sequence[Term]) -> bool:
    """Whether the exact result of an operation lies outside 32 bits.

    >>> wraps("*", [65536, 32768]), wraps("*", [-65536, 32768]), wraps("**", [2, 31])
    (True, False, True)
    """
    numbers = [operand for operand in operands if isinstance(operand, int)]
    if len(numbers) < len(operands) or symbol not in ("+", "-", "*", "**", "|"):
        return False
    if symbol == "**":
        exact = numbers[0] ** min(max(numbers[1], 0), 32)
    else:
        exact = _ARITHMETIC[symbol, len(numbers)](*numbers)
    return not MIN_INTEGER <= exact <= MAX_INTEGER


def _can_take_a_sign(term: Term) -> bool:
    return isinstance(term, str | Compound) and term not in (INFIMUM, SUPREMUM)


def match(
    patterns: Sequence[Expression], terms: Sequence[Term], binding: Binding
) -> Binding | None:
    """The binding extended so that the patterns equal the terms, or None if they cannot.

    Arithmetic with one unknown, such as `N + 1`, is solved as clingo solves it. Other arithmetic
    whose variables stay unbound matches anything.
    """
    extended = dict(binding)
    sums: list[tuple[Operation, Term]] = []
    if not all(_bind(*pair, extended, sums) for pair in zip(patterns, terms, strict=True)):
        return None
    for operation, term in sums:
        unknown = variables(operation) - extended.keys()
        if unknown and (name := solvable_for(operation)):
            if (solution := _solve(operation, name, term)) is None:
                return None
            extended[name] = solution
        elif not unknown and term not in values(operation, extended):
            return None
    return extended


def _bind(
    pattern: Expression, term: Term, binding: dict[str, Term], sums: list[tuple[Operation, Term]]
) -> bool:
    match pattern:
        case Variable(name):
            return pattern == ANONYMOUS or binding.setdefault(name, term) == term
        case Function(name, args):
            return (
                isinstance(term, Compound)
                and (term.name, len(term.args)) == (name, len(args))
                and all(_bind(*pair, binding, sums) for pair in zip(args, term.args, strict=True))
            )
        case Operation():
            sums.append((pattern, term))
            return True
    return pattern == term


def solvable_for(expression: Expression) -> str | None:
    """The variable of a linear expression such as `2 * N + 1`, which matching can bind."""
    match expression:
        case Variable(name) if expression != ANONYMOUS:
            return name
        case Operation("+" | "-" | "*", args):
            open_parts = [arg for arg in args if variables(arg)]
            return solvable_for(open_parts[0]) if len(open_parts) == 1 else None
    return None


def _solve(operation: Operation, name: str, term: Term) -> Term | None:
    if operation == Operation("-", (Variable(name),)) and _can_take_a_sign(term):
        return next(_apply("-", (term,)))
    at_zero, at_one = (next(values(operation, {name: number})) for number in (0, 1))
    if not (isinstance(term, int) and isinstance(at_zero, int) and isinstance(at_one, int)):
        return None
    slope = at_one - at_zero
    return (term - at_zero) // slope if slope and (term - at_zero) % slope == 0 else None


def substitute(expression: Expression, binding: Binding) -> Expression:
    """The expression with its bound variables replaced by their values."""
    return map_leaves(
        expression,
        lambda leaf: (
            expression_of(binding[leaf.name])
            if isinstance(leaf, Variable) and leaf.name in binding
            else leaf
        ),
    )


def may_unify(one: Atom, other: Atom) -> bool:
    """False only if no instance of one atom is an instance of the other."""
    return one.signature == other.signature and all(map(may_equal, one.args, other.args))


def may_equal(one: Expression, other: Expression) -> bool:
    """The same for two terms."""
    if isinstance(one, Function) and isinstance(other, Function):
        alike = one.name == other.name and len(one.args) == len(other.args)
        return alike and all(map(may_equal, one.args, other.args))
    return isinstance(one, _OPEN) or isinstance(other, _OPEN) or one == other


def head_binding(head: Atom, goal: Atom) -> Binding | None:
    """What a head's variables must be to give an instance of `goal`, or None if it cannot.

    The goal may be partly open. Arithmetic in the head binds nothing, so test it afterwards.
    """
    if not may_unify(head, goal):
        return None
    binding: dict[str, Term] = {}
    pending = list(zip(head.args, goal.args, strict=True))
    for pattern, wanted in pending:
        if isinstance(pattern, Function) and isinstance(wanted, Function):
            pending += zip(pattern.args, wanted.args, strict=True)
        elif (
            isinstance(pattern, Variable)
            and (term := ground_term(wanted)) is not None
            and binding.setdefault(pattern.name, term) != term
        ):
            return None
    return binding


def ground_term(expression: Expression) -> Term | None:
    """The term that an expression spells, if it has no variables and no arithmetic."""
    if any(isinstance(node, _OPEN) for node in walk(expression)):
        return None
    return next(values(expression, {}))
