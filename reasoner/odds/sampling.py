"""Estimates odds from seeded games, where the turns can go too many ways to list."""

from __future__ import annotations

from collections import Counter

import numpy as np

from ruleshift.asp.game import Integers
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress
from ruleshift.reasoner.odds.choices import Choices
from ruleshift.reasoner.odds.effort import affordable_steps
from ruleshift.reasoner.odds.turns import Turns

FEWEST_GAMES = 20
MOST_GAMES = 10_000
MAX_MOVES_A_TURN = 1_000


def sampled(
    turns: Turns, start: Integers, count: int, seed: int, progress: Progress
) -> tuple[dict[int, float], int]:
    """The share of games in which the fluent had each value, by its code, and how many games."""
    random, budget = np.random.default_rng(seed), affordable_steps(turns.game)
    hits: Counter[int] = Counter()
    games = steps = 0
    batch = FEWEST_GAMES
    while batch > 0:
        progress("Sampling games", steps, budget)
        seen, made = _play(turns, np.tile(start, (batch, 1)), count, random)
        hits.update(value for _, value in seen)
        games, steps = games + batch, steps + made
        batch = min(4 * games, MOST_GAMES - games, (budget - steps) * games // steps)
    return {value: times / games for value, times in hits.items()}, games


def _play(
    turns: Turns, states: Integers, count: int, random: np.random.Generator
) -> tuple[set[tuple[int, int]], int]:
    """Each (game, value) that was seen, and the number of moves made."""
    games = np.arange(len(states))
    turns_done, moves_this_turn = np.zeros((2, len(states)), dtype=np.int64)
    seen: set[tuple[int, int]] = set()
    steps = 0
    while len(games):
        choices = Choices.of(turns.game, states)
        playing = np.flatnonzero(choices.counts())
        games, before = games[playing], states[playing]
        after, ended = turns.advance(before, choices.drawn(playing, random))
        values = after[:, turns.slot]
        shown = ended | (values != before[:, turns.slot])
        seen.update(zip(games[shown].tolist(), values[shown].tolist(), strict=True))
        steps += len(games)
        turns_done[games] += ended
        moves_this_turn[games] = np.where(ended, 0, moves_this_turn[games] + 1)
        if moves_this_turn.max() > MAX_MOVES_A_TURN * len(turns.game.players):
            whose = "" if turns.owner is None else f" of `{turns.owner}`"
            cause = f"no turn{whose} ended in {moves_this_turn.max() - 1:,} moves of a sampled game"
            raise InputError(Problem(cause, remedy="Check that such a turn can come, and can end."))
        going_on = turns_done[games] < count
        games, states = games[going_on], after[going_on]
    return seen, steps
