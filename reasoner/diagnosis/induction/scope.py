"""The cases in which a rule might fire, and everything that it could read in them.

A case is a step with values for the trigger's variables. Starting from those, the atoms that are
true in a few sample cases suggest what else to look up: a player's cash, a street's colour, how
many things someone owns. Each look-up is then made in every case.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Aggregate,
    Atom,
    Condition,
    Element,
    Expression,
    Guard,
    Literal,
    Variable,
    expression_of,
)
from ruleshift.asp.terms import Signature, Term
from ruleshift.reasoner.diagnosis.induction.relations import (
    Matches,
    Relations,
    Selection,
    filled,
    split,
)
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.language import Language

_DEPTH = 3
_MOST_LINKS = 9
_MOST_LEAVES = 5
_ORDINARY_SAMPLES = 3
_FEW_ATOMS = 6
_fresh = (Variable(f"V{number}") for number in count())


@dataclass(frozen=True, eq=False)
class Column:
    """A variable of a rule, with its value in each case, or MISSING.

    `source` is the condition that binds it, which `needs` other columns. The trigger's have none.
    """

    variable: Variable
    values: Integers
    source: Condition | None = None
    needs: tuple[Column, ...] = ()
    size: int = 0

    @cached_property
    def present(self) -> Flags:
        return np.asarray(self.values != MISSING)

    @cached_property
    def numeric(self) -> bool:
        return bool((self.values < MISSING).sum() > (self.values > MISSING).sum())

    @cached_property
    def cost(self) -> int:
        """Its size, with that of all it needs."""
        return sum(column.size for column in closure([self]))


def closure(columns: Iterable[Column]) -> list[Column]:
    """The columns and all they need, each after its needs."""
    found: dict[Column, None] = {}
    for column in columns:
        found |= dict.fromkeys([*closure(column.needs), column])
    return list(found)


def trigger_column(values: Integers) -> Column:
    return Column(next(_fresh), values)


@dataclass(frozen=True)
class Truth:
    """An atom that a rule could require, and the cases in which it holds."""

    atom: Atom
    holds: Flags
    needs: tuple[Column, ...]
    size: int


@dataclass(frozen=True)
class _Probe:
    """A look-up: some leaves are constants, some are bound to columns, and the rest are free."""

    selection: Selection
    links: tuple[tuple[int, Column], ...]
    free: tuple[int, ...]


class Scope:
    """`trigger` binds the `given` columns. Its rules may read the `readable` predicates."""

    def __init__(
        self,
        relations: Relations,
        language: Language,
        *,
        trigger: Sequence[Condition],
        steps: Integers,
        given: Sequence[Column],
        readable: Sequence[Signature],
        samples: Sequence[int],
        size: int,
    ) -> None:
        self.relations, self.table, self.language = relations, relations.table, language
        self.trigger, self.steps, self.given = tuple(trigger), steps, tuple(given)
        self.readable, self.size = readable, size
        self.columns = list(given)
        self.truths: list[Truth] = []
        self._known = {column.values.tobytes() for column in given}
        self._probed: set[_Probe] = set()
        ordinary = np.flatnonzero(~self.table.odd[steps])
        spread = ordinary[
            len(ordinary) // (2 * _ORDINARY_SAMPLES) :: len(ordinary) // _ORDINARY_SAMPLES + 1
        ]
        self._grow([*samples, *spread.tolist()])

    def value(self, column: Column, case: int) -> Term | None:
        return self.table.decode(int(column.values[case])) if column.present[case] else None

    def _grow(self, samples: Sequence[int]) -> None:
        links = list(self.given)
        for _ in range(_DEPTH):
            seen = len(self.columns)
            for probe in [probe for case in samples for probe in self._probes(case, links)]:
                if probe not in self._probed:
                    self._probed.add(probe)
                    self._follow(probe)
            found = [column for column in self.columns[seen:] if _worth_linking(column)]
            links += sorted(found, key=lambda column: column.cost)[
                : max(0, _MOST_LINKS - len(links))
            ]
            if not found:
                break

    def _probes(self, case: int, links: Sequence[Column]) -> Iterator[_Probe]:
        by_value: dict[Term | None, list[Column]] = {}
        for column in links:
            by_value.setdefault(self.value(column, case), []).append(column)
        for predicate in self.readable:
            atoms = self.table.atoms(predicate, int(self.steps[case]))
            static = self.table.is_static(predicate)
            few = not static and (predicate == vocabulary.HOLDS or len(atoms) <= _FEW_ATOMS)
            for shape, leaves in map(split, atoms):
                linkable = [by_value.get(leaf, [])[:2] for leaf in leaves]
                if len(leaves) > 1 and isinstance(leaves[-1], int):
                    linkable[-1] = []  # A last number is an amount, not a name.
                if len(leaves) <= _MOST_LEAVES and (few or any(linkable)):
                    yield from _probes_of(shape, leaves, linkable, unlinked=few)

    def _follow(self, probe: _Probe) -> None:
        needs = tuple(column for _, column in probe.links)
        size = self.language.size("constant") * len(probe.selection.constants)
        matches = self._look_up(probe)
        defined = np.all([column.present for column in needs], axis=0)
        if 0 < np.count_nonzero(matches.counts) < len(self.steps):
            self.truths.append(Truth(self._atom(probe, {}), matches.counts > 0, needs, size))
        for leaf in probe.free:
            self._read(probe, leaf, needs, size, defined)
        if probe.free and matches.counts.max(initial=0) > 1:
            for each in [probe, *self._narrowings(probe)]:
                counts = np.where(defined, self._look_up(each).counts, MISSING)
                self._aggregate("#count", each, None, counts, size + bool(each.selection.among))

    def _read(
        self, probe: _Probe, leaf: int, needs: tuple[Column, ...], size: int, defined: Flags
    ) -> None:
        """A leaf with one value in each case is a variable. Several numbers can be aggregated."""
        matches = self._look_up(probe, leaf)
        least, greatest = matches.least, matches.greatest
        if (least == greatest).all():
            variable = next(_fresh)
            source = Literal(self._atom(probe, {leaf: variable}))
            self._add(Column(variable, least, source, needs, size + self.language.size("lookup")))
        elif leaf == probe.free[-1] and (greatest <= MISSING).all():
            self._aggregate("#sum", probe, leaf, np.where(defined, matches.sums, MISSING), size)
            if (matches.counts > 0).all():
                self._aggregate("#max", probe, leaf, greatest, size)

    def _narrowings(self, probe: _Probe) -> Iterator[_Probe]:
        """The same count, of only the things of one kind."""
        if (
            len(probe.free) == 1
            and probe.links
            and not self.relations.of(probe.selection.shape).static
        ):
            (leaf,) = probe.free
            things = self.relations.of(probe.selection.shape).leaves[:, leaf]
            for predicate in (
                each for each in self.readable if each[1] == 1 and each not in self.table.events
            ):
                kind = Atom(predicate[0], (ANONYMOUS,))
                if np.isin(self.relations.of(kind).leaves[:50, 0], things[:5000]).any():
                    yield replace(probe, selection=replace(probe.selection, among=(leaf, kind)))

    def _aggregate(
        self, function: str, probe: _Probe, leaf: int | None, values: Integers, size: int
    ) -> None:
        local = {each: next(_fresh) for each in sorted(probe.free, key=lambda each: each != leaf)}
        condition = [Literal(self._atom(probe, local))]
        if among := probe.selection.among:
            condition.append(Literal(filled(among[1], [local[among[0]]])))
        variable = next(_fresh)
        source = Aggregate(
            function, (Element(tuple(local.values()), tuple(condition)),), (Guard(variable, "="),)
        )
        needs = tuple(column for _, column in probe.links)
        self._add(Column(variable, values, source, needs, size + self.language.size("aggregate")))

    def _add(self, column: Column) -> None:
        """A column that never varies, or that repeats another, tells nothing new."""
        values = column.values[column.present]
        if (
            len(values)
            and (values != values[0]).any()
            and column.values.tobytes() not in self._known
        ):
            self._known.add(column.values.tobytes())
            self.columns.append(column)

    def _look_up(self, probe: _Probe, leaf: int | None = None) -> Matches:
        bound = {position: column.values for position, column in probe.links}
        return self.relations.look_up(probe.selection, self.steps, bound, leaf)

    def _atom(self, probe: _Probe, named: dict[int, Variable]) -> Atom:
        leaves: dict[int, Expression] = dict.fromkeys(probe.free, ANONYMOUS)
        leaves |= {position: expression_of(term) for position, term in probe.selection.constants}
        leaves |= {position: column.variable for position, column in probe.links} | named
        return filled(probe.selection.shape, (leaves[position] for position in sorted(leaves)))


def _probes_of(
    shape: Atom, leaves: Sequence[Term], linkable: Sequence[Sequence[Column]], *, unlinked: bool
) -> Iterator[_Probe]:
    """The ways to generalise one true atom."""
    for choice in product(*([*columns, None] for columns in linkable)):
        links = tuple((position, column) for position, column in enumerate(choice) if column)
        free = tuple(position for position, column in enumerate(choice) if not column)
        if not (links or unlinked):
            continue
        yield _Probe(Selection(shape), links, free)
        named = [position for position in free if not isinstance(leaves[position], int)]
        for fixed in dict.fromkeys([*((position,) for position in named), free[:-1]]):
            if fixed:
                constants = tuple((position, leaves[position]) for position in fixed)
                rest = tuple(position for position in free if position not in fixed)
                yield _Probe(Selection(shape, constants), links, rest)


def _worth_linking(column: Column) -> bool:
    """It names something, in most cases, and is not a plain yes or no of one particular thing."""
    return not column.numeric and column.present.mean() > 0.5 and column.size == 1
