"""Finds the expressions that give the numbers that were seen."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language.syntax import Comparison, Expression, Function, Operation, expression_of
from ruleshift.asp.terms import Compound, Term, compound
from ruleshift.reasoner.diagnosis.induction import forms
from ruleshift.reasoner.diagnosis.induction.columns import Column, cost_of
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.language import Form, Language
from ruleshift.reasoner.diagnosis.round_numbers import digits

# Expressions are tried on a few cases, and the best of them on more.
_STAGES = ((6, 100), (120, 2))
_MOST_SIFTED, _MOST_SOLVED = 120_000, 10_000
_LEAST_DIGITS = 2
_MOST_PAIRED = 16
_WAYS_A_PART = 3
_MOST_ASSEMBLED = 12
_KEPT = 3
_MARGIN = 3


@dataclass(frozen=True, eq=False)
class Amount:
    """An expression with its value in each case, or MISSING. `size` leaves out what it `needs`."""

    expression: Expression
    values: Integers
    needs: tuple[Column, ...] = ()
    size: float = 0

    @property
    def cost(self) -> float:
        return self.size + cost_of(self.needs)


@dataclass(frozen=True)
class Wanted:
    """In each case, the lowest and the highest value that would be right."""

    low: Integers
    high: Integers

    def met_by(self, values: Integers) -> Flags:
        return np.asarray((self.low <= values) & (values <= self.high) & (values != MISSING))

    def placed_at(self, cases: Integers, count: int) -> Wanted:
        """As some of `count` cases, of the rest of which nothing is known."""
        low, high = np.full((2, count), MISSING)
        low[cases], high[cases] = self.low, self.high
        return Wanted(low, high)

    def less(self, values: Integers) -> Wanted:
        numbers = (self.low < MISSING) & (values < MISSING)
        return Wanted(
            *(np.where(numbers, each - values, MISSING) for each in (self.low, self.high))
        )


def fitted(scope: Scope, wanted: Wanted, seed: int, cases: Flags) -> list[Amount]:
    """The best few amounts that are right in the seed case, by size and by the `cases` they fit."""
    if wanted.low[seed] >= MISSING:
        known = wanted.low[seed] > MISSING
        found = namings(scope, scope.table.decode(int(wanted.low[seed])), seed) if known else []
        return _best(scope, found, wanted, cases)
    numbers = [column for column in scope.columns if column.values[seed] < MISSING]
    sample = np.flatnonzero(cases)
    sample = np.concatenate([[seed], sample[:: len(sample) // _STAGES[-1][0] + 1]])
    grid = np.array([column.values[sample] for column in numbers], np.int64).reshape(
        -1, len(sample)
    )
    sampled, costs = Wanted(wanted.low[sample], wanted.high[sample]), [c.cost for c in numbers]
    found, enough = [], scope.budget
    for form in sorted(scope.language.amounts, key=lambda form: form.size):
        least = form.size + _LEAST_DIGITS * (len(form.choices) + bool(form.number))
        affordable = bisect_right(costs, enough - least)
        for uses, learned in _solved(form, grid[:affordable], costs, sampled, scope.language):
            amount = _amount(scope, form, [numbers[use] for use in uses], learned)
            right = wanted.met_by(amount.values) & cases
            # A line through two points says nothing.
            if uses and len(set(numbers[uses[0]].values[right].tolist())) <= len(learned):
                continue
            found.append(amount)
            if right[cases].all():
                enough = min(enough, amount.cost + _MARGIN)
    return _best(scope, found, wanted, cases)


def revisions(scope: Scope, old: Column, wanted: Wanted, seed: int, cases: Flags) -> list[Amount]:
    """Amounts to put in place of a number: anything that fits, or the number and something more."""
    further = (
        replace(
            each,
            expression=Operation("+", (old.variable, each.expression)),
            values=np.where(each.values == MISSING, MISSING, old.values + each.values),
            needs=(old, *each.needs),
            size=each.size + 1,
        )
        for each in fitted(scope, wanted.less(old.values), seed, cases)
    )
    return _best(scope, [*fitted(scope, wanted, seed, cases), *further], wanted, cases)


def namings(scope: Scope, term: Term, case: int) -> list[Amount]:
    """The ways to write a term: as each column that has it in a case, and as itself."""
    everywhere = np.full(len(scope.steps), scope.table.encode(term))
    itself = Amount(expression_of(term), everywhere, (), scope.workshop.prior.constant(term))
    named = (Amount(each.variable, each.values, (each,)) for each in scope.naming(term, case))
    whole = _assembled(scope, term, case) if isinstance(term, Compound) and term.args else [itself]
    return sorted([*named, *whole], key=lambda each: each.cost)


def _assembled(scope: Scope, term: Compound, case: int) -> Iterator[Amount]:
    """A structured term, with each of its parts written in some way."""
    table = scope.table
    ways = product(*(namings(scope, part, case)[:_WAYS_A_PART] for part in term.args))
    for parts in islice(ways, _MOST_ASSEMBLED):
        rows, which = np.unique([part.values for part in parts], axis=1, return_inverse=True)
        codes = [
            MISSING
            if MISSING in row
            else table.encode(compound(term.name, *map(table.decode, row)))
            for row in rows.T.tolist()
        ]
        expression = Function(term.name, tuple(part.expression for part in parts))
        needs = tuple(column for part in parts for column in part.needs)
        yield Amount(expression, np.array(codes)[which], needs, sum(part.size for part in parts))


def _best(scope: Scope, found: Sequence[Amount], wanted: Wanted, cases: Flags) -> list[Amount]:
    worth = scope.language.size("evidence")
    distinct: dict[bytes, tuple[float, Amount]] = {}
    for each in sorted(found, key=lambda each: each.cost):
        score = each.cost - worth * int((wanted.met_by(each.values) & cases).sum())
        distinct.setdefault(each.values.tobytes(), (score, each))
    return [each for _, each in sorted(distinct.values(), key=lambda pair: pair[0])[:_KEPT]]


def _solved(
    form: Form, grid: Integers, costs: Sequence[float], wanted: Wanted, language: Language
) -> Iterator[tuple[list[int], dict[str, int]]]:
    """The quantities and numbers that fit best, from a row of `grid` for each quantity.

    The first case is the seed, which they must fit. Every combination is tried at once.
    """
    picks = np.array(list(product(*form.choices.values())), dtype=np.int64)
    # With a free number every combination fits the seed, and so must be tried on more cases.
    most = (_MOST_SOLVED if form.number else _MOST_SIFTED) // len(picks)
    usable = min(len(grid), _MOST_PAIRED if len(form.quantities) > 1 else most)
    uses = np.array(list(product(range(usable), repeat=len(form.quantities))), dtype=np.int64)
    if not len(uses):
        return
    uses, picks = np.repeat(uses, len(picks), axis=0), np.tile(picks, (len(uses), 1))
    learned = dict(zip(form.choices, picks.T, strict=True))
    at_seed = {name: grid[use, 0] for name, use in zip(form.quantities, uses.T, strict=True)}
    for target in {int(wanted.low[0]), int(wanted.high[0])}:
        if form.number:
            learned[form.number] = _linear_solution(form, at_seed | learned, target, len(uses))
        hits = forms.computed(form.template, at_seed | learned) == target
        rows = np.flatnonzero(np.broadcast_to(hits, len(uses)))
        sizes = np.array(costs, float)[uses[rows]].sum(axis=1)
        sizes += sum(digits(each[rows]) for each in learned.values())
        for sampled, kept in _STAGES:
            some = slice(None, None, grid.shape[1] // sampled + 1)
            given = {name: each[rows, None] for name, each in learned.items()}
            for name, use in zip(form.quantities, uses.T, strict=True):
                given[name] = grid[:, some][use[rows]]
            values = forms.computed(form.template, given)
            support = ((wanted.low[some] <= values) & (values <= wanted.high[some])).sum(axis=-1)
            best = np.argsort(sizes - language.size("evidence") * support, kind="stable")[:kept]
            rows, sizes = rows[best], sizes[best]
        for row in rows.tolist():
            yield uses[row].tolist(), {name: int(each[row]) for name, each in learned.items()}


def _linear_solution(form: Form, values: forms.Values, target: int, rows: int) -> Integers:
    """The free number that gives the target, if the form is linear in it. The caller checks."""
    at_zero, at_one = (
        forms.computed(form.template, {**values, str(form.number): n}) for n in (0, 1)
    )
    slope = at_one - at_zero
    return np.broadcast_to((target - at_zero) // np.where(slope == 0, 1, slope), rows)


def _amount(scope: Scope, form: Form, columns: Sequence[Column], numbers: dict[str, int]) -> Amount:
    used = dict(zip(form.quantities, columns, strict=True))
    values = forms.as_played(form.template, {n: each.values for n, each in used.items()} | numbers)
    values = np.broadcast_to(values, len(scope.steps))
    for column in columns:
        values = np.where(column.values < MISSING, values, MISSING)
    assert not isinstance(form.template, Comparison)
    names = {name: each.variable for name, each in used.items()} | numbers
    size = form.size + digits(np.array(list(numbers.values()), dtype=np.int64)).sum()
    guards = (Column(c.variable, c.values, x, (c,)) for c in columns for x in scope.only_numbers(c))
    return Amount(forms.written(form.template, names), values, (*columns, *guards), float(size))
