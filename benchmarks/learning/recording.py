"""Plays games the way people might, and writes them down as logs.

Players follow the game's `prefer` policy, make a random move now and then, and sometimes try what
the rules refuse. Every game is played to its end. A long one is logged as its opening, one
`resync` line and its close, so that endings and payoffs are seen in a log of bounded length.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np

from ruleshift.asp.game import NO_MOVE, Game, Integers
from ruleshift.asp.language.vocabulary import REFUSED
from ruleshift.asp.logs.writing import as_data, header_of, log_text
from ruleshift.asp.position import Position
from ruleshift.asp.terms import Term, functor

OPENING_STEPS = 1500
CLOSING_STEPS = 500
SHORTEST_GAME = 10
LONGEST_GAME = 10_000
# Even under its own rules, some games of Monopoly go on for ever.
DEALS = 6
# How often a move is preceded by one that a precondition refuses, and by one that is out of place.
REFUSED_SHARE = 0.1
STRAY_SHARE = 0.02


class UnplayableError(Exception):
    """The world makes no game worth logging. The argument says why."""


@dataclass(frozen=True)
class Stretch:
    """Moves in a row, and the states before, between and after them."""

    states: Integers
    moves: Integers


def plain_policy(game: str) -> list[Path]:
    """The overlay that stands in for a game's own policy, if it has one."""
    return list((Path(__file__).parents[1] / "plain").glob(f"{game}.lp"))


def play(game: Game, random_share: float, random: Random) -> list[Stretch]:
    """The parts of a finished game that are logged: the whole, or its opening and its close."""
    for _ in range(DEALS):
        if bursts := _bursts(game, random_share, random):
            break
    else:
        raise UnplayableError("never ends")
    moves = np.concatenate([made for _, made in bursts])
    if len(moves) < SHORTEST_GAME:
        raise UnplayableError("ends at once")
    if len(moves) <= OPENING_STEPS + CLOSING_STEPS:
        return [_stretch(game, bursts[0][0], moves)]
    starts = accumulate((len(made) for _, made in bursts), initial=0)
    resumed_at, row = next(
        (start, row)
        for start, (row, _) in zip(starts, bursts, strict=False)
        if len(moves) - start <= CLOSING_STEPS
    )
    opening = _stretch(game, bursts[0][0], moves[:OPENING_STEPS])
    return [opening, _stretch(game, row, moves[resumed_at:])]


def _bursts(game: Game, random_share: float, random: Random) -> list[tuple[Integers, Integers]]:
    """Runs of the policy and single random moves, each with its start. None if there is no end."""
    row, steps, bursts = game.start(), 0, []
    while steps < LONGEST_GAME:
        length = min(1 + int(random.expovariate(random_share)), CLOSING_STEPS)
        seeds = np.array([random.getrandbits(62)])
        played = game.playout(row[None], seeds, max_steps=length, policy="prefer", record=True)
        assert played.moves is not None
        bursts.append((row, played.moves[0]))
        row, steps = played.last[0], steps + length
        position = Position(game, row)
        if position.terminal:
            return bursts
        if legal := position.legal():
            move = game.encode_move({who: _any_kind(legal[who], random) for who in legal})[None]
            bursts.append((row, move))
            row = game.step(row[None], move).after[0]
    return []


def _any_kind(actions: Sequence[Term], random: Random) -> Term:
    """The kind of action is drawn first, so that one with many arguments cannot swamp others."""
    kind = random.choice(sorted(set(map(functor, actions))))
    return random.choice([action for action in actions if functor(action) == kind])


def _stretch(game: Game, start: Integers, moves: Integers) -> Stretch:
    states = [start]
    for move in moves:
        states.append(game.step(states[-1][None], move[None]).after[0])
    return Stretch(np.array(states), moves)


def as_log(game: Game, stretches: Sequence[Stretch], random: Random) -> str:
    """The game in ruleshift's log format, with every fluent observed."""
    lines: list[dict[str, object]] = []
    for number, stretch in enumerate(stretches):
        if number:
            skipped = game.changes(stretches[0].states[-1], stretch.states[0])
            lines.append({"resync": as_data(skipped)})
        lines.extend(_steps(game, stretch, random))
    lines.append({"end": True, "goals": as_data(Position(game, stretches[-1].states[-1]).goals())})
    header = log_text(header_of(game.rules))
    return header + "".join(json.dumps(line) + "\n" for line in lines)


def _steps(game: Game, stretch: Stretch, random: Random) -> Iterator[dict[str, object]]:
    for step, move in enumerate(stretch.moves):
        before, after = stretch.states[step : step + 2]
        if (tried := _attempt(game, stretch, step, random)) is not None:
            yield from _turned_down(game, before, tried)
        yield {
            "does": as_data(game.decode_move(move)),
            "changes": as_data(game.changes(before, after)),
        }


def _attempt(game: Game, stretch: Stretch, step: int, random: Random) -> Integers | None:
    """The step's move with one player's action swapped for a doubtful one, if anyone tries that."""
    move, luck = stretch.moves[step].copy(), random.random()
    if luck >= REFUSED_SHARE + STRAY_SHARE or move[-1] != NO_MOVE:
        return None
    seat = random.choice(np.flatnonzero(move != NO_MOVE).tolist())
    if luck < REFUSED_SHARE:
        actions = _refused(Position(game, stretch.states[step]), game.players[seat], random)
    else:
        made = stretch.moves[:, :-1]
        actions = [game.decode(code) for code in dict.fromkeys(made[made != NO_MOVE].tolist())]
    if not actions:
        return None
    move[seat] = game.encode(_any_kind(actions, random))
    return move


def _refused(position: Position, player: Term, random: Random) -> list[Term]:
    """The player's actions that are refused on one ground, drawn from those that apply."""
    grounds = defaultdict(list)
    for who, action, reason in position.query(REFUSED):
        if who == player:
            grounds[functor(reason)].append(action)
    return grounds[random.choice(sorted(grounds))] if grounds else []


def _turned_down(game: Game, state: Integers, move: Integers) -> Iterator[dict[str, object]]:
    allowed = game.step(state[None], move[None], strict=False)
    refused = [str(game.movers[seat]) for seat in np.flatnonzero(~allowed.allowed[0])]
    if refused and not allowed.faulty[0]:
        made = game.decode_move(move)
        who = {"refused": refused} if len(made) > 1 else {}
        yield {"does": as_data(made), "accepted": False, **who}
