"""Counts the ways in which a game can begin, which is how two engines or two rule sets compare.

>>> from ruleshift.asp.engines import load_game
>>> perft(load_game("pig"), 4)
[1, 1, 6, 11, 41]
"""

from __future__ import annotations

from collections import defaultdict
from typing import TypeAlias

import numpy as np

from ruleshift.asp.branches import Branches
from ruleshift.asp.game import Game
from ruleshift.asp.progress import Progress, silent

# How many sequences lead to each state, which is keyed by the bytes of its row.
_Frontier: TypeAlias = defaultdict[bytes, int]

MEMORY_BYTES = 400_000_000
_ENTRY_BYTES = 150
_STATES_A_BATCH = 256
_MOVES_A_BATCH = 4096


def perft(
    game: Game, depth: int, progress: Progress = silent, *, memory: int = MEMORY_BYTES
) -> list[int]:
    """The number of sequences of 0, 1, ... `depth` joint moves or chance outcomes.

    Sequences that reach the same state are continued once. When the states of one depth would
    outgrow about `memory` bytes, those found so far are searched to the end first.
    """
    start = game.start()
    capacity = memory // (start.nbytes + _ENTRY_BYTES)
    counts = [1] + [0] * depth
    pending = [(1, _Frontier(int, {start.tobytes(): 1}))] if depth else []
    while pending:
        room = (capacity - sum(len(frontier) for _, frontier in pending)) // 2
        level, frontier = pending.pop()
        following = _Frontier(int)
        waiting = len(frontier)
        while frontier and len(following) <= max(room, 0):
            progress(f"Depth {level} of {depth}", waiting - len(frontier), waiting)
            counts[level] += _expand(game, frontier, following if level < depth else None)
        pending += [each for each in [(level, frontier), (level + 1, following)] if each[1]]
    return counts


def _expand(game: Game, frontier: _Frontier, following: _Frontier | None) -> int:
    """Move a batch of states on from one frontier to the next, and count the sequences made."""
    batch = [frontier.popitem() for _ in range(min(len(frontier), _STATES_A_BATCH))]
    rows, ways = zip(*batch, strict=True)
    states = np.frombuffer(bytearray().join(rows), np.int64).reshape(len(rows), len(game.fluents))
    branches = Branches(game, states)
    if following is not None:
        for parents, moves in branches.batches(_MOVES_A_BATCH):
            after = game.step(states[parents], moves).after
            for parent, row in zip(parents.tolist(), after, strict=True):
                following[row.tobytes()] += ways[parent]
    return int(np.array(ways, dtype=object) @ branches.counts)
