"""Finds the expressions that give the numbers that were seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language.syntax import Comparison, Expression, expression_of
from ruleshift.reasoner.diagnosis.hypotheses import roundness
from ruleshift.reasoner.diagnosis.induction import forms
from ruleshift.reasoner.diagnosis.induction.scope import Column, Scope
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.language import Form

_MOST_CASES = 120
_MOST_PAIRED = 14
_KEPT = 3


@dataclass(frozen=True, eq=False)
class Amount:
    """An expression with its value in each case, or MISSING. `size` counts what it `needs`."""

    expression: Expression
    values: Integers
    needs: tuple[Column, ...]
    size: int


@dataclass(frozen=True)
class Wanted:
    """In each case, the lowest and the highest value that would be right."""

    low: Integers
    high: Integers

    def met_by(self, values: Integers) -> Flags:
        return np.asarray((self.low <= values) & (values <= self.high))


def fitted(scope: Scope, wanted: Wanted, seed: int, cases: Flags) -> list[Amount]:
    """The best few amounts that are right in the seed case, by size and by the `cases` they fit."""
    if wanted.low[seed] >= MISSING:
        found = list(_names(scope, int(wanted.low[seed]), seed))
    else:
        sample = np.flatnonzero(cases)
        sample = sample[:: len(sample) // _MOST_CASES + 1]
        numbers = [column for column in scope.columns if column.values[seed] < MISSING]
        found = [
            each
            for form in scope.language.amounts
            for each in _solved(scope, form, numbers, wanted, seed, sample)
        ]
    worth = scope.language.size("evidence")
    found.sort(key=lambda each: each.size - worth * int((wanted.met_by(each.values) & cases).sum()))
    distinct = {each.values.tobytes(): each for each in reversed(found)}
    return [each for each in found if distinct[each.values.tobytes()] is each][:_KEPT]


def _names(scope: Scope, code: int, seed: int) -> Iterator[Amount]:
    constant = expression_of(scope.table.decode(code))
    yield Amount(constant, np.full(len(scope.steps), code), (), scope.language.size("constant"))
    for column in scope.columns:
        if column.values[seed] == code:
            yield Amount(column.variable, column.values, (column,), column.cost)


def _solved(
    scope: Scope, form: Form, numbers: Sequence[Column], wanted: Wanted, seed: int, sample: Integers
) -> Iterator[Amount]:
    """Tries every quantity with every choice of numbers at once: one row for each."""
    if len(form.quantities) > 1:
        numbers = sorted(numbers, key=lambda column: column.cost)[:_MOST_PAIRED]
    uses = np.array(list(product(range(len(numbers)), repeat=len(form.quantities))), dtype=np.int64)
    picks = np.array(list(product(*form.choices.values())), dtype=np.int64)
    if not len(uses):
        return
    grid = np.array([column.values[[seed, *sample]] for column in numbers]).reshape(
        -1, 1 + len(sample)
    )
    uses, picks = np.repeat(uses, len(picks), axis=0), np.tile(picks, (len(uses), 1))
    learned = dict(zip(form.choices, picks.T, strict=True))
    at_seed = {name: grid[use, 0] for name, use in zip(form.quantities, uses.T, strict=True)}
    for target in {int(wanted.low[seed]), int(wanted.high[seed])}:
        if form.number:
            learned[form.number] = _linear_solution(form, at_seed | learned, target, len(uses))
        rows = np.flatnonzero(
            np.broadcast_to(forms.computed(form.template, at_seed | learned) == target, len(uses))
        )
        quantities = {
            name: grid[use[rows], 1:] for name, use in zip(form.quantities, uses.T, strict=True)
        }
        values = forms.computed(
            form.template, quantities | {name: each[rows, None] for name, each in learned.items()}
        )
        support = ((wanted.low[sample] <= values) & (values <= wanted.high[sample])).sum(axis=-1)
        costs = np.array([column.cost for column in numbers], dtype=np.int64)[uses[rows]].sum(
            axis=1
        )
        oddness = sum(roundness(each[rows]) for each in learned.values()) + np.zeros(len(rows))
        for row in rows[
            np.lexsort([oddness, costs - scope.language.size("evidence") * support])[:_KEPT]
        ]:
            columns = tuple(numbers[use] for use in uses[row])
            yield _amount(
                scope, form, columns, {name: int(each[row]) for name, each in learned.items()}
            )


def _linear_solution(form: Form, values: forms.Values, target: int, rows: int) -> Integers:
    """The free number that gives the target, if the form is linear in it. The caller checks."""
    at_zero, at_one = (
        forms.computed(form.template, {**values, str(form.number): n}) for n in (0, 1)
    )
    slope = at_one - at_zero
    return np.broadcast_to((target - at_zero) // np.where(slope == 0, 1, slope), rows)


def _amount(
    scope: Scope, form: Form, columns: tuple[Column, ...], numbers: dict[str, int]
) -> Amount:
    used = dict(zip(form.quantities, columns, strict=True))
    values = forms.computed(
        form.template, {name: each.values for name, each in used.items()} | numbers
    )
    values = np.broadcast_to(values, len(scope.steps))
    for column in columns:
        values = np.where(column.values < MISSING, values, MISSING)
    assert not isinstance(form.template, Comparison)
    expression = forms.written(
        form.template, {name: each.variable for name, each in used.items()} | numbers
    )
    return Amount(expression, values, columns, form.size + sum(column.cost for column in columns))
