"""Places a threshold that the evidence only bounds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ruleshift.asp.game import Flags
from ruleshift.asp.terms import MAX_INTEGER
from ruleshift.reasoner.diagnosis.induction.columns import Column
from ruleshift.reasoner.diagnosis.induction.comparisons import Test
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.round_numbers import safest

_LEAST_STRIDE = 1 << 14
_MOST_COUNTED = 1 << 16
_WEIGHED = 24


def placed(candidate: Candidate, judged: Flags, surprise: Callable[[Flags], float]) -> Candidate:
    """With the safest threshold of those that sort the judged cases alike, and what that costs.

    `surprise` gives the bits against a threshold from the cases in which it would hold.
    """
    test = candidate.condition
    if not (isinstance(test, Test) and test.form.number):
        return candidate
    low, high = _limits(test, judged)
    # A wide gap is counted in thousands or more.
    unit = 1 if high - low < _MOST_COUNTED else 10 ** (len(str(high - low)) - 3)
    units = np.arange(-(-low // unit), high // unit + 1)
    some = np.unique(np.linspace(low, high, _WEIGHED).astype(np.int64))
    surprises = [surprise(test.with_number(n).holds) for n in some.tolist()]
    bits = np.interp(units * unit, some, surprises)
    test = test.with_number(unit * safest(units, 2 ** (bits.min() - bits)))
    size = candidate.size - test.size + test.form.size + test.precision(low, high)
    return Candidate(test, test.holds, candidate.needs, size, (low, high) if low < high else None)


def _limits(test: Test, judged: Flags) -> tuple[int, int]:
    few = replace(test, columns=tuple(Column(c.variable, c.values[judged]) for c in test.columns))
    number, outcome = test.numbers[str(test.form.number)], few.holds
    values = (column.values for column in few.columns)
    span = abs(number) + sum(int(abs(each[each < MISSING]).max(initial=0)) for each in values)

    def edge(direction: int) -> int:
        reach, stride = number, max(_LEAST_STRIDE, 2 ** span.bit_length() // 2)
        while stride:
            further = reach + direction * stride
            if abs(further) <= MAX_INTEGER and (few.with_number(further).holds == outcome).all():
                reach = further
            stride //= 2
        return reach

    return edge(-1), edge(1)
