"""Heads that cancel or alter the cause of wrong effects: an effect, an event or a view.

One such rule can stand for many effects. A changed rent is paid and received, is doubled by a
card, and moves the value function too.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np

from ruleshift.asp.game import Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import Atom, Literal
from ruleshift.asp.terms import functor
from ruleshift.reasoner.diagnosis.induction.amounts import revisions
from ruleshift.reasoner.diagnosis.induction.clauses import Head, Opening, Problem
from ruleshift.reasoner.diagnosis.induction.columns import Cases, trigger_column
from ruleshift.reasoner.diagnosis.induction.effects import EFFECTS
from ruleshift.reasoner.diagnosis.induction.leads import Lead, Leads
from ruleshift.reasoner.diagnosis.induction.mends import Mends
from ruleshift.reasoner.diagnosis.induction.relations import filled
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.induction.what_if import Change, Edit
from ruleshift.reasoner.diagnosis.induction.workshop import Workshop, recalled, retraction

_MOST_CAUSES = 7
_SAMPLE = 40
_RULINGS = frozenset([vocabulary.LEGAL, vocabulary.GOAL])


def cause_openings(workshop: Workshop, step: int, leads: Leads) -> Iterator[Opening]:
    """For each lead, the atoms like it that matter to their step."""
    table = workshop.table
    found = {lead.edit: lead for lead in reversed(leads.found) if lead.edit.change != Change.ADD}
    # Where cancelling an atom does as well, altering its number to nothing says the same, worse.
    cancels = {e.shape: lead.merit for e, lead in found.items() if e.change is Change.CANCEL}
    useful = (
        lead
        for edit, lead in found.items()
        if edit.change is Change.CANCEL or lead.merit > cancels.get(edit.shape, 0) + 0.1
    )
    for lead in sorted(useful, key=lambda each: -each.merit)[:_MOST_CAUSES]:
        shape, (steps, leaves) = lead.edit.shape, _uses(workshop, lead)
        columns = tuple(map(trigger_column, leaves.T))
        atom = filled(shape, (column.variable for column in columns))
        size = workshop.prior.lookup(shape) * (0.5 if shape.signature in EFFECTS else 1) + 1
        if not _RULINGS.isdisjoint(workshop.unreadable([shape.signature])):
            size += workshop.language.size("side_effect")
        cases = Cases((Literal(recalled(atom)),), steps, columns, size)
        if step in steps:
            problems = partial(_problems, lead, atom, cases.find(step, lead.leaves.tolist()))
            yield Opening(cases, [shape.signature], problems, table.wrong[np.unique(steps)].sum())


def _uses(workshop: Workshop, lead: Lead) -> tuple[Integers, Integers]:
    """The atoms of the lead's shape without which their step would go otherwise."""
    table, shape = workshop.table, lead.edit.shape
    steps = np.flatnonzero(table.taken & table.where(lambda step: step.last))
    steps = steps[workshop.relations.look_up(shape, steps, {}).counts > 0]
    if shape.signature not in table.events:
        kinds = {functor(a) for step in table.steps if step.miss for a in step.move.values()}
        similar = table.where(lambda step: not kinds.isdisjoint(map(functor, step.move.values())))
        steps = steps[similar[steps]]
        nothing = np.zeros((len(steps), 0), dtype=np.int64)
        steps = steps[lead.what_if.outcomes(Edit(Change.CANCEL_ALL, shape), steps, nothing).differs]
    cases, rows = workshop.relations.look_up(shape, steps, {}).pairs()
    steps, leaves = steps[cases], workshop.relations.of(shape).leaves[rows]
    matters = lead.what_if.outcomes(Edit(Change.CANCEL, shape), steps, leaves).differs
    if lead.edit.number is not None:
        matters |= leaves[:, lead.edit.number] == 0
    return steps[matters], leaves[matters]


def _problems(lead: Lead, atom: Atom, seed: int, scope: Scope) -> Iterator[Problem]:
    steps, columns = scope.steps, scope.cases.columns
    leaves = np.array([each.values for each in columns], np.int64).reshape(-1, len(steps)).T
    if lead.edit.number is None:
        outcomes = lead.what_if.outcomes(lead.edit, steps, leaves)
        mends = Mends.of_parts(outcomes.mended, np.arange(len(steps)), steps)
        head = Head((retraction(atom),), mends, outcomes.spoils, "{} no longer holds", (atom,))
        yield Problem(scope, head, seed)
        return
    old, odd = columns[lead.edit.number], np.flatnonzero(scope.table.has_errors[steps])
    sample = np.union1d(odd[:: len(odd) // _SAMPLE + 1], [seed])
    best, _ = lead.what_if.best_numbers(lead.edit, steps[sample], leaves[sample])
    wanted = best.placed_at(sample, len(steps))
    for amount in revisions(scope, old, wanted, seed, wanted.low < MISSING):
        cases = odd[amount.values[odd] != MISSING]
        outcomes = lead.what_if.outcomes(
            lead.edit, steps[cases], leaves[cases], amount.values[cases]
        )
        spoils = (amount.values != MISSING) & (amount.values != old.values)
        spoils[cases] = outcomes.spoils
        mends = Mends.of_parts(outcomes.mended, cases, steps)
        parts = (amount.expression if each is old else each.variable for each in columns)
        new = filled(lead.edit.shape, parts)
        atoms, mentions = (retraction(atom), new), (atom, new)
        size = amount.size + scope.language.size("rule")
        head = Head(atoms, mends, spoils, "{} becomes {}", mentions, amount.needs, size)
        yield Problem(scope, head, seed)
