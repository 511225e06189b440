"""The conditions that a rule could have, each with the cases in which it holds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations

import numpy as np

from ruleshift.asp.game import Flags
from ruleshift.asp.language.syntax import Comparison, Condition, Expression, Literal, expression_of
from ruleshift.asp.terms import Term, order
from ruleshift.reasoner.diagnosis.hypotheses import roundest
from ruleshift.reasoner.diagnosis.induction import forms
from ruleshift.reasoner.diagnosis.induction.scope import Column, Scope, closure
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.language import Form

_MOST_NAMES = 4
_MOST_COMPARED = 14
_NAMELIKE = 12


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
        values = {
            name: column.values
            for name, column in zip(self.form.quantities, self.columns, strict=True)
        }
        numeric = np.all([each < MISSING for each in values.values()], axis=0)
        return np.asarray(numeric & forms.passed(self.form, {**values, **self.numbers}))

    @property
    def comparison(self) -> Comparison:
        names: dict[str, Expression] = dict(self.numbers)
        names |= {
            name: column.variable
            for name, column in zip(self.form.quantities, self.columns, strict=True)
        }
        template = self.form.template
        assert isinstance(template, Comparison)
        return Comparison(
            forms.written(template.left, names),
            template.operator,
            forms.written(template.right, names),
        )

    def with_number(self, number: int) -> Test:
        return replace(self, numbers={**self.numbers, str(self.form.number): number})


@dataclass(frozen=True, eq=False)
class Candidate:
    """`size` counts the columns that it `needs`."""

    condition: Condition | OneOf | Test
    holds: Flags
    needs: tuple[Column, ...]
    size: int


def candidates(scope: Scope, seed: int, odd: Flags, ordinary: Flags) -> list[Candidate]:
    """Conditions that hold in the seed case and fail in some ordinary one, smallest first."""
    numbers = [column for column in scope.columns if column.numeric and column.present[seed]]
    found = [
        *_truths(scope, seed),
        *(each for column in scope.columns for each in _names(scope, column, seed, odd, ordinary)),
        *_sameness(scope, seed),
        *(each for form in scope.language.tests for each in _tests(form, numbers, seed, odd)),
    ]
    useful = (each for each in found if each.holds[seed] and not each.holds[ordinary].all())
    return sorted(useful, key=lambda each: each.size)


def _candidate(
    condition: Condition | OneOf | Test, holds: Flags, needs: Sequence[Column], size: int
) -> Candidate:
    for column in needs:
        holds = holds & column.present
    cost = needs[0].cost if len(needs) == 1 else sum(column.size for column in closure(needs))
    return Candidate(condition, holds, tuple(needs), size + cost)


def _truths(scope: Scope, seed: int) -> Iterator[Candidate]:
    for truth in scope.truths:
        negated = not truth.holds[seed]
        size = (
            truth.size + scope.language.size("literal") + negated * scope.language.size("negation")
        )
        yield _candidate(
            Literal(truth.atom, int(negated)), truth.holds != negated, truth.needs, size
        )


def _names(
    scope: Scope, column: Column, seed: int, odd: Flags, ordinary: Flags
) -> Iterator[Candidate]:
    """The column has the seed's value, one of a few values, or any but one."""
    if not column.present[seed]:
        return
    unit, table = scope.language.size("constant"), scope.table
    # A number that takes many values is an amount, and to name one of them is to memorise it.
    surcharge = 0
    if column.numeric:
        many = len(np.unique(column.values)) > _NAMELIKE
        surcharge = 2 * many + (column.source is not None)
    wanted = np.unique(column.values[odd & column.present])
    for codes in (column.values[[seed]], *([wanted] if 1 < len(wanted) <= _MOST_NAMES else [])):
        names = tuple(sorted(map(table.decode, codes.tolist()), key=order))
        yield _candidate(
            OneOf(column, names),
            np.isin(column.values, codes),
            [column],
            len(codes) * (unit + surcharge),
        )
    unwanted = np.setdiff1d(column.values[ordinary & column.present], wanted)
    for code in unwanted.tolist() if len(unwanted) <= _MOST_NAMES else ():
        test = Comparison(column.variable, "!=", expression_of(table.decode(code)))
        yield _candidate(
            test,
            column.values != code,
            [column],
            unit + surcharge + scope.language.size("negation"),
        )


def _sameness(scope: Scope, seed: int) -> Iterator[Candidate]:
    """Two columns name the same thing, or different things of one kind."""
    names = [column for column in scope.columns if not column.numeric and column.size <= 1][
        :_MOST_COMPARED
    ]
    for index, one in enumerate(names):
        for other in names[:index]:
            same = one.values == other.values
            if (same & one.present).any():
                test = Comparison(one.variable, "=" if same[seed] else "!=", other.variable)
                yield _candidate(
                    test, same == same[seed], [one, other], scope.language.size("literal")
                )


def _tests(form: Form, numbers: Sequence[Column], seed: int, odd: Flags) -> Iterator[Candidate]:
    if len(form.quantities) > 1:
        numbers = sorted(numbers, key=lambda column: column.cost)[:_MOST_COMPARED]
    for columns in permutations(numbers, len(form.quantities)):
        at_seed = {
            name: int(column.values[seed])
            for name, column in zip(form.quantities, columns, strict=True)
        }
        for picked in forms.choices(form):
            for limit in _limits(columns, seed, odd) if form.number else [None]:
                learned = picked | ({} if limit is None else {str(form.number): limit})
                if forms.passed(form, at_seed | learned):
                    test = Test(form, columns, learned)
                    yield _candidate(test, test.holds, columns, form.size)


def _limits(columns: Sequence[Column], seed: int, odd: Flags) -> list[int | None]:
    """Thresholds that just take in the odd cases: all of them, most of them, or the seed."""
    values = columns[0].values - sum(column.values for column in columns[1:])
    seen = np.sort(values[odd & np.all([column.values < MISSING for column in columns], axis=0)])
    marks = {
        int(values[seed]),
        *seen[[0, len(seen) // 4, -1 - len(seen) // 4, -1] if len(seen) else []].tolist(),
    }
    return [*sorted(marks | {mark + 1 for mark in marks})]


def centred(test: Test, relevant: Flags) -> tuple[Test, int, int]:
    """The test with the roundest threshold that sorts the relevant cases alike, and its limits."""
    number = test.numbers[str(test.form.number)]
    outcome = test.holds[relevant]

    def edge(direction: int) -> int:
        reach, stride = number, 1 << 16
        while stride:
            further = reach + direction * stride
            if (test.with_number(further).holds[relevant] == outcome).all():
                reach = further
            stride //= 2
        return reach

    low, high = edge(-1), edge(1)
    return test.with_number(roundest(range(low, high + 1), (low + high) // 2)), low, high
