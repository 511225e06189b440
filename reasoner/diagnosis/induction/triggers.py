"""Where to look for a rule with new effects: the events of the odd step that go with its like."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product

import numpy as np

from ruleshift.asp.game import Flags, Floats, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import ANONYMOUS, Atom
from ruleshift.asp.terms import Term, arguments, functor
from ruleshift.reasoner.diagnosis.induction.clauses import Opening, Problem
from ruleshift.reasoner.diagnosis.induction.columns import Cases, fresh_variable
from ruleshift.reasoner.diagnosis.induction.effects import EFFECTS, effect_heads
from ruleshift.reasoner.diagnosis.induction.happenings import Happenings
from ruleshift.reasoner.diagnosis.induction.partners import partnered
from ruleshift.reasoner.diagnosis.induction.relations import (
    filled,
    kind_of,
    leaves_of,
    plain,
    split,
)
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.workshop import Workshop

_MOST_TRIGGERS = 5
_MOST_WIDENED = 3
_MOST_FLUENTS = 3
_MOST_SIBLINGS = 64
_MOST_CASES = 30_000
_ATOMS_AN_EVENT = 3
_FAR_FEWER = 8


class Triggers:
    """`errors` counts, for each step, the wrong fluents of the kinds that are wrong at `step`."""

    def __init__(
        self, workshop: Workshop, step: int, happenings: Happenings, explained: Flags
    ) -> None:
        self._workshop, self._table, self._step = workshop, workshop.table, step
        self._happenings = happenings
        fluents = self._table.game.fluents
        self._fluents = [fluents[slot] for slot in np.flatnonzero(self._table.wrong[step])]
        kinds = set(map(kind_of, self._fluents))
        self.errors = self._table.wrong[:, [kind_of(each) in kinds for each in fluents]].sum(axis=1)
        self._best = self._ranked((self.errors > 0) & ~explained)

    @property
    def concerns_many(self) -> bool:
        """More fluents of one kind are wrong than one payment could account for."""
        return max(Counter(map(kind_of, self._fluents)).values()) > 2

    def openings(self) -> Iterator[Opening]:
        for cases, seed in self._best:
            yield self._opening(cases, [seed], dict.fromkeys(self._fluents[:_MOST_FLUENTS], seed))

    def wide_openings(self) -> Iterator[Opening]:
        """For rules that range over all the fluents of a kind, as when every player pays."""
        kinds = list(dict.fromkeys(map(kind_of, self._fluents)))
        for (cases, seed), kind in product(self._best[:_MOST_WIDENED], kinds[:_MOST_WIDENED]):
            siblings = self._siblings(kind)
            given = {self._table.decode(int(column.values[seed])) for column in cases.columns}
            # A fluent that the trigger names needs no wider rule.
            seeds = {
                fluent: seed * len(siblings) + index
                for index, fluent in enumerate(siblings)
                if fluent in self._fluents and given.isdisjoint(leaves_of(fluent))
            }
            if seeds and 1 < len(siblings) <= min(_MOST_SIBLINGS, _MOST_CASES / len(cases.steps)):
                wide = self._widened(cases, kind, siblings)
                yield self._opening(wide, list(seeds.values()), dict(islice(seeds.items(), 2)))

    def _siblings(self, kind: Atom) -> list[Term]:
        """The fluents of a kind, or only the players' own if each has one."""
        fluents, players = self._table.game.fluents, self._table.game.players
        siblings = [fluent for fluent in fluents if kind_of(fluent) == kind]
        own = [fluent for fluent in siblings if leaves_of(fluent) in [(each,) for each in players]]
        return own if len(own) == len(players) else siblings

    def _widened(self, cases: Cases, kind: Atom, siblings: Sequence[Term]) -> Cases:
        leaves = np.array([list(map(self._table.encode, leaves_of(each))) for each in siblings])
        declared = filled(kind, [*[ANONYMOUS] * leaves.shape[1], fresh_variable()])
        if [leaves_of(each) for each in siblings] == [(p,) for p in self._table.game.players]:
            declared = plain(vocabulary.PLAYER)
        return cases.times(declared, leaves, self._workshop.language.size("widening"))

    def _opening(self, cases: Cases, seeds: Sequence[int], fluents: Mapping[Term, int]) -> Opening:
        """`fluents` are those to write heads for, each with the case in which it is wrong."""

        def problems(scope: Scope) -> Iterator[Problem]:
            events = list(self._happenings.problems(scope, seeds))
            together = partial(partnered, events)
            yield from (replace(problem, partnered=together) for problem in events)
            everywhere = np.ones(len(scope.steps), dtype=np.bool_)
            for fluent, seed in fluents.items():
                for head in effect_heads(scope, seed, fluent, everywhere):
                    yield Problem(scope, head, seed, together)

        is_new = not self._workshop.prior.new_fluents.isdisjoint(map(kind_of, fluents))
        reach = int(self.errors[np.unique(cases.steps)].sum()) + is_new
        return Opening(cases, EFFECTS, problems, reach)

    def _ranked(self, alike: Flags) -> list[tuple[Cases, int]]:
        """In turn, one that comes with most like discrepancies and one with little else."""
        concerned = {leaf for fluent in self._fluents for leaf in leaves_of(fluent)}
        merits: dict[tuple[Cases, int], Floats] = {}
        for shape, leaves, below in self._events():
            cases = self._workshop.firings(shape, below)
            seed = cases.find(self._step, map(self._table.encode, leaves))
            # A rule may well name one of the event's arguments, such as a card.
            narrowed = (cases.steps[each.values == each.values[seed]] for each in cases.columns)
            overlaps = [_overlap(alike, cases.steps), *(_overlap(alike, s) - 0.1 for s in narrowed)]
            liking = len(concerned.intersection(leaves)) / 20 + len(leaves) / 100 - cases.size / 20
            merits[cases, seed] = np.max(overlaps, axis=0) + liking
        found = list(merits)
        orders = np.argsort(-np.array(list(merits.values())), axis=0, kind="stable")
        kept: dict[Cases, int] = {}
        for cases, seed in (found[index] for index in orders.ravel()):
            if not any(_outdoes(each, cases, alike) for each in kept):
                kept.setdefault(cases, seed)
        return list(kept.items())[:_MOST_TRIGGERS]

    def _events(self) -> Iterator[tuple[Atom, Sequence[Term], bool]]:
        table, atoms = self._table, self._workshop.atoms
        barred = self._workshop.unreadable(EFFECTS)
        for predicate in (each for each in table.views if each in table.events - barred):
            for atom in atoms.at(predicate, self._step)[:_ATOMS_AN_EVENT]:
                shape, leaves = split(atom)
                yield shape, leaves, False
                if plain(predicate) != shape:
                    yield plain(predicate), arguments(atom), False
        for atom in atoms.at(vocabulary.ADD, self._step):
            fluent, _, why = arguments(atom)
            if fluent in self._fluents and functor(why) != self._workshop.tag.name:
                yield *split(atom), True


def _overlap(alike: Flags, steps: Integers) -> Floats:
    """Two scores for some steps. One favours having most discrepancies, the other little else."""
    hits = alike[np.unique(steps)]
    recall, precision = hits.sum() / alike.sum(), hits.sum() / (len(hits) + 1)
    return np.array([recall + precision, recall / 4 + 2 * precision])


def _outdoes(one: Cases, other: Cases, alike: Flags) -> bool:
    """It comes with all of the other's discrepancies, and with far fewer ordinary steps."""
    covers = np.isin(other.steps[alike[other.steps]], one.steps).all()
    return bool(covers) and len(one.steps) * _FAR_FEWER < len(other.steps)
