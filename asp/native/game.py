"""The native engine: a game's rules compiled to machine code.

Compiled code only notices that the rules are at fault. The state is then given to the reference
engine, so that the message is the same on both.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping

import numpy as np

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.game import NO_MOVE, Advances, Game, Integers, Pairing, Playouts, Policy, Steps
from ruleshift.asp.language import vocabulary
from ruleshift.asp.native.advances import advance
from ruleshift.asp.native.analysis.residue import residue_of
from ruleshift.asp.native.batches import Batches, rows_of
from ruleshift.asp.native.compiled import Compiled
from ruleshift.asp.native.jobs import Advance, Playout, Referee
from ruleshift.asp.native.playouts import play_out
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Rules, State
from ruleshift.asp.terms import MAX_INTEGER, MIN_INTEGER, Signature, Term


def native_game(rules: Rules) -> Game:
    """The rules compiled, or else on clingo, with a warning that says which rule prevents it."""
    compiled = Compiled(residue_of(rules))
    return NativeGame(rules, compiled) if compiled.can_play() else ClingoGame(rules)


class NativeGame(Game):
    """Safe to use from several threads at once. A word that is no term's code raises ValueError."""

    def __init__(self, rules: Rules, compiled: Compiled) -> None:
        super().__init__(rules, compiled.codebook)
        values = list(map(compiled.codebook.encode, rules.parameters.values()))
        self.compiled = compiled
        self.batches = Batches(
            compiled, np.array(values, np.int64), ClingoGame(rules, compiled.codebook)
        )

    @property
    def tunable(self) -> frozenset[Term]:
        return frozenset(self.compiled.tunable_slots)

    def legal(self, states: Integers) -> Integers:
        engine = self.batches if self.compiled.can_do(Referee()) else self.batches.reference
        return engine.legal(rows_of(states, len(self.fluents)))

    def step(
        self,
        states: Integers,
        moves: Integers,
        *,
        strict: bool = True,
        varied: Mapping[Term, Integers] | None = None,
    ) -> Steps:
        states = rows_of(states, len(self.fluents))
        moves = rows_of(moves, len(self.movers), len(states))
        tunable = not varied or varied.keys() <= self.compiled.tunable_slots.keys()
        if not (tunable and self.compiled.can_do(Referee())):
            return self.batches.reference.step(states, moves, strict=strict, varied=varied)
        return self.batches.step(states, moves, strict, varied or {})

    def query(
        self,
        predicate: Signature,
        states: Integers,
        moves: Integers | None = None,
        *,
        varied: Mapping[Term, Integers] | None = None,
    ) -> Integers:
        states = rows_of(states, len(self.fluents))
        if moves is None:
            moves = np.full((len(states), len(self.movers)), NO_MOVE)
        moves = rows_of(moves, len(self.movers), len(states))
        if varied and not varied.keys() <= self.compiled.tunable_slots.keys():
            return self.batches.reference.query(predicate, states, moves, varied=varied)
        if not self.compiled.computes(predicate):
            return self._settled(predicate, len(states))
        if not self.compiled.can_do(self.compiled.query_for(predicate)):
            return self.batches.reference.query(predicate, states, moves, varied=varied)
        return self.batches.query(predicate, states, moves, varied or {})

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
        states = rows_of(states, len(self.fluents))
        if self.compiled.can_do(Playout(policy)):
            return play_out(self.batches, states, seeds, max_steps, policy, record, pairing)
        reference = self.batches.reference
        return reference.playout(
            states, seeds, max_steps=max_steps, policy=policy, record=record, pairing=pairing
        )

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
        states = rows_of(states, len(self.fluents))
        if self.compiled.can_do(Advance(policy)):
            return advance(self.batches, states, seats, actions, seeds, max_steps, policy)
        return super().advance(states, seats, actions, seeds, max_steps=max_steps, policy=policy)

    def compiles(self, policy: Policy | None = None) -> bool:
        """Whether playouts under the policy, or else legal moves and steps, run as machine code."""
        return self.compiled.can_do(Playout(policy) if policy else Referee())

    def compiles_queries(self, predicates: Iterable[Signature]) -> bool:
        computed = filter(self.compiled.computes, predicates)
        return all(self.compiled.can_do(self.compiled.query_for(each)) for each in computed)

    def work_at_start(self) -> int:
        """How many rule instances the compiled rules try, to list the first legal moves."""
        start = self.starts(1)
        return self.compiled.kernel(Referee()).work_of(lambda: self.batches.legal(start))

    def expect_playouts(self, policy: Policy) -> None:
        if self.compiled.can_do(Playout(policy)):
            self.compiled.kernel(Playout(policy)).optimise()

    def with_parameters(self, values: Mapping[Term, Term]) -> Game:
        """A game that differs in `tunable` parameters alone shares this one's code and codes."""
        current = self.rules.parameters
        changes = {name: value for name, value in values.items() if current.get(name) != value}
        if not values:
            return self
        slots, parameters = self.compiled.tunable_slots, self.batches.parameters.copy()
        for name, value in changes.items():
            if not (
                name in slots and isinstance(value, int) and MIN_INTEGER <= value <= MAX_INTEGER
            ):
                return native_game(self.rules.with_parameters(values))
            parameters[slots[name] - len(self.fluents)] = value
        retuned = copy.copy(self)
        retuned.batches = self.batches.retuned(parameters, self.rules.with_parameters(values))
        start = self.rules.start
        if not self.compiled.starting.isdisjoint(changes) and not (start := retuned._start()):
            return native_game(self.rules.with_parameters(values))
        retuned.rules = self.rules.retuned(values, start)
        return retuned

    def _start(self) -> State:
        """The start under this game's parameters. It is empty unless the fluents are as before."""
        anywhere = np.zeros((1, len(self.fluents)), np.int64)
        try:
            rows = self.query(vocabulary.INIT, anywhere)[:, 1:].tolist()
        except InputError:
            return {}
        initial = {self.decode(fluent): self.decode(value) for fluent, value in rows}
        if len(initial) != len(rows) or initial.keys() != self.slots.keys():
            return {}
        overridden = self.compiled.residue.overridden
        return {name: overridden.get(name, initial[name]) for name in self.fluents}

    def _settled(self, predicate: Signature, count: int) -> Integers:
        atoms = [list(map(self.encode, row)) for row in self.rules.setup.rows(predicate)]
        rows = np.array(atoms, np.int64).reshape(len(atoms), predicate[1])
        return np.column_stack([np.arange(count).repeat(len(rows)), np.tile(rows, (count, 1))])
