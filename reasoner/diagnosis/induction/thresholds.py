"""Places a threshold that the evidence only bounds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ruleshift.asp.game import Flags
from ruleshift.reasoner.diagnosis.induction.columns import Column
from ruleshift.reasoner.diagnosis.induction.comparisons import Test
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate
from ruleshift.reasoner.diagnosis.round_numbers import safest

_FURTHEST = 1 << 14
_WEIGHED = 24


def placed(candidate: Candidate, judged: Flags, surprise: Callable[[Flags], float]) -> Candidate:
    """With the safest threshold of those that sort the judged cases alike, and what that costs.

    `surprise` gives the bits against a threshold from the cases in which it would hold.
    """
    test = candidate.condition
    if not (isinstance(test, Test) and test.form.number):
        return candidate
    low, high = _limits(test, judged)
    numbers = np.arange(low, high + 1)
    some = np.unique(np.linspace(low, high, _WEIGHED).astype(np.int64))
    bits = np.interp(numbers, some, [surprise(test.with_number(n).holds) for n in some.tolist()])
    test = test.with_number(safest(numbers, 2 ** (bits.min() - bits)))
    size = candidate.size - test.size + test.form.size + test.precision(low, high)
    return Candidate(test, test.holds, candidate.needs, size, (low, high) if low < high else None)


def _limits(test: Test, judged: Flags) -> tuple[int, int]:
    few = replace(test, columns=tuple(Column(c.variable, c.values[judged]) for c in test.columns))
    number, outcome = test.numbers[str(test.form.number)], few.holds

    def edge(direction: int) -> int:
        reach, stride = number, _FURTHEST
        while stride:
            if (few.with_number(reach + direction * stride).holds == outcome).all():
                reach += direction * stride
            stride //= 2
        return reach

    return edge(-1), edge(1)
