"""Values the states at the edge of a tree: a playout by prefer/3, and then goals or worth/4.

In a game without worth/4 a value is a goal. In a game with it, goals and worth are both turned
into a share of the win, in percent, so that an ending can be compared with a cut-off. Where a lone
player plays for a score, worth is a guess at that goal. Heuristics stand in for worth/4 at a
cut-off, and are blended with a leaf's playouts if those are few.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ruleshift.asp.circuit.game import CircuitGame
from ruleshift.asp.circuit.gates import Circuit
from ruleshift.asp.circuit.grounding import circuit_of
from ruleshift.asp.game import Flags, Floats, Game, Integers, Pairing
from ruleshift.asp.language import vocabulary
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.terms import MAX_INTEGER, MIN_INTEGER, Signature
from ruleshift.planners.heuristics.weighing import Heuristics
from ruleshift.planners.mcts.choices import by_seat
from ruleshift.planners.mcts.settings import Settings
from ruleshift.planners.payoff_range import USUAL_PAYOFFS, shared_win
from ruleshift.planners.worth import contributions
from ruleshift.reasoner.odds.choices import sums_by

WHOLE_WIN = 100

# A smaller share in a leaf's value is not worth the time that heuristics take.
_LEAST_TRUST = 0.1
_NO_TRAIL = np.zeros(0, np.int64)


@dataclass(frozen=True)
class Leaves:
    """A wave's playouts, of which each state has so many in a row.

    values  (playouts, players)
    steps   (playouts,)
    ended   (playouts,)
    trail   all their joint moves, end to end, if RAVE needs them
    over    (states,)  the game had already ended
    """

    playouts: int
    values: Floats
    steps: Integers
    ended: Flags
    trail: Integers
    over: Flags


class Evaluator:
    """`settings` is the given ones as suited to the game, which the whole search goes by.

    `win` has the goals of a loss and of a win, where values are shares of it.
    """

    def __init__(
        self, game: Game, settings: Settings, heuristics: Heuristics | None = None
    ) -> None:
        self._game = game
        self._heuristics = heuristics
        self.settings = settings.suited_to(game)
        self._by_worth = game.rules.derives(vocabulary.WORTH)
        self.win = shared_win(game.rules)
        self._depth = min(settings.depth, (heuristics and heuristics.depth) or settings.depth)
        horizon = settings.horizon
        if horizon is None and self._by_worth and game.rules.derives(vocabulary.WORTH_HORIZON):
            start = game.starts(1)
            horizon = int(_amounts(game, vocabulary.WORTH_HORIZON, start)[0]) or None
        self._horizon = MAX_INTEGER if horizon is None else horizon

    def bounds(self, position: Position) -> tuple[int, int]:
        """The least and the most that an ending can be worth from here, as far as is known."""
        return (0, WHOLE_WIN) if self.win else payoff_bounds(position)

    def of_endings(self, goals: Integers) -> Floats:
        return shares_of_goals(goals, *self.win) if self.win else goals.astype(np.float64)

    def leaves(self, states: Integers, seeds: Integers, draws: Integers) -> Leaves:
        """Without worth/4 or heuristics, a playout that does not end has the value NaN."""
        each, record = self.settings.playouts, self.settings.rave > 0
        played = self._game.playout(
            states.repeat(each, axis=0),
            (seeds[:, None] ^ np.arange(each)).ravel(),
            max_steps=self._depth,
            policy="prefer",
            record=record,
            pairing=Pairing(draws.repeat(each), self._horizon),
        )
        values, open_ended = self.of_endings(played.goals), ~played.finished
        if self._heuristics and open_ended.any():
            values[open_ended] = self._heuristics.estimates(played.last[open_ended])
        elif not self._by_worth:
            values[open_ended] = np.nan
        elif open_ended.any():
            judge = shares_of_worth if self.win else _worth
            values[open_ended] = judge(self._game, played.last[open_ended])
        trail = played.all_moves if record else None
        over = (played.finished & (played.steps == 0))[::each]
        trail = _NO_TRAIL if trail is None else trail
        return Leaves(each, values, played.steps, played.finished, trail, over)

    def means(self, states: Integers, leaves: Leaves) -> Floats:
        """Each state's value for each player, once its playouts have one. An ending's is exact."""
        values = leaves.values.reshape(len(states), leaves.playouts, -1)
        means: Floats = np.einsum("skp->sp", values) / leaves.playouts
        if self._heuristics and (trust := self._heuristics.trust(leaves.playouts)) > _LEAST_TRUST:
            guesses = self._heuristics.estimates(states)
            means += trust * ~leaves.over[:, None] * (guesses - means)
        return means


def payoff_bounds(position: Position) -> tuple[int, int]:
    """The least and the most that a goal can be from here, as far as is known.

    A circuit knows nothing of a position with a value that play cannot reach.
    """
    if (
        (circuit := _circuit(position.game))
        and all(now in circuit.values_of.get(fluent, ()) for fluent, now in position.state.items())
        and (payoffs := [x for _, x, _ in circuit.goals if isinstance(x, int)])
    ):
        return min(payoffs), max(payoffs)
    is_gdl = position.game.rules.derives(vocabulary.TRANSLATED_FROM)
    return USUAL_PAYOFFS if is_gdl else (MIN_INTEGER, MAX_INTEGER)


@lru_cache(maxsize=4)
def _circuit(game: Game) -> Circuit | None:
    return game.circuit if isinstance(game, CircuitGame) else circuit_of(game.rules)


def shares_of_goals(goals: Integers, loss: int, win: int) -> Floats:
    """The win is split by how far each goal is above the lowest.

    Where all are level, as for a lone player, each has as much as their goal is on the way from a
    loss to a win. Rivals never have less than an even split.

    >>> shares_of_goals(np.array([[1, -1], [-1, -1], [1, 1]]), -1, 1).tolist()
    [[100.0, 0.0], [50.0, 50.0], [100.0, 100.0]]
    """
    leads = goals - goals.min(axis=1, keepdims=True)
    total, players = leads.sum(axis=1, keepdims=True), goals.shape[1]
    level = WHOLE_WIN * (goals - loss) / (win - loss)
    level = level.clip(WHOLE_WIN / players if players > 1 else 0, WHOLE_WIN)
    return np.where(total > 0, WHOLE_WIN * leads / np.maximum(total, 1), level)


def shares_of_worth(game: Game, states: Integers) -> Floats:
    """A softmax of the players' worth. A lone player is measured against a worth of 0."""
    worth = _worth(game, states)
    if len(game.players) == 1:
        scales = _scales(game, states, np.full(len(states), float(WHOLE_WIN)))
        return np.asarray(WHOLE_WIN * (1 + np.tanh(worth / scales / 2)) / 2)
    scales = _scales(game, states, np.abs(worth).mean(axis=1) / 2)
    odds = np.exp((worth - worth.max(axis=1, keepdims=True)) / scales)
    return np.asarray(WHOLE_WIN * odds / odds.sum(axis=1, keepdims=True))


def _worth(game: Game, states: Integers) -> Floats:
    count, players = len(states), len(game.players)
    rows = by_seat(game, contributions(game, states))
    return sums_by(rows[:, 0] * players + rows[:, 1], rows[:, 4], count * players).reshape(
        count, -1
    )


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
