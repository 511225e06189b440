"""The moves of a replayed log as one batch, each with the state in which it was made."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Integers
from ruleshift.reasoner.diagnosis.replay import Replay


@dataclass(frozen=True)
class Unrolled:
    """A row for each move, in order of play. `depths` counts the moves before it in its event."""

    events: Integers
    depths: Integers
    states: Integers
    moves: Integers


def unroll(seen: Replay, indices: Sequence[int]) -> Unrolled:
    """The moves of some events, under the first reading of each."""
    game, events = seen.game, seen.log.events
    made = [(index, depth) for index in indices for depth in range(len(events[index].moves))]
    owners, depths = np.array(made, np.int64).reshape(-1, 2).T
    codes = [game.encode_move(events[index].moves[depth]) for index, depth in made]
    moves = np.array(codes, np.int64).reshape(len(made), len(game.movers))
    states = seen.states[owners]
    for row in np.flatnonzero(depths == 0).tolist():
        if given := events[made[row][0]].given:
            states[row] = seen.judge.overwritten(states[row, None], given)[0]
    for depth in range(depths.max(initial=0)):
        rows = np.flatnonzero(depths == depth + 1)
        states[rows] = game.step(states[rows - 1], moves[rows - 1], strict=False).after
    return Unrolled(owners, depths, states, moves)
