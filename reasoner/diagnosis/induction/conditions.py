"""The conditions that a rule could have, each with the cases in which it holds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, permutations
from math import log2

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language.syntax import Comparison, Condition, Expression, Literal, expression_of
from ruleshift.asp.terms import Term, order
from ruleshift.reasoner.diagnosis.induction import forms
from ruleshift.reasoner.diagnosis.induction.columns import Column
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.language import Form

_MOST_NAMES = 4
_MOST_COMPARED = 12
_MOST_WITHOUT_THRESHOLD = 40
_FEW_CASES = 6
_USUAL_PRECISION = 3.0


@dataclass(frozen=True)
class OneOf:
    """`Variable = (a; b)`: the one condition that the rule syntax keeps as a pool."""

    column: Column
    values: tuple[Term, ...]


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

    def with_number(self, number: int) -> Test:
        return replace(self, numbers={**self.numbers, str(self.form.number): number})


@dataclass(frozen=True, eq=False)
class Candidate:
    """`size` leaves out the columns that it `needs`. `limits` are those of an inexact threshold."""

    condition: Condition | OneOf | Test
    holds: Flags
    needs: tuple[Column, ...]
    size: float
    limits: tuple[int, int] | None = None


def candidates(
    scope: Scope, seed: int, bags: Integers, ordinary: Flags, affordable: Callable[[Column], bool]
) -> list[Candidate]:
    """Conditions that hold in the seed case and fail in some ordinary one.

    Each row of `bags` lists the cases that would mend one error. The rule needs only one of them.
    """
    columns = [column for column in scope.columns if column.present[seed] and affordable(column)]
    numbers = [column for column in columns if column.numeric and column.values[seed] < MISSING]
    found = [
        *_truths(scope, seed),
        *(each for column in columns for each in _names(scope, column, seed, bags, ordinary)),
        *_sameness(scope, seed, columns),
        *(e for form in scope.language.tests for e in _tests(form, numbers, seed, bags, ordinary)),
    ]
    useful = []
    for condition, holds, needs, size in found:
        for column in needs:
            holds = holds & column.present
        if holds[seed] and (ordinary > holds).any():
            size += scope.language.size("individual") * (not scope.indexes.isdisjoint(needs))
            useful.append(
                Candidate(condition, holds, needs, size + scope.language.size("condition"))
            )
    return useful


_Found = tuple[Condition | OneOf | Test, Flags, tuple[Column, ...], float]


def _truths(scope: Scope, seed: int) -> Iterator[_Found]:
    for truth in scope.truths:
        negated = not truth.holds[seed]
        size = truth.size + negated * scope.language.size("negation")
        yield Literal(truth.atom, int(negated)), truth.holds != negated, truth.needs, size


def _names(
    scope: Scope, column: Column, seed: int, bags: Integers, ordinary: Flags
) -> Iterator[_Found]:
    """The column has the seed's value, one of a few values, or any but one."""

    def size(term: Term) -> float:
        exactness = scope.language.size("exact_number") * column.numeric
        return scope.workshop.prior.constant(term, len(column.distinct)) + exactness

    wanted = set(column.values[bags.ravel()].tolist()) - {MISSING}
    several = [sorted(wanted)] if 1 < len(wanted) <= _MOST_NAMES else []
    for codes in ([int(column.values[seed])], *several):
        names = tuple(sorted(map(scope.table.decode, codes), key=order))
        holds = np.any([column.values == code for code in codes], axis=0)
        yield OneOf(column, names), holds, (column,), sum(map(size, names))
    # Where any one of several cases would mend an error, only the seed's value must pass.
    needed = wanted if bags.shape[1] == 1 else {int(column.values[seed])}
    unwanted = set(column.distinct.tolist()) - needed
    for code in sorted(unwanted) if len(unwanted) <= 2 * _MOST_NAMES else ():
        term = scope.table.decode(code)
        test = Comparison(column.variable, "!=", expression_of(term))
        yield test, column.values != code, (column,), size(term) + scope.language.size("negation")


def _sameness(scope: Scope, seed: int, columns: Sequence[Column]) -> Iterator[_Found]:
    """Two columns name the same thing, or different things of one kind."""
    names = [column for column in columns if not column.numeric][:_MOST_COMPARED]
    for one, other in combinations(names, 2):
        same = one.values == other.values
        if (same & one.present).any():
            test = Comparison(other.variable, "=" if same[seed] else "!=", one.variable)
            yield test, same == same[seed], (one, other), 1 + scope.language.size("negation")


def _tests(
    form: Form, numbers: Sequence[Column], seed: int, bags: Integers, ordinary: Flags
) -> Iterator[_Found]:
    if len(form.quantities) > 1:
        numbers = numbers[:_MOST_COMPARED]
    elif not form.number:
        numbers = numbers[:_MOST_WITHOUT_THRESHOLD]
    for columns in permutations(numbers, len(form.quantities)):
        at_seed = dict(zip(form.quantities, (int(c.values[seed]) for c in columns), strict=True))
        limits = _thresholds(columns, seed, bags, ordinary) if form.number else np.zeros(1, int)
        precision = usual_precision(columns[0]) if form.number else 0
        for picked in forms.choices(form):
            passing = forms.passed(form, {**at_seed, **picked, str(form.number): limits})
            for limit in limits[np.broadcast_to(passing, limits.shape)].tolist():
                test = Test(form, columns, picked | ({form.number: limit} if form.number else {}))
                yield test, test.holds, columns, form.size + precision


def _thresholds(columns: Sequence[Column], seed: int, bags: Integers, ordinary: Flags) -> Integers:
    """Those that just take in all errors or most, or just keep out the nearest ordinary case."""
    values = columns[0].values - sum(column.values for column in columns[1:])
    odd, others, own = values[bags], values[ordinary], int(values[seed])
    highest, lowest = np.sort(odd.max(axis=1)), np.sort(odd.min(axis=1))
    ranks = range(len(bags)) if len(bags) <= _FEW_CASES else [0, len(bags) // 8]
    marks = {int(highest[rank]) for rank in ranks} | {int(lowest[~rank]) for rank in ranks}
    marks |= {int(others[others < own].max(initial=-MISSING)) + 1}
    marks |= {int(others[others > own].min(initial=MISSING)) - 1}
    usable = [mark for mark in marks if abs(mark) < MISSING // 4]
    return np.array(sorted({mark + step for mark in usable for step in (-1, 0, 1)}), np.int64)


def choice_of_threshold(column: Column, fitting: int = 1) -> float:
    """Of the ways in which a threshold can divide a quantity's values, some are `fitting`."""
    return log2(max(1, (len(column.distinct) - 1) / fitting))


def usual_precision(column: Column) -> float:
    """What a threshold is taken to cost until the rest of its rule shows how exact it must be."""
    return min(_USUAL_PRECISION, choice_of_threshold(column))
