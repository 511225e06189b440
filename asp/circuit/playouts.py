"""Plays a batch of games on a circuit."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ruleshift.asp.circuit import runtime
from ruleshift.asp.circuit.lanes import WORDS
from ruleshift.asp.circuit.machine import Machine, driver, flags, spare
from ruleshift.asp.game import MOST_STEPS, NO_MOVE, Flags, Integers, Playouts, by_game

_FLAGS = 2
# The first guess at how long the longest game is. Memory that is never written costs nothing.
_LIKELY_STEPS = 512


class Dealer:
    """Runs a game's `play_program`. `actions` holds the codes of each player's."""

    def __init__(self, machine: Machine, actions: Sequence[Sequence[int]]) -> None:
        self.machine = machine
        program = machine.program
        self._seats = [field for seat in program.seats for field in seat]
        codes = []
        for seat, own in zip(program.seats, actions, strict=True):
            # An index has its top bit set if the player moved.
            half = 1 << seat.action_width - 1
            codes += [NO_MOVE] * half + [*own] + [NO_MOVE] * (half - len(own))
        self._codes = np.array(codes, np.int64)

    def play(
        self, states: Integers, seeds: Integers, max_steps: int, record: bool
    ) -> PackedPlayouts:
        """`states` is contiguous, or else one row that all the games start from."""
        machine, program, count = self.machine, self.machine.program, len(seeds)
        steps, goals = np.empty(count, np.int64), np.empty((count, len(program.seats)), np.int64)
        planes, stride = machine.planes_for(count), states.shape[1] * (len(states) == count)
        max_steps = max(0, min(max_steps, MOST_STEPS))
        actions = program.actions if record else range(0)
        room = len(planes) * min(max_steps, _LIKELY_STEPS) * len(actions) * WORDS
        while True:
            settings = [len(program.seats), max_steps, program.results.start, program.results.stop]
            plan = np.array([*settings, actions.start, actions.stop, room, *self._seats], np.int64)
            trail = np.empty(room, np.int64)
            rounds = driver().call(
                runtime.play,
                *(machine.workspace(), machine.tape, machine.table, plan),
                *(states, stride, seeds, count, steps, goals, planes, trail, spare(), spare()),
            )
            if rounds != runtime.OUT_OF_ROOM:
                machine.note(rounds)
                return PackedPlayouts(self, planes, steps, goals, (plan, trail) if record else None)
            room *= 8

    def moves(self, plan: Integers, trail: Integers, steps: Integers) -> Integers:
        moves = np.empty((int(steps.sum()), len(self.machine.program.seats) + 1), np.int64)
        moves[:, -1] = NO_MOVE
        driver().call(runtime.unfold, trail, plan, steps, len(steps), self._codes, moves, spare())
        return moves


class PackedPlayouts(Playouts):
    """States and moves stay as bits until they are asked for, as most callers want only goals.

    `failed` marks the games that the circuit could not play, whose rows mean nothing.
    """

    failed: Flags
    _dealer: Dealer
    _planes: Integers
    _steps: Integers
    _trail: tuple[Integers, Integers] | None

    def __init__(
        self,
        dealer: Dealer,
        planes: Integers,
        steps: Integers,
        goals: Integers,
        trail: tuple[Integers, Integers] | None,
    ) -> None:
        failed, finished = flags(planes[:, :_FLAGS], len(steps)).T
        vars(self).update(steps=steps, finished=finished, goals=goals, failed=failed)
        # The caller may write to `steps`, and compiled code trusts it to describe the trail.
        own_steps = steps.copy() if trail else steps
        vars(self).update(_dealer=dealer, _planes=planes, _trail=trail, _steps=own_steps)

    @cached_property
    def last(self) -> Integers:
        return self._dealer.machine.states(self._planes, _FLAGS, len(self._steps))

    @cached_property
    def all_moves(self) -> Integers | None:
        return self._trail and self._dealer.moves(*self._trail, self._steps)

    @cached_property
    def moves(self) -> list[Integers] | None:
        return None if self.all_moves is None else by_game(self.all_moves, self._steps)
