"""The conditions that compare numbers: with a threshold, with each other, or by some margin."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations, permutations
from math import log2

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language.syntax import Comparison, Expression
from ruleshift.asp.terms import MAX_INTEGER
from ruleshift.reasoner.diagnosis.induction import forms
from ruleshift.reasoner.diagnosis.induction.columns import Column
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.language import Form

_MOST_COMPARED = 12
_MOST_WITHOUT_THRESHOLD = 40
_MOST_SUBTRACTED = 24
_GAPS_KEPT = 3
_SAMPLE = 300
_FEW_CASES = 6
_USUAL_PRECISION = 3.0


@dataclass(frozen=True)
class Test:
    """A form of the language, with its quantities and its numbers."""

    form: Form
    columns: tuple[Column, ...]
    numbers: Mapping[str, int] = field(default_factory=dict)

    @property
    def holds(self) -> Flags:
        values = dict(zip(self.form.quantities, (c.values for c in self.columns), strict=True))
        holds = forms.passed(self.form, {**values, **self.numbers})
        for each in values.values():
            holds = holds & (each < MISSING)
        return holds

    @property
    def comparison(self) -> Comparison:
        names: dict[str, Expression] = dict(self.numbers)
        names.update(zip(self.form.quantities, (c.variable for c in self.columns), strict=True))
        template = self.form.template
        assert isinstance(template, Comparison)
        left, right = (forms.written(side, names) for side in (template.left, template.right))
        return Comparison(left, template.operator, right)

    @property
    def size(self) -> float:
        """A threshold has a usual cost, until the rest of its rule shows how exact it must be."""
        return self.form.size + (min(_USUAL_PRECISION, self.precision()) if self.form.number else 0)

    def precision(self, low: int = 0, high: int = 0) -> float:
        """The bits to pick, of all thresholds that differ in effect, one between two limits."""
        values = _distinct_gaps(self.columns)
        fitting = 1 + (np.count_nonzero((values >= low) & (values < high)) if low < high else 0)
        return log2(max(1, (len(values) - 1) / fitting))

    def with_number(self, number: int) -> Test:
        return replace(self, numbers={**self.numbers, str(self.form.number): number})


def tests_of(
    language: Sequence[Form], numbers: Sequence[Column], seed: int, bags: Integers, ordinary: Flags
) -> Iterator[Test]:
    """Those that the seed passes. `numbers` has the cheapest first."""
    pairs = _telling_pairs(numbers[:_MOST_SUBTRACTED], bags, ordinary)
    operands: dict[int, list[tuple[Column, ...]]] = {1: [(each,) for each in numbers], 2: pairs}
    limits = {each: _thresholds(each, seed, bags, ordinary) for each in [*operands[1], *pairs]}
    for form in language:
        count = len(form.quantities)
        some = numbers[: _MOST_COMPARED if count > 1 else _MOST_WITHOUT_THRESHOLD]
        for columns in operands[count] if form.number else permutations(some, count):
            yield from _passed(form, columns, seed, limits[columns] if form.number else None)


def _passed(
    form: Form, columns: tuple[Column, ...], seed: int, limits: Integers | None
) -> Iterator[Test]:
    at_seed = dict(zip(form.quantities, (int(c.values[seed]) for c in columns), strict=True))
    for picked in forms.choices(form):
        test = Test(form, columns, picked)
        if limits is not None:
            passing = forms.passed(form, {**at_seed, **picked, str(form.number): limits})
            yield from map(
                test.with_number, limits[np.broadcast_to(passing, limits.shape)].tolist()
            )
        elif forms.passed(form, at_seed | picked):
            yield test


def _gap(columns: Sequence[Column]) -> Integers:
    """What a threshold is measured against: one quantity, or its lead over another."""
    return np.asarray(columns[0].values - sum(column.values for column in columns[1:]))


@lru_cache(maxsize=2 * _GAPS_KEPT)
def _distinct_gaps(columns: tuple[Column, ...]) -> Integers:
    first, *others = columns
    return np.unique(_gap(columns)[first.present]) if others else first.distinct


def _telling_pairs(
    numbers: Sequence[Column], bags: Integers, ordinary: Flags
) -> list[tuple[Column, ...]]:
    """The few whose gap sets the odd cases apart best, and better than either number does."""
    if len(numbers) < 2:
        return []
    others = np.flatnonzero(ordinary)
    others = others[:: len(others) // _SAMPLE + 1]
    odd, rest = (np.array([each.values[cases] for each in numbers]) for cases in (bags, others))

    def let_through(odd: Integers, rest: Integers) -> Integers:
        below = rest <= odd.min(axis=2).max(axis=1, keepdims=True)
        above = rest >= odd.max(axis=2).min(axis=1, keepdims=True)
        return np.asarray(np.minimum(below.sum(axis=1), above.sum(axis=1)))

    one, other = np.array(list(combinations(range(len(numbers)), 2))).T
    alone = let_through(odd, rest)
    through = let_through(odd[one] - odd[other], rest[one] - rest[other])
    better = np.flatnonzero(through < np.minimum(alone[one], alone[other]))
    best = better[np.argsort(through[better], kind="stable")[:_GAPS_KEPT]]
    return [way for at in best for way in permutations([numbers[one[at]], numbers[other[at]]])]


def _thresholds(columns: Sequence[Column], seed: int, bags: Integers, ordinary: Flags) -> Integers:
    """Those that just take in all errors or most, or just keep out the nearest ordinary case."""
    values = _gap(columns)
    odd, others, own = values[bags], values[ordinary], int(values[seed])
    highest, lowest = np.sort(odd.max(axis=1)), np.sort(odd.min(axis=1))
    ranks = range(len(bags)) if len(bags) <= _FEW_CASES else [0, len(bags) // 8]
    marks = {int(highest[rank]) for rank in ranks} | {int(lowest[~rank]) for rank in ranks}
    marks |= {int(others[others < own].max(initial=-MISSING)) + 1}
    marks |= {int(others[others > own].min(initial=MISSING)) - 1}
    usable = [mark for mark in marks if abs(mark) < MAX_INTEGER]
    limits = np.unique(np.array(usable, np.int64)[:, None] + np.arange(-1, 2))
    # A margin below zero is said by the same two numbers the other way round.
    return limits[limits > 0] if len(columns) > 1 else limits
