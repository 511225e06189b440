"""The one interface through which every engine runs a game.

It works on batches of integers. A number stands for itself and any other term has a code, which
only the game that gave it can read. `ruleshift.asp.position` is the friendly view of one state.

    states  (n, fluents)  each fluent's value, in the order of `Game.fluents`
    moves   (n, movers)   each mover's action or NO_MOVE, in the order of `Game.movers`
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ruleshift.asp.codes import FIRST_CODE as FIRST_CODE
from ruleshift.asp.codes import NO_MOVE as NO_MOVE
from ruleshift.asp.codes import Codes
from ruleshift.asp.language.vocabulary import CHANCE_PLAYER
from ruleshift.asp.rules import Move, Rules, State
from ruleshift.asp.terms import Signature, Term

Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Policy: TypeAlias = Literal["random", "prefer"]

# A limit on steps that compiled code can count up to.
MOST_STEPS = 2**62


@dataclass(frozen=True)
class Steps:
    """What a batch of moves leads to. Effects are computed for illegal moves too.

    after     (n, fluents)  the next states
    allowed   (n, movers)   the action is legal, or the mover has none and made none
    terminal  (n,)          the game was already over
    faulty    (n,)          the rules are at fault here, so the rest of the row means nothing
    """

    after: Integers
    allowed: Flags
    terminal: Flags
    faulty: Flags


@dataclass(frozen=True)
class Playouts:
    """Games played on from a batch of states.

    last       (n, fluents)  where each stopped
    steps      (n,)          how many moves each took
    finished   (n,)          it reached the end within the limit
    goals      (n, players)  the payoffs, or 0 where it did not finish
    all_moves  (m, movers)   the games' moves end to end, if they were asked for
    """

    last: Integers
    steps: Integers
    finished: Flags
    goals: Integers
    all_moves: Integers | None = None

    @cached_property
    def moves(self) -> list[Integers] | None:
        """For each game, an array of shape (steps, movers). Read it before changing `steps`."""
        return None if self.all_moves is None else by_game(self.all_moves, self.steps)


def by_game(moves: Integers, steps: Integers) -> list[Integers]:
    """Splits the moves of games that lie end to end."""
    return [moves[start:end] for start, end in pairwise([0, *np.cumsum(steps).tolist()])]


@dataclass(frozen=True)
class Advances:
    """Games played on until a player has a choice. The first four are as in `Playouts`.

    options  (m, 2)  rows of game and legal action, sorted by game, for those that await a choice
    """

    last: Integers
    steps: Integers
    finished: Flags
    goals: Integers
    options: Integers


@dataclass(frozen=True)
class Pairing:
    """Makes playouts with one seed share their luck, however many moves the players make.

    Chance's nth move gets the same random number in each, and so do the players' moves after it.

    draws    (n,)  how many moves chance is taken to have made already
    horizon        a playout stops where chance is to move, once it has made this many
    """

    draws: Integers
    horizon: int = 2**31


class Game(ABC):
    """Rules that can be run. A mistake in them raises InputError, naming the rule."""

    def __init__(self, rules: Rules, codes: Codes | None = None) -> None:
        """Games that are given the same `codes` can read each other's rows."""
        self.rules = rules
        self._codes = codes or Codes()

    def __repr__(self) -> str:
        return f"<Game {' with '.join(layer.name for layer in self.rules.layers[1:])}>"

    @cached_property
    def players(self) -> tuple[Term, ...]:
        return self.rules.players

    @cached_property
    def movers(self) -> tuple[Term, ...]:
        """The players, and then chance."""
        return (*self.players, CHANCE_PLAYER)

    @cached_property
    def fluents(self) -> tuple[Term, ...]:
        return tuple(self.rules.start)

    @cached_property
    def slots(self) -> Mapping[Term, int]:
        """Each fluent's column in a state."""
        return {fluent: slot for slot, fluent in enumerate(self.fluents)}

    @property
    def tunable(self) -> frozenset[Term]:
        """The parameters that this engine can change at next to no cost."""
        return frozenset()

    @property
    def lanes(self) -> int:
        """How many rows this engine runs in about the time of one."""
        return 1

    def encode(self, term: Term) -> int:
        return self._codes.encode(term)

    def decode(self, code: int) -> Term:
        return self._codes.decode(code)

    @abstractmethod
    def legal(self, states: Integers) -> Integers:
        """A row (state, mover, action, weight) for each listed legal action and chance outcome.

        Rows are sorted by state and mover. A player's action weighs 1. A state with no rows is
        terminal.
        """

    @abstractmethod
    def step(
        self,
        states: Integers,
        moves: Integers,
        *,
        strict: bool = True,
        varied: Mapping[Term, Integers] | None = None,
    ) -> Steps:
        """Make one move in each state. Unless `strict`, a fault marks its row and is not raised.

        `varied` gives some numeric parameters a value for each row. That is quick for those in
        `tunable`, and costs a reload of the rules for each value of any other.
        """

    @abstractmethod
    def query(
        self,
        predicate: Signature,
        states: Integers,
        moves: Integers | None = None,
        *,
        varied: Mapping[Term, Integers] | None = None,
    ) -> Integers:
        """A row (state, argument, ...) for each true atom of a predicate, sorted by state.

        `varied` is as for `step`. A state in which those values put the rules at fault has no rows.
        """

    @abstractmethod
    def playout(
        self,
        states: Integers,
        seeds: Integers,
        *,
        max_steps: int,
        policy: Policy = "random",
        record: bool = False,
        pairing: Pairing | None = None,
    ) -> Playouts:
        """Play each state on. A game depends on its own state and seed alone.

        Under `random` a player's legal actions are equally likely. Under `prefer` each weighs
        the sum of its positive prefer/3 weights, and all alike if none has any.
        """

    def advance(
        self,
        states: Integers,
        seats: Integers,
        actions: Integers,
        seeds: Integers,
        *,
        max_steps: int,
        policy: Policy = "random",
    ) -> Advances:
        """Play each state on, as `playout` would, until the player in its seat has a choice.

        That player first makes the action given, which is taken to be legal, unless it is NO_MOVE.
        With one seed, chance's nth draw among several outcomes gets the same random number.
        """
        from ruleshift.asp.advancing import step_by_step

        return step_by_step(self, states, seats, actions, seeds, max_steps, policy)

    def expect_playouts(self, policy: Policy) -> None:  # noqa: B027
        """Many playouts are to come, so an engine may take a moment now to make them quicker."""

    def with_parameters(self, values: Mapping[Term, Term]) -> Game:
        """The same game on the same engine, with other parameters or starting values."""
        return type(self)(self.rules.with_parameters(values)) if values else self

    def start(self) -> Integers:
        """The row of the first state."""
        return self.encode_state({})

    def starts(self, count: int) -> Integers:
        """The first states of so many games."""
        return np.tile(self.start(), (count, 1))

    def encode_state(self, state: State) -> Integers:
        """A fluent that is not named has its starting value, and an unknown one is ignored."""
        values = {**self.rules.start, **state}.values()
        return np.fromiter(map(self._codes.encode, values), np.int64, len(self.fluents))

    def decode_state(self, row: Integers) -> State:
        return dict(zip(self.fluents, map(self._codes.decode, row.tolist()), strict=True))

    def changes(self, before: Integers, after: Integers) -> State:
        """The new value of each fluent that differs between two states."""
        slots = np.flatnonzero(before != after).tolist()
        return {self.fluents[slot]: self.decode(int(after[slot])) for slot in slots}

    def encode_move(self, move: Move) -> Integers:
        codes = [self.encode(move[mover]) if mover in move else NO_MOVE for mover in self.movers]
        return np.array(codes, dtype=np.int64)

    def decode_move(self, row: Integers) -> Move:
        made = zip(self.movers, row.tolist(), strict=True)
        return {mover: self.decode(code) for mover, code in made if code != NO_MOVE}
