"""Rewrites rules so that clingo grounds them sooner for all states at once. Meaning is kept."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ruleshift.asp.language.model import has_arithmetic
from ruleshift.asp.language.rewriting import map_leaves
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Condition,
    Expression,
    Function,
    Literal,
    Rule,
    Variable,
    variables,
)


def flattened(rules: Sequence[Rule]) -> list[Rule]:
    """Conditions with variables inside a term become views that have those as their arguments.

    clingo takes such a condition to have few matches, and would join them all before any table.

    >>> from ruleshift.asp.language.reading import parse_layer
    >>> print(*flattened(parse_layer("p(X) :- holds(at(X, 1), true), q(X).", "a").rules))
    p(X) :- _view0(X), q(X). _view0(V0) :- holds(at(V0,1),true).
    """
    views: dict[Atom, Rule] = {}

    def flat(part: Condition, rule: Rule) -> Condition:
        if not isinstance(part, Literal) or part.negations or not _is_nested(part.atom):
            return part
        pattern, names = _standardised(part.atom)
        head = Atom(f"_view{len(views)}", tuple(names.values()))
        view = views.setdefault(pattern, Rule(head, (Literal(pattern),), rule.source))
        return Literal(Atom(view.head.name, tuple(names)))

    changed = [replace(rule, body=tuple(flat(part, rule) for part in rule.body)) for rule in rules]
    return [*changed, *views.values()]


def _is_nested(atom: Atom) -> bool:
    nested = any(isinstance(arg, Function) and variables(arg) for arg in atom.args)
    return nested and not has_arithmetic(atom)


def _standardised(atom: Atom) -> tuple[Atom, dict[Expression, Expression]]:
    """The atom with its variables numbered, and the new name of each."""
    names: dict[Expression, Expression] = {}

    def renamed(leaf: Expression) -> Expression:
        if isinstance(leaf, Variable) and leaf != ANONYMOUS:
            return names.setdefault(leaf, Variable(f"V{len(names)}"))
        return leaf

    return Atom(atom.name, tuple(map_leaves(arg, renamed) for arg in atom.args)), names
