"""Recognises rules that count, as a game with no aggregates must: one cell after another.

The count is the same in any order, but the rules' structure has one, which would hide symmetries.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Tally(NamedTuple):
    """Exactly `true` of the counted formulas hold."""

    counted: frozenset[int]
    true: int


def tally_of(formula: int) -> Tally:
    """Any formula says that one thing holds, or that it does not."""
    return Tally(frozenset([abs(formula)]), int(formula > 0))


def extended(cases: Sequence[tuple[Tally, Tally]]) -> Tally | None:
    """The tally that a disjunction of pairs amounts to, if it counts one more thing."""
    splits = {frozenset([one.counted, other.counted]) for one, other in cases}
    totals = {one.true + other.true for one, other in cases}
    one, other = cases[0]
    if len(splits) > 1 or len(totals) > 1 or not one.counted.isdisjoint(other.counted):
        return None
    counted, total = one.counted | other.counted, totals.pop()
    # The new thing may hold or not, unless none or all of them must.
    ways = 1 if total in (0, len(counted)) else 2
    adds_one = min(len(one.counted), len(other.counted)) == 1
    return Tally(counted, total) if adds_one and len(set(map(frozenset, cases))) == ways else None
