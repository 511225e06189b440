"""A strategy says how the start clock is used and how a move is chosen. The server knows neither.

It runs in a process of its own, so it may overrun or crash without costing the match.
Its deadlines are readings of `time.monotonic`.
"""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator

from ruleshift.asp.engines import game_for
from ruleshift.asp.game import Game
from ruleshift.asp.position import Position
from ruleshift.asp.rules import Rules
from ruleshift.asp.solver.program import GroundingStoppedError
from ruleshift.asp.terms import Term


class Strategy(ABC):
    """Made once a match. The positions that it is given are of its `game`."""

    game: Game

    @abstractmethod
    def __init__(self, rules: Rules, role: Term) -> None: ...

    def prepare(self, until: float) -> None:  # noqa: B027
        """Use the start clock. The manager is told `ready` when this returns, or time is up."""

    @abstractmethod
    def moves(self, position: Position, until: float) -> Iterator[Term]:
        """Ever better moves, where the role has a choice. The last to come in time is played."""


class AnyLegalMove(Strategy):
    """The reserve, which compiles nothing unless a single state is too much for clingo."""

    def __init__(self, rules: Rules, role: Term) -> None:
        self.game = game_for(rules, "clingo")
        self._role = role
        try:
            Position.start(self.game).legal()
        except GroundingStoppedError:
            self.game = game_for(rules)

    def moves(self, position: Position, until: float) -> Iterator[Term]:
        yield random.choice(position.legal()[self._role])
