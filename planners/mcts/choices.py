"""The actions that a search weighs in each state, and its prior belief in them."""

from __future__ import annotations

import numpy as np

from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.terms import MAX_INTEGER, Signature
from ruleshift.planners.mcts.layout import (
    CHOICE_ACTION,
    CHOICE_MOVER,
    CHOICE_STATE,
    CHOICE_WEIGHT,
    ONE,
)
from ruleshift.reasoner.analysis.factors import Factoring

# The share of a prior that is spread evenly, so that what prefer/3 leaves out is still tried.
DOUBT = 0.4

_ACTION_BITS = 34


def choices_in(game: Game, states: Integers, factoring: Factoring | None) -> Integers:
    """The rows of `Game.legal` that are worth a try, with a prior as an action's weight."""
    rows = without_unwise(game, states, game.legal(states))
    return with_priors(game, states, without_idle(game, rows, factoring))


def idles(factoring: Factoring | None) -> bool:
    """Whether some factor is read by neither the ending nor a payoff."""
    return bool(factoring and not all(factor.matters for factor in factoring.factors))


def without_idle(game: Game, rows: Integers, factoring: Factoring | None) -> Integers:
    """A move in a factor that does not matter only passes the time, so one stands for all."""
    if not (factoring and idles(factoring)):
        return rows
    matters = np.array([*(factor.matters for factor in factoring.factors), True])
    kept = matters[factoring.factor_of(rows[:, CHOICE_MOVER], rows[:, CHOICE_ACTION])]
    idle = np.flatnonzero(~kept)
    kept[idle[np.unique(_seats(game, rows[idle]), return_index=True)[1]]] = True
    fewer: Integers = rows[kept]
    return fewer


def without_unwise(game: Game, states: Integers, rows: Integers) -> Integers:
    """A player whose every action is unwise keeps them all."""
    if not game.rules.derives(vocabulary.UNWISE):
        return rows
    seats = _seats(game, rows)
    wise = ~np.isin(_keys(game, rows), _keys(game, _about_players(game, vocabulary.UNWISE, states)))
    kept: Integers = rows[wise | (np.bincount(seats, wise)[seats] == 0)]
    return kept


def with_priors(game: Game, states: Integers, rows: Integers) -> Integers:
    """Without prefer/3 the rows stay as they are, since all actions weigh the same there."""
    if not game.rules.derives(vocabulary.PREFER):
        return rows
    seats, wishes = _seats(game, rows), _about_players(game, vocabulary.PREFER, states)
    wishes = wishes[(wishes[:, CHOICE_WEIGHT] > 0) & (wishes[:, CHOICE_WEIGHT] <= MAX_INTEGER)]
    keys, numbers = np.unique(
        np.concatenate([_keys(game, rows), _keys(game, wishes)]), return_inverse=True
    )
    sums = np.bincount(numbers[len(rows) :], wishes[:, CHOICE_WEIGHT], len(keys))
    likings = sums[numbers[: len(rows)]]
    even, totals = 1 / np.bincount(seats)[seats], np.bincount(seats, likings)[seats]
    liked = np.where(totals > 0, likings / np.maximum(totals, 1), even)
    priors = np.ceil(ONE * (DOUBT * even + (1 - DOUBT) * liked))
    weighed, deciding = rows.copy(), rows[:, CHOICE_MOVER] < len(game.players)
    weighed[deciding, CHOICE_WEIGHT] = priors[deciding]
    return weighed


def by_seat(game: Game, rows: Integers) -> Integers:
    """The rows of a query whose first argument is a player, who is replaced by their number."""
    named = rows[:, CHOICE_MOVER, None] == np.array(list(map(game.encode, game.players)))
    kept, seats = np.nonzero(named)
    numbered: Integers = rows[kept]
    numbered[:, CHOICE_MOVER] = seats
    return numbered


def _about_players(game: Game, predicate: Signature, states: Integers) -> Integers:
    return by_seat(game, game.query(predicate, states))


def _seats(game: Game, rows: Integers) -> Integers:
    return rows[:, CHOICE_STATE] * len(game.movers) + rows[:, CHOICE_MOVER]


def _keys(game: Game, rows: Integers) -> Integers:
    return (_seats(game, rows) << _ACTION_BITS) + rows[:, CHOICE_ACTION]
