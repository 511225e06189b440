"""Finds how the exemplar works out the number in an action, such as half their cash for a bid."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import gcd

import numpy as np

from ruleshift.asp.terms import Term, arguments, compound, functor
from ruleshift.planners.imitation.conditions import Formula
from ruleshift.planners.imitation.sample import Sample
from ruleshift.planners.imitation.table import Table
from ruleshift.reasoner.odds.choices import Floats

_DIVISORS = (1, 2, 3, 4, 5, 10)
_FACTORS = (*range(1, 10), -1)
_MOST_EXAMPLES, _MOST_PAIRED = 400, 16
# A formula must give this share of the amounts, and so many more than any one number does.
_LEAST_SHARE, _LEAST_LEAD = 0.4, 3

_Sum = tuple[tuple[int, Term], ...]


def formula_for(table: Table, sample: Sample, random: np.random.Generator) -> Formula | None:
    """For a kind of action whose one argument is a number. Of equals, the plainest wins."""
    if len(names := arguments(table.action)) != 1 or table.quantities[:1] != [*names]:
        return None
    rows = random.permutation(np.flatnonzero(table.wanted))[:_MOST_EXAMPLES]
    made = map(sample.glossary.decode, sample.made[table.examples[rows]].tolist())
    amounts = np.array([arguments(action)[0] for action in made], np.float64)
    values = {name: table.values(name, rows) for name in table.of_the_state}
    best, most = None, np.unique(amounts, return_counts=True)[1].max() + _LEAST_LEAD - 1
    for terms in _sums(values, amounts):
        totals = sum(factor * values[name] for factor, name in terms)
        for formula, hits in _scaled(names[0], terms, np.asarray(totals), amounts):
            if hits > most and hits >= _LEAST_SHARE * len(rows):
                best, most = formula, hits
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


def _scaled(
    variable: Term, terms: _Sum, totals: Floats, amounts: Floats
) -> Iterator[tuple[Formula, int]]:
    """With each divisor and the likeliest offsets, and how many amounts each gets right."""
    if not (known := ~np.isnan(totals)).any():
        return
    for divisor in (each for each in _DIVISORS if gcd(each, terms[0][0]) == 1):
        middle = int(np.median((amounts * divisor - totals)[known]))
        for offset in sorted(range(middle, middle + divisor), key=abs):
            hits = (np.trunc((totals + offset) / divisor) == amounts).sum()
            yield Formula(variable, terms, offset, divisor), int(hits)
