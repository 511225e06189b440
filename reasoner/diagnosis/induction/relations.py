"""Atoms of one shape as a table of their leaves, and look-ups in it for many cases at once.

The shape of `pays(ann, bob, 40, rent(docks))` is `pays(_, _, _, rent(_))`, and it has four leaves.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from ruleshift.asp.game import FIRST_CODE, Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import match
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Expression,
    Function,
    Variable,
    map_leaves,
    walk,
)
from ruleshift.asp.terms import Compound, Term, arguments, functor, signature
from ruleshift.reasoner.diagnosis.induction.table import MISSING, Table

# In these arguments even a constant is part of the shape: it names a fluent, an action or a reason.
_NAMING = {
    vocabulary.HOLDS: (0,),
    vocabulary.PARAM: (0,),
    vocabulary.SET: (0, 2),
    vocabulary.ADD: (0, 2),
    vocabulary.DOES: (1,),
    vocabulary.OPTION: (1,),
    vocabulary.REFUSED: (1, 2),
}
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@lru_cache(maxsize=1 << 16)
def split(atom: Term) -> tuple[Atom, tuple[Term, ...]]:
    """An atom's shape and its leaves."""
    leaves: list[Term] = []

    def hollowed(term: Term) -> Expression:
        if isinstance(term, Compound):
            return Function(term.name, tuple(map(hollowed, term.args)))
        leaves.append(term)
        return ANONYMOUS

    naming = _NAMING.get(signature(atom), ())
    args = tuple(
        arg if index in naming and isinstance(arg, str) else hollowed(arg)
        for index, arg in enumerate(arguments(atom))
    )
    return Atom(functor(atom), args), tuple(leaves)


def filled(shape: Atom, leaves: Iterable[Expression]) -> Atom:
    """The atom of this shape with these leaves."""
    supply = iter(leaves)

    def fill(leaf: Expression) -> Expression:
        return next(supply) if leaf == ANONYMOUS else leaf

    return Atom(shape.name, tuple(map_leaves(arg, fill) for arg in shape.args))


@dataclass(frozen=True)
class Relation:
    """`keys` are steps, or logs if the predicate is static. `leaves` has a column for each hole."""

    keys: Integers
    leaves: Integers
    static: bool

    def where(self, chosen: Flags) -> Relation:
        return Relation(self.keys[chosen], self.leaves[chosen], self.static)


@dataclass(frozen=True)
class Index:
    """A relation sorted by some columns, and then by the `values` of another."""

    hashes: Integers
    values: Integers

    @cached_property
    def running_totals(self) -> Integers:
        return np.concatenate([[0], np.cumsum(np.where(self.values < MISSING, self.values, 0))])


@dataclass(frozen=True)
class Matches:
    """For each case, the stretch of an index that matches it."""

    index: Index
    first: Integers
    stop: Integers

    @property
    def counts(self) -> Integers:
        return self.stop - self.first

    @property
    def sums(self) -> Integers:
        return self.index.running_totals[self.stop] - self.index.running_totals[self.first]

    @property
    def least(self) -> Integers:
        return self._at(self.first)

    @property
    def greatest(self) -> Integers:
        return self._at(self.stop - 1)

    def _at(self, positions: Integers) -> Integers:
        values = np.full(len(positions), MISSING, dtype=np.int64)
        found = self.counts > 0
        values[found] = self.index.values[positions[found]]
        return values


@dataclass(frozen=True)
class Selection:
    """The atoms of a shape with some leaves fixed, and perhaps one that must be `among` a kind."""

    shape: Atom
    constants: tuple[tuple[int, Term], ...] = ()
    among: tuple[int, Atom] | None = None


class Relations:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.of = cache(self._relation)
        self._index = cache(self._indexed)

    def look_up(
        self,
        selection: Selection,
        steps: Integers,
        bound: dict[int, Integers],
        value: int | None = None,
    ) -> Matches:
        """The atoms that agree with each case on its step and on the leaves that are `bound`."""
        keys = self.table.logs[steps] if self.of(selection.shape).static else steps
        index = self._index(selection, tuple(bound), value)
        wanted = _hashed([keys, *bound.values()])
        return Matches(
            index, *(np.searchsorted(index.hashes, wanted, side) for side in ("left", "right"))
        )

    def _indexed(self, selection: Selection, bound: tuple[int, ...], value: int | None) -> Index:
        relation = self.of(selection.shape)
        for leaf, constant in selection.constants:
            relation = relation.where(relation.leaves[:, leaf] == self.table.encode(constant))
        if selection.among:
            leaf, kind = selection.among
            members = self.look_up(Selection(kind), relation.keys, {0: relation.leaves[:, leaf]})
            relation = relation.where(members.counts > 0)
        hashes = _hashed([relation.keys, *(relation.leaves[:, leaf] for leaf in bound)])
        if value is None:
            return Index(np.sort(hashes), hashes[:0])
        ranks = np.lexsort([relation.leaves[:, value], hashes])
        return Index(hashes[ranks], relation.leaves[ranks, value])

    def _relation(self, shape: Atom) -> Relation:
        rows = self.table.rows(shape.signature)
        columns: list[Integers] = []
        for position, pattern in enumerate(shape.args, 1):
            if pattern == ANONYMOUS:
                columns.append(rows[:, position])
                continue
            fits, leaves = self._matched(pattern, rows[:, position])
            rows, columns = rows[fits], [column[fits] for column in (*columns, *leaves.T)]
        leaves = np.array(columns, dtype=np.int64).reshape(len(columns), len(rows)).T
        return Relation(rows[:, 0], leaves, self.table.is_static(shape.signature))

    def _matched(self, pattern: Expression, codes: Integers) -> tuple[Flags, Integers]:
        """Which coded terms fit a pattern, and what they put in its holes."""
        holes = [Variable(f"H{i}") for i in range(sum(node == ANONYMOUS for node in walk(pattern)))]
        numbered = filled(Atom("", (pattern,)), holes).args
        positions = np.where(codes >= FIRST_CODE, codes - MISSING, 0)
        present = np.flatnonzero(np.bincount(positions))
        fits = np.zeros(positions.max(initial=0) + 1, dtype=np.bool_)
        leaves = np.zeros((len(fits), len(holes)), dtype=np.int64)
        for position in present[present > 0].tolist():
            binding = match(numbered, [self.table.decode(position + MISSING)], {})
            if binding is not None:
                fits[position] = True
                leaves[position] = [self.table.encode(binding[hole.name]) for hole in holes]
        return fits[positions], leaves[positions]


def _hashed(columns: Sequence[Integers]) -> Integers:
    """One number for each row. A collision can only mislead: the finalists are replayed."""
    mixed = np.zeros(len(columns[0]), dtype=np.uint64)
    for column in columns:
        mixed = (mixed ^ (mixed >> np.uint64(29))) * _MIXER + column.astype(np.uint64)
        mixed *= _MIXER
    return mixed.view(np.int64)
