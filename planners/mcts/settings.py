"""What a search may spend, and how it goes about it."""

from __future__ import annotations

import math
from dataclasses import dataclass

MAX_PLAYOUT_MOVES = 5_000


@dataclass(frozen=True)
class Budget:
    """A search stops at whichever comes first. One without `seconds` repeats exactly.

    simulations  is never exceeded
    seconds      by the wall clock, and may be exceeded by the last wave
    moves        in all playouts, likewise: a measure of time that is the same on any machine
    """

    simulations: int | None = None
    seconds: float | None = None
    moves: int | None = None

    def __post_init__(self) -> None:
        given = [each for each in (self.simulations, self.seconds, self.moves) if each is not None]
        if not given or not all(0 < each < math.inf for each in given):
            raise ValueError("a budget needs simulations, seconds or moves, each above 0")


@dataclass(frozen=True)
class Settings:
    """What is not the game's to say, and `horizon`, which overrides its worth_horizon/1.

    horizon      the moves of chance, counted from the root, after which a playout stops
    depth        the most moves in a playout, where 0 judges a leaf as it stands
    exploration  PUCT's constant, for values from 0 to 1
    evidence     the standard errors by which an action must lead, to displace prefer/3's favourite
    grow_after   how many times a move is tried before the state after it gets a node
    memory       the most bytes in the tree, after which simulations go on without adding to it
    """

    horizon: int | None = None
    depth: int = MAX_PLAYOUT_MOVES
    exploration: float = 1.0
    evidence: float = 2.0
    grow_after: int = 2
    memory: int = 256 * 2**20

    def __post_init__(self) -> None:
        if min(self.horizon or 0, self.depth, self.evidence, self.grow_after - 1, self.memory) < 0:
            raise ValueError("no setting may be negative, and `grow_after` is at least 1")
        if not 0 <= self.exploration <= 100:
            raise ValueError("`exploration` runs from 0 to 100")
