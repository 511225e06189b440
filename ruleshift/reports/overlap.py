"""Whether two rules can be about the same thing, as far as shows before play."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ruleshift.asp.language.evaluation import Binding, ground_term, head_binding, substitute
from ruleshift.asp.language.model import has_arithmetic
from ruleshift.asp.language.rewriting import map_leaves
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Comparison,
    Condition,
    Expression,
    Function,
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
        for count, binding in enumerate(_settled(rules, new, required_atoms(new), {}))
    )


def _may_derive(rules: Rules, rule: Rule, goal: Atom, depth: int) -> bool:
    if (binding := head_binding(rule.head, goal)) is None:
        return False
    # A binding holds only ground terms, but a shape such as `f(_)` rules much out too.
    shapes: dict[Expression, Expression] = {
        own: map_leaves(wanted, lambda leaf: ANONYMOUS if isinstance(leaf, Variable) else leaf)
        for own, wanted in zip(rule.head.args, goal.args, strict=True)
        if isinstance(own, Variable) and isinstance(wanted, Function)
    }
    atoms = [
        Atom(atom.name, tuple(shapes.get(arg, arg) for arg in _filled(atom, binding).args))
        for atom in required_atoms(rule)
    ]
    graph = rules.dependencies
    return any(True for _ in _settled(rules, rule, atoms, binding)) and all(
        any(_may_derive(rules, giver, atom, depth - 1) for giver in graph.rules_for[atom.signature])
        for atom in atoms
        if depth and atom.signature in graph.dynamic and rules.derives(atom.signature)
    )


def _settled(
    rules: Rules, rule: Rule, atoms: Sequence[Atom], binding: Binding
) -> Iterator[Binding]:
    """The ways to meet the rule's equations, and those of its atoms that never change."""
    naming = (x for x in rule.body if isinstance(x, Comparison) and _names_a_value(x))
    facts = (
        Literal(atom)
        for atom in atoms
        if rules.derives(atom.signature) and atom.signature not in rules.dependencies.dynamic
    )
    plain: list[Condition] = [*naming, *(x for x in facts if not has_arithmetic(x))]
    return rules.setup.solutions(plain, binding)


def _names_a_value(test: Comparison) -> bool:
    is_equation = test.operator == "=" and isinstance(test.left, Variable)
    return is_equation and ground_term(test.right) is not None


def _filled(atom: Atom, binding: Binding) -> Atom:
    return Atom(atom.name, tuple(substitute(arg, binding) for arg in atom.args))
