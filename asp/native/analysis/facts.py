"""Answers, at compile time, the calls whose rows are known before play.

A fluent's value is not known, but its slot is: `holds(cash(P), V)` is a table from P to a slot,
and a load. Tunable parameters have slots too, after the fluents.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ruleshift.asp.language import vocabulary
from ruleshift.asp.native.analysis.clauses import (
    NUMBERS,
    Goal,
    Pattern,
    Patterns,
    Register,
    Shape,
    Sort,
    Var,
    input_name,
    output_name,
    shape_of,
    tag,
)
from ruleshift.asp.native.analysis.residue import Residue
from ruleshift.asp.terms import Compound, Signature, Term, call_text

FLUENT_SLOT = "__slot"
PARAMETER_SLOT = "__parameter_slot"
MOVER = "__mover"
# The part of a playout's move that has been drawn so far.
DRAWN: Signature = ("__drawn", 2)
SLOT = Var("Slot#")

Row = tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class Selection:
    """The distinct rows that fit a call: its `keys` inputs, and then its outputs."""

    title: str
    keys: int
    rows: tuple[Row, ...]

    @cached_property
    def breadth(self) -> float:
        """How many rows have the same inputs, on average."""
        return len(self.rows) / len({row[: self.keys] for row in self.rows}) if self.rows else 1

    @cached_property
    def single(self) -> bool:
        """No two rows have the same inputs."""
        return self.breadth == 1

    @cached_property
    def echoes(self) -> bool:
        """There is one input, and any outputs only repeat it."""
        return self.keys == 1 and all(len(set(row)) == 1 for row in self.rows)

    @cached_property
    def columns(self) -> list[frozenset[Term]]:
        return list(map(frozenset, zip(*self.rows, strict=True)))

    @cached_property
    def sorts(self) -> list[Sort]:
        return [frozenset(map(tag, column)) for column in self.columns]

    @cached_property
    def slots(self) -> int:
        """The last column as a bit mask."""
        return sum(1 << slot for slot in {row[-1] for row in self.rows} if isinstance(slot, int))


class Facts:
    """If `trusting`, the fluents that seem to hold only numbers are taken to.

    Its public masks have a bit for each slot. A `lone` fluent is one with no arguments.
    """

    def __init__(self, residue: Residue, *, trusting: bool) -> None:
        names = (*residue.fluents, *residue.parameters)
        slots = [(name, slot) for slot, name in enumerate(names)]
        fluents, parameters = slots[: len(residue.fluents)], slots[len(residue.fluents) :]
        self.movers = (*residue.players, vocabulary.CHANCE_PLAYER)
        self._rows: dict[Signature, Sequence[Row]] = {
            **residue.facts,
            (FLUENT_SLOT, 2): fluents,
            (PARAMETER_SLOT, 2): parameters,
            (MOVER, 2): [(mover, index) for index, mover in enumerate(self.movers)],
        }
        fixed = residue.facts.get(vocabulary.PARAM, ())
        symbolic = {row[0] for row in fixed if not isinstance(row[1], int)}
        numeric, tunable = set(residue.numeric if trusting else ()), set(residue.tunable)
        self.trusted = sum(1 << slot for name, slot in fluents if name in numeric)
        self.numeric = self.trusted | sum(
            1 << slot for name, slot in parameters if name not in symbolic
        )
        self.parameters = sum(1 << slot for _, slot in parameters)
        self.lone = sum(1 << slot for name, slot in fluents if not isinstance(name, Compound))
        self._tunable = sum(1 << slot for name, slot in parameters if name in tunable)
        self._selections: dict[tuple[str, Patterns], Selection] = {}
        self._by_first: dict[Signature, dict[object, list[Row]]] = {}

    def knows(self, predicate: Signature) -> bool:
        return predicate in self._rows or predicate == vocabulary.HOLDS

    def slot_table(self, call: Goal) -> str | None:
        """The predicate that gives the slot of the call's first argument, if it needs one."""
        if call.signature == vocabulary.HOLDS:
            return FLUENT_SLOT
        if call.signature == vocabulary.PARAM and self.slots(PARAMETER_SLOT, call) & self._tunable:
            return PARAMETER_SLOT
        return None

    def slots(self, table: str, call: Goal) -> int:
        """The bit mask of the slots that a call of holds/2 or param/2 may read."""
        return self.select(table, shape_of((call.args[0], SLOT), frozenset([SLOT]))).slots

    def sorts(self, call: Goal) -> dict[Var, Sort] | None:
        """What the call's variables can stand for, or None if it has no rows."""
        table = self.slot_table(call)
        shape = shape_of((call.args[0], SLOT) if table else call.args, call.free)
        selection = self.select(table or call.name, shape)
        if not selection.rows:
            return None
        sorts = dict(zip(shape.outputs, selection.sorts, strict=True))
        value = call.args[1] if table else None
        if table and type(value) is Var and not self.slots(table, call) & ~self.numeric:
            sorts[value] = NUMBERS
        return sorts

    def select(self, name: str, shape: Shape) -> Selection:
        key = name, shape.patterns
        if key not in self._selections:
            columns = [
                *map(input_name, range(len(shape.inputs))),
                *map(output_name, range(len(shape.outputs))),
            ]
            rows: dict[Row, None] = {}
            for row in self._candidates(name, shape.patterns):
                values: dict[Pattern, Term] = {}
                if _match(shape.patterns, row, values):
                    rows[tuple([values[column] for column in columns])] = None
            self._selections[key] = Selection(call_text(*key), len(shape.inputs), tuple(rows))
        return self._selections[key]

    def _candidates(self, name: str, patterns: Patterns) -> Sequence[Row]:
        predicate = name, len(patterns)
        if not patterns or isinstance(patterns[0], Var | Register):
            return self._rows[predicate]
        if predicate not in self._by_first:
            index = self._by_first[predicate] = {}
            for row in self._rows[predicate]:
                index.setdefault(tag(row[0]), []).append(row)
        return self._by_first[predicate].get(tag(patterns[0]), ())


def _match(patterns: Patterns, terms: Row, values: dict[Pattern, Term]) -> bool:
    for pattern, term in zip(patterns, terms, strict=True):
        if type(pattern) is Compound:
            fits = type(term) is Compound and tag(term) == tag(pattern)
            if not (fits and type(term) is Compound and _match(pattern.args, term.args, values)):
                return False
        elif term != (
            values.setdefault(pattern, term) if type(pattern) in (Var, Register) else pattern
        ):
            return False
    return True
