"""Means with 95% intervals, from running sums that are exact in any order.

>>> sums = Sums()
>>> sums.add(np.array([2, 4, 4, 4, 5, 5, 7, 9]))
>>> print(f"{sums.mean(8):.1f}")
5.0 (3.2 to 6.8)
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import exp, sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ruleshift.reasoner.intervals import Z_95, student, wilson

Sample: TypeAlias = NDArray[np.int64] | NDArray[np.float64]

FEWEST_FOR_INTERVAL = 5


@dataclass(frozen=True, slots=True)
class Estimate:
    mean: float
    interval: tuple[float, float] | None = None

    def __format__(self, spec: str) -> str:
        bounds = " to ".join(format(bound, spec) for bound in self.interval or ())
        return format(self.mean, spec) + (f" ({bounds})" if bounds else "")

    def within(self, ends: tuple[float, float] | None) -> Estimate:
        """With its interval cut at the least and the most that a value can be, if those are known.

        >>> Estimate(50, (-7.4, 107.4)).within((0, 100)).interval
        (0.0, 100.0)
        """
        if self.interval is None or ends is None:
            return self
        (low, high), (least, most) = self.interval, ends
        return Estimate(self.mean, (float(max(low, least)), float(min(high, most))))

    def as_json(self) -> dict[str, object]:
        return {"mean": self.mean, "interval": self.interval}


@dataclass(slots=True)
class Sums:
    """The size of the sample is given at the end, so zeros need not be added."""

    total: int | Fraction = 0
    squares: int | Fraction = 0

    def add(self, sample: Sample) -> None:
        values, counts = np.unique(sample, return_counts=True)
        for value, times in zip(values.tolist(), counts.tolist(), strict=True):
            exact = value if isinstance(value, int) else Fraction(value)
            self.total += exact * times
            self.squares += exact * exact * times

    def mean(self, size: int) -> Estimate:
        """With Student's interval."""
        mean = float(self.total / size)
        if size < FEWEST_FOR_INTERVAL:
            return Estimate(mean)
        variance = (size * self.squares - self.total**2) / (size * (size - 1))
        return Estimate(mean, student(mean, float(variance), size))

    def share(self, size: int) -> Estimate:
        """For values from 0 to 1, with Wilson's interval."""
        share = float(self.total / size)
        return Estimate(share, wilson(share, size))


def mean_of(values: Sequence[float]) -> Estimate | None:
    """Values that are all alike have no spread from which to make an interval."""
    if len(set(values)) <= 1:
        return Estimate(float(values[0])) if values else None
    return _sums_of(values).mean(len(values))


def share_of(values: Sequence[float]) -> Estimate | None:
    return _sums_of(values).share(len(values)) if values else None


def ratio_of(above: Sequence[float], below: Sequence[float]) -> Estimate | None:
    """Of the shares in two independent samples, with Katz's interval on the logarithm."""
    if not above or not any(below):
        return None
    ratio = (sum(above) / len(above)) / (sum(below) / len(below))
    if not ratio or min(len(above), len(below)) < FEWEST_FOR_INTERVAL:
        return Estimate(ratio)
    # Half a count on either side keeps the interval open where a sample is all wins.
    variance = sum(1 / (sum(each) + 0.5) - 1 / (len(each) + 1) for each in (above, below))
    factor = exp(Z_95 * sqrt(variance))
    return Estimate(ratio, (ratio / factor, ratio * factor))


def _sums_of(values: Sequence[float]) -> Sums:
    sums = Sums()
    sums.add(np.array(values, np.float64))
    return sums
