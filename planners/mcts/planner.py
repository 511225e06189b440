"""Chooses an action by Monte Carlo tree search.

>>> from ruleshift.asp.engines import load_game
>>> game = load_game("pig")
>>> position = Position.start(game).changed({"score(ann)": 44, "score(bob)": 48, "pot": 6})
>>> decision = Planner(game).search(position, "ann", Budget(simulations=200))
>>> decision.action, decision.candidates[0].value
('bank', 100.0)
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Game, Integers
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import Term, order
from ruleshift.planners.mcts.choices import with_priors, without_unwise
from ruleshift.planners.mcts.layout import CHOICE_ACTION, CHOICE_MOVER, CHOICE_WEIGHT
from ruleshift.planners.mcts.leaves import Evaluator
from ruleshift.planners.mcts.root import Meter, halve, mix
from ruleshift.planners.mcts.settings import Budget, Settings
from ruleshift.planners.mcts.tree import Tree
from ruleshift.planners.worth import known_player
from ruleshift.reasoner.odds.forecasts import with_forecasts

_DEFAULTS = Settings()


@dataclass(frozen=True)
class Candidate:
    action: Term
    visits: int
    value: float
    odds: float


@dataclass(frozen=True)
class Decision:
    player: Term
    action: Term
    candidates: tuple[Candidate, ...] = ()
    simulations: int = 0
    nodes: int = 0
    bytes_used: int = 0


class Planner:
    def __init__(self, game: Game, settings: Settings = _DEFAULTS, progress: Progress = silent):
        self.game = with_forecasts(game, progress)
        self.settings = settings
        self._progress = progress
        self._evaluator = Evaluator(self.game, settings.horizon, settings.depth)

    def search(self, position: Position, player: Term, budget: Budget, seed: int = 0) -> Decision:
        game = self.game
        row = position.row if position.game is game else Position.of(game, position.state).row
        player = known_player(game, player)
        mover = game.players.index(player)
        rows = without_unwise(game, row[None], game.legal(row[None]))
        own = rows[rows[:, CHOICE_MOVER] == mover]
        if len(own) == 1:
            return Decision(player, game.decode(own[0, CHOICE_ACTION]))
        rows = self._in_order(with_priors(game, row[None], rows))
        random = np.random.default_rng(seed)
        meter = Meter(budget, self._progress)
        if len(own) == len(rows):
            rows = rows[: budget.simulations]
            tree = Tree(game, self._evaluator, self.settings, row, rows)
            tally = halve(tree, meter, random, mover, len(rows), self.settings.z)
        else:
            tree = Tree(game, self._evaluator, self.settings, row, rows)
            tally = mix(tree, meter, random, mover, len(own))
        actions = list(map(game.decode, rows[rows[:, CHOICE_MOVER] == mover, CHOICE_ACTION].tolist()))
        candidates = map(Candidate, actions, tally.visits.tolist(), tally.values.tolist(), tally.odds.tolist())
        return Decision(
            player,
            actions[random.choice(len(actions), p=tally.odds)],
            tuple(sorted(candidates, key=lambda each: (-each.odds, -each.value))),
            meter.simulations,
            tree.nodes,
            tree.bytes_used,
        )

    def _in_order(self, rows: Integers) -> Integers:
        """Each mover's likeliest action first, and then clingo's order of terms."""

        def rank(row: list[int]) -> tuple[object, ...]:
            action = self.game.decode(row[CHOICE_ACTION])
            return row[CHOICE_MOVER], -row[CHOICE_WEIGHT], order(action)

        return np.array(sorted(rows.tolist(), key=rank), np.int64)
