"""Values a batch of states for one player as they stand: by worth/4, or by how the game ended."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Floats, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.terms import MAX_INTEGER, Term
from ruleshift.planners.payoff_range import loss_and_win
from ruleshift.planners.worth import appraised
from ruleshift.reasoner.odds.choices import holds_in

STAKE = 1_000_000


@dataclass(frozen=True)
class Valuation:
    """Each array has a number for each state, whose worth is sum(terms) - rivals + ending.

    results  1 where the game has ended in a win, -1 in a loss, and otherwise 0. In a game without
             worth/4, nothing else is known.
    """

    terms: Mapping[Term, Floats]
    rivals: Floats
    ending: Floats
    results: Floats


def valuation(game: Game, states: Integers, player: Term) -> Valuation:
    over = holds_in(game, vocabulary.TERMINAL, states)
    goals = goals_in(game, states[over])
    seat, ends = game.players.index(player), loss_and_win(game.rules)
    own, results = np.zeros((2, len(states)))
    own[over], results[over] = goals[:, seat], _results(goals, seat, *ends) if ends else 0
    if not game.rules.derives(vocabulary.WORTH):
        return Valuation({}, np.zeros_like(own), np.zeros_like(own), results)
    terms, rivals = appraised(game, states, player)
    # A game that is won or lost is worth its result alone, at a stake that nothing else reaches.
    # One that is played for a score is worth that score.
    undecided = results == 0 if ends else ~over
    terms, rivals = {term: each * undecided for term, each in terms.items()}, rivals * undecided
    largest = np.abs(sum(terms.values()) - rivals).max() + 2 * np.abs(own).max()
    return Valuation(terms, rivals, results * max(STAKE, 10 * largest) + own, results)


def goals_in(game: Game, states: Integers) -> Floats:
    """Each player's goal in each state as things stand, or NaN where the rules give no number."""
    goals = np.full((len(states), len(game.players)), np.nan)
    rows = game.query(vocabulary.GOAL, states)
    for seat, player in enumerate(game.players):
        own = rows[(rows[:, 1] == game.encode(player)) & (rows[:, 2] <= MAX_INTEGER)]
        np.fmax.at(goals[:, seat], own[:, 0], own[:, 2])
    return goals


def _results(goals: Floats, seat: int, loss: int, win: int) -> Floats:
    """The top goal wins, half so if it is shared, and any lower one loses.

    Where all goals are equal, `win` or more is a win. So is `loss` a loss, for a lone player.
    """
    own, best = goals[:, seat], goals.max(axis=1)
    sharing = (goals == best[:, None]).sum(axis=1)
    alike = sharing == goals.shape[1]
    lost = (own < best) | ((goals.shape[1] == 1) & (own <= loss))
    return np.select([lost, alike, sharing > 1], [-1.0, own >= win, 0.5], 1.0)
