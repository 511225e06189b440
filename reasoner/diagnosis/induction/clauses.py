"""A rule in the making: a head, what it would do to the evidence, and the conditions chosen."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language.syntax import Atom, Condition, Expression, Literal
from ruleshift.asp.terms import Signature
from ruleshift.reasoner.diagnosis.induction.columns import Cases, Column, cost_of
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.thresholds import placed
from ruleshift.reasoner.diagnosis.induction.tries import Tries

_ERRORS_A_STEP = 1 << 24
_MOST_IN_A_BAG = 8


@dataclass(frozen=True)
class Mends:
    """Pairs of a case and an error that a head would mend in it. An error is a step's part.

    `jointly` gives the errors that several firings in one step mend only between them.
    """

    cases: Integers
    errors: Integers
    jointly: Callable[[Flags], Mends] | None = None

    @staticmethod
    def error(step: int, part: int) -> int:
        return step * _ERRORS_A_STEP + part

    @classmethod
    def where(cls, odd: Flags, steps: Integers, parts: Integers | int = 0) -> Mends:
        """One error in each odd case."""
        return cls(np.flatnonzero(odd), (steps * _ERRORS_A_STEP + parts)[odd])

    @classmethod
    def of_parts(cls, mended: Flags, cases: Integers, steps: Integers) -> Mends:
        """From a row for each of some cases, with a column for each part."""
        rows, parts = np.nonzero(mended)
        return cls(cases[rows], steps[cases[rows]] * _ERRORS_A_STEP + parts)

    def by(self, fires: Flags) -> frozenset[int]:
        alone = frozenset(self.errors[fires[self.cases]].tolist())
        return alone.union(self.jointly(fires).errors.tolist()) if self.jointly else alone

    def plus(self, case: int, count: int) -> Mends:
        """With more errors to one case's credit, which are no step's parts."""
        cases, errors = np.full(count, case), -1 - np.arange(count)
        return Mends(np.append(self.cases, cases), np.append(self.errors, errors))

    @cached_property
    def count(self) -> int:
        return len(np.unique(self.errors))

    @cached_property
    def bags(self) -> tuple[Integers, Integers]:
        """Each set of cases that mend the same errors, padded by repeats, and their number."""
        cases: dict[int, list[int]] = {}
        for case, error in zip(self.cases.tolist(), self.errors.tolist(), strict=True):
            cases.setdefault(error, []).append(case)
        width = min(_MOST_IN_A_BAG, max(map(len, cases.values())))
        padded = np.array([(each * width)[:width] for each in cases.values()])
        return np.unique(padded, axis=0, return_counts=True)


@dataclass(frozen=True, eq=False)
class Head:
    """What a rule would derive, and what that would do to the evidence in each case.

    ordinary  it would spoil something that went as predicted
    meaning   says it in words, with `{}` for each of `mentions`
    size      leaves out the columns that it `needs`
    tries     what players did with the action, if it is about one's legality
    listings  more rules with the same conditions: each is a head, with a trigger of its own
    """

    atoms: tuple[Atom, ...]
    mends: Mends
    ordinary: Flags
    meaning: str
    mentions: tuple[Atom | Expression, ...] = ()
    needs: tuple[Column, ...] = ()
    size: float = 0
    tries: Tries | None = None
    listings: tuple[tuple[Atom, tuple[Condition, ...]], ...] = ()

    @cached_property
    def odd(self) -> Flags:
        return np.bincount(self.mends.cases, None, len(self.ordinary)) > 0

    def surprise(self, *conditions: Flags) -> float:
        return self.tries.surprise(*conditions) if self.tries else 0


@dataclass(frozen=True, eq=False)
class Problem:
    """A head that needs a body. `partners` gives the further heads that suit a chosen clause."""

    scope: Scope
    head: Head
    seed: int
    partners: Callable[[Clause], Iterable[Head]] = field(default=lambda clause: ())


@dataclass(frozen=True)
class Opening:
    """A trigger, and the problems to be found in its scope, whose rules derive `heads`.

    `reach` is the most errors that any of them could mend.
    """

    cases: Cases
    heads: Sequence[Signature]
    problems: Callable[[Scope], Iterable[Problem]]
    reach: int


@dataclass(frozen=True, eq=False)
class Clause:
    """With an `onset`, the rule is only said to hold from the first step that it explains."""

    problem: Problem
    conditions: tuple[Candidate, ...] = ()
    onset: bool = False
    partners: tuple[Head, ...] = ()

    @property
    def heads(self) -> tuple[Head, ...]:
        return (self.problem.head, *self.partners)

    @cached_property
    def in_force(self) -> Flags:
        steps = self.problem.scope.steps
        return np.asarray(steps >= (steps[self.problem.head.odd].min() if self.onset else 0))

    @cached_property
    def fires(self) -> Flags:
        return np.asarray(
            np.all([self.in_force, *(each.holds for each in self.conditions)], axis=0)
        )

    @property
    def ordinary(self) -> Flags:
        """The cases in which it must not fire."""
        return self.problem.head.ordinary & self.in_force

    @cached_property
    def mended(self) -> frozenset[int]:
        """Until it has conditions, this is what the best of them could leave it."""
        fires = self.fires & ~self.ordinary
        return frozenset().union(*(head.mends.by(fires) for head in self.heads))

    @property
    def steps(self) -> Integers:
        """Those in which its first head mends something."""
        return np.unique(self.problem.scope.steps[self.fires & self.problem.head.odd])

    @property
    def needs(self) -> list[Column]:
        parts: list[Head | Candidate] = [*self.heads, *self.conditions]
        return [column for part in parts for column in part.needs]

    @property
    def reads(self) -> frozenset[Signature]:
        """The predicates that its conditions read."""
        literals = (
            each.condition for each in self.conditions if isinstance(each.condition, Literal)
        )
        looked_up = (column.reads for each in self.conditions for column in each.needs)
        return frozenset(each.atom.signature for each in literals).union(*looked_up)

    @cached_property
    def size(self) -> float:
        scope = self.problem.scope
        heads = sum(scope.language.size("rule") + head.size for head in self.heads)
        return heads + scope.cases.size + cost_of(self.needs) + sum(c.size for c in self.conditions)

    @property
    def cost(self) -> float:
        """Its size, with that of saying when it began."""
        return self.size + self.onset * self.problem.scope.language.size("onset")

    @cached_property
    def surprise(self) -> float:
        return self.problem.head.surprise(self.fires)

    @property
    def behaviour(self) -> object:
        """Equal for rules that mend the same and fire alike in every case, even an unjudged one."""
        scope = self.problem.scope
        return self.mended, scope.cases.trigger and scope.cases, np.packbits(self.fires).tobytes()

    def settled(self) -> Clause:
        """With each threshold well placed in the room that the other conditions leave it."""
        conditions, head = list(self.conditions), self.problem.head
        for index, each in enumerate(conditions):
            others = [self.in_force, *(other.holds for other in conditions if other is not each)]
            rest = np.asarray(np.all(others, axis=0))
            judged = rest & (head.odd | head.ordinary)
            conditions[index] = placed(each, judged, partial(head.surprise, rest))
        return replace(self, conditions=tuple(conditions))
