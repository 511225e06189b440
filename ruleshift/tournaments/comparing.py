"""Compares other rules with the true ones, directly, to mark an agent's alarms and beliefs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ruleshift.asp.game import NO_MOVE, Game, Integers, Policy
from ruleshift.asp.language.vocabulary import PREFER
from ruleshift.asp.logs.writing import header_of
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.odds.choices import sums_by

# Learned odds count as right within this total variation of the true ones.
ODDS_TOLERANCE = 0.1
# Fresh play is looked at in this many games, this many times each, ever further apart.
_FRESH_GAMES, _FRESH_GAMES_ON_CLINGO, _LOOKS = 64, 2, 64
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
    if _agrees(true, published):
        return None
    return believed is not published and _agrees(true, believed)


def _agrees(true: Game, other: Game) -> bool:
    try:
        return _alike_at_first_sight(true, other) and all(
            _agrees_in(true, other, states) for states in _fresh_states(true)
        )
    except InputError:
        return False


def _alike_at_first_sight(true: Game, other: Game) -> bool:
    ours, theirs = header_of(true.rules), header_of(other.rules)
    return (ours.state, ours.public, true.players) == (theirs.state, theirs.public, other.players)


def _fresh_states(game: Game) -> Iterator[Integers]:
    count = _FRESH_GAMES if game.tunable else _FRESH_GAMES_ON_CLINGO
    policy: Policy = "prefer" if game.rules.derives(PREFER) else "random"
    states = np.tile(game.encode_state(game.rules.start), (count, 1))
    seeds = np.random.default_rng(0).integers(2**63, size=(_LOOKS, count))
    for look, luck in enumerate(seeds, 1):
        yield states
        moves = game.legal(states)[:, 0]
        if not len(states := states[np.unique(moves)]):
            return
        steps = look if game.tunable else 1
        states = game.playout(states, luck[: len(states)], max_steps=steps, policy=policy).last


def _agrees_in(true: Game, other: Game, states: Integers) -> bool:
    if _gap(true, other, states) > ODDS_TOLERANCE:
        return False
    origin, mover, action, _ = true.legal(states).T
    # Each action is tried once, beside some action of everyone else who is to move.
    moves = np.full((len(states), len(true.movers)), NO_MOVE)
    moves[origin, mover] = action
    moves = moves[origin]
    moves[np.arange(len(moves)), mover] = action
    ours = true.step(states[origin], moves).after
    theirs = other.step(recoded(states[origin], true, other), recoded(moves, true, other)).after
    ended = np.delete(states, origin, axis=0)
    return bool((recoded(ours, true, other) == theirs).all()) and all(
        Position(true, row).goals() == Position(other, recoded(row, true, other)).goals()
        for row in ended
    )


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
