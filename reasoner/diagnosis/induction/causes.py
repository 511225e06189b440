"""Heads for the cause of wrong effects: an event or a view that is cancelled, altered or added.

One such rule can stand for many effects. A changed rent is paid and received, is doubled by a
card, and moves the value function too.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

import numpy as np

from ruleshift.asp.game import Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import ground_term
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Literal, expression_of
from ruleshift.asp.terms import MAX_INTEGER, Signature, Term, arguments, compound, functor
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy
from ruleshift.reasoner.diagnosis.induction.amounts import Amount, Wanted, fitted
from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Head, Problem
from ruleshift.reasoner.diagnosis.induction.relations import filled, split
from ruleshift.reasoner.diagnosis.induction.scope import Scope, trigger_column
from ruleshift.reasoner.diagnosis.induction.table import MISSING, Step
from ruleshift.reasoner.diagnosis.induction.triggers import Cases, Workshop, recalled, retraction
from ruleshift.reasoner.diagnosis.induction.what_if import Edit, WhatIf
from ruleshift.reasoner.diagnosis.suspects import question, read_by

_MOST_EDITS = 48
_MOST_CAUSES = 5
_MOST_GUESSES = 400
_NEARBY = 24


class Causes:
    """The single atoms that, edited, would make one odd step go exactly as it was seen."""

    def __init__(self, workshop: Workshop, step: int, miss: Discrepancy) -> None:
        self._workshop, self._table, self._step = workshop, workshop.relations.table, step
        self._miss = miss
        guesses = dict(islice(self._guesses().items(), _MOST_EDITS))
        self._found: list[tuple[Edit, Integers]] = []
        if guesses:
            self._what_if = WhatIf(self._table, list(guesses))
            self._found = [
                each for edit, atoms in guesses.items() for each in self._mending(edit, atoms)
            ]

    def _guesses(self) -> dict[Edit, list[tuple[Term, ...]]]:
        """Edits of what the wrong prediction read, nearest first, each with the leaves to try."""
        step = self._table.steps[self._step]
        game = self._table.inquiry.replays[step.point.log].game
        model = game.rules.model(game.decode_state(step.verdict.states[step.index][0]), step.move)
        wrong = [question("next", each.name, None) for each in self._miss.differences]
        editable = self._editable()
        guesses: dict[Edit, dict[tuple[Term, ...], None]] = {}
        for asked in read_by(game.rules, model, wrong).questions:
            if asked.signature not in editable:
                continue
            for shape, leaves in (split(atom) for atom, _ in islice(model.matching(asked, {}), 6)):
                numbers = [index for index, leaf in enumerate(leaves) if isinstance(leaf, int)]
                cancels = [None] * (not self._table.is_static(shape.signature))
                for altered in [*cancels, *numbers[-1:]]:
                    guesses.setdefault(Edit(shape, altered), {})[leaves] = None
            if asked.signature in self._table.events:
                plain = Edit(Atom(asked.name, (ANONYMOUS,) * len(asked.args)), adds=True)
                guesses.setdefault(plain, {}).update(dict.fromkeys(self._completions(asked)))
        return {edit: list(atoms) for edit, atoms in guesses.items() if atoms}

    def _editable(self) -> set[Signature]:
        """The game's own predicates, short of its data and of what is settled before play."""
        graph = self._table.game.rules.dependencies
        computed = graph.dynamic | graph.affected_by([vocabulary.PARAM])
        fixed = graph.needed_for([vocabulary.START, vocabulary.PLAYER, vocabulary.PARAM])
        return (set(self._table.views) & computed) - fixed - {vocabulary.HOLDS, vocabulary.DOES}

    def _completions(self, asked: Atom) -> Iterator[tuple[Term, ...]]:
        """An event that was looked for, with its gaps filled from what went wrong."""
        names = [leaf for each in self._miss.differences for leaf in arguments(each.name)]
        seen = [each.observed for each in self._miss.differences if isinstance(each.observed, str)]
        tag = compound(self._workshop.tag.name, 0)
        fillers = list(dict.fromkeys([tag, *names, *seen, *map(abs, _gaps(self._miss))]))
        known = [ground_term(arg) for arg in asked.args]
        return islice(
            product(*(fillers if term is None else [term] for term in known)), _MOST_GUESSES
        )

    def _mending(
        self, edit: Edit, atoms: Sequence[Sequence[Term]]
    ) -> Iterator[tuple[Edit, Integers]]:
        leaves = np.array([list(map(self._table.encode, atom)) for atom in atoms], dtype=np.int64)
        steps = np.full(len(atoms), self._step)
        if edit.altered is None:
            fits = self._what_if.fits(edit, steps, leaves)
        else:
            fits = self._wanted(edit, steps, leaves).low < MISSING
        yield from ((edit, row) for row in leaves[fits][:1])

    def _wanted(self, edit: Edit, steps: Integers, leaves: Integers) -> Wanted:
        """For each atom, the new numbers nearest to its own that mend its step, or MISSING."""
        low, high = np.full(len(steps), MISSING), np.full(len(steps), MISSING)
        for case, (step, row) in enumerate(zip(steps.tolist(), leaves, strict=True)):
            miss, old = self._table.steps[step].miss, int(row[edit.altered])
            if miss and old < MISSING:
                numbers = _alternatives(old, miss)
                repeated = np.full(len(numbers), step), np.tile(row, (len(numbers), 1))
                if len(fitting := numbers[self._what_if.fits(edit, *repeated, numbers)]):
                    near = fitting[abs(fitting - fitting[0]) <= 1]
                    low[case], high[case] = near.min(), near.max()
        return Wanted(low, high)

    def problems(self) -> Iterator[Problem]:
        """The rules that would cancel or alter an atom wherever the evidence asks for it."""
        found = [(edit, leaves) for edit, leaves in self._found if not edit.adds]
        for edit, leaves in found[-_MOST_CAUSES:]:
            steps, rows = self._uses(edit)
            seed = int(np.argmax((steps == self._step) & (rows == leaves).all(axis=1)))
            columns = tuple(map(trigger_column, rows.T))
            atom = filled(edit.shape, (column.variable for column in columns))
            cases = Cases((Literal(recalled(atom)),), steps, columns)
            scope = self._workshop.scope(cases, [seed], [edit.shape.signature])
            for head in self._heads(edit, atom, scope, rows, seed):
                yield Problem(scope, head, seed)

    def _uses(self, edit: Edit) -> tuple[Integers, Integers]:
        """The atoms of the shape that matter to their step: without them it would go otherwise."""
        table, relation = self._table, self._workshop.relations.of(edit.shape)
        kinds = {_kind(step) for step in table.steps if step.miss}
        steps = np.flatnonzero(
            [
                step.last and step.event.accepted and bool(step.move) and _kind(step) in kinds
                for step in table.steps
            ]
        )
        keys = table.logs[steps] if relation.static else steps
        first, stop = (np.searchsorted(relation.keys, keys, side) for side in ("left", "right"))
        steps = np.repeat(steps, stop - first)
        rows = relation.leaves[
            np.concatenate([np.arange(*span) for span in zip(first, stop, strict=True)])
        ]
        others = (
            None
            if edit.altered is None
            else np.minimum(rows[:, edit.altered] * 2 + 7, MAX_INTEGER // 200)
        )
        fits = self._what_if.fits(edit, steps, rows, others)
        matters = fits == table.odd[steps] if edit.altered is None else ~fits
        return steps[matters], rows[matters]

    def _heads(
        self, edit: Edit, atom: Atom, scope: Scope, rows: Integers, seed: int
    ) -> Iterator[Head]:
        odd = self._table.odd[scope.steps]
        if edit.altered is None:
            yield Head((retraction(atom),), odd, ~odd, "{} does not hold", (atom,))
            return
        wanted = self._wanted(edit, scope.steps, rows)
        mendable, old = wanted.low < MISSING, scope.given[edit.altered]
        for amount in fitted(scope, wanted, seed, mendable):
            leaves = [
                amount.expression if column is old else column.variable for column in scope.given
            ]
            yield Head(
                (retraction(atom), filled(edit.shape, leaves)),
                mendable & wanted.met_by(amount.values),
                (amount.values != MISSING)
                & np.where(
                    odd, mendable & ~wanted.met_by(amount.values), amount.values != old.values
                ),
                "{} becomes {}",
                (atom, filled(edit.shape, leaves)),
                amount.needs,
                amount.size,
            )

    def restated(self, clause: Clause) -> Iterator[Clause]:
        """A clause about effects, with a head that adds the one event that has them all."""
        problem = clause.problem
        for edit, leaves in [each for each in self._found if each[0].adds][:_MOST_CAUSES]:
            parts = [self._written(problem, code) for code in leaves.tolist()]
            atom = filled(edit.shape, (part.expression for part in parts))
            needs = tuple(column for part in parts for column in part.needs)
            head = replace(
                problem.head, atoms=(atom,), meaning="{} happens", mentions=(atom,), needs=needs
            )
            yield replace(clause, problem=Problem(problem.scope, head, problem.seed))

    def _written(self, problem: Problem, code: int) -> Amount:
        """A leaf of the added event, in the clause's own terms."""
        scope, seed, term = problem.scope, problem.seed, self._table.decode(code)
        nowhere = np.zeros(0, dtype=np.int64)
        if functor(term) == self._workshop.tag.name:
            return Amount(self._workshop.tag, nowhere, (), 0)
        if (amount := problem.head.amount) and abs(amount.values[seed]) == code:
            values = amount.values * np.sign(amount.values[seed])
            return fitted(scope, Wanted(values, values), seed, problem.head.odd)[0]
        # Only the head's own variables are sure to stand for the same thing in every case.
        players = scope.columns if term in self._table.game.players else ()
        for column in (*problem.head.needs, *players):
            if column.values[seed] == code:
                return Amount(column.variable, nowhere, (column,), 0)
        return Amount(expression_of(term), nowhere, (), 0)


def _kind(step: Step) -> frozenset[str]:
    return frozenset(map(functor, step.move.values()))


def _gaps(miss: Discrepancy) -> list[int]:
    return [
        each.observed - each.expected
        for each in miss.differences
        if isinstance(each.observed, int) and isinstance(each.expected, int)
    ]


def _alternatives(old: int, miss: Discrepancy) -> Integers:
    """Numbers to try in place of one, nearest first."""
    shares = [gap // times for gap in _gaps(miss) for times in range(1, 13)]
    shifts = {
        sign * (shift + slack) for shift in shares for sign in (1, -1) for slack in (-1, 0, 1)
    }
    shifts = (shifts | set(range(-_NEARBY, _NEARBY + 1))) - {0}
    return np.array(
        [old + shift for shift in sorted(shifts, key=abs) if abs(old + shift) <= MAX_INTEGER]
    )
