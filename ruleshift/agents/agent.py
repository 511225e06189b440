"""What an agent is told, and what it answers.

An agent lives for one game. Whatever it wants to keep for the next, it hands back as plain data,
so a series can stop, move to another process and go on with the same result.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.position import Position
from ruleshift.asp.rules import State
from ruleshift.asp.terms import Term, functor
from ruleshift.planners.mcts.settings import Budget


@dataclass(frozen=True)
class Briefing:
    """All that an agent knows as a game begins.

    game     the rules as published, which the world may no longer follow
    header   what anyone at the table can see: a log with no events yet
    budget   what one decision may spend on search
    seed     for the agent's own choices; it is not the world's
    memory   what the agent handed back after its last game of this series, or None
    entries  who has each player's seat, by a number that stays with them through the series
    """

    game: Game
    player: Term
    header: Log
    budget: Budget
    seed: int
    memory: Any = None
    entries: Mapping[Term, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Request:
    """It is the agent's move.

    state    the fluents that can be seen, including whose decision it is
    refused  the actions that the world has just turned down in this state
    menu     the names of the actions that may be tried, where the world has such a list
    """

    state: State
    refused: Sequence[Term] = ()
    menu: frozenset[str] | None = None

    def position(self, game: Game) -> Position:
        """The state as these rules see it. Fluents that they lack are left out."""
        return Position.of(game, self.state)

    def permits(self, action: Term) -> bool:
        return action not in self.refused and (self.menu is None or functor(action) in self.menu)


@dataclass(frozen=True)
class Alarm:
    """Play departed from what the agent believed, at a line of this game's log.

    An alarm that is `statistical` says that chance is off, though every step was legal. One that
    names a `rival`, by their number in `Briefing.entries`, says only that their habits changed.
    """

    line: int
    summary: str
    statistical: bool = False
    rival: int | None = None

    @property
    def kind(self) -> Literal["rule", "chance", "habit"]:
        return "habit" if self.rival else "chance" if self.statistical else "rule"


@dataclass(frozen=True)
class Debriefing:
    """`memory` is anything that JSON can hold. `learned` is an overlay on the published rules.

    `habits` says in words what the agent makes of its rivals.
    """

    memory: Any = None
    alarms: Sequence[Alarm] = ()
    learned: str = ""
    habits: Sequence[str] = ()


class Agent(ABC):
    """Subclass this, and name the class in `--players` as `file.py:Class` or `module:Class`."""

    # Its games must be played in order, because it hands on a memory.
    remembers: ClassVar[bool] = False

    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing

    @abstractmethod
    def act(self, request: Request) -> Term | None:
        """An action to try. With None, or after many refusals, the world moves for the agent."""

    def observe(self, event: Event) -> None:  # noqa: B027
        """Called for everything that happens, in order, including this agent's own attempts."""

    def finish(self) -> Debriefing:
        """Called once, when the game is over or is cut short."""
        return Debriefing()
