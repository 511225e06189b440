"""Where to look for a rule with new effects: the events of the odd step that go with its like."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import ANONYMOUS, Atom
from ruleshift.asp.terms import Term, arguments, functor
from ruleshift.reasoner.diagnosis.induction.clauses import Opening, Problem
from ruleshift.reasoner.diagnosis.induction.columns import Cases, fresh_variable
from ruleshift.reasoner.diagnosis.induction.effects import EFFECTS, effect_heads, partners
from ruleshift.reasoner.diagnosis.induction.happenings import Happenings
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
_MOST_WIDENED = 2
_MOST_FLUENTS = 3
_MOST_SIBLINGS = 64
_MOST_CASES = 30_000
_ATOMS_AN_EVENT = 3


class Triggers:
    """`errors` counts, for each step, the wrong fluents of the kinds that are wrong at `step`."""

    def __init__(self, workshop: Workshop, step: int, happenings: Happenings) -> None:
        self._workshop, self._table, self._step = workshop, workshop.table, step
        self._happenings = happenings
        fluents = self._table.game.fluents
        self._fluents = [fluents[slot] for slot in np.flatnonzero(self._table.wrong[step])]
        kinds = set(map(kind_of, self._fluents))
        self.errors = self._table.wrong[:, [kind_of(each) in kinds for each in fluents]].sum(axis=1)
        self._best = self._ranked()

    def openings(self) -> Iterator[Opening]:
        for cases, seed in self._best:
            yield self._opening(cases, seed, self._fluents[:_MOST_FLUENTS])

    def wide_openings(self) -> Iterator[Opening]:
        """For rules that range over all the fluents of a kind, as when every player pays."""
        for cases, seed in self._best[:_MOST_WIDENED]:
            given = {self._table.decode(int(column.values[seed])) for column in cases.columns}
            by_kind = {
                kind_of(fluent): fluent
                for fluent in sorted(self._fluents, key=lambda f: given.isdisjoint(leaves_of(f)))
            }
            for kind, fluent in list(by_kind.items())[:_MOST_WIDENED]:
                siblings = [other for other in self._table.game.fluents if kind_of(other) == kind]
                if 1 < len(siblings) <= min(_MOST_SIBLINGS, _MOST_CASES / len(cases.steps)):
                    wide = self._widened(cases, kind, siblings)
                    yield self._opening(
                        wide, seed * len(siblings) + siblings.index(fluent), [fluent]
                    )

    def _widened(self, cases: Cases, kind: Atom, siblings: Sequence[Term]) -> Cases:
        leaves = np.array([list(map(self._table.encode, leaves_of(each))) for each in siblings])
        declared = filled(kind, [*[ANONYMOUS] * leaves.shape[1], fresh_variable()])
        if [leaves_of(each) for each in siblings] == [(p,) for p in self._table.game.players]:
            declared = plain(vocabulary.PLAYER)
        return cases.times(declared, leaves, self._workshop.language.size("widening"))

    def _opening(self, cases: Cases, seed: int, fluents: Sequence[Term]) -> Opening:
        reach = int(self.errors[np.unique(cases.steps)].sum())
        return Opening(cases, EFFECTS, partial(self._problems, seed, fluents), reach)

    def _problems(self, seed: int, fluents: Sequence[Term], scope: Scope) -> Iterator[Problem]:
        yield from self._happenings.problems(scope, seed)
        everywhere = np.ones(len(scope.steps), dtype=np.bool_)
        for fluent in fluents:
            for head in effect_heads(scope, seed, fluent, everywhere):
                yield Problem(scope, head, seed, partners)

    def _ranked(self) -> list[tuple[Cases, int]]:
        """Those first that come with like discrepancies and little else. The move is always one."""
        alike = self.errors > 0
        concerned = {leaf for fluent in self._fluents for leaf in leaves_of(fluent)}
        merits: dict[tuple[Cases, int], float] = {}
        for shape, leaves, below in self._events():
            cases = self._workshop.firings(shape, below)
            steps = np.unique(cases.steps)
            merit = alike[steps].sum() / alike.sum() + alike[steps].mean() - cases.size / 50
            merit += len(concerned.intersection(leaves)) / 20 + len(leaves) / 100
            merits[cases, cases.find(self._step, map(self._table.encode, leaves))] = merit
        made = list(merits)[:1]
        best = sorted(merits, key=lambda each: -merits[each])
        once: dict[Cases, int] = {}
        for cases, seed in best:
            once.setdefault(cases, seed)
        kept = list(once.items())[:_MOST_TRIGGERS]
        return kept + [each for each in made if each[0] not in dict(kept)]

    def _events(self) -> Iterator[tuple[Atom, Sequence[Term], bool]]:
        table = self._table
        barred = self._workshop.unreadable(EFFECTS)
        for predicate in (each for each in table.views if each in table.events - barred):
            for atom in table.atoms(predicate, self._step)[:_ATOMS_AN_EVENT]:
                shape, leaves = split(atom)
                yield shape, leaves, False
                if plain(predicate) != shape:
                    yield plain(predicate), arguments(atom), False
        for atom in table.atoms(vocabulary.ADD, self._step):
            fluent, _, why = arguments(atom)
            if fluent in self._fluents and functor(why) != self._workshop.tag.name:
                yield *split(atom), True
