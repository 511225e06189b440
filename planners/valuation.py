"""Values a batch of states for one player: by worth/4, or else by the goals of playouts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.progress import Progress
from ruleshift.asp.terms import Term
from ruleshift.planners.worth import appraised
from ruleshift.reasoner.odds.choices import Floats, holds_in
from ruleshift.reasoner.odds.effort import affordable_steps

STAKE = 1_000_000
TOP_GOAL = 100
MAX_PLAYOUTS = 4_096
MAX_PLAYOUT_MOVES = 5_000


@dataclass(frozen=True)
class Valuation:
    """Each array has a number for each state, and a value is sum(terms) - rivals + ending.

    results  1 where the game has ended in a win, -1 in a loss, and otherwise 0
    """

    terms: Mapping[Term, Floats]
    rivals: Floats
    ending: Floats
    results: Floats
    notes: tuple[str, ...] = ()


def valuation(
    game: Game, states: Integers, player: Term, seed: int, progress: Progress
) -> Valuation:
    over = holds_in(game, vocabulary.TERMINAL, states)
    goals = _goals(game, states[over])
    seat = game.players.index(player)
    own, results = np.zeros((2, len(states)))
    own[over], results[over] = goals[:, seat], _results(goals, seat)
    if not game.rules.derives(vocabulary.WORTH):
        notes: tuple[str, ...] = ()
        if not over.all():
            own[~over], notes = _played_out(game, states[~over], seat, seed, progress)
        return Valuation({"goal": own}, np.zeros_like(own), np.zeros_like(own), results, notes)
    terms, rivals = appraised(game, states, player)
    # A game that is won or lost is worth its result alone, at a stake that nothing else reaches.
    undecided = results == 0
    terms, rivals = {term: each * undecided for term, each in terms.items()}, rivals * undecided
    largest = np.abs(sum(terms.values()) - rivals).max() + 2 * np.abs(own).max()
    return Valuation(terms, rivals, results * max(STAKE, 10 * largest) + own, results)


def _goals(game: Game, states: Integers) -> Integers:
    goals = np.zeros((len(states), len(game.players)), dtype=np.int64)
    rows = game.query(vocabulary.GOAL, states)
    for seat, player in enumerate(game.players):
        own = rows[rows[:, 1] == game.encode(player)]
        goals[own[:, 0], seat] = own[:, 2]
    return goals


def _results(goals: Integers, seat: int) -> Floats:
    """The top goal wins, half so if it is shared, and any lower one loses.

    Where all goals are equal, 100 or more is a win. So is 0 or less a loss, for a lone player.
    """
    own, best = goals[:, seat], goals.max(axis=1)
    sharing = (goals == best[:, None]).sum(axis=1)
    alike = sharing == goals.shape[1]
    lost = (own < best) | ((goals.shape[1] == 1) & (own <= 0))
    return np.select([lost, alike, sharing > 1], [-1.0, own >= TOP_GOAL, 0.5], 1.0)


def _played_out(
    game: Game, states: Integers, seat: int, seed: int, progress: Progress
) -> tuple[Floats, tuple[str, ...]]:
    """Every state gets the same seeds, so that luck counts for less in the differences."""
    count, budget, random = len(states), affordable_steps(game), np.random.default_rng(seed)
    limit = min(MAX_PLAYOUT_MOVES, max(1, 2 * budget // count))
    totals, finished = np.zeros((2, count))
    played = steps = 0
    batch = 1
    while batch > 0:
        progress("Playing games out", steps, budget)
        seeds = np.tile(random.integers(2**63, size=batch), count)
        games = game.playout(states.repeat(batch, axis=0), seeds, max_steps=limit, policy="prefer")
        totals += games.goals[:, seat].reshape(count, batch).sum(axis=1)
        finished += games.finished.reshape(count, batch).sum(axis=1)
        played, steps = played + batch, steps + int(games.steps.sum())
        batch = min(3 * played, MAX_PLAYOUTS - played, (budget - steps) * played // steps)
    notes = [f"The game has no worth/4, so each state got its mean goal in {played:,} playouts."]
    if unfinished := int(played * count - finished.sum()):
        notes.append(
            f"{unfinished:,} of all {played * count:,} playouts had not ended after {limit:,} "
            "moves, and count as the average of those that had."
        )
    average = totals.sum() / max(1, finished.sum())
    return (totals + (played - finished) * average) / played, tuple(notes)
