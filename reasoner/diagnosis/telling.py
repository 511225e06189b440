"""Finds an observation that would tell two theories apart, at or near the logs' own positions."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Move, State
from ruleshift.asp.terms import functor
from ruleshift.reasoner.diagnosis.inquiry import Inquiry
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.diagnosis.replay import Replay

# How many positions to start from, and how many random moves to play on from each.
_STARTS, _STEPS = 400, 12
_STARTS_ON_CLINGO, _STEPS_ON_CLINGO = 8, 3
_MOST_OF_A_KIND = 400


def telling_case(leader: Inquiry, rival: Inquiry) -> str | None:
    """A move on which the two disagree, in words, or None if simulated play turns up none."""
    try:
        return next(_disagreements(leader, rival), None)
    except InputError:
        return None


def _disagreements(leader: Inquiry, rival: Inquiry) -> Iterator[str]:
    last = max(number for number, log in enumerate(leader.logs) if log.events)
    ours, theirs = leader.replays[last].game, rival.replays[last].game
    if ours.fluents != theirs.fluents or ours.players != theirs.players:
        return
    # Each is asked about the moves of the other, which finds what only one of them allows.
    for seen, other in ((leader.replays[last], theirs), (rival.replays[last], ours)):
        for states, moves in _play(seen):
            for row in np.flatnonzero(differ(seen.game, other, states, moves))[:1]:
                state, move = seen.game.decode_state(states[row]), seen.game.decode_move(moves[row])
                yield _in_words(ours, theirs, state, move)
    yield from _other_payoffs(ours, theirs, leader.replays[last])


def differ(game: Game, other: Game, states: Integers, moves: Integers) -> Flags:
    """Which moves go otherwise in another game that has the same fluents and players."""
    ours = game.step(states, moves, strict=False)
    theirs = other.step(recoded(states, game, other), recoded(moves, game, other), strict=False)
    unlike = (ours.after != recoded(theirs.after, other, game)).any(axis=1)
    unlike |= (ours.allowed != theirs.allowed).any(axis=1) | (ours.terminal != theirs.terminal)
    return np.asarray(unlike & ~ours.faulty & ~theirs.faulty)


def _play(seen: Replay) -> Iterator[tuple[Integers, Integers]]:
    """The listed moves in some logged positions, and then random play from there."""
    game, chooser = seen.game, np.random.default_rng(0)
    count, length = (_STARTS, _STEPS) if game.tunable else (_STARTS_ON_CLINGO, _STEPS_ON_CLINGO)
    logged = seen.trace.before
    states = logged[np.linspace(0, len(logged) - 1, count, dtype=np.int64)]
    for step in range(length):
        row, mover, action, _ = chooser.permutation(game.legal(states)).T
        moves = np.full((len(states), len(game.movers)), NO_MOVE)
        moves[row, mover] = action
        if step == 0:
            some = _few_of_each(game, action)
            each = moves[row[some]]
            each[np.arange(len(some)), mover[some]] = action[some]
            yield states[row[some]], each
        states, moves = states[np.unique(row)], moves[np.unique(row)]
        yield states, moves
        states = game.step(states, moves).after


def _few_of_each(game: Game, actions: Integers) -> Integers:
    """Where the first few of each kind of action are, so that offers cannot swamp the rest."""
    codes, which = np.unique(actions, return_inverse=True)
    kinds = np.array([functor(game.decode(code)) for code in codes.tolist()])[which]
    firsts = (np.flatnonzero(kinds == kind)[:_MOST_OF_A_KIND] for kind in np.unique(kinds))
    return np.concatenate([np.zeros(0, np.int64), *firsts])


def _other_payoffs(ours: Game, theirs: Game, seen: Replay) -> Iterator[str]:
    """Plays to the end, which is slow to compile, and so only where the payoffs' rules differ."""
    one, other = (game.rules.dependencies.rules_for[vocabulary.GOAL] for game in (ours, theirs))
    if list(map(str, one)) == list(map(str, other)):
        return
    count = _STARTS // 4 if ours.tunable else 1
    second_half = np.linspace(len(seen.states) // 2, len(seen.states) - 2, count, dtype=int)
    starts = seen.states[second_half]
    games = ours.playout(starts, np.arange(count), max_steps=len(seen.states), policy="prefer")
    for state in map(ours.decode_state, games.last[games.finished]):
        first, second = (Position.of(game, state).goals() for game in (ours, theirs))
        for player in (player for player in first if first[player] != second.get(player)):
            yield f"an ending that pays {player} either {first[player]} or {second.get(player)}"


def _in_words(ours: Game, theirs: Game, state: State, move: Move) -> str:
    made = ", ".join(
        f"{action}" if mover == vocabulary.CHANCE_PLAYER else f"{action} by {mover}"
        for mover, action in move.items()
    )
    which = {True: "only the first", False: "only the second"}
    one, other = (
        game.step(game.encode_state(state)[None], game.encode_move(move)[None], strict=False)
        for game in (ours, theirs)
    )
    if one.terminal[0] != other.terminal[0]:
        return f"a position before {made} in which {which[bool(one.terminal[0])]} ends the game"
    seats = list(map(ours.movers.index, move))
    if (allowed := bool(one.allowed[0, seats].all())) != other.allowed[0, seats].all():
        return f"{made}, in a position where {which[allowed]} allows it"
    first, second = ours.decode_state(one.after[0]), theirs.decode_state(other.after[0])
    for fluent in (fluent for fluent in first if first[fluent] != second[fluent]):
        old = state[fluent]
        return f"{made}, taking {fluent} from {old} to either {first[fluent]} or {second[fluent]}"
    return f"a position in which they differ on who must move along with {made}"
