"""The conditions that a rule could have, each with the cases in which it holds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import log2

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.syntax import (
    Atom,
    Comparison,
    Condition,
    Literal,
    body_atoms,
    expression_of,
)
from ruleshift.asp.terms import Term, order
from ruleshift.reasoner.diagnosis.induction.columns import Column, closure
from ruleshift.reasoner.diagnosis.induction.comparisons import Test, tests_of
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.induction.tries import Tries

_MOST_NAMES = 4
_MOST_COMPARED = 12


@dataclass(frozen=True)
class OneOf:
    """`Variable = (a; b)`: the one condition that the rule syntax keeps as a pool."""

    column: Column
    values: tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class Candidate:
    """`size` leaves out the columns that it `needs`. `limits` are those of an inexact threshold.

    It is `presumed` if no step demands it, and only the players' choices speak for it.
    """

    condition: Condition | OneOf | Test
    holds: Flags
    needs: tuple[Column, ...]
    size: float
    limits: tuple[int, int] | None = None
    presumed: bool = False

    @cached_property
    def atoms(self) -> list[Atom]:
        """Those that it reads, with its look-ups."""
        own = [self.condition] if isinstance(self.condition, Literal) else []
        lookups = (column.source for column in closure(self.needs) if column.source)
        return [atom for atom, _ in body_atoms(*lookups, *own)]


_Found = tuple[Condition | OneOf | Test, Flags, tuple[Column, ...], float]


def candidates(
    scope: Scope, seed: int, bags: Integers, ordinary: Flags, precedents: Sequence[Atom]
) -> list[Candidate]:
    """Conditions that hold in the seed case and fail in some ordinary one.

    Each row of `bags` lists the cases that would mend one error. The rule needs only one of them.
    `precedents` are the conditions of like rules in the game, which are cheaper to have again.
    """
    columns = [column for column in scope.columns if column.present[seed]]
    numbers = [column for column in columns if column.numeric and column.values[seed] < MISSING]
    found = list(_unmeasured(scope, columns, seed, bags, precedents))
    for test in tests_of(scope.language.tests, numbers, seed, bags, ordinary):
        found.append((test, test.holds, test.columns, test.size))
    return list(_useful(scope, found, seed, ordinary))


def qualities(scope: Scope, seed: int, bags: Integers, tries: Tries) -> Iterator[Candidate]:
    """The conditions that involve no number, and fail somewhere that an action was passed over."""
    things = [each for each in scope.columns if each.present[seed] and not each.numeric]
    found = _unmeasured(scope, things, seed, bags, tries.precedents)
    plain = (each for each in found if not any(column.numeric for column in each[2]))
    return _useful(scope, plain, seed, tries.forgone)


def _useful(scope: Scope, found: Iterable[_Found], seed: int, others: Flags) -> Iterator[Candidate]:
    for condition, holds, needs, size in found:
        for column in needs:
            holds = holds & column.present
        holds = scope.cases.throughout(holds)
        if holds[seed] and (others > holds).any():
            size += scope.language.size("individual") * (not scope.indexes.isdisjoint(needs))
            yield Candidate(condition, holds, needs, size + scope.language.size("condition"))


def _unmeasured(
    scope: Scope, columns: Sequence[Column], seed: int, bags: Integers, precedents: Sequence[Atom]
) -> Iterator[_Found]:
    yield from _truths(scope, seed, precedents)
    for column in columns:
        yield from _names(scope, column, seed, bags)
    yield from _sameness(scope, seed, columns)


def _truths(scope: Scope, seed: int, precedents: Sequence[Atom]) -> Iterator[_Found]:
    for truth in scope.truths:
        negated = not truth.holds[seed]
        if truth.deniable or not negated:
            uses = sum(may_unify(truth.atom, each) for each in precedents)
            size = truth.size - min(truth.size / 2, log2(1 + uses))
            size += negated * scope.language.size("negation")
            yield Literal(truth.atom, int(negated)), truth.holds != negated, truth.needs, size


def _names(scope: Scope, column: Column, seed: int, bags: Integers) -> Iterator[_Found]:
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
