"""Counts what a search has spent, and sizes its waves to fit the rest of the budget."""

from __future__ import annotations

import math
from time import perf_counter

from ruleshift.asp.progress import Progress
from ruleshift.planners.mcts.settings import Budget

# A wave cannot learn from its own simulations, so it is kept small beside those already made.
SMALLEST_WAVE = 32
_LARGEST_WAVE = 512
_WAVES_TO_DOUBLE = 8
# RAVE holds all of a wave's moves at once, so long playouts make for small waves.
_MOVES_A_WAVE = 2**18


class Meter:
    """The clock starts when this is made."""

    def __init__(self, budget: Budget, progress: Progress) -> None:
        self.simulations = 0
        self._moves = 0
        self._budget = budget
        self._progress = progress
        self._started = perf_counter()

    def wave(self, width: int, until: float = 1) -> int:
        """How many groups of `width` simulations to run next, to use that share of the budget.

        The first group is always allowed, since nothing is known without it.
        """
        done, budget = self.simulations, self._budget
        largest = min(_LARGEST_WAVE, _MOVES_A_WAVE * done // max(1, self._moves))
        size: float = max(width, SMALLEST_WAVE, min(done // _WAVES_TO_DOUBLE, largest))
        size = min(size, until * (budget.simulations or math.inf) - done)
        if budget.seconds or budget.moves:
            # The cost of a simulation is known only from those so far, so go on warily.
            used = self._share(simulations=0)
            size = min(size, done, done * (until - used) / used if used else 0)
        return max(int(size // width), 0 if done else 1)

    def spend(self, simulations: int, moves: int) -> None:
        self.simulations += simulations
        self._moves += moves
        self._progress("Searching", int(100 * min(1, self._share(self.simulations))), 100)

    def _share(self, simulations: int) -> float:
        return self._budget.share(simulations, perf_counter() - self._started, self._moves)
