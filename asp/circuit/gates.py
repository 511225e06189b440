"""A game's ground rules as plain data.

Wires are numbered: TRUE, then the propositions, then the moves, then the gates. The negative of a
wire is its negation. A gate reads only lower wires, except that the gates of a loop also read
each other, and take the least values that satisfy them all.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from ruleshift.asp.terms import Term

Wire: TypeAlias = int

TRUE: Wire = 1
FALSE: Wire = -TRUE
FIRST_PROPOSITION: Wire = 2


class AnyOf(NamedTuple):
    """True if all the wires of some case are. Each case is one ground rule."""

    cases: tuple[tuple[Wire, ...], ...]

    @property
    def inputs(self) -> tuple[Wire, ...]:
        return tuple(wire for case in self.cases for wire in case)


class AtLeast(NamedTuple):
    """True if the weights of the true inputs add up to the bound. Weights are positive."""

    bound: int
    inputs: tuple[Wire, ...]
    weights: tuple[int, ...]


Gate: TypeAlias = AnyOf | AtLeast


@dataclass(frozen=True)
class Circuit:
    """It covers every state that play can reach, and may cover more.

    propositions  each fluent with each value that it can have; one of them holds at a time
    moves         each player with each action that they can have; they make at most one
    loops         the wires of each group of gates that read each other
    legal         for each move, whether it is legal
    next          for each proposition, whether it holds after the moves
    goals         a player, a payoff, and whether the player has it
    state_fault   the rules are at fault in this state; `step_fault`, under these moves

    Only `next` and `step_fault` depend on the moves.
    """

    propositions: tuple[tuple[Term, Term], ...]
    moves: tuple[tuple[Term, Term], ...]
    gates: tuple[Gate, ...]
    loops: tuple[range, ...]
    legal: tuple[Wire, ...]
    next: tuple[Wire, ...]
    terminal: Wire
    goals: tuple[tuple[Term, Term, Wire], ...]
    state_fault: Wire
    step_fault: Wire

    @cached_property
    def first_move(self) -> Wire:
        return FIRST_PROPOSITION + len(self.propositions)

    @cached_property
    def first_gate(self) -> Wire:
        return self.first_move + len(self.moves)

    @cached_property
    def values_of(self) -> dict[Term, dict[Term, Wire]]:
        """The wire of each value of each fluent."""
        return _grouped(self.propositions, FIRST_PROPOSITION)

    @cached_property
    def actions_of(self) -> dict[Term, dict[Term, Wire]]:
        """The wire of each action of each player who has any."""
        return _grouped(self.moves, self.first_move)

    def gate(self, wire: Wire) -> Gate:
        return self.gates[wire - self.first_gate]

    def needed_for(self, wires: Iterable[Wire]) -> set[Wire]:
        """The wires and all that they depend on, without their signs."""
        found = set(map(abs, wires))
        pending = list(found)
        while pending:
            if (wire := pending.pop()) >= self.first_gate:
                new = set(map(abs, self.gate(wire).inputs)) - found
                found |= new
                pending += new
        return found


def _grouped(pairs: Iterable[tuple[Term, Term]], first: Wire) -> dict[Term, dict[Term, Wire]]:
    groups: dict[Term, dict[Term, Wire]] = {}
    for wire, (group, member) in enumerate(pairs, first):
        groups.setdefault(group, {})[member] = wire
    return groups
