"""The simplest whole-number weights that fit some draws.

A candidate scores its log likelihood, less the cost of writing it down: each changed outcome
costs, a large number costs more than a small one, and so does scaling up the other weights.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ruleshift.asp.game import Flags, Floats, Integers
from ruleshift.reasoner.intervals import wilson

_SCALES = (1, 2, 3, 4, 5, 6, 10, 20, 50, 100)
# Every number of at most two significant digits.
_NUMBERS = np.unique(np.arange(100) * 10 ** np.arange(8)[:, None])
_NEARBY = np.arange(-3, 3)
# The prior falls fourfold with each weight that changes, and with the cube of the scale.
_ODDS_AGAINST_A_CHANGE, _SCALING = 4, 3
_NEGLIGIBLE = 7.0


@dataclass(frozen=True)
class Weights:
    """A weight for each outcome. One that has not changed has `scale` times its old weight."""

    values: tuple[int, ...]
    scale: int
    score: float


@dataclass(frozen=True)
class Tally:
    """Draws from one source, without their order.

    units    (outcomes,)        each one's old weight, or 1 if that depends on the state
    menus    (menus, outcomes)  the old weights on each distinct menu, in those units
    repeats  (menus,)           how often each menu was offered
    counts   (outcomes,)        how often each outcome came up
    """

    units: Integers
    menus: Floats
    repeats: Integers
    counts: Integers

    @classmethod
    def of(cls, units: Integers, menus: Floats, picked: Integers) -> Tally:
        distinct, repeats = np.unique(menus, axis=0, return_counts=True)
        return cls(units, distinct, repeats, np.bincount(picked, minlength=len(units)))

    def exposure(self, values: Integers) -> Floats:
        """How often each outcome should come up under these weights, for each unit of its own."""
        return np.asarray((self.repeats / (self.menus @ values)) @ self.menus)

    def changed(self, weights: Weights) -> Flags:
        return np.asarray(weights.values != weights.scale * self.units)

    def interval(self, weights: Weights, outcome: int) -> tuple[float, float]:
        """95% for a changed weight, beside the unchanged: Wilson's interval, as odds."""
        values = np.array(weights.values)
        exposure, kept = self.exposure(values), ~self.changed(weights)
        ours, theirs = int(self.counts[outcome]), int(self.counts[kept].sum())
        if not theirs:
            return 0.0, math.inf
        unit = float(exposure @ (values * kept) / exposure[outcome])
        low, high = wilson(ours / (ours + theirs), ours + theirs)
        return unit * low / (1 - low), unit * high / (1 - high)

    @cached_property
    def ranked(self) -> list[tuple[Weights, float]]:
        """The candidates with their posteriors, best first. The old weights score zero."""
        found: dict[tuple[int, ...], Weights] = {}
        for scale in _SCALES:
            for start in self._starts(scale):
                for each in self._climb(start, scale):
                    ratios = tuple((np.array(each.values) // math.gcd(*each.values)).tolist())
                    if ratios not in found or found[ratios].score < each.score:
                        found[ratios] = each
        best_first = sorted(found.values(), key=lambda each: -each.score)
        odds = np.exp([each.score - best_first[0].score for each in best_first])
        return list(zip(best_first, (odds / odds.sum()).tolist(), strict=True))

    def _starts(self, scale: int) -> Iterator[Integers]:
        """The old weights, and those seen, with the rarest, middle or commonest as unchanged."""
        old = scale * self.units
        yield old
        expected = self.exposure(old) * old
        excess = np.divide(self.counts, expected, out=np.ones(len(old)), where=expected > 0)
        for anchor in np.quantile(excess[excess > 0], [0, 0.5, 1], method="lower"):
            nearest = np.searchsorted(_NUMBERS[:-1], old * excess / anchor - 0.5)
            rounded = np.maximum(_NUMBERS[nearest], self.counts > 0)
            yield np.where(excess == anchor, old, rounded)

    def _climb(self, start: Integers, scale: int) -> list[Weights]:
        """Improves one weight at a time. Gives the summit and its serious neighbours."""
        values, old = start.copy(), scale * self.units
        score = self._likelihood(values) - self._likelihood(old) - _SCALING * math.log(scale)
        score -= self._cost(values, old).sum()
        while True:
            near, before = [Weights(tuple(values.tolist()), scale, score)], score
            for outcome in range(len(values)):
                tried, gains = self._moves(values, outcome, old[outcome])
                for value, gain in zip(tried.tolist(), gains.tolist(), strict=True):
                    if -_NEGLIGIBLE < gain < 0:
                        other = (*values[:outcome].tolist(), value, *values[outcome + 1 :].tolist())
                        near.append(Weights(other, scale, score + gain))
                if gains.max() > 1e-9:
                    values[outcome], score = tried[gains.argmax()], score + gains.max()
            if score == before:
                return near

    def _moves(self, values: Integers, outcome: int, old: int) -> tuple[Integers, Floats]:
        """Other values for one weight, and what each would add to the score."""
        count, now, offered = self.counts[outcome], values[outcome], self.menus[:, outcome]
        totals = self.menus @ values
        likeliest = count / max((self.repeats / totals) @ offered, 1e-300)
        near = np.searchsorted(_NUMBERS, [likeliest, now])[:, None] + _NEARBY
        tried = np.unique([old, now, *_NUMBERS.take(near.ravel(), mode="clip")])
        after = totals + (tried - now)[:, None] * offered
        possible = (after > 0).all(axis=1) & ((tried > 0) | (count == 0))
        tried, after = tried[possible], after[possible]
        scores = count * np.log(np.maximum(tried, 1)) - np.log(after) @ self.repeats
        scores -= self._cost(tried, old)
        return tried, scores - scores[tried == now]

    def _likelihood(self, values: Integers) -> float:
        picked = self.counts @ np.log(np.maximum(values, 1))
        return float(picked - self.repeats @ np.log(self.menus @ values))

    def _cost(self, values: Integers, old: Integers | int) -> Floats:
        """Which outcome it is, and then its number: the nth has a prior of 1 / (n (n + 1))."""
        place = np.searchsorted(_NUMBERS, values) + 1
        odds = _ODDS_AGAINST_A_CHANGE * len(self.units) * place * (place + 1)
        return np.asarray(np.log(odds) * (values != old))
