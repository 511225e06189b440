"""How near each rule comes to deriving a false atom.

The search keeps a limited number of bindings, so it may overlook a nearer miss. The conditions
that it reports always fail.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ruleshift.asp.language.evaluation import Binding, head_binding
from ruleshift.asp.language.model import evaluation_order
from ruleshift.asp.language.syntax import (
    Aggregate,
    Atom,
    Comparison,
    Condition,
    Conditional,
    Literal,
    Rule,
    variables,
)
from ruleshift.reasoner.explanation.scene import Scene, simplified

_BINDINGS_KEPT = 64


@dataclass(frozen=True)
class Miss:
    """A rule under one binding. If nothing `failed`, it derives some other atom.

    unknown  variables that a failed condition left without a value; conditions on them are untried
    beside   a condition that is settled before play fails, so the rule is about something else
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
    def distance(self) -> tuple[bool, int, int, int]:
        return self.beside, len(self.failed), -len(self.held), self.gap


def nearest_misses(scene: Scene, rules: Iterable[Rule], goal: Atom) -> list[Miss]:
    """The best try of each rule whose head fits the goal, nearest first."""
    starts = ((rule, head_binding(rule.head, goal)) for rule in rules)
    misses = (_nearest(scene, rule, start) for rule, start in starts if start is not None)
    return sorted(misses, key=lambda miss: miss.distance)


def _nearest(scene: Scene, rule: Rule, start: Binding) -> Miss:
    tries = [Miss(rule, start)]
    for condition in evaluation_order(rule.body, start.keys()):
        further = (each for miss in tries for each in _continued(scene, miss, condition))
        tries = sorted(further, key=lambda miss: miss.distance)[:_BINDINGS_KEPT]
    return tries[0]


def _continued(scene: Scene, miss: Miss, condition: Condition) -> Iterator[Miss]:
    unknown = miss.unknown | (_bindable(condition) - miss.binding.keys())
    if variables(condition) & miss.unknown:
        yield replace(miss, unknown=unknown)
    elif ways := list(islice(scene.satisfying(condition, miss.binding), _BINDINGS_KEPT)):
        yield from (replace(miss, binding=way, held=(*miss.held, condition)) for way in ways)
    else:
        static = isinstance(condition, Literal) and scene.is_static(condition.atom.signature)
        yield replace(
            miss,
            failed=(*miss.failed, condition),
            unknown=unknown,
            beside=miss.beside or static,
            gap=miss.gap + _gap(condition, miss.binding),
        )


def _bindable(condition: Condition) -> set[str]:
    if isinstance(condition, Aggregate):
        return variables(*condition.guards)
    return set() if isinstance(condition, Conditional) else variables(condition)


def _gap(condition: Condition, binding: Binding) -> int:
    if not isinstance(condition, Comparison):
        return 0
    left, right = simplified(condition.left, binding), simplified(condition.right, binding)
    return abs(left - right) if isinstance(left, int) and isinstance(right, int) else 0
