"""Atoms of one shape as a table of their leaves, and look-ups in it for many cases at once.

The shape of `pays(ann, bob, 40, rent(docks))` is `pays(_, _, _, rent(_))`, and it has four leaves.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import match
from ruleshift.asp.language.rewriting import map_leaves
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Expression, Function, Variable, walk
from ruleshift.asp.terms import Compound, Signature, Term, arguments, compound, functor, signature
from ruleshift.reasoner.diagnosis.induction.atoms import Atoms
from ruleshift.reasoner.diagnosis.induction.table import MISSING, Table

# Here even a constant or a string is part of the shape: it names a fluent, an action or a reason.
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


def split(atom: Term) -> tuple[Atom, tuple[Term, ...]]:
    """An atom's shape and its leaves."""
    naming = _NAMING.get(signature(atom), ())
    parts = [_hollowed(arg, index in naming) for index, arg in enumerate(arguments(atom))]
    shape = Atom(functor(atom), tuple(pattern for pattern, _ in parts))
    return shape, tuple(leaf for _, leaves in parts for leaf in leaves)


@lru_cache(maxsize=1 << 16)
def _hollowed(term: Term, naming: bool) -> tuple[Expression, tuple[Term, ...]]:
    if not isinstance(term, Compound):
        return (term, ()) if naming and not isinstance(term, int) else (ANONYMOUS, (term,))
    parts = [_hollowed(arg, False) for arg in term.args]
    pattern = Function(term.name, tuple(pattern for pattern, _ in parts))
    return pattern, tuple(leaf for _, leaves in parts for leaf in leaves)


def plain(predicate: Signature) -> Atom:
    """The shape in which each whole argument is a leaf."""
    return Atom(predicate[0], (ANONYMOUS,) * predicate[1])


def kind_of(fluent: Term) -> Atom:
    """The shape that fluents of one kind share, as `holds(cash(_), _)`."""
    return split(compound("holds", fluent, 0))[0]


def leaves_of(fluent: Term) -> tuple[Term, ...]:
    return _hollowed(fluent, True)[1]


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

    @cached_property
    def domains(self) -> list[frozenset[int]]:
        """The codes that occur in each leaf."""
        return [frozenset(np.unique(column).tolist()) for column in self.leaves.T]


@dataclass(frozen=True)
class Matches:
    """For each case, the stretch of `order` that lists the rows of a relation that match it."""

    order: Integers
    first: Integers
    counts: Integers

    def pairs(self) -> tuple[Integers, Integers]:
        """Each case, once for each of its rows, and those rows."""
        cases = np.repeat(np.arange(len(self.counts)), self.counts)
        shifts = self.first - (np.cumsum(self.counts) - self.counts)
        return cases, self.order[np.arange(len(cases)) + shifts[cases]]


class Relations:
    def __init__(self, table: Table, atoms: Atoms) -> None:
        self.table, self._atoms = table, atoms
        self.of = cache(self._relation)
        self.shapes = cache(self._shapes)
        self._index = cache(self._indexed)
        self._terms = cache(self._terms_at)

    def look_up(self, shape: Atom, steps: Integers, bound: Mapping[int, Integers]) -> Matches:
        """The atoms that agree with each case on its step and on the leaves that are `bound`."""
        keys = self.table.logs[steps] if self.of(shape).static else steps
        hashes, order = self._index(shape, tuple(bound))
        wanted = _hashed(keys, list(bound.values()))
        first, stop = (np.searchsorted(hashes, wanted, side) for side in ("left", "right"))
        return Matches(order, first, stop - first)

    def _indexed(self, shape: Atom, bound: tuple[int, ...]) -> tuple[Integers, Integers]:
        relation = self.of(shape)
        hashes = _hashed(relation.keys, [relation.leaves[:, leaf] for leaf in bound])
        order = np.argsort(hashes, kind="stable")
        return hashes[order], order

    def _shapes(self, predicate: Signature) -> list[Atom]:
        """The shapes that a predicate's atoms have anywhere in the logs."""
        rows, naming = self._atoms.rows(predicate), _NAMING.get(predicate, ())
        forms = np.zeros(len(rows), dtype=np.int64)
        for index in range(predicate[1]):
            offsets, present = self._terms(predicate, index + 1)
            numbers = np.zeros(max(present, default=0) + 1, dtype=np.int64)
            patterns: dict[Expression, int] = {ANONYMOUS: 0}
            for offset in present:
                pattern, _ = _hollowed(self.table.decode(offset + MISSING), index in naming)
                numbers[offset] = patterns.setdefault(pattern, len(patterns))
            forms = forms * len(patterns) + numbers[offsets]
        firsts = np.full(forms.max(initial=0) + 1, len(rows))
        np.minimum.at(firsts, forms, np.arange(len(rows)))
        examples = rows[firsts[firsts < len(rows)], 1:].tolist()
        found = [split(compound(predicate[0], *map(self.table.decode, e)))[0] for e in examples]
        several = len(found) > 1 and predicate not in (vocabulary.HOLDS, vocabulary.PARAM)
        whole = map(kind_of, self.table.game.fluents) if predicate == vocabulary.HOLDS else ()
        return list(dict.fromkeys([*[plain(predicate)] * several, *whole, *found]))

    def _terms_at(self, predicate: Signature, position: int) -> tuple[Integers, list[int]]:
        """How far above MISSING each row's code is, or 0 for a number, and which of those occur."""
        offsets = np.maximum(self._atoms.rows(predicate)[:, position] - MISSING, 0)
        return offsets, (np.flatnonzero(np.bincount(offsets)[1:]) + 1).tolist()

    def _relation(self, shape: Atom) -> Relation:
        rows = self._atoms.rows(shape.signature)
        chosen = np.arange(len(rows))
        columns: list[Integers] = []
        for position, pattern in enumerate(shape.args, 1):
            if pattern == ANONYMOUS:
                columns.append(rows[chosen, position])
                continue
            offsets, present = self._terms(shape.signature, position)
            fits, leaves = self._matched(pattern, present)
            kept = np.flatnonzero(fits[offsets[chosen] if position > 1 else offsets])
            chosen, columns = chosen[kept], [column[kept] for column in columns]
            columns.extend(leaves[offsets[chosen]].T)
        leaves = np.array(columns, dtype=np.int64).reshape(len(columns), len(chosen)).T
        return Relation(rows[chosen, 0], leaves, self.table.is_static(shape.signature))

    def _matched(self, pattern: Expression, offsets: Sequence[int]) -> tuple[Flags, Integers]:
        """By their offsets, which terms fit a pattern, and what they put in its holes."""
        holes = [Variable(f"H{i}") for i in range(sum(node == ANONYMOUS for node in walk(pattern)))]
        numbered = filled(Atom("", (pattern,)), holes).args
        fits = np.zeros(max(offsets, default=0) + 1, dtype=np.bool_)
        leaves = np.zeros((len(fits), len(holes)), dtype=np.int64)
        name = pattern.name if isinstance(pattern, Function) else str(pattern)
        for offset in offsets:
            term = self.table.decode(offset + MISSING)
            if functor(term) == name and (binding := match(numbered, [term], {})) is not None:
                fits[offset] = True
                leaves[offset] = [self.table.encode(binding[hole.name]) for hole in holes]
        return fits, leaves


def _hashed(keys: Integers, columns: Sequence[Integers]) -> Integers:
    """One number for each row, in the order of the keys, which makes sorting and searching quick.

    A collision can only mislead, because the finalists are replayed.
    """
    mixed = np.zeros(len(keys), dtype=np.uint64)
    for column in columns:
        mixed = ((mixed ^ (mixed >> np.uint64(29))) * _MIXER + column.astype(np.uint64)) * _MIXER
    return np.asarray(keys << 36 | (mixed >> np.uint64(28)).view(np.int64))
