"""Everything that a rule could read in the cases where it might fire. `lookups` finds it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Comparison, Expression, expression_of
from ruleshift.asp.terms import Signature, Term
from ruleshift.reasoner.diagnosis.induction.columns import Cases, Column, closure
from ruleshift.reasoner.diagnosis.induction.relations import filled
from ruleshift.reasoner.diagnosis.induction.table import MISSING, Table
from ruleshift.reasoner.diagnosis.induction.workshop import Workshop
from ruleshift.reasoner.diagnosis.language import Language


@dataclass(frozen=True)
class Probe:
    """A look-up: some leaves of a shape are bound to columns, some are constants, the rest free."""

    shape: Atom
    links: Mapping[int, Column]
    free: tuple[int, ...]
    size: float
    constants: tuple[tuple[int, Term], ...] = ()

    @property
    def needs(self) -> tuple[Column, ...]:
        return tuple(self.links.values())

    def atom(self, named: Mapping[int, Expression]) -> Atom:
        leaves: dict[int, Expression] = dict.fromkeys(self.free, ANONYMOUS)
        leaves |= {leaf: expression_of(term) for leaf, term in self.constants}
        leaves |= {leaf: column.variable for leaf, column in self.links.items()}
        return filled(self.shape, ({**leaves, **named}[leaf] for leaf in sorted(leaves)))


@dataclass(frozen=True)
class Truth:
    """An atom that a rule could require, and the cases in which it holds.

    It is not `deniable` if it is about any one of several things that a look-up lists.
    """

    atom: Atom
    holds: Flags
    needs: tuple[Column, ...]
    size: float
    deniable: bool = True


@dataclass(frozen=True, eq=False)
class Scope:
    """The `columns` and `truths` that cost no more than a budget, and read nothing `barred`.

    `indexes` are numbers that stand for things, such as squares. Few rules set a limit on those.
    """

    workshop: Workshop
    cases: Cases
    barred: Set[Signature]
    budget: float
    columns: Sequence[Column]
    truths: Sequence[Truth]
    indexes: Set[Column]

    @property
    def table(self) -> Table:
        return self.workshop.table

    @property
    def language(self) -> Language:
        return self.workshop.language

    @property
    def steps(self) -> Integers:
        return self.cases.steps

    def without(self, barred: Set[Signature], cases: Cases | None = None) -> Scope:
        """For a head that may read less, and perhaps has the same cases under another trigger."""
        columns = [column for column in self.columns if column.reads.isdisjoint(barred)]
        truths = [
            truth
            for truth in self.truths
            if truth.atom.signature not in barred
            and all(column.reads.isdisjoint(barred) for column in truth.needs)
        ]
        return replace(self, cases=cases or self.cases, columns=columns, truths=truths)

    def within(self, room: float, paid: Set[Column]) -> Scope:
        """For conditions whose look-ups may cost only so much beyond those that are `paid` for."""

        @cache
        def cost(needs: tuple[Column, ...]) -> float:
            return sum(each.size for each in closure(needs) if each not in paid)

        columns = [column for column in self.columns if cost((column,)) <= room]
        truths = [truth for truth in self.truths if cost(truth.needs) + truth.size / 2 <= room]
        return replace(self, columns=columns, truths=truths)

    def only_numbers(self, column: Column) -> list[Comparison]:
        """Keeps out a name such as `none`, which cannot be added, and passes `Bid >= 5`."""
        names = map(self.table.decode, column.distinct[column.distinct > MISSING].tolist())
        return [Comparison(column.variable, "!=", expression_of(name)) for name in names]

    def naming(self, term: Term, case: int) -> list[Column]:
        """The columns that have this value in a case, cheapest first."""
        code = self.table.encode(term)
        return [column for column in self.columns if column.values[case] == code]
