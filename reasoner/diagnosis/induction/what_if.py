"""Asks what steps would have led to, had one atom been cancelled, altered or added.

The game is laid over with rules that make such an edit when some extra fluents tell them to. One
compile then serves every edit, in every step.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ruleshift.asp.game import Flags, Floats, Integers
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Variable, walk
from ruleshift.asp.terms import MAX_INTEGER, compound
from ruleshift.reasoner.diagnosis.effort import Work
from ruleshift.reasoner.diagnosis.induction.amounts import Wanted
from ruleshift.reasoner.diagnosis.induction.relations import filled
from ruleshift.reasoner.diagnosis.induction.table import MISSING, Table
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.diagnosis.setting import game_of, with_layer

_NEARBY = 12
_MOST_TIMES = 12
_ABOUT_AS_GOOD = 0.05


class Change(IntEnum):
    ADD = 1
    CANCEL = 2
    ALTER = 3
    CANCEL_ALL = 4


@dataclass(frozen=True)
class Edit:
    """A change to an atom of some shape. To alter it gives it a new number at the leaf `number`."""

    change: Change
    shape: Atom
    number: int | None = None

    @property
    def width(self) -> int:
        return sum(node == ANONYMOUS for node in walk(self.shape))


@dataclass(frozen=True)
class Outcomes:
    """What an edit does to each row's step.

    shifts  how far it moves each fluent from the prediction
    mended  which errors go
    spoils  it brings new ones
    merit   how many go, and a fraction for how much nearer the numbers come; 0 if it spoils
    """

    shifts: Integers
    mended: Flags
    spoils: Flags
    merit: Floats

    @property
    def differs(self) -> Flags:
        return np.asarray(self.spoils | self.shifts.any(axis=1))


class WhatIf:
    def __init__(self, table: Table, edits: Sequence[Edit]) -> None:
        self._table = table
        self._numbers = {edit: number for number, edit in enumerate(edits, 1)}
        self._width = max(edit.width for edit in edits)
        layer = parse_layer("\n".join(self._rules()), "<what if>")
        game = with_layer(table.inquiry.theory.game, layer)
        self._games = [game_of(game, seen.log) for seen in table.inquiry.replays]

    def outcomes(
        self, edit: Edit, steps: Integers, leaves: Integers, numbers: Integers | None = None
    ) -> Outcomes:
        """A row for each step, with the leaves of its atom and any new number for it."""
        table = self._table
        table.inquiry.begin(Work.WHAT_IF, "Asking what if", self._numbers[edit], len(self._numbers))
        if edit.change is Change.ADD and numbers is not None:
            leaves = leaves.copy()
            leaves[:, edit.number] = numbers
        after, faulty = table.predicted[steps], np.zeros(len(steps), dtype=np.bool_)
        for log, game in enumerate(self._games):
            rows = np.flatnonzero(table.logs[steps] == log)
            distinct, which = np.unique(steps[rows], return_inverse=True)
            states, moves = (each[which] for each in table.inputs(game, distinct))
            slots = [game.slots[compound("_leaf", leaf)] for leaf in range(leaves.shape[1])]
            states[:, slots] = recoded(leaves[rows], table, game)
            states[:, game.slots["_edit"]] = self._numbers[edit]
            states[:, game.slots["_number"]] = 0 if numbers is None else numbers[rows]
            made = game.step(states, moves, strict=False)
            after[rows], faulty[rows] = table.adopted(game, made.after), made.faulty
        predicted, was_wrong = table.predicted[steps], table.wrong[steps]
        wrong = table.misfits(after, steps)
        spoils = faulty | (wrong & ~was_wrong).any(axis=1)
        mended = was_wrong & ~wrong & ~spoils[:, None]
        counts = mended.sum(axis=1)
        old, new = (_distance(each, table.low[steps], was_wrong) for each in (predicted, after))
        nearer = np.clip(1 - new / np.maximum(old, 1), 0, 1)
        return Outcomes(after - predicted, mended, spoils, counts + (counts > 0) * nearer / 2)

    def best_numbers(self, edit: Edit, steps: Integers, leaves: Integers) -> tuple[Wanted, Floats]:
        """For each atom, the numbers that mend most of its step, or MISSING, and how much."""
        tries = [
            self._tries(edit, *each) for each in zip(steps, leaves[:, edit.number], strict=True)
        ]
        counts = list(map(len, tries))
        repeated = steps.repeat(counts), leaves.repeat(counts, axis=0), np.concatenate(tries)
        merits = np.split(self.outcomes(edit, *repeated).merit, np.cumsum(counts)[:-1])
        (low, high), best = np.full((2, len(steps)), MISSING), np.zeros(len(steps))
        for case, (numbers, merit) in enumerate(zip(tries, merits, strict=True)):
            if merit.any():
                fitting = numbers[merit > merit.max() - _ABOUT_AS_GOOD]
                near = fitting[abs(fitting - fitting[0]) <= 1]
                low[case], high[case], best[case] = near.min(), near.max(), merit.max()
        return Wanted(low, high), best

    def _tries(self, edit: Edit, step: int, old: int) -> Integers:
        """Numbers that the size of the step's errors suggests, nearest to the old one first."""
        table = self._table
        slots = table.wrong[step] & (table.predicted[step] < MISSING) & (table.high[step] < MISSING)
        seen = np.concatenate([table.low[step, slots], table.high[step, slots]])
        gaps = seen - np.tile(table.predicted[step, slots], 2)
        if edit.change is Change.ADD:
            old, shifts = 0, np.concatenate([gaps, -gaps, seen])
        else:
            shares = np.unique(abs(gaps)[:, None] // np.arange(1, _MOST_TIMES + 1))
            sizes = np.concatenate([shares, shares + 1, np.arange(_NEARBY + 1)])
            shifts = np.concatenate([sizes, -sizes, seen - old]) * (old < MISSING)
        shifts = np.unique(shifts[shifts != 0])
        numbers = old + shifts[np.lexsort([-shifts, abs(shifts)])]
        return np.asarray(numbers[abs(numbers) <= MAX_INTEGER])

    def _rules(self) -> Iterator[str]:
        yield f"init((_edit; _number; _leaf(0..{self._width})), 0)."
        for edit, number in self._numbers.items():
            leaves = [Variable(f"Leaf{position}") for position in range(edit.width)]
            told = [f"holds(_leaf({position}), {leaf})" for position, leaf in enumerate(leaves)]
            atom, when = filled(edit.shape, leaves), ", ".join([f"holds(_edit, {number})", *told])
            if edit.change is Change.ADD:
                yield f"{atom} :- {when}, does(_, _)."
            elif edit.change is Change.CANCEL_ALL:
                yield f"retract({edit.shape}) :- holds(_edit, {number})."
            else:
                yield f"retract({atom}) :- {when}."
            if edit.change is Change.ALTER and edit.number is not None:
                leaves[edit.number] = Variable("Number")
                altered = filled(edit.shape, leaves)
                yield f"{altered} :- {when}, was({atom}), holds(_number, Number)."


def _distance(values: Integers, seen: Integers, wrong: Flags) -> Integers:
    """How far some wrong numbers are, in all, from those that were seen."""
    rows, slots = np.nonzero(wrong & (values < MISSING) & (seen < MISSING))
    return np.bincount(rows, abs(values[rows, slots] - seen[rows, slots]), len(values))
