"""After an alarm: which source changed, since when, and to what weights."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Floats, Integers
from ruleshift.asp.terms import Term, arguments
from ruleshift.reasoner.diagnosis.chance.betting import opened, start_prior
from ruleshift.reasoner.diagnosis.chance.draws import Draw, Draws
from ruleshift.reasoner.diagnosis.chance.weights import Tally, Weights

_TAIL = 0.025
_SPURIOUS_BREAKS = 0.01


@dataclass(frozen=True)
class Fit:
    """The weights of one source as they stand at the end, or of several that changed alike.

    kinds    the outcomes that share each weight, by a name for them
    steady   for each kind, whether its old weight was the same in every state
    since    the first of the draws that the weights rest on
    between  the first and the last draw at which they may have begun, unless it was the very first
    gains    for each draw since then, the log of how much likelier the new weights make it
    """

    sources: list[int]
    draws: list[Draw]
    kinds: Mapping[Term, list[Term]]
    steady: list[bool]
    tally: Tally
    since: int
    between: tuple[int, int] | None
    gains: Floats

    @property
    def weights(self) -> Weights:
        return self.tally.ranked[0][0]

    @property
    def start(self) -> Draw:
        return self.draws[self.since]

    @property
    def score(self) -> float:
        return self.weights.score + float(start_prior(self.since + 1)[-1])


def best_fit(draws: Draws, suspects: Sequence[int]) -> Fit:
    """Dice with the same faces are weighed as one, if that is simpler than weighing each."""
    alone = {source: _fit(draws, [source], None) for source in suspects}
    best = max(alone.values(), key=lambda fit: fit.score)
    for position, kin in _kin(draws, best.sources[0]):
        alone |= {source: _fit(draws, [source], None) for source in kin if source not in alone}
        together = _fit(draws, kin, position)
        if together.score > sum(max(0, alone[source].score) for source in kin):
            return together
    return best


def _kin(draws: Draws, source: int) -> Iterator[tuple[int, list[int]]]:
    """The sources whose offers and weights are those of this one, but for one argument."""
    offers: dict[int, set[tuple[Term, int]]] = {}
    for number, draw in zip(draws.sources.tolist(), draws.each, strict=True):
        offers.setdefault(number, set()).update(draw.menu.items())
    for position in range(max(len(arguments(outcome)) for outcome, _ in offers[source])):
        kinds = {
            number: {(opened(outcome, position), weight) for outcome, weight in own}
            for number, own in offers.items()
        }
        kin = [number for number in kinds if kinds[number] == kinds[source]]
        distinct = len({kind for kind, _ in kinds[source]})
        if len(kin) > 1 and all(len(dict(offers[number])) == distinct for number in kin):
            yield position, kin


def _fit(every: Draws, sources: list[int], position: int | None) -> Fit:
    draws = every.where(np.isin(every.sources, sources))
    kinds: dict[Term, list[Term]] = {}
    for outcome in draws.outcomes:
        kind = outcome if position is None else opened(outcome, position)
        kinds.setdefault(kind, []).append(outcome)
    column_of = {outcome: column for column, own in enumerate(kinds.values()) for outcome in own}
    columns = np.array([column_of[outcome] for outcome in draws.outcomes])
    old = np.zeros((len(draws), len(kinds)), np.int64)
    old[draws.draw, columns[draws.outcome]] = draws.weight
    steady = ((old == 0) | (old == old.max(axis=0))).all(axis=0)
    units = np.where(steady, old.max(axis=0), 1)
    course = _Course(units, old / units, columns[draws.picked])
    since, between = course.last_change()
    tally = course.tally(since)
    gains = course.likelihoods(np.array(tally.ranked[0][0].values)) - course.likelihoods(units)
    return Fit(sources, draws.each, kinds, steady.tolist(), tally, since, between, gains[since:])


class _Course:
    """Draws from one source in their order. The arguments are those of `Tally.of`."""

    def __init__(self, units: Integers, menus: Floats, picked: Integers) -> None:
        self._units, self._menus, self._picked = units, menus, picked
        odds = menus * units / (menus @ units)[:, None]
        hits = picked[:, None] == np.arange(len(units))
        # Row k has the totals of the draws before k.
        self._seen, self._expected = (
            np.cumsum(np.pad(each, ((1, 0), (0, 0))), axis=0) for each in (hits, odds)
        )
        self._tallies: dict[int, Tally] = {}

    def tally(self, since: int) -> Tally:
        if since not in self._tallies:
            self._tallies[since] = Tally.of(self._units, self._menus[since:], self._picked[since:])
        return self._tallies[since]

    def likelihoods(self, values: Integers | Floats) -> Floats:
        """The log probability of each draw. One that the weights rule out gets next to none."""
        ours = self._menus[np.arange(len(self._picked)), self._picked] * values[self._picked]
        return np.log(np.maximum(ours / np.maximum(self._menus @ values, 1e-300), 1e-300))

    def last_change(self) -> tuple[int, tuple[int, int] | None]:
        """The draw where the last weights began, with its 95% interval unless it is the first."""
        count = len(self._picked)
        earlier, rough, before = 0, 0, self._units.astype(np.float64)
        while later := self._break_after(rough):
            earlier, rough = rough, later
        if rough:
            seen, expected = (each[rough] - each[earlier] for each in (self._seen, self._expected))
            before *= (seen + 0.5) / (expected + 0.5)
        else:
            rough = int(np.argmax(self._misfit(np.arange(count), count) + start_prior(count)))
        after = np.array(self.tally(rough).ranked[0][0].values)
        gains = (self.likelihoods(after) - self.likelihoods(before))[earlier:]
        scores = np.cumsum(gains[::-1])[::-1] + start_prior(count)[earlier:]
        posterior = np.cumsum(np.exp(scores - scores.max()))
        first, middle, last = (
            earlier + np.searchsorted(posterior / posterior[-1], [_TAIL, 0.5, 1 - _TAIL])
        ).tolist()
        return (middle, (first, last)) if first else (0, None)

    def _break_after(self, start: int) -> int | None:
        """Where the draws from `start` on fall into two parts that clearly differ, if they do."""
        count, freedom = len(self._picked), len(self._units) - 1
        cuts = np.arange(start, count)
        gains = self._misfit(start, cuts) + self._misfit(cuts, count) - self._misfit(start, count)
        # Laurent and Massart's bound on the tail of chi-squared, for all the cuts together.
        surprise = math.log(len(cuts) / _SPURIOUS_BREAKS)
        clear = gains.max() > freedom / 2 + math.sqrt(freedom * surprise) + surprise
        return int(cuts[gains.argmax()]) if clear else None

    def _misfit(self, start: Integers | int, end: Integers | int) -> Floats:
        """How much likelier the draws of a span are by their own frequencies, as a logarithm."""
        seen, expected = (each[end] - each[start] for each in (self._seen, self._expected))
        excess = np.divide(seen, expected, out=np.ones(seen.shape), where=seen > 0)
        return np.asarray((seen * np.log(excess)).sum(axis=-1))
