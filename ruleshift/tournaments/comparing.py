"""Compares other rules with the true ones, directly, to mark an agent's alarms and beliefs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ruleshift.asp.engines import engine_of
from ruleshift.asp.game import NO_MOVE, Game, Integers, Policy
from ruleshift.asp.language.vocabulary import PREFER
from ruleshift.asp.logs.writing import header_of
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.odds.choices import distinct, sums_by

# Learned odds count as right within this total variation of the true ones.
ODDS_TOLERANCE = 0.1
# How many new games are played, for how many moves, and how many of their positions are tried.
_FRESH_PLAY = {"native": (64, 3000, 4096), "clingo": (4, 100, 100)}
_BATCH = 128
_ROUNDING = 1e-9


class Attempt(NamedTuple):
    state: Integers
    move: Integers
    accepted: bool


def departures(
    true: Game,
    published: Game,
    attempts: Sequence[Attempt],
    last: Integers,
    goals: Mapping[Term, int] | None,
) -> tuple[int | None, bool]:
    """The first line of a game that breaks the published rules and, if none does, whether
    chance drew at other odds than theirs.
    """
    if true is published:
        return None, False
    if not _alike_at_first_sight(true, published):
        return 1, False
    states = np.array([*(each.state for each in attempts), last])
    moves = np.array([*(each.move for each in attempts), true.encode_move({})])
    accepted = np.array([each.accepted for each in attempts], np.bool_)
    theirs = recoded(states, true, published)
    steps = published.step(theirs, recoded(moves, true, published), strict=False)
    as_seen = steps.allowed[:-1].all(axis=1) & (steps.after[:-1] == theirs[1:]).all(axis=1)
    allowed = (steps.allowed & (moves != NO_MOVE)).any(axis=1)[:-1]
    for index in np.flatnonzero(np.where(accepted, ~as_seen, allowed)).tolist():
        return index + 2, False
    if goals is not None and not (
        steps.terminal[-1] and Position(published, theirs[-1]).goals() == goals
    ):
        return len(attempts) + 2, False
    return None, _gap(true, published, states[moves[:, -1] != NO_MOVE]) > _ROUNDING


def predicts_fresh_play(true: Game, believed: Game, published: Game) -> bool | None:
    """Whether the believed rules agree on every legal move, in games that the agent never saw.

    It is None if the published rules agree as well, since those games then prove nothing.
    """
    states = _fresh_states(true)
    if _agrees(true, published, states):
        return None
    return believed is not published and _agrees(true, believed, states)


def _agrees(true: Game, other: Game, states: Integers) -> bool:
    batches = np.array_split(states, -(-len(states) // _BATCH))
    try:
        return _alike_at_first_sight(true, other) and all(
            _agrees_in(true, other, batch) for batch in batches
        )
    except InputError:
        return False


def _alike_at_first_sight(true: Game, other: Game) -> bool:
    ours, theirs = header_of(true.rules), header_of(other.rules)
    return (ours.state, ours.public, true.players) == (theirs.state, theirs.public, other.players)


def _fresh_states(game: Game) -> Integers:
    """The last positions of some new games, and a random sample of those before."""
    policy: Policy = "prefer" if game.rules.derives(PREFER) else "random"
    count, length, wanted = _FRESH_PLAY[engine_of(game, policy)]
    states = game.starts(count)
    played = game.playout(states, np.arange(count), max_steps=length, policy=policy, record=True)
    assert played.moves is not None
    random, sample = np.random.default_rng(0), [played.last]
    for ply in range(played.steps.max()):
        live = np.flatnonzero(played.steps > ply)
        sample.append(states[live[random.random(len(live)) * played.steps.sum() < wanted]])
        moves = np.array([played.moves[each][ply] for each in live])
        states[live] = game.step(states[live], moves).after
    return distinct(np.concatenate(sample))[0]


def _agrees_in(true: Game, other: Game, states: Integers) -> bool:
    if _gap(true, other, states) > ODDS_TOLERANCE:
        return False
    origin, mover, action, _ = true.legal(states).T
    moves = _joint_moves(origin, mover, action, len(true.movers))
    ours = true.step(states[origin], moves).after
    theirs = other.step(recoded(states[origin], true, other), recoded(moves, true, other)).after
    ended = np.delete(states, origin, axis=0)
    return bool((recoded(ours, true, other) == theirs).all()) and all(
        Position(true, row).goals() == Position(other, recoded(row, true, other)).goals()
        for row in ended
    )


def _joint_moves(origin: Integers, mover: Integers, action: Integers, movers: int) -> Integers:
    """Each legal action once, beside a fresh random one of everyone else who is to move."""
    seats = origin * movers + mover
    wanted = origin[:, None] * movers + np.arange(movers)
    first, end = np.searchsorted(seats, wanted), np.searchsorted(seats, wanted, "right")
    drawn = first + (np.random.default_rng(0).random(wanted.shape) * (end - first)).astype(int)
    moves = np.append(action, NO_MOVE)[np.where(first < end, drawn, len(action))]
    moves[np.arange(len(moves)), mover] = action
    return moves


def _gap(true: Game, other: Game, states: Integers) -> float:
    """The most that chance's odds differ in any of the states, or 1 if a legal action does."""
    ours, theirs = true.legal(states), other.legal(recoded(states, true, other))
    theirs = np.column_stack([theirs[:, :2], recoded(theirs[:, 2], other, true), theirs[:, 3]])
    both = np.concatenate([ours, theirs])
    offers, number = np.unique(both[:, :3], axis=0, return_inverse=True)
    by_chance = offers[:, 1] == len(true.players)
    if (np.bincount(number)[~by_chance] < 2).any():
        return 1.0
    odds = [rows[:, 3] / sums_by(rows[:, 0], rows[:, 3])[rows[:, 0]] for rows in (ours, theirs)]
    apart = np.abs(sums_by(number, np.concatenate([odds[0], -odds[1]])))
    return float(sums_by(offers[by_chance, 0], apart[by_chance]).max(initial=0) / 2)
