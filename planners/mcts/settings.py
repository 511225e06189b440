"""What a search may spend, and how it goes about it."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ruleshift.planners.mcts.leaves import MAX_PLAYOUT_MOVES


@dataclass(frozen=True)
class Budget:
    """A search stops at whichever comes first. Only one without `seconds` repeats exactly."""

    simulations: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        given = [each for each in (self.simulations, self.seconds) if each is not None]
        if not given or not all(0 < each < math.inf for each in given):
            raise ValueError("a budget needs a number of simulations or of seconds, above 0")


@dataclass(frozen=True)
class Settings:
    """
    horizon      the chance moves from the root after which worth/4 judges; by default the game's own
    depth        the most moves in a playout, where 0 judges a leaf as it stands
    exploration  PUCT's constant, for values from 0 to 1
    grow_after   how many times a move is tried before the state after it gets a node
    memory       the most bytes in the tree, after which simulations go on without adding to it
    """

    horizon: int | None = None
    depth: int = MAX_PLAYOUT_MOVES
    exploration: float = 2.0
    grow_after: int = 2
    memory: int = 256 * 2**20
    z: float = 0

    def __post_init__(self) -> None:
        if min(self.horizon or 0, self.depth, self.grow_after - 1, self.memory) < 0:
            raise ValueError("no setting may be negative, and `grow_after` is at least 1")
        if not 0 <= self.exploration <= 1000:
            raise ValueError("`exploration` runs from 0 to 1000")
