"""Tells a puzzle's states apart, and says which of them to keep when there are too many."""

from __future__ import annotations

import numpy as np

from ruleshift.asp.engines import engine_of
from ruleshift.asp.game import Flags, Floats, Game, Integers, Playouts
from ruleshift.planners.allowance import Allowance
from ruleshift.planners.insight import Insight
from ruleshift.reasoner.analysis.samples import MOST_STEPS, random_play

_SAMPLE_GAMES = 16
_ROUNDING = 1e-5
# Canonical forms are costly, so they are found for so many states and so many more for each merger.
_STATES_ON_TRUST, _STATES_A_MERGER = 5000, 50
_PLAYOUTS_SIDE_BY_SIDE = 4


class Guides:
    """`playouts` is how many to make from a state, which is 0 if they are unlikely to end."""

    def __init__(self, game: Game, insight: Insight, allowance: Allowance, seed: int) -> None:
        self.game, self.allowance = game, allowance
        self._insight, self._random = insight, np.random.default_rng(seed)
        self._weights = self._random.integers(-(2**63), 2**63, size=len(game.fluents))
        self._start = game.start()
        self._credit = _STATES_ON_TRUST
        self._clock, self.playouts = np.zeros(0, np.int64), 0
        if engine_of(game) != "clingo":
            sample = random_play(game, self._random, _SAMPLE_GAMES)
            alike = sample.after == sample.after[np.searchsorted(sample.times, sample.times)]
            ticks = (sample.after != sample.before).any(axis=0)
            self._clock = np.flatnonzero(alike.all(axis=0) & ticks)
            if 2 * (sample.times == MOST_STEPS - 1).sum() <= (sample.times == 0).sum():
                self.playouts = _PLAYOUTS_SIDE_BY_SIDE if game.lanes > 1 else 1

    def keys(self, states: Integers) -> tuple[Integers, Integers]:
        """A hash that symmetric states share, and one that also ignores what seems a clock."""
        whole = states @ self._weights
        if self._insight.symmetries and self._credit > 0:
            states = self._insight.symmetries.canonical(states).states
            plain, whole = whole, states @ self._weights
            mergers = len(np.unique(plain)) - len(np.unique(whole))
            self._credit += _STATES_A_MERGER * mergers - len(states)
        return whole, whole - states[:, self._clock] @ self._weights[self._clock]

    def scores(self, states: Integers) -> list[Floats]:
        """What each heuristic thinks of the states, where more is better."""
        distance, heuristics = self._insight.distance, self._insight.heuristics
        scores = [-distance(states)[:, 0]] if distance else []
        return [*scores, heuristics.estimates(states)[:, 0]] if heuristics else scores

    def played_out(self, states: Integers) -> tuple[Playouts, Integers]:
        """Each state's playouts in a row, and their seeds."""
        seeds = self._random.integers(2**63, size=len(states) * self.playouts)
        states = states.repeat(self.playouts, axis=0)
        return self.allowance.pay_for(self.game.playout(states, seeds, max_steps=MOST_STEPS)), seeds

    def best(self, states: Integers, scores: Floats, novel: Flags, width: int) -> Integers:
        """The guides pick in turn, so that one which misleads wastes only its part.

        They are novelty, and each column of `scores` that tells the states apart.
        States that were met before at another time come last, and ties are broken by lot.
        """
        lots = self._random.permutation(len(scores))
        telling = [self._novelty(states), *(each for each in scores.T if np.ptp(each) > _ROUNDING)]
        picks = np.column_stack([np.lexsort((lots, -each, ~novel)) for each in telling]).ravel()
        return picks[np.sort(np.unique(picks, return_index=True)[1])[:width]]

    def _novelty(self, states: Integers) -> Floats:
        """Each change since the start counts for more, the fewer of these states have made it."""
        changed = states != self._start
        changed = changed[:, changed.any(axis=0)]
        rarity: Floats = np.einsum("sf,f->s", changed, -np.log(changed.mean(axis=0)))
        return rarity
