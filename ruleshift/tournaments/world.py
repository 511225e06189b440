"""Where games are really played. A world knows the true rules and the seed, and tells neither."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol, TypeAlias

from ruleshift.agents.agent import Agent
from ruleshift.asp.logs.events import Log
from ruleshift.asp.terms import Term

# Seats the agents, given the game's header. A player who gets none is played by the world itself.
Seating: TypeAlias = Callable[[Log], Mapping[Term, Agent]]


@dataclass(frozen=True)
class Played:
    """One game.

    goals        each player's payoff, or None if the game was cut short
    lines        how long its log is
    recording    gives the text of that log, as `diagnose` reads it
    first_break  the first line that the published rules cannot account for, if the world can tell
    skewed       chance drew at other odds than the published rules give, if the world can tell
    moved_for    how often the world moved for each player, whose agent found no legal action
    seconds      CPU time that the world spent outside this process
    """

    goals: Mapping[Term, int] | None
    lines: int
    recording: Callable[[], str]
    first_break: int | None = None
    skewed: bool = False
    moved_for: Mapping[Term, int] = field(default_factory=dict)
    seconds: float = 0.0


class World(Protocol):
    """One set of true rules. Its players are those of the published game, in the same order."""

    def play(self, seating: Seating, seed: int) -> Played:
        """The same seed and decisions give the same game. The caller calls `Agent.finish`."""
