"""Values the states at the edge of a tree: a playout by prefer/3, and then goals or worth/4.

In a game without worth/4 a value is a goal. In a game with it, goals and worth are both turned
into a share of the win, in percent, so that an ending can be compared with a cut-off.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Game, Integers, Pairing
from ruleshift.asp.language import vocabulary
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.terms import MAX_INTEGER, Signature
from ruleshift.planners.mcts.choices import by_seat
from ruleshift.planners.worth import contributions
from ruleshift.reasoner.odds.choices import Floats, sums_by

WHOLE_WIN = 100


@dataclass(frozen=True)
class Leaves:
    """Each player's value after each of a wave's playouts, and how many moves they took in all."""

    values: Floats
    moves: int


class Evaluator:
    """`horizon` counts chance's moves from the root, and `depth` all the moves of one playout."""

    def __init__(self, game: Game, horizon: int | None, depth: int) -> None:
        self._game = game
        self._depth = depth
        self._by_worth = game.rules.derives(vocabulary.WORTH)
        if horizon is None and self._by_worth and game.rules.derives(vocabulary.WORTH_HORIZON):
            start = game.encode_state(game.rules.start)[None]
            horizon = int(_amounts(game, vocabulary.WORTH_HORIZON, start)[0]) or None
        self._horizon = MAX_INTEGER if horizon is None else horizon

    def leaves(self, states: Integers, seeds: Integers, draws: Integers) -> Leaves:
        """Without worth/4, a playout that does not end has no value, which is written NaN."""
        pairing = Pairing(draws, self._horizon)
        played = self._game.playout(
            states, seeds, max_steps=self._depth, policy="prefer", pairing=pairing
        )
        values, open_ended = played.goals.astype(np.float64), ~played.finished
        if not self._by_worth:
            values[open_ended] = np.nan
        else:
            values = shares_of_goals(values)
            if open_ended.any():
                values[open_ended] = shares_of_worth(self._game, played.last[open_ended])
        return Leaves(values, int(played.steps.sum()))


def shares_of_goals(goals: Floats) -> Floats:
    """The win is split by how far each goal is above the lowest.

    Where all are level, as for a lone player, each has the whole of their goal up to WHOLE_WIN.
    Rivals never have less than an even split.

    >>> shares_of_goals(np.array([[1.0, -1.0], [0.0, 0.0], [100.0, 100.0]])).tolist()
    [[100.0, 0.0], [50.0, 50.0], [100.0, 100.0]]
    """
    leads = goals - goals.min(axis=1, keepdims=True)
    total, players = leads.sum(axis=1, keepdims=True), goals.shape[1]
    level = goals.clip(WHOLE_WIN / players if players > 1 else 0, WHOLE_WIN)
    return np.where(total > 0, WHOLE_WIN * leads / np.maximum(total, 1), level)


def shares_of_worth(game: Game, states: Integers) -> Floats:
    """A softmax of the players' worth. A lone player is measured against a worth of 0."""
    count, players = len(states), len(game.players)
    rows = by_seat(game, contributions(game, states))
    worth = sums_by(rows[:, 0] * players + rows[:, 1], rows[:, 4], count * players)
    worth = worth.reshape(count, players)
    if players == 1:
        return _lone_shares(game, states, worth)
    scales = _scales(game, states, np.abs(worth).mean(axis=1) / 2)
    odds = np.exp((worth - worth.max(axis=1, keepdims=True)) / scales)
    shares: Floats = WHOLE_WIN * odds / odds.sum(axis=1, keepdims=True)
    return shares


def _lone_shares(game: Game, states: Integers, worth: Floats) -> Floats:
    scales = _scales(game, states, np.full(len(states), float(WHOLE_WIN)))
    shares: Floats = WHOLE_WIN * (1 + np.tanh(worth / scales / 2)) / 2
    return shares


def _scales(game: Game, states: Integers, otherwise: Floats) -> Floats:
    given = _amounts(game, vocabulary.WORTH_SCALE, states)
    return np.where(given > 0, given, np.maximum(otherwise, 1))[:, None]


def _amounts(game: Game, predicate: Signature, states: Integers) -> Integers:
    """The greatest argument of a predicate in each state, or 0 where it has none."""
    amounts = np.zeros(len(states), np.int64)
    if game.rules.derives(predicate):
        rows = game.query(predicate, states)
        for code in rows[(rows[:, 1] < 1) | (rows[:, 1] > MAX_INTEGER), 1].tolist():
            cause = f"`{predicate[0]}({game.decode(code)})` needs a whole number above 0"
            source = game.rules.dependencies.rules_for[predicate][-1].source
            raise InputError(Problem(cause, source.location))
        np.maximum.at(amounts, rows[:, 0], rows[:, 1])
    return amounts
