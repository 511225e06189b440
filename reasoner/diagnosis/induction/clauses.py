"""A rule in the making: a head, what it would do to the evidence, and the conditions chosen."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language.syntax import Atom, Condition, Expression
from ruleshift.asp.language.vocabulary import TERMINAL
from ruleshift.asp.terms import Signature
from ruleshift.reasoner.diagnosis.induction.columns import Cases, Column, cost_of
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate
from ruleshift.reasoner.diagnosis.induction.mends import Mends, Shifts, added_up
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.thresholds import placed
from ruleshift.reasoner.diagnosis.induction.tries import Tries


@dataclass(frozen=True, eq=False)
class Head:
    """What a rule would derive, and what that would do to the evidence in each case.

    ordinary  it would spoil something that went as predicted
    meaning   says it in words, with `{}` for each of `mentions`
    size      leaves out the columns that it `needs`
    tries     what players did with the action, if it is about one's legality
    listings  more rules with the same conditions: each is a head, with a trigger of its own
    shifts    how it moves wrong numbers, if that adds up with what other firings do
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
    shifts: Shifts | None = None

    @cached_property
    def odd(self) -> Flags:
        return np.bincount(self.mends.cases, None, len(self.ordinary)) > 0

    def surprise(self, *conditions: Flags) -> float:
        return self.tries.surprise(*conditions) if self.tries else 0


@dataclass(frozen=True, eq=False)
class Problem:
    """A head that needs a body. `partnered` adds the further heads that suit a chosen clause."""

    scope: Scope
    head: Head
    seed: int
    partnered: Callable[[Clause], Clause] = field(default=lambda clause: clause)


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
        alone = frozenset[int]().union(*(head.mends.by(fires) for head in self.heads))
        shifts = [head.shifts for head in self.heads if head.shifts]
        if not (shifts and (self.partners or self.problem.scope.cases.several_a_step)):
            return alone
        together, missed = added_up(self.problem.scope.table, shifts, fires)
        return (alone - missed if self.partners else alone) | together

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
        return frozenset(atom.signature for each in self.conditions for atom in each.atoms)

    @cached_property
    def size(self) -> float:
        """Without what is only presumed, which is paid for out of the `surprise` that it saves."""
        return self._size_with([each for each in self.conditions if not each.presumed])

    def _size_with(self, conditions: Sequence[Candidate]) -> float:
        scope = self.problem.scope
        parts: list[Head | Candidate] = [*self.heads, *conditions]
        rules = len(self.heads) * scope.language.size("rule") + scope.cases.size
        lookups = cost_of(column for part in parts for column in part.needs)
        return rules + lookups + sum(part.size for part in parts)

    @cached_property
    def cost(self) -> float:
        """Its size, with that of saying when it began, and a bit for each misfire."""
        return self.size + self.onset * self.problem.scope.language.size("onset") + self._misfires

    @property
    def _misfires(self) -> int:
        """A rule for everyone can hit by luck where all is wrong, but mostly it then misses."""
        shifts = self.problem.head.shifts
        if not (shifts and self.problem.scope.cases.widened):
            return 0
        moved = shifts.moved
        hits = moved.cases[np.isin(moved.errors, list(self.mended))]
        return int((self.fires & ~self.ordinary)[np.setdiff1d(moved.cases, hits)].sum())

    @cached_property
    def surprise(self) -> float:
        presumed = self._size_with(self.conditions) - self.size
        return self.problem.head.surprise(self.fires) + presumed

    @property
    def behaviour(self) -> object:
        """Equal for rules that mend the same and fire alike in every case, even an unjudged one."""
        cases, fires = self.problem.scope.cases, np.packbits(self.fires).tobytes()
        # To end the game is not the same as to name its winner, which settles the payoffs too.
        only_ends = self.problem.head.atoms[0].signature == TERMINAL
        return self.mended, cases.trigger and cases, fires, only_ends

    def settled(self) -> Clause:
        """With each threshold well placed in the room that the other conditions leave it."""
        conditions, head, cases = list(self.conditions), self.problem.head, self.problem.scope.cases
        for index, each in enumerate(conditions):
            others = [self.in_force, *(other.holds for other in conditions if other is not each)]
            rest = np.asarray(np.all(others, axis=0))
            judged = rest & (head.odd | head.ordinary)
            moved = placed(each, judged, partial(head.surprise, rest))
            conditions[index] = replace(moved, holds=cases.throughout(moved.holds))
        return replace(self, conditions=tuple(conditions))
