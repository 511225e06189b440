"""An answer set, and the ways in which a rule's body holds in it.

clingo says what is true. This module reads a rule against that answer, which is how
explanations, error messages and the reasoner find out why.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

from ruleshift.asp.language.evaluation import (
    Binding,
    all_values,
    compare,
    match,
    solvable_for,
    values,
)
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    MIRRORED,
    Aggregate,
    Atom,
    Comparison,
    Condition,
    Conditional,
    Expression,
    Function,
    Literal,
    Node,
    Operation,
    Rule,
    Variable,
    outer_variables,
    variables,
    walk,
)
from ruleshift.asp.terms import (
    INFIMUM,
    SUPREMUM,
    Signature,
    Term,
    arguments,
    compound,
    order,
    signature,
)


class Model:
    """A set of ground atoms."""

    def __init__(self, atoms: Iterable[Term]) -> None:
        self.atoms = frozenset(atoms)
        self._by_predicate: dict[Signature, list[Term]] = defaultdict(list)
        for atom in self.atoms:
            self._by_predicate[signature(atom)].append(atom)
        self._rows: dict[Signature, list[tuple[Term, ...]]] = {}

    def __contains__(self, atom: Term) -> bool:
        return atom in self.atoms

    def rows(self, predicate: Signature) -> list[tuple[Term, ...]]:
        """The arguments of a predicate's atoms, in clingo's order of terms."""
        if predicate not in self._rows:
            atoms = sorted(self._by_predicate.get(predicate, ()), key=order)
            self._rows[predicate] = list(map(arguments, atoms))
        return self._rows[predicate]

    def pairs(self, predicate: Signature) -> dict[Term, Term]:
        """A predicate of two arguments, as a mapping from the first to the second."""
        return {row[0]: row[1] for row in self.rows(predicate)}

    def matching(self, pattern: Atom, binding: Binding) -> Iterator[tuple[Term, Binding]]:
        """Each true atom that fits the pattern, with the binding that makes it fit."""
        if _is_ground(pattern, binding.keys()):
            atoms = (compound(pattern.name, *args) for args in all_values(pattern.args, binding))
            yield from ((atom, binding) for atom in atoms if atom in self.atoms)
            return
        for row in self.rows(pattern.signature):
            if (extended := match(pattern.args, row, binding)) is not None:
                yield compound(pattern.name, *row), extended

    def instances(self, rule: Rule, pattern: Atom | None = None) -> Iterator[tuple[Term, Binding]]:
        """Each atom that the rule derives, and that fits `pattern`, with its binding."""
        for binding in self.solutions(rule.body, {}):
            for args in all_values(rule.head.args, binding):
                if pattern is None or match(pattern.args, args, {}) is not None:
                    yield compound(rule.head.name, *args), binding

    def solutions(self, body: Sequence[Condition], binding: Binding) -> Iterator[Binding]:
        """Each extension of the binding under which all the conditions hold."""
        return self._join(evaluation_order(body, binding.keys()), binding)

    def _join(self, body: Sequence[Condition], binding: Binding) -> Iterator[Binding]:
        # The stack is explicit, so that a body may be longer than Python can recurse.
        stack = [iter([binding])]
        while stack:
            if (found := next(stack[-1], None)) is None:
                stack.pop()
            elif len(stack) > len(body):
                yield found
            else:
                stack.append(self.satisfying(body[len(stack) - 1], found))

    def satisfying(self, condition: Condition, binding: Binding) -> Iterator[Binding]:
        """The same for one condition, which must be next in `evaluation_order`."""
        match condition:
            case Literal(atom, 0):
                yield from (extended for _, extended in self.matching(atom, binding))
            case Literal(atom, 1) if _is_ground(atom, binding.keys()):
                rows = all_values(atom.args, binding)
                if any(compound(atom.name, *row) not in self.atoms for row in rows):
                    yield binding
            case Literal(atom, negations):
                if any(True for _ in self.matching(atom, binding)) == (negations == 2):
                    yield binding
            case Comparison():
                yield from _comparing(condition, binding)
            case Conditional(literal, cases):
                each_case = self.solutions(arithmetic_last(cases), binding)
                if all(any(True for _ in self.satisfying(literal, case)) for case in each_case):
                    yield binding
            case Aggregate():
                yield from self._guarded(condition, binding)

    def aggregated(self, aggregate: Aggregate, binding: Binding) -> Term:
        """The value of an aggregate, before its guards."""
        tuples = {
            row
            for element in aggregate.elements
            for case in self.solutions(arithmetic_last(element.condition), binding)
            for row in all_values(element.terms, case)
        }
        firsts = [row[0] for row in tuples if row]
        weights = [first for first in firsts if isinstance(first, int)]
        match aggregate.function:
            case "#count":
                return len(tuples)
            case "#sum":
                return sum(weights)
            case "#sum+":
                return sum(weight for weight in weights if weight > 0)
            case "#min":
                return min(firsts, key=order, default=SUPREMUM)
        return max(firsts, key=order, default=INFIMUM)

    def _guarded(self, aggregate: Aggregate, binding: Binding) -> Iterator[Binding]:
        value = self.aggregated(aggregate, binding)
        passed: Binding | None = binding
        for guard in sorted(aggregate.guards, key=lambda guard: guard.operator != "="):
            if passed is None:
                break
            if guard.operator == "=":
                passed = match([guard.term], [value], passed)
            elif not any(compare(at, guard.operator, value) for at in values(guard.term, passed)):
                passed = None
        if aggregate.negations == 1:
            passed = binding if passed is None else None
        if passed is not None:
            yield passed


def _comparing(comparison: Comparison, binding: Binding) -> Iterator[Binding]:
    left, right = comparison.left, comparison.right
    if _is_ground(left, binding.keys()) and _is_ground(right, binding.keys()):
        pairs = all_values([left, right], binding)
        if any(compare(one, comparison.operator, other) for one, other in pairs):
            yield binding
        return
    pattern, known = (left, right) if _is_ground(right, binding.keys()) else (right, left)
    for value in values(known, binding):
        if (extended := match([pattern], [value], binding)) is not None:
            yield extended


def _is_ground(node: Atom | Expression, bound: Set[str]) -> bool:
    return variables(node) <= bound and ANONYMOUS not in walk(node)


def evaluation_order(body: Sequence[Condition], bound: Set[str]) -> list[Condition]:
    """The conditions as written, except that each waits until the variables it needs are bound.

    Where only bounds such as `1 < X < 5` bind a variable, the interval that they imply is added.
    Raises ValueError for a body that only clingo can order, such as `0 < X, 0 < Y, X + Y < 5`.
    """
    known = set(bound)
    shared = known.union(*map(outer_variables, body))
    waiting, ordered = list(body), []
    while waiting:
        for condition in waiting:
            if (bindable := _binds(condition, known, shared)) is not None:
                break
        else:
            waiting.append(_implied_interval(waiting, known))
            continue
        waiting.remove(condition)
        ordered.append(condition)
        known |= bindable
    return ordered


def _implied_interval(waiting: Sequence[Condition], known: Set[str]) -> Comparison:
    ends: dict[Expression, dict[str, Expression]] = defaultdict(dict)
    for test in waiting:
        if isinstance(test, Comparison) and test.operator[0] in "<>":
            mirrored = (test.right, MIRRORED[test.operator], test.left)
            for unknown, relation, end in [(test.left, test.operator, test.right), mirrored]:
                if isinstance(unknown, Variable) and _is_ground(end, known):
                    ends[unknown][relation[0]] = end
    for unknown, end_for in ends.items():
        if len(end_for) == 2 and unknown != ANONYMOUS:
            return Comparison(unknown, "=", Operation("..", (end_for[">"], end_for["<"])))
    raise ValueError(f"nothing binds the variables of `{waiting[0]}`")


def _binds(condition: Condition, known: set[str], shared: set[str]) -> set[str] | None:
    """The variables that a condition binds if it is taken now, or None if it must wait."""
    patterns: Sequence[Expression] = ()
    match condition:
        case Literal(atom, 0):
            patterns = atom.args
        case Comparison(left, "=", right) if _is_ground(right, known):
            patterns = [left]
        case Comparison(left, "=", right) if _is_ground(left, known):
            patterns = [right]
        case Aggregate(negations=0) if variables(*condition.elements) & shared <= known:
            patterns = [guard.term for guard in condition.guards if guard.operator == "="]
    bindable = set(_pattern_variables(patterns))
    return bindable if variables(condition) & shared <= known | bindable else None


def _pattern_variables(patterns: Sequence[Expression]) -> Iterator[str]:
    for pattern in patterns:
        if isinstance(pattern, Function):
            yield from _pattern_variables(pattern.args)
        elif name := solvable_for(pattern):
            yield name


def has_arithmetic(condition: Node) -> bool:
    return any(isinstance(node, Operation) for node in walk(condition))


def arithmetic_last(conditions: Iterable[Condition]) -> list[Condition]:
    """Plain conditions, then sums, then divisions, so that a guard comes before what it guards."""

    def risk(condition: Condition) -> tuple[bool, bool]:
        operators = {node.operator for node in walk(condition) if isinstance(node, Operation)}
        return bool(operators), not operators.isdisjoint(["/", "\\", "**"])

    return sorted(conditions, key=risk)
