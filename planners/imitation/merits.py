"""What a rule would win and lose under each of many conditions, all worked out at once.

A rule that leaves k actions of an example, the exemplar's among them, earns 1/k there. It *wins*
where that is more than the other rules earn, and *loses* where it is less.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ruleshift.asp.game import Flags, Floats, Integers
from ruleshift.planners.imitation.table import Table

_NOTHING = 1e-9


@dataclass(frozen=True)
class Stakes:
    """By example: its weight, which is 0 if an earlier rule decides it, and what it earns now."""

    weights: Floats
    earned: Floats


class Merits(NamedTuple):
    """The last two say which conditions are worth adding to, though they may lose for now.

    gain         the wins less the losses
    promise      the wins, times their share of all that changes
    information  FOIL's measure, which favours shedding wrong actions while keeping the right ones
    """

    gain: Floats
    promise: Floats
    information: Floats


class Rows:
    """Some rows of a table, in order."""

    def __init__(self, table: Table, rows: Integers, stakes: Stakes) -> None:
        self.table, self.rows, self._wanted = table, rows, table.wanted[rows]
        examples, self._firsts, self._places = np.unique(
            table.examples[rows], return_index=True, return_inverse=True
        )
        self._weights, self._earned = stakes.weights[examples], stakes.earned[examples]
        self._right = (self._weights * (self._earned < 1))[self._places] * self._wanted
        self._wrong = self._weights[self._places] * ~self._wanted

    def flagged(self, marks: Flags) -> Merits:
        """Of keeping only the marked rows, for each row of marks."""
        sizes = np.add.reduceat(marks, self._firsts, axis=1, dtype=np.int32)
        hits = np.logical_or.reduceat(marks & self._wanted, self._firsts, axis=1)
        change = np.where(sizes > 0, hits / np.maximum(sizes, 1) - self._earned, 0)
        wins, losses = (each @ self._weights for each in _parted(change))
        return self._merits(wins, losses, marks @ self._right, marks @ self._wrong)

    def swept(self, values: Floats) -> tuple[Floats, Merits]:
        """Each row of values in rising order, and the merits of keeping all up to each value."""
        order = np.argsort(values, axis=1)
        rising = np.take_along_axis(values, order, axis=1)
        if len(self._firsts) == len(self.rows):
            steps = [each[order] for each in _parted((self._wanted - self._earned) * self._weights)]
        else:
            steps = self._increments(order)
        # A limit can only fall between two values that differ.
        ends = ~np.isnan(rising)
        ends[:, :-1] &= rising[:, :-1] != rising[:, 1:]
        totals = (x.cumsum(axis=1)[ends] for x in (*steps, self._right[order], self._wrong[order]))
        merits = np.full((len(Merits._fields), *values.shape), -np.inf)
        merits[:, ends] = self._merits(*totals)
        return rising, Merits(*merits)

    def _merits(self, wins: Floats, losses: Floats, right: Floats, wrong: Floats) -> Merits:
        before = self._right.sum() / (self._right.sum() + self._wrong.sum() + _NOTHING)
        purer = np.log((right / (right + wrong + _NOTHING) + _NOTHING) / (before + _NOTHING))
        return Merits(wins - losses, wins**2 / (wins + losses + _NOTHING), right * purer)

    def _increments(self, order: Integers) -> list[Floats]:
        """What each row wins and loses as it joins those of its example that came before it."""
        firsts, places, wanted = self._firsts, self._places, self._wanted
        small = places.astype(np.min_scalar_type(len(firsts)))  # Such numbers sort by radix.
        grouped = np.argsort(small[order], axis=1, kind="stable")
        earlier = (wanted.cumsum() - wanted)[firsts][places]
        hits = wanted[np.take_along_axis(order, grouped, axis=1)].cumsum(axis=1) - earlier
        sizes = np.arange(1, len(places) + 1) - firsts[places]
        found = []
        for totals in _parted((hits / sizes - self._earned[places]) * self._weights[places]):
            steps = np.diff(totals, axis=1, prepend=0)
            steps[:, firsts] = totals[:, firsts]
            found.append(np.empty_like(steps))
            np.put_along_axis(found[-1], grouped, steps, axis=1)
        return found


def _parted(change: Floats) -> tuple[Floats, Floats]:
    return np.maximum(change, 0), np.maximum(-change, 0)
