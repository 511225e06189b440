"""Heads that make one of the game's own events happen, such as a payment or the end of a turn.

One such rule stands for all of the event's effects, including those that the logs never showed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import log2

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import Literal
from ruleshift.asp.terms import Signature
from ruleshift.reasoner.diagnosis.induction.amounts import Amount, Wanted, fitted, namings
from ruleshift.reasoner.diagnosis.induction.clauses import Head, Problem
from ruleshift.reasoner.diagnosis.induction.leads import Lead, Leads
from ruleshift.reasoner.diagnosis.induction.mends import Mends, Shifts
from ruleshift.reasoner.diagnosis.induction.relations import filled
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.induction.what_if import Change
from ruleshift.reasoner.diagnosis.induction.workshop import recalled

_MOST_LEADS = 6
_WAYS_A_LEAF = 3
_MOST_WRITINGS = 9
_WRITINGS_KEPT = 2
_SAMPLE = 60
# An event that only ever stood for one effect may well be a coincidence.
_NO_ECONOMY = 3


class Happenings:
    def __init__(self, leads: Leads) -> None:
        self._reason = leads.reason
        self._leads = [lead for lead in leads.found if lead.edit.change is Change.ADD][:_MOST_LEADS]

    def problems(self, whole: Scope, seeds: Sequence[int]) -> Iterator[Problem]:
        """Where the cases range over everyone, the event must name the one in the seed."""
        widened = whole.cases.widened
        for lead in self._leads:
            naming = [s for s in seeds if all(each.values[s] in lead.leaves for each in widened)]
            if naming and (scope := _readable(whole, lead.edit.shape.signature)):
                for seed in naming:
                    heads = self._heads(scope, seed, lead)
                    yield from (Problem(scope, head, seed) for head in heads)

    def _heads(self, scope: Scope, seed: int, lead: Lead) -> Iterator[Head]:
        odd = np.flatnonzero(scope.table.has_errors[scope.steps])
        sample = np.union1d(odd[:: len(odd) // _SAMPLE + 1], [seed])
        widened = set(scope.cases.widened)
        ways = [
            way
            for way in sorted(product(*self._ways(scope, seed, lead)), key=_cost)
            if widened <= {column for part in way for column in part.needs}
        ][:_MOST_WRITINGS]
        tried = [(way, *_tried(scope, lead, way, sample)) for way in ways]
        worth = scope.language.size("evidence")
        tried.sort(key=lambda each: _cost(each[0]) - worth * each[2])
        for way, wanted, merit in tried[:_WRITINGS_KEPT]:
            if merit * 2 <= tried[0][2]:
                break
            if (number := lead.edit.number) is None:
                yield _head(scope, lead, way, _spoils(scope, lead, way))
                continue
            spoils = None
            for amount in fitted(scope, wanted, seed, wanted.low < MISSING):
                parts = [*way[:number], amount, *way[number + 1 :]]
                spoils = _spoils(scope, lead, parts, seed) if spoils is None else spoils
                yield _head(scope, lead, parts, spoils & (amount.values != 0))

    def _ways(self, scope: Scope, seed: int, lead: Lead) -> Iterator[list[Amount]]:
        """For each leaf, how it might be written."""
        for at, code in enumerate(lead.leaves.tolist()):
            term = scope.table.decode(code)
            if at == lead.edit.number or term == self._reason:
                yield [Amount(scope.workshop.tag, np.full(len(scope.steps), code))]
            else:
                yield namings(scope, term, seed)[:_WAYS_A_LEAF]


def _readable(whole: Scope, event: Signature) -> Scope | None:
    """What a rule for the event may read. The old rules' events of its kind may set it off."""
    barred = whole.workshop.unreadable([event])
    first, *rest = whole.cases.trigger
    assert isinstance(first, Literal)
    if first.atom.signature == event:
        cases = replace(
            whole.cases, trigger=(Literal(recalled(first.atom)), *rest), size=whole.cases.size + 1
        )
        return whole.without(barred, cases)
    return None if first.atom.signature in {*barred, vocabulary.WAS} else whole.without(barred)


def _cost(way: Sequence[Amount]) -> float:
    return sum(part.cost for part in way)


def _leaves(scope: Scope, way: Sequence[Amount]) -> tuple[Integers, Flags]:
    """The atom's leaves in each case, and whether it has them all there."""
    leaves = np.array([part.values for part in way], np.int64).reshape(len(way), len(scope.steps)).T
    return leaves, (leaves != MISSING).all(axis=1)


def _tried(scope: Scope, lead: Lead, way: Sequence[Amount], sample: Integers) -> tuple[Wanted, int]:
    """The number that each sampled case calls for, and how many errors that mends in all."""
    leaves, whole = _leaves(scope, way)
    cases = sample[whole[sample]]
    if lead.edit.number is None:
        merits = lead.what_if.outcomes(lead.edit, scope.steps[cases], leaves[cases]).merit
        wanted = Wanted(*np.full((2, len(cases)), MISSING))
    else:
        wanted, merits = lead.what_if.best_numbers(lead.edit, scope.steps[cases], leaves[cases])
    return wanted.placed_at(cases, len(scope.steps)), int(merits.sum())


def _spoils(scope: Scope, lead: Lead, way: Sequence[Amount], seed: int | None = None) -> Flags:
    """Of the steps that went as predicted, where the event would show, with the seed's number."""
    leaves, _ = _leaves(scope, way)
    if seed is not None:
        leaves[:, lead.edit.number] = leaves[seed, lead.edit.number]
    fine = ~scope.table.has_errors[scope.steps] & (leaves != MISSING).all(axis=1)
    spoils = np.zeros(len(scope.steps), dtype=np.bool_)
    spoils[fine] = lead.what_if.outcomes(lead.edit, scope.steps[fine], leaves[fine]).spoils
    return spoils


def _head(scope: Scope, lead: Lead, way: Sequence[Amount], spoils: Flags) -> Head:
    leaves, whole = _leaves(scope, way)
    odd = np.flatnonzero(scope.table.has_errors[scope.steps] & whole)
    outcomes = lead.what_if.outcomes(lead.edit, scope.steps[odd], leaves[odd])
    spoils = spoils & whole
    spoils[odd] = outcomes.spoils
    mends = Mends.of_parts(outcomes.mended, odd, scope.steps)
    atom = filled(lead.edit.shape, (part.expression for part in way))
    needs = tuple(column for part in way for column in part.needs)
    size = scope.workshop.prior.lookup(lead.edit.shape) / 2 + sum(part.size for part in way)
    # Of two events that would do, the one with fewer further events is the safer guess.
    further = scope.workshop.unreadable([atom.signature]).intersection(scope.table.views)
    size += log2(len(further))
    if mends.count <= len(np.unique(scope.steps[mends.cases])):
        size += _NO_ECONOMY * (len(further) > 1)
    moved = (outcomes.shifts != 0) & scope.table.wrong[scope.steps[odd]]
    kinds = np.unique(leaves[odd], axis=0, return_inverse=True)[1][np.nonzero(moved)[0]]
    shifts = Shifts(Mends.of_parts(moved, odd, scope.steps), outcomes.shifts[moved], kinds)
    return Head((atom,), mends, spoils, "{} happens", (atom,), needs, size, shifts=shifts)
