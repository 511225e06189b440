"""Runs batches of states through a game's kernels, and deals with the rows that they stop at."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.game import Integers, Steps
from ruleshift.asp.language import vocabulary
from ruleshift.asp.native.analysis.clauses import NO_SITE
from ruleshift.asp.native.compiled import Compiled
from ruleshift.asp.native.compiler import PLAY
from ruleshift.asp.native.jobs import Referee
from ruleshift.asp.native.kernel import Stop
from ruleshift.asp.native.overflow import refuse_overflow
from ruleshift.asp.native.runtime import layout
from ruleshift.asp.native.runtime.layout import Status
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import MAX_DEPTH, MAX_PARTS, Signature, Term

Varied = Mapping[Term, Integers]

_LIMITS = {
    Status.TABLE_FULL: f"{layout.MOST_ROWS:,} atoms of one predicate",
    Status.TERMS_FULL: f"{layout.MOST_TERMS:,} new terms",
    Status.TOO_DEEP: f"{MAX_DEPTH} levels of nesting",
    Status.TOO_LARGE: f"{MAX_PARTS:,} parts of one term",
    Status.TOO_MUCH_WORK: f"{layout.MOST_WORK:,} instances",
}
_REFEREE = Referee()
_NOTHING_VARIED = np.zeros((1, 0), np.int64)


def rows_of(array: Integers, width: int, count: int | None = None) -> Integers:
    """The array as compiled code reads it. That code trusts its shape, so this checks it."""
    rows = np.ascontiguousarray(array, np.int64)
    if rows.ndim != 2 or rows.shape[1] != width or count not in (None, len(rows)):
        raise ValueError(f"expected an array of shape ({count or 'n'}, {width}), not {rows.shape}")
    return rows


def address(array: np.ndarray) -> int:
    return int(array.ctypes.data)


def joined(pieces: list[Integers], width: int) -> Integers:
    words = pieces[0] if len(pieces) == 1 else np.concatenate([_NOTHING_VARIED, *pieces], axis=None)
    return words.reshape(-1, width)


@dataclass(frozen=True)
class Batches:
    """`parameters` holds the value of each, in the order of their slots."""

    compiled: Compiled
    parameters: Integers
    reference: ClingoGame

    def retuned(self, parameters: Integers, rules: Rules) -> Batches:
        return Batches(self.compiled, parameters, ClingoGame(rules, self.compiled.codebook))

    def legal(self, states: Integers) -> Integers:
        def on_stop(stop: Stop) -> int:
            self.refuse_limit(stop, states[stop.row])
            return _answered(stop, self.reference.legal(states[stop.row, None]))

        kernel, args = self.compiled.kernel(_REFEREE), [address(states)]
        return joined(kernel.run("legal", len(states), args, self.parameters, on_stop), 4)

    def step(self, states: Integers, moves: Integers, strict: bool, varied: Varied) -> Steps:
        count, movers = moves.shape
        after, flags = states.copy(), np.empty((count, movers + 2), np.bool_)
        steps = Steps(after, flags[:, :movers], flags[:, movers], flags[:, movers + 1])
        # A sweep may meet thousands of faults, and cannot wait for the reference.
        sweeping = bool(varied) and not strict

        def mark_faulty(rows: int | list[int]) -> None:
            after[rows], flags[rows], steps.faulty[rows] = states[rows], False, True

        def redo(row: int, stop: Stop | None = None) -> None:
            one = slice(row, row + 1)
            values = {name: column[one] for name, column in varied.items()}
            try:
                if stop:
                    self.refuse_limit(stop, states[row], moves[row], values=values)
                redone = self.reference.step(states[one], moves[one], varied=values)
                after[row] = redone.after[0]
                flags[row] = [*redone.allowed[0], *redone.terminal, False]
            except InputError:
                if strict:
                    raise
                mark_faulty(row)

        def on_stop(stop: Stop) -> int:
            if sweeping and stop.status is not Status.BAD_CODE:
                mark_faulty(stop.row)
            else:
                redo(stop.row, stop)
            return stop.row + 1

        parameters, table = self._varying(varied, count)
        args = [address(states), address(moves), address(after), address(flags), strict]
        args += [address(table), len(varied)] if varied else [0, 0]
        self.compiled.kernel(_REFEREE).run("step", count, args, parameters, on_stop, after)
        if varied and not self.compiled.starting.isdisjoint(varied):
            doubtful = self._started_twice(states, moves, varied)
            if sweeping:
                mark_faulty(doubtful)
            else:
                for row in doubtful:
                    redo(row)
        return steps

    def query(
        self, predicate: Signature, states: Integers, moves: Integers, varied: Varied
    ) -> Integers:
        def on_stop(stop: Stop) -> int:
            if varied:
                return stop.row + 1
            self.refuse_limit(stop, states[stop.row], moves[stop.row], asked=[predicate])
            one = slice(stop.row, stop.row + 1)
            return _answered(stop, self.reference.query(predicate, states[one], moves[one]))

        parameters, table = self._varying(varied, len(states))
        job = self.compiled.query_for(predicate)
        args = [address(states), address(moves), address(table), len(varied)]
        args += [job.predicates.index(predicate), predicate[1]]
        pieces = self.compiled.kernel(job).run("query", len(states), args, parameters, on_stop)
        return joined(pieces, 1 + predicate[1])

    def refuse_limit(
        self,
        stop: Stop,
        state: Integers,
        move: Integers | None = None,
        *,
        asked: Sequence[Signature] = PLAY,
        values: Varied | None = None,
    ) -> None:
        """Raise the error for anything but a fault, which only the reference can describe."""
        if stop.status is Status.BAD_CODE:
            raise ValueError(f"row {stop.row} holds a word that is no number and no term's code")
        if stop.status is Status.OVERFLOW:
            game = self.reference
            changed = {name: int(column[0]) for name, column in (values or {}).items()}
            made = {} if move is None else game.decode_move(move)
            rules = game.rules.with_parameters(changed)
            refuse_overflow(rules, game.decode_state(state), made, asked)
        if stop.status in (Status.FAULT, Status.OVERFLOW):
            return
        cause = f"one step passed the limit of {_LIMITS[stop.status]}"
        remedy = "Narrow its intervals, and make sure that any recursion comes to an end."
        if stop.site == NO_SITE:
            raise InputError(Problem(cause, remedy=remedy))
        source = self.compiled.residue.rules[stop.site].source
        raise InputError(source.problem(f"{cause} in this rule", remedy))

    def _varying(self, varied: Varied, count: int) -> tuple[Integers, Integers]:
        """The parameters to start from, and the table that `runtime.states.vary` reads."""
        if not varied:
            return self.parameters, _NOTHING_VARIED
        table = np.empty((count + 1, len(varied)), np.int64)
        for column, (name, values) in enumerate(varied.items()):
            table[0, column], table[1:, column] = self.compiled.tunable_slots[name], values
        # A workspace knows its parameters by identity, so a copy makes the next call reload them.
        return self.parameters.copy(), table

    def _started_twice(self, states: Integers, moves: Integers, varied: Varied) -> list[int]:
        """The rows whose parameters give some fluent two starting values."""
        rows = self.query(vocabulary.INIT, states, moves, varied)
        return np.flatnonzero(np.bincount(rows[:, 0]) > states.shape[1]).tolist()


def _answered(stop: Stop, rows: Integers) -> int:
    """The reference found no fault after all, so its answer stands."""
    rows[:, 0] = stop.row
    stop.answers.append(rows)
    return stop.row + 1
