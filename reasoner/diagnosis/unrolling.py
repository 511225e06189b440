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
    """The moves of some events."""
    trace, events = seen.trace, seen.log.events
    made = [(index, depth) for index in indices for depth in range(len(events[index].moves))]
    owners, depths = np.array(made, np.int64).reshape(-1, 2).T
    rows = trace.starts[owners] + depths
    return Unrolled(owners, depths, trace.before[rows], trace.moves[rows])
