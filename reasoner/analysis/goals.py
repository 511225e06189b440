"""Splits the ending and the payoffs over a game's factors, by the lossless-join test.

A condition is written as a disjunction of conjunctions, and each conjunction is split by factor.
The join is lossless if any choice of one piece from each factor satisfies the condition, as in
(p1 and q1) or (p1 and q2), but not in (p1 and q1) or (p2 and q2).
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Literal, TypeAlias

from ruleshift.reasoner.analysis.dependence import Dependence, Members, connected, union
from ruleshift.reasoner.analysis.formulas import Formula

Conjunction: TypeAlias = frozenset[Formula]
Kind: TypeAlias = Literal["all", "any", "lossy"]

_MOST_CONJUNCTIONS = 512
_DEEPEST = 50


@dataclass(frozen=True)
class Join:
    """A condition holds when `all` of the factors' own do, or `any`, or else the join is `lossy`.

    `pieces` has each factor's own condition, as a disjunction. If the condition is `timed`, it
    also reads the clock, as a limit on the steps does, and the pieces leave that out.
    """

    kind: Kind
    pieces: tuple[frozenset[Conjunction], ...] = ()
    timed: bool = False


class _EntangledError(Exception):
    """The condition has no short form as a disjunction of conjunctions."""


def goal_factors(
    dependence: Dependence, parts: Sequence[Members], conditions: Sequence[Formula]
) -> list[Members]:
    """The parts, merged until no condition's join is lossy."""
    while lossy := [each for each in conditions if join(dependence, parts, each).kind == "lossy"]:
        clusters = [_clusters(dependence, parts, condition) for condition in lossy]
        # A condition that falls into clusters may show how the others can be split.
        merged = connected([*parts, *(one for each in clusters if len(each) > 1 for one in each)])
        if len(merged) == len(parts):
            merged = connected([*parts, *map(union, clusters)])
        parts = merged
    return list(parts)


def join(dependence: Dependence, parts: Sequence[Members], condition: Formula) -> Join:
    def owners(formula: Formula) -> list[int]:
        return [at for at, part in enumerate(parts) if dependence.reads(formula) & part]

    def expanded(formula: Formula, depth: int) -> set[Conjunction]:
        if len(owners(formula)) <= 1:
            return {frozenset([formula])}
        if depth > _DEEPEST or not (inner := dependence.formulas.conjunction(abs(formula))):
            raise _EntangledError
        cases = [expanded(each if formula > 0 else -each, depth + 1) for each in inner]
        sizes = list(map(len, cases))
        if (prod(sizes) if formula > 0 else sum(sizes)) > _MOST_CONJUNCTIONS:
            raise _EntangledError
        if formula < 0:
            return set[Conjunction]().union(*cases)
        joined = (frozenset[Formula]().union(*choice) for choice in product(*cases))
        return {each for each in joined if not any(-one in each for one in each)}

    try:
        cases = expanded(condition, 0)
    except _EntangledError:
        return Join("lossy")
    timed = bool(dependence.reads(condition) & ~union(parts))
    conjunctions = [each for each in cases if any(map(owners, each))] or [frozenset()]
    # The last piece of each row is what it says of the clock.
    places = [*([at] for at in range(len(parts))), []]
    owned = {formula: owners(formula) for each in conjunctions for formula in each}
    rows = [
        [frozenset(formula for formula in each if owned[formula] == place) for place in places]
        for each in conjunctions
    ]
    pieces = [frozenset(row[at] for row in rows) for at in range(len(places))]
    if _is_lossless(conjunctions, pieces):
        return Join("all", tuple(pieces[:-1]), timed)
    if all(sum(map(bool, row[:-1])) == 1 for row in rows):
        return Join("any", tuple(each - {frozenset()} for each in pieces[:-1]), timed)
    return Join("lossy")


def _is_lossless(
    conjunctions: Sequence[Conjunction], pieces: Sequence[frozenset[Conjunction]]
) -> bool:
    """A piece that implies another of its factor's need not be tried."""
    weakest = [[one for one in each if not any(other < one for other in each)] for each in pieces]
    if prod(map(len, weakest)) > _MOST_CONJUNCTIONS:
        return False
    joined = (frozenset[Formula]().union(*choice) for choice in product(*weakest))
    return all(any(each <= whole for each in conjunctions) for whole in joined)


def _clusters(
    dependence: Dependence, parts: Sequence[Members], condition: Formula
) -> list[Members]:
    """The parts that a condition reads, grouped by its outermost operands."""
    fluents, operands = union(parts), [condition]
    while len(operands) == 1 and (inner := dependence.formulas.conjunction(abs(operands[0]))):
        operands = [each for each in inner if dependence.reads(each) & fluents]
    reads = set(map(dependence.reads, operands))
    return connected(union(part for part in parts if part & each) for each in reads)
