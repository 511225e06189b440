"""Spends a budget on the actions at the root.

A lone mover's actions are played on the same seeds, so that luck cancels in their differences, and
the worse half is dropped after each round (sequential halving: Karnin et al., 2013). Players who
move together are left to the tree, whose average strategy is the answer.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from ruleshift.asp.game import Integers
from ruleshift.asp.progress import Progress
from ruleshift.planners.mcts.layout import FREE_OPENING
from ruleshift.planners.mcts.leaves import Leaves
from ruleshift.planners.mcts.settings import Budget
from ruleshift.planners.mcts.tree import Tree
from ruleshift.reasoner.odds.choices import Floats

# A wave cannot learn from its own simulations, so it is kept small beside those already made.
_SMALLEST_WAVE = 32
_LARGEST_WAVE = 512
_WAVES_TO_DOUBLE = 8


@dataclass(frozen=True)
class Tally:
    """For each action: its simulations, its value, and the odds that it should be played with."""

    visits: Integers
    values: Floats
    odds: Floats


class Meter:
    """Counts what has been spent since it was made, and sizes the waves to fit the rest."""

    def __init__(self, budget: Budget, progress: Progress) -> None:
        self.simulations = 0
        self._most = budget.simulations or math.inf
        self._seconds = budget.seconds
        self._progress = progress
        self._started = perf_counter()

    def left(self) -> float:
        """How many more simulations fit. Under a clock, no more are promised than were made."""
        left = self._most - self.simulations
        if self._seconds is None:
            return left
        elapsed = perf_counter() - self._started
        return min(left, self.simulations * (self._seconds - elapsed) / elapsed)

    def used(self) -> float:
        """The share of the budget that is gone."""
        timed = (perf_counter() - self._started) / self._seconds if self._seconds else 0
        return max(timed, self.simulations / self._most)

    def wave(self, width: int, until: float) -> int:
        """How many groups of `width` simulations to run next, to use that share of the budget."""
        size = float(min(max(_SMALLEST_WAVE, self.simulations // _WAVES_TO_DOUBLE), _LARGEST_WAVE))
        size = min(max(size, width), until * self._most - self.simulations)
        if self._seconds is not None:
            elapsed = perf_counter() - self._started
            affordable = self.simulations * (until * self._seconds - elapsed) / elapsed
            size = min(size, affordable, max(width, self.simulations))
        return max(0, int(size // width))

    def spend(self, simulations: int) -> None:
        self.simulations += simulations
        self._progress("Searching", min(100, int(100 * self.used())), 100)


def halve(tree: Tree, meter: Meter, random: np.random.Generator, mover: int, count: int, z: float = 0) -> Tally:
    """Of equal actions, the earlier stays.

    A dropped action's value is the winner's, less what it trailed the winner by on their common
    seeds. So values can be compared, although the winner's subtree went on improving.
    """
    visits, totals = np.zeros(count, np.int64), np.zeros(count)
    running = np.arange(count)
    products = np.zeros((count, count))
    rounds = max(1, math.ceil(math.log2(count)))
    dropped: list[tuple[Integers, Floats]] = []
    for stage in range(1, rounds + 1):
        width = len(running)
        while groups := meter.wave(width, stage / rounds) or int(not meter.simulations):
            seeds = random.integers(2**63, size=groups).repeat(width)
            _, leaves = tree.simulate(seeds, np.tile(running, groups), mover)
            meter.spend(len(seeds))
            visits[running] += groups
            sample = leaves.values[:, mover].reshape(groups, width)
            totals[running] += sample.sum(axis=0)
            products[np.ix_(running, running)] += sample.T @ sample
            n = visits[running[0]]
            if z and n >= 32:
                lead = running[totals[running].argmax()]
                gap = (totals[lead] - totals[running]) / n
                sq = (products[lead, lead] - 2 * products[lead, running] + products[running, running]) / n
                clear = gap >= z * np.sqrt(np.maximum(sq - gap**2, 0) / n)
                clear[running == lead] = False
                dropped.append((running[clear], totals / visits))
                running = running[~clear]
                width = len(running)
                if width == 1:
                    break
        if width == 1:
            break
        ranked = running[np.argsort(-totals[running], kind="stable")]
        running = np.sort(ranked[: (width + 1) // 2])
        dropped.append((ranked[(width + 1) // 2 :], totals / visits))
    (winner,) = running
    values = totals / visits
    for losers, means in dropped:
        values[losers] = values[winner] - (means[winner] - means[losers])
    return Tally(visits, values, (np.arange(count) == winner).astype(np.float64))


def mix(tree: Tree, meter: Meter, random: np.random.Generator, mover: int, count: int) -> Tally:
    visits, totals = np.zeros(count, np.int64), np.zeros(count)
    while size := meter.wave(1, 1) or int(not meter.simulations):
        taken, leaves = tree.simulate(random.integers(2**63, size=size), FREE_OPENING, mover)
        meter.spend(size)
        visits += np.bincount(taken, minlength=count)
        totals += np.bincount(taken, leaves.values[:, mover], count)
    values = np.where(visits > 0, totals / np.maximum(visits, 1), totals.sum() / visits.sum())
    return Tally(visits, values, tree.strategy(mover))
