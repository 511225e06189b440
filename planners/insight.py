"""What is worth finding out about a game before searching it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ruleshift.asp.engines import engine_of
from ruleshift.asp.game import Game
from ruleshift.asp.language import vocabulary
from ruleshift.asp.problems import InputError
from ruleshift.asp.progress import Progress, silent
from ruleshift.planners.allowance import Allowance
from ruleshift.planners.heuristics.distance import GoalDistance, goal_distance
from ruleshift.planners.heuristics.weighing import Heuristics, weigh
from ruleshift.planners.mcts.settings import Budget
from ruleshift.reasoner.analysis.analyze import Analysis, analyze
from ruleshift.reasoner.analysis.factors import Factoring
from ruleshift.reasoner.analysis.symmetries import Symmetries

STUDY = Budget(simulations=4000, moves=300_000)
MOST_GAMES = 20_000


@dataclass(frozen=True)
class Insight:
    """Each part is None where the game has nothing of the kind, or it is not known.

    It holds for the very `Game` that was studied, whose codes it uses. `distance` is for puzzles,
    in which random play may never meet the goal, and so cannot show that it is a good guide.
    """

    symmetries: Symmetries | None = None
    factoring: Factoring | None = None
    heuristics: Heuristics | None = None
    distance: GoalDistance | None = None


def study(
    game: Game, budget: Budget = STUDY, seed: int = 0, progress: Progress = silent
) -> Insight:
    """Nothing is learned of a game with chance, or of one that runs on clingo.

    The analysis runs to its own limits, and the heuristics get what is left of the budget. Without
    `seconds`, a seed always gives the same result.
    """
    if game.rules.derives(vocabulary.CHANCE) or engine_of(game) == "clingo":
        return Insight()
    allowance = _allowance(game, budget, progress)
    analysis = analyze(game, seed, progress)
    symmetries, factoring, distance = analysis.symmetries, analysis.factoring, None
    if len(game.players) == 1:
        distance = goal_distance(game, analysis, metric=True) or goal_distance(game, analysis)
    return Insight(
        symmetries if symmetries.order > 1 else None,
        factoring if len(factoring.factors) > 1 else None,
        _heuristics(game, analysis, allowance, seed),
        distance,
    )


def heuristics_of(
    game: Game, analysis: Analysis, seed: int = 0, progress: Progress = silent
) -> Heuristics | None:
    """What `study` would measure, for one who has the analysis already."""
    return _heuristics(game, analysis, _allowance(game, STUDY, progress), seed)


def _allowance(game: Game, budget: Budget, progress: Progress) -> Allowance:
    bounded = replace(budget, simulations=min(budget.simulations or MOST_GAMES, MOST_GAMES))
    return Allowance(game, bounded, progress, "Weighing heuristics")


def _heuristics(
    game: Game, analysis: Analysis, allowance: Allowance, seed: int
) -> Heuristics | None:
    """A game's own worth/4 is better than any guess. A fault is left for the search to report."""
    if not game.rules.derives(vocabulary.WORTH) and engine_of(game, "prefer") != "clingo":
        with suppress(InputError):
            return weigh(game, analysis, allowance, np.random.default_rng(seed))
    return None
