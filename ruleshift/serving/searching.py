"""The strategy that plays: a plan in a puzzle, and else the tree search until the clock is out."""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread
from time import monotonic

from ruleshift.asp.engines import game_for
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term
from ruleshift.planners.insight import Insight, study
from ruleshift.planners.mcts.planner import Planner
from ruleshift.planners.mcts.settings import Budget
from ruleshift.planners.puzzles.plans import PuzzlePlan, find_plan, is_puzzle
from ruleshift.serving.strategies import Strategy

_WARM_UP_SIMULATIONS = 64
# Shares of the time that is left.
_FIRST_SEARCH, _PLANNING, _STUDY, _STUDY_OF_A_PUZZLE = 0.1, 0.7, 0.9, 0.3
# In seconds. A study is worth this much even if it must come out of the first turns.
_SHORTEST_STUDY = 2.0


class TreeSearch(Strategy):
    def __init__(self, rules: Rules, role: Term) -> None:
        self._planner = Planner(game_for(rules))
        self.game = self._planner.game
        self._role = role
        self._insight = Insight()
        self._plan: PuzzlePlan | None = None

    def prepare(self, until: float) -> None:
        """Compile what a search needs, study the game, and look for a plan.

        An analysis cannot be hurried, so the study has a thread. Play does without it till it ends.
        """
        start = Position.start(self.game)
        self.game.expect_playouts("prefer")
        budget = Budget(_WARM_UP_SIMULATIONS, seconds=_left(until))
        self._planner.search(start, self._role, budget, everything=True)
        share = _STUDY_OF_A_PUZZLE if is_puzzle(self.game) else _STUDY
        seconds = max(share * _left(until), _SHORTEST_STUDY)
        studying = Thread(target=self._study, args=[seconds], daemon=True)
        studying.start()
        studying.join(_left(until))
        self._planned(start, until, 1)

    def moves(self, position: Position, until: float) -> Iterator[Term]:
        """A short search comes first, and stands if a long one overruns."""
        self._plan = self._plan and self._plan.rest_from(position)
        if self._plan and self._plan.action is not None:
            yield self._plan.action
        else:
            yield from self._searched(position, until, _FIRST_SEARCH)
        if (action := self._planned(position, until, _PLANNING)) is not None:
            yield action
        else:
            yield from self._searched(position, until, 1)

    def _study(self, seconds: float) -> None:
        with suppress(InputError):  # A fault that matters is met, and reported, by the search.
            self._insight = study(self.game, Budget(seconds=seconds))
        self._planner = Planner(self.game, insight=self._insight)

    def _planned(self, position: Position, until: float, share: float) -> Term | None:
        """A fault in a far corner of the rules need not cost the match, so the tree takes over."""
        if is_puzzle(self.game) and monotonic() < until:
            budget, seed = Budget(seconds=share * _left(until)), random.getrandbits(32)
            with suppress(InputError):
                self._plan = find_plan(
                    position, budget, seed, insight=self._insight, known=self._plan
                )
        return self._plan.action if self._plan else None

    def _searched(self, position: Position, until: float, share: float) -> Iterator[Term]:
        if monotonic() < until:
            budget, seed = Budget(seconds=share * _left(until)), random.getrandbits(32)
            yield self._planner.search(position, self._role, budget, seed).action


def _left(until: float) -> float:
    return max(until - monotonic(), 0.001)
