"""What a search may spend, and how it goes about it."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from ruleshift.asp.game import Game
from ruleshift.asp.language import vocabulary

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

    def share(self, simulations: int, seconds: float, moves: float) -> float:
        """How much of the nearest limit these use up."""
        return max(
            simulations / (self.simulations or math.inf),
            seconds / (self.seconds or math.inf),
            moves / (self.moves or math.inf),
        )


@dataclass(frozen=True)
class Settings:
    """What is not the game's to say, and `horizon`, which overrides its worth_horizon/1.

    horizon      the moves of chance, counted from the root, after which a playout stops
    depth        the most moves in a playout, where 0 judges a leaf as it stands
    exploration  PUCT's constant, for values from 0 to 1
    evidence     the standard errors by which an action must lead, to displace prefer/3's favourite
    grow_after   how many times a move is tried before the state after it gets a node: by default
                 twice in a game with chance, and else once
    memory       the most bytes in the tree, which grows ever more slowly as it nears that

    These apply only in a game without chance:

    solver          passes exact values up from the endings, and values a node by its children
    transpositions  gives one node to states that are equal, or symmetric, after as many moves
    rave            how many visits the moves of playouts may count for, where 0 ignores them
    playouts        from each leaf, where a circuit plays them side by side
    """

    horizon: int | None = None
    depth: int = MAX_PLAYOUT_MOVES
    exploration: float = 1.0
    evidence: float = 2.0
    grow_after: int | None = None
    memory: int = 256 * 2**20
    solver: bool = True
    transpositions: bool = True
    rave: int = 4
    playouts: int = 16

    def __post_init__(self) -> None:
        counts = (self.horizon or 0, self.depth, self.evidence, self.grow_after or 0, self.memory)
        if min(counts) < 0 or self.grow_after == 0:
            raise ValueError("no setting may be negative, and `grow_after` is at least 1")
        if not (
            0 <= self.exploration <= 100 and 0 <= self.rave <= 1000 and 1 <= self.playouts <= 1000
        ):
            raise ValueError(
                "`exploration` runs from 0 to 100, `rave` from 0 to 1000, `playouts` from 1 to 1000"
            )

    def suited_to(self, game: Game) -> Settings:
        """These, less what does not apply, and with `grow_after` filled in."""
        if game.rules.derives(vocabulary.CHANCE):
            plain = replace(self, solver=False, transpositions=False, rave=0, playouts=1)
            return replace(plain, grow_after=self.grow_after or 2)
        side_by_side = game.lanes > 1 and not game.rules.derives(vocabulary.PREFER)
        playouts = self.playouts if side_by_side else 1
        return replace(self, playouts=playouts, grow_after=self.grow_after or 1)
