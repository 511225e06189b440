"""Finds how the exemplar works out the number in an action, such as half their cash for a bid."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import gcd
from typing import NamedTuple

import numpy as np

from ruleshift.asp.game import Flags, Floats, Integers
from ruleshift.asp.terms import Term, arguments, compound, functor
from ruleshift.planners.imitation.conditions import Formula
from ruleshift.planners.imitation.sample import Sample
from ruleshift.planners.imitation.table import Table

_DIVISORS = range(1, 11)
_FACTORS = (*range(1, 10), -1)
_MOST_EXAMPLES, _MOST_PAIRED = 400, 16
# A formula must give this share of the amounts, and so many more than any one number does.
_LEAST_SHARE, _LEAST_LEAD = 0.4, 3

_Sum = tuple[tuple[int, Term], ...]


class _Amounts(NamedTuple):
    """What the exemplar gave, and where they may have wanted more, or less, than they could."""

    given: Floats
    capped: Flags
    floored: Flags

    @classmethod
    def of(cls, table: Table, amount: Term, sample: Sample, rows: Integers) -> _Amounts:
        """A limit is the end of what is on offer, or of all that they ever gave.

        One who gives unlisted amounts is held to neither.
        """
        examples = table.examples[rows]
        made = map(sample.glossary.decode, sample.made[examples].tolist())
        given = np.array([arguments(action)[0] for action in made], np.float64)
        are_listed = sample.exact[examples].all()
        capped, floored = (
            are_listed & (table.is_extreme(amount, highest)[rows] | (given == end))
            for highest, end in ((True, given.max()), (False, given.min()))
        )
        return cls(given, capped, floored)

    def hits(self, worked_out: Floats) -> tuple[int, int]:
        """How many a formula gives if it is held to the limits, and how many as it stands."""
        same = worked_out == self.given
        held = self.capped & (worked_out > self.given) | self.floored & (worked_out < self.given)
        return int((same | held).sum()), int(same.sum())

    def plainest_hits(self) -> int:
        """The most that are given by one number, by the highest on offer or by the lowest."""
        commonest = np.unique(self.given, return_counts=True)[1].max()
        return int(max(commonest, self.capped.sum(), self.floored.sum()))


def formula_for(table: Table, sample: Sample, random: np.random.Generator) -> Formula | None:
    """For a kind of action whose one argument is a number. Of equals, the plainest wins."""
    if not (table.amount and arguments(table.action)):
        return None
    rows = random.permutation(np.flatnonzero(table.wanted))[:_MOST_EXAMPLES]
    amounts = _Amounts.of(table, table.amount, sample, rows)
    values = {name: table.values(name, rows) for name in table.of_the_state}
    best, most = None, (max(amounts.plainest_hits() + _LEAST_LEAD, _LEAST_SHARE * len(rows)), 0)
    for terms in _sums(values, amounts.given):
        totals = np.asarray(sum(factor * values[name] for factor, name in terms))
        for offset, divisor in _scalings(terms[0][0], totals, amounts):
            if (hits := amounts.hits(np.trunc((totals + offset) / divisor))) > most:
                best, most = Formula(table.amount, terms, offset, divisor), hits
    return best


def with_amounts(sample: Sample, table: Table, formula: Formula) -> Sample:
    """The sample with the formula's action on offer too, wherever its kind is.

    That action is then the one to learn where the exemplar's was not listed.
    """
    examples, rows = np.unique(table.examples, return_index=True)
    amounts = table.worked_out(formula, rows)
    examples, amounts = examples[~np.isnan(amounts)], amounts[~np.isnan(amounts)]
    name = functor(table.action)
    codes = [sample.glossary.encode(compound(name, int(each))) for each in amounts]
    added = np.column_stack([examples, np.array(codes, np.int64)])
    targets = sample.options[sample.wanted, 1]
    unlisted = ~sample.exact[examples] & np.isin(examples, table.examples[table.wanted])
    targets[examples[unlisted]] = added[unlisted, 1]
    options = np.unique(np.concatenate([sample.options, added]), axis=0)
    return replace(sample, options=options, wanted=options[:, 1] == targets[options[:, 0]])


def _sums(values: dict[Term, Floats], amounts: Floats) -> Iterator[_Sum]:
    """Multiples of one quantity, and then sums and differences of those that follow the amount."""
    likeness = {name: _likeness(own, amounts) for name, own in values.items()}
    names = sorted(filter(likeness.__getitem__, values), key=lambda name: -likeness[name])
    yield from (((factor, name),) for factor in _FACTORS for name in names)
    for one, other in combinations(names[:_MOST_PAIRED], 2):
        yield from (((1, one), (1, other)), ((1, one), (-1, other)), ((1, other), (-1, one)))


def _likeness(values: Floats, amounts: Floats) -> float:
    """The size of their correlation, or 0 for a quantity that is mostly absent."""
    known = ~np.isnan(values)
    if known.mean() < _LEAST_SHARE or not (np.ptp(values[known]) and np.ptp(amounts[known])):
        return 0.0
    return float(abs(np.corrcoef(values[known], amounts[known])[0, 1]))


def _scalings(factor: int, totals: Floats, amounts: _Amounts) -> Iterator[tuple[int, int]]:
    """Each divisor with its likeliest offsets, which amounts at a limit say little about."""
    known = ~np.isnan(totals)
    free = known & ~amounts.capped & ~amounts.floored
    if not (telling := free if free.any() else known).any():
        return
    for divisor in (each for each in _DIVISORS if gcd(each, factor) == 1):
        middle = int(np.median((amounts.given * divisor - totals)[telling]))
        yield from ((x, divisor) for x in sorted(range(middle, middle + divisor), key=abs))
