"""Finds an observation that would tell two theories apart, by playing on from the logs."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ruleshift.asp.game import FIRST_CODE, NO_MOVE, Game, Integers, Policy
from ruleshift.asp.language import vocabulary
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Move, State
from ruleshift.reasoner.diagnosis.inquiry import Inquiry

_STARTS = 48
_STEPS = 250
_STARTS_ON_CLINGO = 3
_STEPS_ON_CLINGO = 20


def telling_case(leader: Inquiry, rival: Inquiry) -> str | None:
    """A move on which the two disagree, in words, or None if simulated play turns up none."""
    try:
        return next(_disagreements(leader, rival), None)
    except InputError:
        return None


def _disagreements(leader: Inquiry, rival: Inquiry) -> Iterator[str]:
    ours, theirs = leader.replays[0].game, rival.replays[0].game
    if ours.fluents != theirs.fluents or ours.players != theirs.players:
        return
    # Each is asked about the moves of the other, which finds what only one of them allows.
    for seen in (leader.replays[0], rival.replays[0]):
        for states, moves in _play(seen.game, seen.states):
            sides = [
                game.step(
                    _recoded(states, seen.game, game),
                    _recoded(moves, seen.game, game),
                    strict=False,
                )
                for game in (ours, theirs)
            ]
            after = sides[0].after, _recoded(sides[1].after, theirs, ours)
            differ = (after[0] != after[1]).any(axis=1) | (
                sides[0].allowed != sides[1].allowed
            ).any(axis=1)
            differ = (differ | (sides[0].terminal != sides[1].terminal)) & ~(
                sides[0].faulty | sides[1].faulty
            )
            for row in np.flatnonzero(differ)[:1]:
                state, move = seen.game.decode_state(states[row]), seen.game.decode_move(moves[row])
                yield _in_words(Position.of(ours, state), Position.of(theirs, state), move)


def _play(game: Game, logged: Integers) -> Iterator[tuple[Integers, Integers]]:
    """States and the moves made in them, from games played on at random and as `prefer` has it."""
    count, length = (_STARTS, _STEPS) if game.tunable else (_STARTS_ON_CLINGO, _STEPS_ON_CLINGO)
    starts = logged[np.linspace(0, len(logged) - 1, count + 1, dtype=np.int64)[:-1]]
    policies: list[Policy] = (
        ["prefer", "random"] if game.rules.derives(vocabulary.PREFER) else ["random"]
    )
    for policy in policies:
        games = game.playout(starts, np.arange(count), max_steps=length, policy=policy, record=True)
        rows, states, moves = starts.copy(), [starts[:0]], [game.encode_move({})[None][:0]]
        for step in range(int(games.steps.max())):
            going = np.flatnonzero(games.steps > step)
            states.append(rows[going])
            moves.append(np.array([(games.moves or [])[index][step] for index in going]))
            rows[going] = game.step(states[-1], moves[-1]).after
        yield np.concatenate(states), np.concatenate(moves)


def _recoded(codes: Integers, source: Game, target: Game) -> Integers:
    if source is target:
        return codes
    named = codes >= FIRST_CODE
    present = np.flatnonzero(np.bincount(codes[named] - NO_MOVE))
    table = np.zeros(present.max(initial=0) + 1, dtype=np.int64)
    table[present] = [target.encode(source.decode(NO_MOVE + offset)) for offset in present.tolist()]
    recoded = codes.copy()
    recoded[named] = table[codes[named] - NO_MOVE]
    return recoded


def _in_words(ours: Position, theirs: Position, move: Move) -> str:
    made = ", ".join(
        f"{action}" if mover == vocabulary.CHANCE_PLAYER else f"{action} by {mover}"
        for mover, action in move.items()
    )
    which = {True: "only the first", False: "only the second"}
    if ours.terminal != theirs.terminal:
        return f"a position before {made} in which {which[ours.terminal]} ends the game"
    allowed = [all(side.allows(*each) for each in move.items()) for side in (ours, theirs)]
    if allowed[0] != allowed[1]:
        return f"{made}, in a position where {which[allowed[0]]} allows it"
    first, second = (_after(side, move) for side in (ours, theirs))
    for fluent in (fluent for fluent in first if first[fluent] != second[fluent]):
        old = ours.state[fluent]
        return f"{made}, taking {fluent} from {old} to either {first[fluent]} or {second[fluent]}"
    return f"a position in which they differ on who must move along with {made}"


def _after(position: Position, move: Move) -> State:
    game = position.game
    return game.decode_state(game.step(position.row[None], game.encode_move(move)[None]).after[0])
