"""Counts the work of a study or of a search for a plan against a budget."""

from __future__ import annotations

from time import perf_counter

from ruleshift.asp.game import Game, Playouts
from ruleshift.asp.language import vocabulary
from ruleshift.asp.native.game import NativeGame
from ruleshift.asp.progress import Progress
from ruleshift.planners.mcts.settings import Budget

# From this `cost_of_a_move` up, a search cannot count on a playout for each action.
COSTLY = 50

# A circuit makes about so many moves of playouts in the time that it takes to handle one state.
_MOVES_SIDE_BY_SIDE = 64
# A state with more fluents than this, or more rule instances, counts as more than one move.
_FLUENTS_A_MOVE, _WORK_A_MOVE = 400, 1000
_DEAREST_MOVE = 500


def cost_of_a_move(game: Game) -> int:
    """How many moves of a usual game one of this game's counts for, the same on any machine.

    It is 1, except in a large game without chance that runs on compiled rules, such as chess.
    """
    has_chance = game.rules.derives(vocabulary.CHANCE)
    if has_chance or game.lanes > 1 or not (isinstance(game, NativeGame) and game.compiles()):
        return 1
    cost = max(1, len(game.fluents) // _FLUENTS_A_MOVE, game.work_at_start() // _WORK_A_MOVE)
    return min(cost, _DEAREST_MOVE)


class Allowance:
    """The clock starts when this is made. A budget's `simulations` limit the states looked at."""

    def __init__(self, game: Game, budget: Budget, progress: Progress, task: str) -> None:
        self.states = 0
        self._moves = 0.0
        self._move_cost = 1 / _MOVES_SIDE_BY_SIDE if game.lanes > 1 else cost_of_a_move(game)
        self._state_cost = max(1, self._move_cost, len(game.fluents) / _FLUENTS_A_MOVE)
        self._budget, self._progress, self._task = budget, progress, task
        self._started = perf_counter()

    @property
    def used(self) -> float:
        """The share of the budget, which is spent at 1."""
        return self._budget.share(self.states, perf_counter() - self._started, self._moves)

    def batch(self, most: int) -> int:
        """How many states to take on next. Their cost is known only from those so far."""
        used = self.used
        affordable = self.states * (1 - used) / used if used else 0
        return int(max(1, min(most, self.states, affordable)))

    def spend(self, states: int) -> None:
        self.states += states
        self._moves += states * self._state_cost
        self._progress(self._task, int(100 * min(1, self.used)), 100)

    def pay_for(self, played: Playouts) -> Playouts:
        self._moves += int(played.steps.sum()) * self._move_cost
        return played
