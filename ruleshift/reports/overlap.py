"""Whether two rules can be about the same thing, as far as shows before play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ruleshift.asp.language.evaluation import Binding, ground_term, head_binding, substitute
from ruleshift.asp.language.model import has_arithmetic
from ruleshift.asp.language.syntax import (
    Atom,
    Comparison,
    Condition,
    Expression,
    Literal,
    Rule,
    Variable,
    required_atoms,
)
from ruleshift.asp.rules import Rules

# Past this many cases, or this many rules down, the answer is that they may.
_MOST_CASES = 200
_DEPTH = 2


def may_overlap(rules: Rules, new: Rule, pattern: Atom, old: Rule) -> bool:
    """False only if `old` derives no instance of `pattern` that the body of `new` allows."""
    return any(
        count == _MOST_CASES or _may_derive(rules, old, _filled(pattern, binding), _DEPTH)
        for count, binding in enumerate(_settled(rules, new, {}))
    )


def _may_derive(rules: Rules, rule: Rule, goal: Atom, depth: int) -> bool:
    binding = head_binding(rule.head, goal)
    if binding is None or not any(True for _ in _settled(rules, rule, binding)):
        return False
    graph = rules.dependencies
    # A binding holds only ground terms, but a shape such as `rent(_)` rules much out too.
    shapes = dict(zip(rule.head.args, goal.args, strict=True))
    views = (x for x in required_atoms(rule) if x.signature in graph.dynamic and depth)
    return all(
        any(_may_derive(rules, each, view, depth - 1) for each in givers)
        for view in (_shaped(_filled(each, binding), shapes) for each in views)
        if (givers := graph.rules_for.get(view.signature))
    )


def _settled(rules: Rules, rule: Rule, binding: Binding) -> Iterator[Binding]:
    """The ways to meet those of a rule's plain conditions that never change."""
    naming = (x for x in rule.body if isinstance(x, Comparison) and _names_a_value(x))
    facts = (
        Literal(atom)
        for atom in required_atoms(rule)
        if rules.derives(atom.signature) and atom.signature not in rules.dependencies.dynamic
    )
    plain: list[Condition] = [*naming, *(x for x in facts if not has_arithmetic(x))]
    return rules.setup.solutions(plain, binding)


def _names_a_value(test: Comparison) -> bool:
    is_equation = test.operator == "=" and isinstance(test.left, Variable)
    return is_equation and ground_term(test.right) is not None


def _shaped(atom: Atom, shapes: Mapping[Expression, Expression]) -> Atom:
    args = (shapes.get(arg, arg) if isinstance(arg, Variable) else arg for arg in atom.args)
    return Atom(atom.name, tuple(args))


def _filled(atom: Atom, binding: Binding) -> Atom:
    return Atom(atom.name, tuple(substitute(arg, binding) for arg in atom.args))
