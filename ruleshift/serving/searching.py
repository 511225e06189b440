"""The strategy that plays: the planner's tree search, for as long as the clock allows."""

from __future__ import annotations

import random
from collections.abc import Iterator
from time import monotonic

from ruleshift.asp.engines import game_for
from ruleshift.asp.position import Position
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term
from ruleshift.planners.mcts.planner import Planner
from ruleshift.planners.mcts.settings import Budget
from ruleshift.serving.strategies import Strategy

_WARM_UP_SIMULATIONS = 64
_FIRST_SEARCH_SHARE = 0.1


class TreeSearch(Strategy):
    def __init__(self, rules: Rules, role: Term) -> None:
        self._planner = Planner(game_for(rules))
        self.game = self._planner.game
        self._role = role

    def prepare(self, until: float) -> None:
        """Compile now what a search would otherwise compile on the play clock."""
        self.game.expect_playouts("prefer")
        budget = Budget(_WARM_UP_SIMULATIONS, seconds=max(until - monotonic(), 0.001))
        self._planner.search(Position.start(self.game), self._role, budget, everything=True)

    def moves(self, position: Position, until: float) -> Iterator[Term]:
        """A short search comes first, and stands if the long one overruns."""
        for share in (_FIRST_SEARCH_SHARE, 1):
            if (seconds := until - monotonic()) > 0:
                budget, seed = Budget(seconds=share * seconds), random.getrandbits(32)
                yield self._planner.search(position, self._role, budget, seed).action
