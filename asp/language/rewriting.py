"""Rules and their parts, with something replaced throughout."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ruleshift.asp.language.syntax import (
    Aggregate,
    Atom,
    Comparison,
    Condition,
    Conditional,
    Element,
    Expression,
    Function,
    Guard,
    Literal,
    Operation,
    Rule,
    Simple,
)


def map_leaves(expression: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """The expression with each number, constant, string and variable replaced."""
    if isinstance(expression, Function | Operation):
        return replace(expression, args=tuple(map_leaves(arg, change) for arg in expression.args))
    return change(expression)


def map_atoms(condition: Condition, change: Callable[[Atom], Atom]) -> Condition:
    """The condition with each of its atoms replaced."""
    return _rebuilt(condition, change, lambda term: term)


def map_terms(condition: Condition, change: Callable[[Expression], Expression]) -> Condition:
    """The condition with each of its outermost expressions replaced."""
    return _rebuilt(condition, lambda atom: Atom(atom.name, tuple(map(change, atom.args))), change)


def map_expressions(rule: Rule, change: Callable[[Expression], Expression]) -> Rule:
    """The same for a whole rule."""
    head = Atom(rule.head.name, tuple(map(change, rule.head.args)))
    return Rule(head, tuple(map_terms(part, change) for part in rule.body), rule.source)


def _rebuilt(
    condition: Condition, atom: Callable[[Atom], Atom], term: Callable[[Expression], Expression]
) -> Condition:
    """`term` replaces the expressions that stand outside any atom."""

    def simple(part: Simple) -> Simple:
        if isinstance(part, Literal):
            return Literal(atom(part.atom), part.negations)
        return Comparison(term(part.left), part.operator, term(part.right))

    if isinstance(condition, Conditional):
        return Conditional(simple(condition.literal), tuple(map(simple, condition.condition)))
    if not isinstance(condition, Aggregate):
        return simple(condition)
    elements = tuple(
        Element(tuple(map(term, each.terms)), tuple(map(simple, each.condition)))
        for each in condition.elements
    )
    guards = tuple(Guard(term(guard.term), guard.operator) for guard in condition.guards)
    return replace(condition, elements=elements, guards=guards)
