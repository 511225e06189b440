"""Finds what a rule could read in the cases where it might fire.

Starting from the trigger's variables, it looks up whatever relation names the same things: a
player's cash, a street's colour, how many things someone owns. What it finds is looked up in turn.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import product

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import Atom, Literal
from ruleshift.asp.terms import Signature
from ruleshift.reasoner.diagnosis.induction.aggregates import Aggregates
from ruleshift.reasoner.diagnosis.induction.columns import Cases, Column, cost_of, fresh_variable
from ruleshift.reasoner.diagnosis.induction.relations import plain
from ruleshift.reasoner.diagnosis.induction.scope import Probe, Scope, Truth
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.induction.workshop import Workshop

# How many of the things found in each round are looked up in the next.
_NEW_LINKS = (4, 2, 0)
_MOST_LINKED_AT_ONCE = 2
_MOST_LEAVES = 5
_MOST_PAIRS = 200_000
_FEW = 8
# A thing is looked up in turn only if it is there in this share of the cases.
_OFTEN = 0.3
_MOST_NAMED = 40
# To ask whether a player owns anything is vaguer than to ask whether they are in the game.
_VAGUENESS = 2
_ADDING = (vocabulary.ADD, vocabulary.DOES)


def explored(workshop: Workshop, cases: Cases, barred: Set[Signature], budget: float) -> Scope:
    """All that costs no more than the budget, and reads nothing that is `barred`."""
    return _Explorer(workshop, cases, barred, budget).scope()


class _Explorer:
    def __init__(
        self, workshop: Workshop, cases: Cases, barred: Set[Signature], budget: float
    ) -> None:
        self._workshop, self._table = workshop, workshop.table
        self._cases, self._steps, self._barred, self._budget = cases, cases.steps, barred, budget
        self._truths: list[Truth] = []
        self._relations, self._prior = workshop.relations, workshop.prior
        self._found = {column.values.tobytes(): column for column in reversed(cases.columns)}
        self._aggregates = Aggregates(workshop, cases.steps)
        self._linkable: list[Column] = []
        affordable = (
            predicate
            for predicate in self._table.views
            if predicate not in barred and self._prior.lookup(plain(predicate)) <= budget
        )
        self._shapes = {
            shape: domains
            for predicate in affordable
            for shape in self._relations.shapes(predicate)
            if len(domains := self._relations.of(shape).domains) <= _MOST_LEAVES
        }
        self._links = {column: self._places(column) for column in cases.columns}

    def scope(self) -> Scope:
        self._grow()
        given = self._cases.columns
        columns = sorted(dict.fromkeys([*given, *self._found.values()]), key=lambda each: each.cost)
        indexes = set(filter(self._is_index, given))
        return Scope(
            self._workshop, self._cases, self._barred, self._budget, columns, self._truths, indexes
        )

    def _is_index(self, column: Column) -> bool:
        codes = column.distinct.tolist()
        if len(codes) <= 2 * _FEW or not column.numeric:
            return False
        static = (
            domains for shape, domains in self._shapes.items() if self._relations.of(shape).static
        )
        return any(each.issuperset(codes) for domains in static for each in domains[:-1])

    def _grow(self) -> None:
        links = self._links
        fresh: Set[Column] | None = None
        for most in _NEW_LINKS:
            probes = [
                probe for shape in self._shapes for probe in self._probes(shape, links, fresh)
            ]
            costs = [probe.size + cost_of(probe.needs) for probe in probes]
            for index in np.argsort(costs, kind="stable").tolist():
                if costs[index] <= self._budget:
                    self._follow(probes[index])
            found = {
                column: places
                for column in sorted(self._linkable, key=lambda each: each.cost)
                if column not in links and len(places := self._places(column)) > 2
            }
            fresh = set(chosen := list(found)[:most])
            links |= {column: found[column] for column in chosen}
        self._classify([column for column in self._linkable if column not in links])

    def _classify(self, columns: Sequence[Column]) -> None:
        """Of things too far off to look up in full, it is still quick to ask what kind they are."""
        for shape, domains in self._shapes.items():
            if len(domains) == 1 and self._relations.of(shape).static:
                size = self._prior.lookup(shape)
                for column in columns:
                    named = not domains[0].isdisjoint(column.distinct.tolist())
                    if named and size + column.cost <= self._budget:
                        self._follow(Probe(shape, {0: column}, (), size))

    def _places(self, column: Column) -> set[tuple[Atom, int]]:
        """The leaves that name the same things.

        A last number is an amount, unless it is a fluent's and takes the same values: a position.
        """
        codes = frozenset(column.distinct.tolist())

        def names(shape: Atom, leaf: int, domain: Set[int]) -> bool:
            if not column.numeric or leaf < len(self._shapes[shape]) - 1:
                return not domain.isdisjoint(codes)
            alike = len(domain & codes) > max(3, 0.7 * len(domain | codes))
            return alike and leaf > 0 and shape.signature == vocabulary.HOLDS

        return {
            (shape, leaf)
            for shape, domains in self._shapes.items()
            for leaf, domain in enumerate(domains)
            if names(shape, leaf, domain)
        }

    def _probes(
        self, shape: Atom, links: Mapping[Column, Set[object]], fresh: Set[Column] | None
    ) -> Iterator[Probe]:
        """Those that use a `fresh` column, or all of them in the first round."""
        leaves = range(len(self._shapes[shape]))
        # Of two ways to read a relation that say the same, the one from left to right is kept.
        ways = ([*(c for c in links if (shape, leaf) in links[c]), None] for leaf in leaves)
        for way in product(*ways):
            bound = {leaf: column for leaf, column in enumerate(way) if column}
            used = set(bound.values())
            if fresh is None:
                wanted = bool(used) or not self._relations.of(shape).static
            else:
                wanted = not used.isdisjoint(fresh)
            if wanted and len(used) == len(bound) <= _MOST_LINKED_AT_ONCE:
                free = tuple(leaf for leaf in leaves if leaf not in bound)
                yield Probe(shape, bound, free, self._prior.lookup(shape))

    def _follow(self, probe: Probe) -> None:
        bound = {leaf: column.values for leaf, column in probe.links.items()}
        matches = self._relations.look_up(probe.shape, self._steps, bound)
        most = matches.counts.max(initial=0)
        vague = most > 1 or (probe.free and self._relations.of(probe.shape).static)
        self._note_truth(
            replace(probe, size=probe.size + _VAGUENESS * bool(vague)), matches.counts > 0
        )
        if most > 1:
            self._add(self._aggregates.of("#count", probe, matches.counts))
        manageable = (probe.links or most <= _FEW) and matches.counts.sum() <= _MOST_PAIRS
        if most and probe.free and manageable:
            cases, rows = matches.pairs()
            leaves = self._relations.of(probe.shape).leaves[rows]
            for leaf in self._read(probe, cases, leaves):
                self._single_out(probe, leaf, cases, leaves)
            if most > 1 and probe.links and len(probe.free) == 1:
                self._join(probe, cases, leaves[:, probe.free[0]])

    def _read(self, probe: Probe, cases: Integers, leaves: Integers) -> list[int]:
        """A leaf with one value in each case is a variable. Several numbers can be aggregated.

        Returns the leaves that name several things in some case, or nothing.
        """
        unsettled = []
        for leaf in probe.free:
            found, values = leaves[:, leaf], np.full(len(self._steps), MISSING)
            values[cases] = found
            numeric = bool((found < MISSING).all())
            if single := bool((values[cases] == found).all()):
                variable = fresh_variable()
                source = Literal(probe.atom({leaf: variable}))
                column = Column(variable, values, source, probe.needs, probe.size)
                if numeric and self._may_add_up(probe):
                    self._add_all(self._aggregates.after_additions(probe, column))
                names_things = self._add(column) and not (numeric or probe.constants)
                if names_things and column.present.mean() > _OFTEN:
                    self._linkable.append(column)
            elif numeric and leaf == leaves.shape[1] - 1:
                self._add_all(self._aggregates.summaries(probe, cases, found, values))
                for own in self._members(probe):
                    self._add_all(self._aggregates.among_others(probe, cases, leaves, own))
            if not numeric and not (single and (values != MISSING).all()):
                unsettled.append(leaf)
        return unsettled

    def _members(self, probe: Probe) -> list[Column]:
        """The trigger's variables that name one of the things to which a look-up gives numbers."""
        if len(probe.free) != 2 or probe.links or probe.constants:
            return []
        named = (column for column in self._cases.columns if not column.numeric)
        return [column for column in named if (probe.shape, probe.free[0]) in self._links[column]]

    def _may_add_up(self, probe: Probe) -> bool:
        """It reads one fluent, in a rule that may read this step's additions too."""
        one = probe.shape.signature == vocabulary.HOLDS and len(probe.free) == 1
        return one and not probe.constants and self._barred.isdisjoint(_ADDING)

    def _single_out(self, probe: Probe, leaf: int, cases: Integers, leaves: Integers) -> None:
        """The same look-up, for each one thing that a leaf names."""
        domain = self._shapes[probe.shape][leaf]
        free = tuple(other for other in probe.free if other != leaf)
        for code in np.unique(leaves[:, leaf]).tolist() if len(domain) <= _MOST_NAMED else ():
            term, rows = self._table.decode(code), leaves[:, leaf] == code
            size = probe.size + self._prior.constant(term, len(domain))
            if size + cost_of(probe.needs) <= self._budget:
                narrower = replace(probe, free=free, size=size, constants=((leaf, term),))
                self._note_truth(narrower, np.bincount(cases[rows], None, len(self._steps)) > 0)
                if len(domain) <= _FEW:
                    self._read(narrower, cases[rows], leaves[rows])

    def _join(self, probe: Probe, cases: Integers, things: Integers) -> None:
        """How many of the things listed pass a second look-up, and whether any does."""
        listed = np.full(len(self._steps), MISSING)
        listed[cases] = things
        room = self._budget - probe.size - cost_of(probe.needs)
        for second, leaf in (each for each in self._filters(probe) if each[0].size <= room):
            bound = {at: column.values[cases] for at, column in second.links.items()}
            found = self._relations.look_up(
                second.shape, self._steps[cases], bound | {leaf: things}
            )
            counts = np.bincount(cases[found.counts > 0], None, len(self._steps))
            self._add(self._aggregates.of("#count", probe, counts, second))
            if counts.any() and not counts[cases].all():
                variable = fresh_variable()
                source = Literal(probe.atom({probe.free[0]: variable}))
                needs = (Column(variable, listed, source, probe.needs, probe.size), *second.needs)
                atom = second.atom({leaf: variable})
                self._truths.append(Truth(atom, counts > 0, needs, second.size, deniable=False))

    def _filters(self, probe: Probe) -> Iterator[tuple[Probe, int]]:
        """What may be asked of each thing, at some leaf: is it mortgaged, does this player own it?

        The second sort is asked only of a fixed list, such as a street's neighbours.
        """
        named = self._shapes[probe.shape][probe.free[0]]
        fixed = self._relations.of(probe.shape).static
        for shape, domains in self._shapes.items():
            if shape.signature in self._table.events or len(domains) > 1 + fixed:
                continue
            size = self._prior.lookup(shape)
            for leaf in (at for at, domain in enumerate(domains) if not named.isdisjoint(domain)):
                if len(domains) == 1 and shape.signature != vocabulary.HOLDS:
                    yield Probe(shape, {}, (leaf,), size), leaf
                elif len(domains) == 2 and not self._relations.of(shape).static:
                    for column in self._cases.columns:
                        if (shape, 1 - leaf) in self._links[column] and column not in probe.needs:
                            yield Probe(shape, {1 - leaf: column}, (leaf,), size), leaf

    def _note_truth(self, probe: Probe, holds: Flags) -> None:
        by_number = any(column.numeric for column in probe.needs) and probe.shape.name == "param"
        if holds.any() and not holds.all() and not by_number:
            self._truths.append(Truth(probe.atom({}), holds, probe.needs, probe.size))

    def _add_all(self, columns: Iterable[Column]) -> None:
        for column in columns:
            self._add(column)

    def _add(self, column: Column) -> bool:
        """A number that never varies tells nothing, nor does a dearer copy of another column."""
        key = column.values.tobytes()
        if key in self._found and self._found[key].cost <= column.cost:
            return False
        if column.cost > self._budget or len(column.distinct) < 1 + column.numeric:
            return False
        # Nor does one that only hands back the thing that it was looked up by.
        if not column.numeric and any(
            (each.values == column.values)[column.present].all() for each in column.needs
        ):
            return False
        self._found[key] = column
        return True
