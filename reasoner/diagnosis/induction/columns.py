"""The variables of a rule that is being learned, and the cases over which they range."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language.syntax import Atom, Condition, Literal, Variable, body_atoms
from ruleshift.asp.terms import Signature
from ruleshift.reasoner.diagnosis.induction.relations import filled
from ruleshift.reasoner.diagnosis.induction.table import MISSING

_numbers = count()


def fresh_variable() -> Variable:
    return Variable(f"V{next(_numbers)}")


@dataclass(frozen=True, eq=False)
class Column:
    """A variable of a rule, with its value in each case, or MISSING.

    `source` is the condition that binds it, which `needs` other columns. The trigger's have none.
    """

    variable: Variable
    values: Integers
    source: Condition | None = None
    needs: tuple[Column, ...] = ()
    size: float = 0

    @cached_property
    def present(self) -> Flags:
        return np.asarray(self.values != MISSING)

    @cached_property
    def distinct(self) -> Integers:
        return np.unique(self.values[self.present])

    @cached_property
    def numeric(self) -> bool:
        return bool((self.values < MISSING).sum() > (self.values > MISSING).sum())

    @cached_property
    def lineage(self) -> tuple[Column, ...]:
        """All that it needs, and then itself."""
        return (*closure(self.needs), self)

    @cached_property
    def cost(self) -> float:
        return cost_of([self])

    @cached_property
    def reads(self) -> frozenset[Signature]:
        sources = (column.source for column in self.lineage if column.source)
        return frozenset(atom.signature for atom, _ in body_atoms(*sources))


def closure(columns: Iterable[Column]) -> list[Column]:
    """The columns and all they need, each after its needs."""
    return list(dict.fromkeys(each for column in columns for each in column.lineage))


def cost_of(columns: Iterable[Column]) -> float:
    return sum(column.size for column in closure(columns))


def trigger_column(values: Integers) -> Column:
    return Column(fresh_variable(), values)


@dataclass(frozen=True, eq=False)
class Cases:
    """Steps, with the variables that `trigger` binds in them.

    `size` is what the trigger costs. The `widened` columns are those that `times` added.
    Cases in one of the `groups` stand or fall together: the rule must fire in them all to count.
    """

    trigger: tuple[Condition, ...]
    steps: Integers
    columns: tuple[Column, ...]
    size: float = 0
    widened: tuple[Column, ...] = ()
    groups: Integers | None = None

    @cached_property
    def several_a_step(self) -> bool:
        return len(np.unique(self.steps)) < len(self.steps)

    def throughout(self, holds: Flags) -> Flags:
        """Where something holds in the whole of a case's group."""
        if self.groups is None:
            return holds
        return np.asarray(np.bincount(self.groups, ~holds)[self.groups] == 0)

    def times(self, atom: Atom, leaves: Integers, size: float) -> Cases:
        """Each case once for each row of leaves, which fill the holes of one more trigger."""
        times = len(leaves)
        repeated = [Column(each.variable, each.values.repeat(times)) for each in self.columns]
        added = [trigger_column(np.tile(values, len(self.steps))) for values in leaves.T]
        trigger = (*self.trigger, Literal(filled(atom, (column.variable for column in added))))
        return Cases(
            trigger, self.steps.repeat(times), (*repeated, *added), self.size + size, tuple(added)
        )

    def find(self, step: int, codes: Iterable[int]) -> int:
        """The case of a step in which the first columns have these values."""
        agree = (column.values == code for column, code in zip(self.columns, codes, strict=False))
        return int(np.argmax(np.all([self.steps == step, *agree], axis=0)))
