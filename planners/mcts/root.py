"""Spends a budget on one mover's actions at the root.

A lone mover's actions are played on the same seeds, so that luck cancels in their differences, and
the worse half is dropped after each round (sequential halving: Karnin et al., 2013). An action
that the game prefers to all others is given the benefit of the doubt. A game without chance is left
to the tree, and so are players who move together, for whom its average strategy is the answer.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Flags, Floats, Integers
from ruleshift.planners.mcts.layout import FREE_OPENING
from ruleshift.planners.mcts.meter import SMALLEST_WAVE, Meter
from ruleshift.planners.mcts.tree import Tree

# Seeds are dealt into folds, whose spread gives a standard error in fixed memory.
_FOLDS = 32
_FEWEST_FOLDS = 8
# A challenger goes once it trails by so many standard errors, and wins early with so many times
# the evidence that it needs at the end.
_HOPE = 0.5
_PROOF = 2


@dataclass(frozen=True)
class Tally:
    """Each array has a number for each action, as `planner.Candidate` describes."""

    visits: Integers
    values: Floats
    errors: Floats
    odds: Floats


@dataclass(frozen=True)
class _Sample:
    """By action and fold."""

    counts: Integers
    totals: Floats

    def copy(self) -> _Sample:
        return _Sample(self.counts.copy(), self.totals.copy())

    def visits(self) -> Integers:
        visits: Integers = self.counts.sum(axis=1)
        return visits

    def means(self) -> Floats:
        means: Floats = self.totals.sum(axis=1) / np.maximum(self.visits(), 1)
        return means

    def means_or_lowest(self) -> Floats:
        """An action that was never tried is given the lowest value of the others."""
        means, tried = self.means(), self.visits() > 0
        return np.where(tried, means, means[tried].min())

    def move_to(self, means: Floats) -> None:
        """Keeps the spread of the folds."""
        self.totals[:] += self.counts * (means - self.means())[:, None]

    def errors(self, actions: Integers, leader: int) -> Floats:
        """The standard error of each action's difference from the leader."""
        means = self.totals / np.maximum(self.counts, 1)
        shared = (self.counts[actions] > 0) & (self.counts[leader] > 0)
        gaps, folds = (means[actions] - means[leader]) * shared, shared.sum(axis=1)
        enough = np.maximum(folds, _FEWEST_FOLDS)
        squares = ((gaps - (gaps.sum(axis=1) / enough)[:, None]) ** 2 * shared).sum(axis=1)
        errors = np.where(folds < _FEWEST_FOLDS, np.inf, np.sqrt(squares / (enough * (enough - 1))))
        return np.where(actions == leader, 0.0, errors)


class Root:
    """The mover has `count` actions, numbered as the tree's edges are."""

    def __init__(self, tree: Tree, meter: Meter, random: np.random.Generator, count: int) -> None:
        self._tree = tree
        self._meter = meter
        self._random = random
        self._actions = np.arange(count)
        self._seeds_used = 0
        self._sample = _Sample(np.zeros((count, _FOLDS), np.int64), np.zeros((count, _FOLDS)))

    def halve(self, wise: Flags) -> Tally:
        """Of equal actions, the earlier stays. Those that are not `wise` go after one round.

        A dropped action's value is the winner's, less what it trailed the winner by on the seeds
        that they shared. So it is not judged against seeds and a subtree that it never had.
        """
        running = self._actions
        rounds = max(1, math.ceil(math.log2(wise.sum())))
        dropped = []
        for stage in range(1, rounds + 1):
            while not self._are_proved(running) and (
                seeds := self._meter.wave(len(running), stage / rounds)
            ):
                self._simulate(seeds, running)
            eligible = running[wise[running]]
            ranked = eligible[np.argsort(-self._sample.means()[eligible], kind="stable")]
            better = np.sort(np.array_split(ranked, 2)[0])
            dropped.append((np.setdiff1d(running, better), self._sample.copy()))
            running = better
        winner = int(running[0])
        values, errors = self._sample.means(), np.zeros(len(self._actions))
        for losers, then in dropped:
            values[losers] = values[winner] - (then.means()[winner] - then.means()[losers])
            errors[losers] = then.errors(losers, winner)
        odds = (self._actions == winner).astype(np.float64)
        return Tally(self._sample.visits(), values, errors, odds)

    def challenge(self, evidence: float) -> Tally:
        """Action 0 is the favourite, and stays unless another leads it by `evidence` errors.

        The others are halved as usual, and also go as soon as they have no hope of that. So a
        choice that is clear, or that makes no difference, leaves most of the budget unspent.
        """
        rivals = self._actions[1:]
        rounds = max(1, math.ceil(math.log2(len(rivals) + 1)))
        gaps, errors = np.zeros(len(self._actions)), np.zeros(len(self._actions))
        for stage in range(1, rounds + 1):
            while len(rivals) and (seeds := self._meter.wave(len(rivals) + 1, stage / rounds)):
                self._simulate(seeds, np.append(0, rivals))
                means = self._sample.means()
                gaps[rivals] = means[rivals] - means[0]
                errors[rivals] = self._sample.errors(rivals, 0)
                rivals = rivals[gaps[rivals] > -_HOPE * errors[rivals]]
                if len(rivals) == 1 and gaps[rivals] > _PROOF * evidence * errors[rivals]:
                    break
            rivals = np.array_split(rivals[np.argsort(-gaps[rivals], kind="stable")], 2)[0]
        proven = rivals[gaps[rivals] > evidence * errors[rivals]]
        odds = (self._actions == (proven[0] if len(proven) else 0)).astype(np.float64)
        return Tally(self._sample.visits(), self._sample.means()[0] + gaps, errors, odds)

    def try_each(self) -> None:
        self._simulate(1, self._actions)

    def follow(self, wise: Flags) -> Tally:
        """Leaves the root to the tree, and takes the action that it visited most.

        Without chance there is no luck to cancel, and a value moves as replies are found. So no
        action is dropped for good. The search ends once the best is proved.
        """
        while self._tree.solution() is None and (seeds := self._meter.wave(1)):
            self._simulate(seeds, np.array([FREE_OPENING]))
        visits, values = self._sample.visits(), self._sample.means_or_lowest()
        best = int(np.lexsort((values, visits, np.isnan(self._tree.proved()), wise))[-1])
        odds = (self._actions == best).astype(np.float64)
        return Tally(visits, values, self._sample.errors(self._actions, best), odds)

    def reconsider(self, tally: Tally, wise: Flags) -> Tally:
        """Actions were dropped for trailing the choice. A proof of its value reopens that."""
        return self.follow(wise) if self._are_proved(np.flatnonzero(tally.odds)) else tally

    def with_proofs(self, tally: Tally, wise: Flags) -> Tally:
        """Puts exact values in, and changes to a proved action that is better than the choice.

        A proved win also displaces a choice that looks as good, which may only put the win off.
        """
        proved = self._tree.proved()
        known = ~np.isnan(proved)
        if not (known & wise).any():
            return tally
        values, chosen = np.where(known, proved, tally.values), int(tally.odds.argmax())
        surest = int(np.where(known & wise, proved, -np.inf).argmax())
        errors, lead = np.where(known, 0.0, tally.errors), values[surest] - values[chosen]
        if (solution := self._tree.solution()) is not None and wise[solution]:
            chosen, errors = solution, np.zeros_like(errors)
        elif lead > 0 or (lead == 0 and values[surest] >= self._tree.highest):
            chosen = surest
        return Tally(tally.visits, values, errors, (self._actions == chosen).astype(np.float64))

    def mix(self, wise: Flags) -> Tally:
        # Regret matching circles the equilibrium more widely the later it learns.
        while seeds := min(SMALLEST_WAVE, self._meter.wave(1)):
            self._simulate(seeds, np.array([FREE_OPENING]))
        visits, values = self._sample.visits(), self._sample.means_or_lowest()
        errors = self._sample.errors(self._actions, int(np.where(wise, values, -np.inf).argmax()))
        played = (self._tree.played() + 1) * wise
        return Tally(visits, values, errors, played / played.sum())

    def _simulate(self, count: int, openings: Integers) -> None:
        """Plays each opening on each of so many new seeds."""
        seeds = self._random.integers(2**63, size=count).repeat(len(openings))
        folds = ((self._seeds_used + np.arange(count)) % _FOLDS).repeat(len(openings))
        self._seeds_used += count
        taken, values, moves = self._tree.simulate(seeds, np.tile(openings, count))
        np.add.at(self._sample.counts, (taken, folds), 1)
        np.add.at(self._sample.totals, (taken, folds), values)
        if (estimates := self._tree.estimates()) is not None:
            self._sample.move_to(estimates)
        self._meter.spend(len(seeds), moves)

    def _are_proved(self, actions: Integers) -> bool:
        return not np.isnan(self._tree.proved()[actions]).any()
