"""What a log says, whichever program wrote it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ruleshift.asp.rules import Move, State
from ruleshift.asp.terms import Term


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened. A line may hold several events, and the last is its own.

    given      values that are applied first and never judged, such as whose decision it is
    moves      the steps that were made or tried; none for a change with no action behind it
    changes    the values seen afterwards; an observed fluent that is not named kept its value
    accepted   false if the world turned the move down
    refused    which players of a joint move it turned down, if the log says
    goals      the payoffs, if the game ended here; empty if the log does not give them

    A program that keeps fractions, or has habits that are no rules, needs three more:

    leeway     the lowest and the highest prediction that count as the value seen
    unjudged   fluents whose change is taken on trust
    otherwise  another reading of the same line; the rules need only fit one
    """

    line: int
    moves: tuple[Move, ...] = ()
    changes: State = field(default_factory=dict)
    given: State = field(default_factory=dict)
    accepted: bool = True
    refused: frozenset[Term] = frozenset()
    goals: Mapping[Term, Term] | None = None
    leeway: Mapping[Term, tuple[int, int]] = field(default_factory=dict)
    unjudged: frozenset[Term] = frozenset()
    otherwise: Event | None = None


@dataclass(frozen=True)
class Log:
    """One game.

    state    the observed fluents, with their first values; the rules carry the others
    setup    this game's own parameter values, such as the seating, which are never a novelty
    public   the values of the parameters that anyone can see, such as the layout, if it has them
    resumed  it starts in mid-game
    steered  its events give every unobserved value that matters, so none need be guessed
    """

    file: str
    state: State
    events: Sequence[Event]
    setup: Mapping[Term, Term] = field(default_factory=dict)
    public: Mapping[Term, Term] | None = None
    resumed: bool = False
    steered: bool = False
    first_line: int = 1

    @property
    def last_line(self) -> int:
        return self.events[-1].line if self.events else self.first_line
