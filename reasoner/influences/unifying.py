"""Unification of atoms that both have variables. Arithmetic is taken to equal anything.

>>> wanted = Atom("joined", (Variable("City"), "lake"))
>>> head = Atom("joined", (Variable("From"), Variable("To")))
>>> print(put(head, unify(head, wanted)))
joined(City,lake)
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import TypeAlias

from ruleshift.asp.language.rewriting import map_expressions, map_leaves
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Condition,
    Expression,
    Function,
    Operation,
    Rule,
    Source,
    Variable,
    variables,
)
from ruleshift.asp.problems import Location

Substitution: TypeAlias = Mapping[str, Expression]
Leaves: TypeAlias = Callable[[Expression], Expression]

# No variable in a file can hold this mark, so a name with it is apart from all of theirs.
MARK = "#"
NAMELESS = "Any"
_DEEPEST = 3
_NOWHERE = Source(Location("<conditions>"))


def unify(one: Atom, other: Atom, known: Substitution | None = None) -> Substitution | None:
    """Where two variables meet, that of `other` stays, unless it stands for a `_`."""
    if one.signature != other.signature:
        return None
    found = dict(known or {})
    pending = list(zip(one.args, other.args, strict=True))
    for pair in pending:
        left, right = (resolved(each, found) for each in pair)
        if left == right or _is_open(left) or _is_open(right):
            continue
        if isinstance(right, Variable) and (
            not isinstance(left, Variable) or right.name.startswith(NAMELESS + MARK)
        ):
            left, right = right, left
        if isinstance(left, Variable) and left.name not in variables(right):
            found[left.name] = right
        elif isinstance(left, Function) and isinstance(right, Function):
            if (left.name, len(left.args)) != (right.name, len(right.args)):
                return None
            pending += zip(left.args, right.args, strict=True)
        else:
            return None
    return found


def resolved(expression: Expression, known: Substitution) -> Expression:
    def value(leaf: Expression) -> Expression:
        bound = isinstance(leaf, Variable) and leaf.name in known
        return resolved(known[str(leaf)], known) if bound else leaf

    return map_leaves(expression, value)


def put(atom: Atom, known: Substitution) -> Atom:
    return Atom(atom.name, tuple(resolved(arg, known) for arg in atom.args))


def put_all(conditions: Iterable[Condition], known: Substitution) -> tuple[Condition, ...]:
    return map_all(conditions, lambda leaf: resolved(leaf, known))


def map_all(conditions: Iterable[Condition], change: Leaves) -> tuple[Condition, ...]:
    rule = Rule(Atom(""), tuple(conditions), _NOWHERE)
    return map_expressions(rule, lambda part: map_leaves(part, change)).body


def map_atom(atom: Atom, change: Leaves) -> Atom:
    return Atom(atom.name, tuple(map_leaves(arg, change) for arg in atom.args))


def apart(tag: object) -> Leaves:
    """Renames each variable, so that it is no other rule's."""

    def renamed(leaf: Expression) -> Expression:
        named = isinstance(leaf, Variable) and leaf != ANONYMOUS
        return Variable(f"{leaf}{MARK}{tag}") if named else leaf

    return renamed


def opened(atom: Atom, tag: object) -> Atom:
    """Renamed apart, with a variable in place of each interval or sum."""
    fresh = (Variable(f"{NAMELESS}{MARK}{tag}{MARK}{number}") for number in count())

    def without_arithmetic(part: Expression) -> Expression:
        if isinstance(part, Function):
            return Function(part.name, tuple(map(without_arithmetic, part.args)))
        return next(fresh) if isinstance(part, Operation) else apart(tag)(part)

    return Atom(atom.name, tuple(map(without_arithmetic, atom.args)))


def outline(atom: Atom) -> Atom:
    """What is fixed about an atom, with `_` for the rest. A program has only so many outlines."""
    return Atom(atom.name, tuple(_outlined(arg, _DEEPEST) for arg in atom.args))


def _outlined(expression: Expression, depth: int) -> Expression:
    if isinstance(expression, Function) and depth:
        return Function(expression.name, tuple(_outlined(e, depth - 1) for e in expression.args))
    return ANONYMOUS if isinstance(expression, Variable | Operation | Function) else expression


def _is_open(expression: Expression) -> bool:
    return expression == ANONYMOUS or isinstance(expression, Operation)
