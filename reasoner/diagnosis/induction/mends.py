"""The errors that a head would mend, alone or with others. An error is one part of one step."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.reasoner.diagnosis.induction.table import Table

_ERRORS_A_STEP = 1 << 24
_MOST_IN_A_BAG = 8


@dataclass(frozen=True)
class Mends:
    """Pairs of a case and an error that a head would mend in it."""

    cases: Integers
    errors: Integers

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
        return frozenset(self.errors[fires[self.cases]].tolist())

    def plus(self, case: int, count: int) -> Mends:
        """With more errors to one case's credit, which are no step's parts."""
        cases, errors = np.full(count, case), -1 - np.arange(count)
        return replace(
            self, cases=np.append(self.cases, cases), errors=np.append(self.errors, errors)
        )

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


@dataclass(frozen=True)
class Shifts:
    """The wrong fluents that a head would move in each case, and how far.

    Firings of one step that have the same `kind` derive the same atom, and so count once.
    """

    moved: Mends
    amounts: Integers
    kinds: Integers

    def by(self, fires: Flags) -> Integers:
        """A row (error, amount) for each shift that takes effect."""
        rows = np.flatnonzero(fires[self.moved.cases])
        rows = rows[np.unique(self._atoms[rows], return_index=True)[1]]
        return np.column_stack([self.moved.errors[rows], self.amounts[rows]])

    @cached_property
    def _atoms(self) -> Integers:
        kinds, ranks = np.unique(self.kinds, return_inverse=True)
        return np.asarray(self.moved.errors * len(kinds) + ranks)


def added_up(table: Table, shifts: Sequence[Shifts], fires: Flags) -> tuple[set[int], set[int]]:
    """The errors that some shifts mend between them, and those that they move and leave wrong."""
    rows = np.concatenate([np.zeros((0, 2), np.int64), *(each.by(fires) for each in shifts)])
    errors, which = np.unique(rows[:, 0], return_inverse=True)
    cells = np.divmod(errors, _ERRORS_A_STEP)
    after = table.predicted[cells]
    np.add.at(after, which, rows[:, 1])
    right = (table.low[cells] <= after) & (after <= table.high[cells])
    return set(errors[right].tolist()), set(errors[~right].tolist())
