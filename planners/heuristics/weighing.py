"""Measures which heuristics predict the outcome of a game, and makes one estimate of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from ruleshift.asp.game import Floats, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.planners.allowance import Allowance
from ruleshift.planners.heuristics import features
from ruleshift.planners.heuristics.distance import goal_distance
from ruleshift.planners.heuristics.features import Feature
from ruleshift.planners.heuristics.fitting import FEWEST_GAMES, Fit, Judge
from ruleshift.planners.heuristics.trials import play_trials
from ruleshift.planners.valuation import goals_in
from ruleshift.reasoner.analysis.analyze import Analysis

# A goal distance that takes more work than this for a state would slow the search too much.
MOST_WORK = 6000
MOST_COLUMNS = 256
# Playouts that are made one at a time stop early, if heuristics explain this share of a value.
SHORT_PLAYOUT, _SHARE_TO_STOP_EARLY = 4, 0.5

_MOBILITY = "mobility"
# No guess is as good as a win, or as bad as a loss.
_MARGIN = 0.02
# The luck of playouts cancels over the leaves below a move, and a heuristic's bias does not.
_LEAVES_A_CHOICE = 4


@dataclass(frozen=True)
class Merit:
    """How a heuristic did.

    explains  the share of the variance in states' values that it predicts on its own
    weight    how far it moves the estimate, as a standard deviation in points of payoff
    """

    name: str
    explains: float
    weight: float


@dataclass(frozen=True)
class Heuristics:
    """It is false if none earned a weight.

    explains  as for a Merit, of all that have a weight
    luck      the variance of playouts from one state, over that of states' values
    depth     the moves after which a playout is better stopped and judged, if it ever is
    enough    the playouts a leaf that need no blending, as in matches it then gains nothing
    """

    merits: tuple[Merit, ...]
    games: int
    explains: float
    luck: float
    depth: int | None
    _features: tuple[Feature, ...]
    _fit: Fit
    _range: tuple[float, float]
    enough: int = 16

    def __bool__(self) -> bool:
        return bool(self._features)

    def estimates(self, states: Integers) -> Floats:
        """Each player's payoff, were the game played on at random."""
        columns = np.hstack([feature(states) for feature in self._features], dtype=np.float64)
        return self._fit(columns).clip(*self._range)

    def trust(self, playouts: int) -> float:
        """The estimate's share in a blend with the mean of so many playouts.

        It is the share that gives the least error, scaled down by what is unexplained.
        """
        luck = self.luck / (playouts * _LEAVES_A_CHOICE) if playouts < self.enough else 0
        return self.explains * luck / max(luck + 1 - self.explains, 1e-9)


def weigh(
    game: Game, analysis: Analysis, allowance: Allowance, random: np.random.Generator
) -> Heuristics | None:
    """None if too few games were scored. Raises InputError at a fault in the rules."""
    candidates = dict(_candidates(game, analysis))
    trials = play_trials(game, candidates, allowance, random)
    if not trials or len(trials.outcomes) < FEWEST_GAMES:
        return None
    judge = Judge(trials)
    chosen = judge.chosen()
    fit, explains = judge.fit(chosen), judge.share(chosen)
    weights = dict(_weights(fit, {name: trials.columns[name] for name in chosen}))
    merits = [
        Merit(_named(judge, name), judge.share([name]), weights.get(name, 0)) for name in candidates
    ]
    is_slow = game.lanes == 1 and trials.length > 4 * SHORT_PLAYOUT
    least, most = float(trials.outcomes.min()), float(trials.outcomes.max())
    return Heuristics(
        tuple(sorted(merits, key=lambda merit: (-merit.weight, -merit.explains))),
        len(trials.outcomes),
        explains,
        judge.noise / judge.signal,
        SHORT_PLAYOUT if is_slow and explains >= _SHARE_TO_STOP_EARLY else None,
        tuple(candidates[name] for name in chosen),
        fit,
        (least + _MARGIN * (most - least), most - _MARGIN * (most - least)),
    )


def _candidates(game: Game, analysis: Analysis) -> Iterator[tuple[str, Feature]]:
    start = game.start()
    yield _MOBILITY, partial(features.freedom, game)
    yield "novelty", partial(features.novelty, start)
    for name, metric in ("goal distance", False), ("goal distance by metric", True):
        distance = goal_distance(game, analysis, metric=metric)
        if distance and distance.size <= MOST_WORK:
            yield name, distance
    yield "payoff so far", partial(goals_in, game)
    for count in (features.material, features.placement) if analysis.boards else ():
        if (census := count(game, analysis.boards)).width <= MOST_COLUMNS:
            yield count.__name__, census
    numbers = np.flatnonzero([isinstance(value, int) for value in game.rules.start.values()])
    if 0 < len(numbers) <= MOST_COLUMNS and not game.rules.derives(vocabulary.TRANSLATED_FROM):
        yield "quantities", partial(features.quantities, numbers)


def _weights(fit: Fit, columns: Mapping[str, Floats]) -> Iterator[tuple[str, float]]:
    for name in columns:
        alone = [own if each == name else own * np.nan for each, own in columns.items()]
        yield name, float(fit(np.hstack(alone)).std(axis=0).mean())


def _named(judge: Judge, name: str) -> str:
    """Mobility is inverse where players do better with fewer actions of their own."""
    is_inverse = name == _MOBILITY and np.trace(judge.fit([name]).weights) < 0
    return f"inverse {name}" if is_inverse else name
