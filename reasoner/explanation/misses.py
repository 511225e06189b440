"""How near each rule comes to deriving a false atom.

The search keeps a limited number of bindings, so it may overlook a nearer miss. The conditions
that it reports always fail.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import Binding, ground_term, head_binding
from ruleshift.asp.language.rewriting import map_expressions, map_leaves
from ruleshift.asp.language.syntax import (
    Aggregate,
    Atom,
    Comparison,
    Condition,
    Conditional,
    Expression,
    Function,
    Literal,
    Rule,
    Variable,
    variables,
)
from ruleshift.reasoner.explanation.scene import Scene, in_order, instance, simplified

_BINDINGS_KEPT = 64


@dataclass(frozen=True)
class Miss:
    """A rule under one binding. If nothing `failed`, it derives some other atom.

    unknown  variables that a failed condition left without a value; conditions on them are untried
    beside   a condition fails in every state, so the rule is about something else
    gap      by how much the numbers of failed comparisons are apart
    """

    rule: Rule
    binding: Binding
    held: tuple[Condition, ...] = ()
    failed: tuple[Condition, ...] = ()
    unknown: frozenset[str] = frozenset()
    beside: bool = False
    gap: int = 0

    @property
    def rank(self) -> tuple[int, ...]:
        return self.beside, len(self.failed), -len(self.held)


def nearest_misses(scene: Scene, rules: Iterable[Rule], goal: Atom) -> list[Miss]:
    """The best try of each rule whose head fits the goal, nearest first."""
    shaped = (_shaped(rule, goal) for rule in rules)
    starts = ((rule, head_binding(rule.head, goal)) for rule in shaped)
    misses = (_nearest(scene, rule, start) for rule, start in starts if start is not None)
    return sorted(misses, key=_distance)


def _shaped(rule: Rule, goal: Atom) -> Rule:
    """The rule with `bid(Action'1)` for its variable `Action`, where the goal has `bid(_)`."""
    shapes: dict[Expression, Expression] = {}
    pending = list(zip(rule.head.args, goal.args, strict=True))
    for ours, wanted in pending:
        if isinstance(ours, Function) and isinstance(wanted, Function):
            pending += zip(ours.args, wanted.args, strict=False)
        elif (
            isinstance(ours, Variable)
            and isinstance(wanted, Function)
            and ground_term(wanted) is None
        ):
            shapes.setdefault(ours, _with_fresh_variables(wanted, ours.name))
    return map_expressions(rule, lambda part: map_leaves(part, lambda leaf: shapes.get(leaf, leaf)))


def _with_fresh_variables(shape: Expression, stem: str) -> Expression:
    fresh = (Variable(f"{stem}'{number}") for number in count(1))
    return map_leaves(shape, lambda leaf: next(fresh) if isinstance(leaf, Variable) else leaf)


def _nearest(scene: Scene, rule: Rule, start: Binding) -> Miss:
    """As written, or else with the static conditions first, to say what the rule is about."""
    miss = _search(scene, Miss(rule, start), rule.body)
    if not miss.beside:
        return miss
    static_first = sorted(rule.body, key=lambda part: not _is_static(scene, part))
    return min(miss, _search(scene, Miss(rule, start), static_first), key=_distance)


def _search(scene: Scene, start: Miss, body: Sequence[Condition]) -> Miss:
    tries = [start]
    for condition in in_order(body, start.binding):
        further = (each for miss in tries for each in _continued(scene, miss, condition))
        tries = sorted(further, key=_distance)[:_BINDINGS_KEPT]
    return tries[0]


def _distance(miss: Miss) -> tuple[int, ...]:
    return *miss.rank, miss.gap


def _continued(scene: Scene, miss: Miss, condition: Condition) -> Iterator[Miss]:
    unknown = miss.unknown | (_bindable(condition) - miss.binding.keys())
    if variables(condition) & miss.unknown:
        yield replace(miss, unknown=unknown)
    elif ways := list(islice(scene.satisfying(condition, miss.binding), _BINDINGS_KEPT)):
        yield from (replace(miss, binding=way, held=(*miss.held, condition)) for way in ways)
    else:
        yield replace(
            miss,
            failed=(*miss.failed, condition),
            unknown=unknown,
            beside=miss.beside or _never_holds(scene, condition, miss.binding),
            gap=miss.gap + _gap(condition, miss.binding),
        )


def _is_static(scene: Scene, condition: Condition) -> bool:
    return isinstance(condition, Literal) and scene.is_static(condition.atom.signature)


def _never_holds(scene: Scene, failed: Condition, binding: Binding) -> bool:
    """Whether a failed condition is static, or each rule for it has a static one that fails."""
    if not isinstance(failed, Literal) or failed.negations or _is_static(scene, failed):
        return _is_static(scene, failed)
    goal = instance(failed.atom, binding)
    if goal.signature in (vocabulary.HOLDS, vocabulary.DOES):
        return False
    for rule in scene.rules_for[goal.signature]:
        if (start := head_binding(rule.head, goal)) is not None:
            static = [part for part in rule.body if _is_static(scene, part)]
            needed = (
                part.atom for part in static if isinstance(part, Literal) and not part.negations
            )
            if all(any(scene.matching(atom, start)) for atom in needed):
                return False
    return True


def _bindable(condition: Condition) -> set[str]:
    if isinstance(condition, Aggregate):
        return variables(*condition.guards)
    return set() if isinstance(condition, Conditional) else variables(condition)


def _gap(condition: Condition, binding: Binding) -> int:
    if not isinstance(condition, Comparison):
        return 0
    left, right = simplified(condition.left, binding), simplified(condition.right, binding)
    return abs(left - right) if isinstance(left, int) and isinstance(right, int) else 0
