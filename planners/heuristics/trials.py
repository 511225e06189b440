"""Plays the games on which heuristics are judged: a state from each, and how play went on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Floats, Game, Integers, Playouts
from ruleshift.planners.allowance import Allowance
from ruleshift.planners.heuristics.features import Feature
from ruleshift.planners.valuation import goals_in

LONGEST_PLAYOUT = 500

# Each batch is taken at one moment of the game, so there must be many.
_LARGEST_BATCH = 64
_PLAYOUTS, _PLAYOUTS_SIDE_BY_SIDE = 2, 16


@dataclass(frozen=True)
class Trials:
    """One row for each game, so that no row tells anything about another's luck.

    columns   what each heuristic said of the state
    outcomes  (n, playouts, players)  the payoffs of several playouts from it
    length    the mean number of moves in those
    """

    columns: Mapping[str, Floats]
    outcomes: Floats
    length: float


def play_trials(
    game: Game, features: Mapping[str, Feature], allowance: Allowance, random: np.random.Generator
) -> Trials | None:
    """A playout that does not end is scored by the goals as they stand. None if none is scored."""

    def play(states: Integers, most: int) -> Playouts:
        seeds = random.integers(2**63, size=len(states))
        return allowance.pay_for(game.playout(states, seeds, max_steps=most, policy="prefer"))

    start = game.starts(1)
    each = _PLAYOUTS_SIDE_BY_SIDE if game.lanes > 1 else _PLAYOUTS
    longest = int(play(start.repeat(each, axis=0), LONGEST_PLAYOUT).steps.max())
    columns: dict[str, list[Floats | Integers]] = {name: [] for name in features}
    outcomes, steps = [], []
    while longest > 1 and allowance.used < 1:
        count = allowance.batch(_LARGEST_BATCH)
        opened = play(start.repeat(count, axis=0), int(random.integers(1, longest)))
        allowance.spend(count)
        if not len(states := opened.last[~opened.finished]):
            continue
        played = play(states.repeat(each, axis=0), LONGEST_PLAYOUT)
        scores = _scores(game, played).reshape(len(states), each, -1)
        if (scored := ~np.isnan(scores).any(axis=(1, 2))).any():
            outcomes.append(scores[scored])
            steps.append(played.steps)
            for name, feature in features.items():
                columns[name].append(feature(states[scored]))
    if not outcomes:
        return None
    joined = {name: np.concatenate(parts).astype(np.float64) for name, parts in columns.items()}
    return Trials(joined, np.concatenate(outcomes), float(np.concatenate(steps).mean()))


def _scores(game: Game, played: Playouts) -> Floats:
    scores = played.goals.astype(np.float64)
    if not played.finished.all():
        scores[~played.finished] = goals_in(game, played.last[~played.finished])
    return scores
