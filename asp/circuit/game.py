"""The native engine for a game that has a circuit.

The circuit answers what it can: legal moves, steps, goals and uniformly random playouts. Other
questions, and rows that play cannot reach or where the rules are at fault, go to the compiled
rules.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from ruleshift.asp import cache
from ruleshift.asp.circuit import programs
from ruleshift.asp.circuit.gates import Circuit
from ruleshift.asp.circuit.grounding import circuit_of, key_of
from ruleshift.asp.circuit.lanes import LANES
from ruleshift.asp.circuit.machine import Machine, flags
from ruleshift.asp.circuit.playouts import Dealer, PackedPlayouts
from ruleshift.asp.game import Game, Integers, Pairing, Playouts, Policy, Steps
from ruleshift.asp.language import vocabulary
from ruleshift.asp.native.analysis.residue import residue_of
from ruleshift.asp.native.batches import rows_of
from ruleshift.asp.native.compiled import Compiled
from ruleshift.asp.native.game import NativeGame
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Signature, Term

_Builder = Callable[[Circuit, Sequence[Term]], programs.Program]


def circuit_game(rules: Rules) -> CircuitGame | None:
    """None if the game has no circuit."""
    circuit = circuit_of(rules)
    return CircuitGame(rules, Compiled(residue_of(rules)), circuit) if circuit else None


class CircuitGame(NativeGame):
    """Each tape is made, or read from the cache, when it is first needed."""

    def __init__(self, rules: Rules, compiled: Compiled, circuit: Circuit) -> None:
        super().__init__(rules, compiled)
        self.circuit = circuit

    @property
    def lanes(self) -> int:
        return LANES

    def legal(self, states: Integers) -> Integers:
        states = rows_of(states, len(self.fluents))
        rows, failed = _true_rows(self._legal, states, self._move_rows)
        return _merged(rows, failed, super().legal(states[failed])) if len(failed) else rows

    def step(
        self,
        states: Integers,
        moves: Integers,
        *,
        strict: bool = True,
        varied: Mapping[Term, Integers] | None = None,
    ) -> Steps:
        if varied:
            return super().step(states, moves, strict=strict, varied=varied)
        machine, states = self._step, rows_of(states, len(self.fluents))
        moves = rows_of(moves, len(self.movers), count := len(states))
        planes, skip = machine.answer(np.hstack([states, moves])), 2 + len(self.movers)
        marks = flags(planes[:, :skip], count)
        after, faulty = machine.states(planes, skip, count), np.zeros(count, np.bool_)
        steps = Steps(after, marks[:, 2:], marks[:, 1], faulty)
        if (failed := marks[:, 0]).any():
            redone = super().step(states[failed], moves[failed], strict=strict)
            for name, column in vars(redone).items():
                getattr(steps, name)[failed] = column
        return steps

    def query(
        self,
        predicate: Signature,
        states: Integers,
        moves: Integers | None = None,
        *,
        varied: Mapping[Term, Integers] | None = None,
    ) -> Integers:
        if predicate != vocabulary.GOAL or moves is not None or varied:
            return super().query(predicate, states, moves, varied=varied)
        states = rows_of(states, len(self.fluents))
        rows, failed = _true_rows(self._goals, states, self._goal_rows)
        return (
            _merged(rows, failed, super().query(predicate, states[failed])) if len(failed) else rows
        )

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
        """There is no chance to pair. States from `np.broadcast_to` are read only once."""
        if not self._is_uniform(policy):
            return super().playout(
                states, seeds, max_steps=max_steps, policy=policy, record=record, pairing=pairing
            )
        seeds = np.ascontiguousarray(seeds)
        seeds = seeds.astype(np.int64, copy=False).reshape(len(states))
        alike = isinstance(states, np.ndarray) and states.strides[0] == 0
        rows = rows_of(states[:1] if alike else states, len(self.fluents))
        played = self._dealer.play(rows, seeds, max_steps, record)
        if played.failed.any():
            return self._mended(played, np.asarray(states), seeds, max_steps)
        return played

    def compiles(self, policy: Policy | None = None) -> bool:
        return not policy or self._is_uniform(policy) or super().compiles(policy)

    def expect_playouts(self, policy: Policy) -> None:
        if self._is_uniform(policy):
            self._dealer.machine.expect_work()
        else:
            super().expect_playouts(policy)

    def with_parameters(self, values: Mapping[Term, Term]) -> Game:
        """Other values would need another circuit, so the result has only the compiled rules."""
        return NativeGame(self.rules, self.compiled).with_parameters(values) if values else self

    def _mended(
        self, played: PackedPlayouts, states: Integers, seeds: Integers, limit: int
    ) -> Playouts:
        """Raise the first fault, or else play on compiled rules the games from unknown states."""
        failed = np.flatnonzero(played.failed)
        for row in failed[played.steps[failed] > 0][:1]:
            state = rows_of(states[row, None], len(self.fluents))
            (made,) = self._dealer.play(state, seeds[row, None], limit, record=True).moves or []
            for move in made:
                state = self.step(state, move[None]).after
            self.legal(state)
        moves = played.moves
        redone = super().playout(states[failed], seeds[failed], max_steps=limit, record=bool(moves))
        for name in ("last", "steps", "finished", "goals"):
            getattr(played, name)[failed] = getattr(redone, name)
        if moves and redone.moves:
            for row, made in zip(failed, redone.moves, strict=True):
                moves[row] = made
        all_moves = np.concatenate(moves) if moves else None
        return Playouts(played.last, played.steps, played.finished, played.goals, all_moves)

    def _is_uniform(self, policy: Policy) -> bool:
        return policy == "random" or not self.rules.derives(vocabulary.PREFER)

    def _machine(self, build: _Builder) -> Machine:
        key = cache.key(key_of(self.rules), build.__name__)
        program = cache.remembered(key, lambda: build(self.circuit, self.players))
        return Machine(program, self.encode)

    @cached_property
    def _legal(self) -> Machine:
        return self._machine(programs.legal_program)

    @cached_property
    def _step(self) -> Machine:
        return self._machine(programs.step_program)

    @cached_property
    def _goals(self) -> Machine:
        return self._machine(programs.goal_program)

    @cached_property
    def _dealer(self) -> Dealer:
        actions = (self.circuit.actions_of.get(player, ()) for player in self.players)
        codes = [list(map(self.encode, own)) for own in actions]
        return Dealer(self._machine(programs.play_program), codes)

    @cached_property
    def _move_rows(self) -> Integers:
        moves = self.circuit.moves
        rows = [(0, self.players.index(player), self.encode(action), 1) for player, action in moves]
        return np.array(rows, np.int64).reshape(len(rows), 4)

    @cached_property
    def _goal_rows(self) -> Integers:
        goals = self.circuit.goals
        rows = [(0, self.encode(player), self.encode(value)) for player, value, _ in goals]
        return np.array(rows, np.int64).reshape(len(rows), 3)


def _true_rows(machine: Machine, states: Integers, table: Integers) -> tuple[Integers, Integers]:
    """The table's row for each true result in each state, and the states that have no answer."""
    marks = np.ascontiguousarray(flags(machine.answer(states), len(states)))
    failed = np.flatnonzero(marks[:, 0])
    marks[failed] = False
    state, result = np.divmod(np.flatnonzero(marks), marks.shape[1])
    rows = table.take(result - 1, axis=0)
    rows[:, 0] = state
    return rows, failed


def _merged(rows: Integers, failed: Integers, redone: Integers) -> Integers:
    redone[:, 0] = failed[redone[:, 0]]
    joined = np.concatenate([rows, redone])
    return joined[np.argsort(joined[:, 0], kind="stable")]
