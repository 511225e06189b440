"""Heads for wrong effects: a new addition, a new value, or an effect that is cancelled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice, product

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Expression, Variable, expression_of
from ruleshift.asp.terms import Signature, Term, arguments, compound, functor
from ruleshift.reasoner.diagnosis.discrepancies import Difference
from ruleshift.reasoner.diagnosis.induction.amounts import Wanted, fitted
from ruleshift.reasoner.diagnosis.induction.clauses import Head, Problem
from ruleshift.reasoner.diagnosis.induction.relations import Selection, filled, split
from ruleshift.reasoner.diagnosis.induction.scope import Column, Scope
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.induction.triggers import Cases, Workshop, retraction

_EFFECTS = (vocabulary.SET, vocabulary.ADD)
_MOST_TRIGGERS = 7
_MOST_TARGETS = 3
_MOST_SIBLINGS = 64
_ANY = Variable("Value")


@dataclass(frozen=True)
class _Target:
    """A fluent written with a rule's variables, and its slot in each case, or -1."""

    fluent: Expression
    slots: Integers
    needs: tuple[Column, ...]
    size: int


class EffectProblems:
    """The ways to mend the wrong fluents of one step."""

    def __init__(self, workshop: Workshop, step: int) -> None:
        self._workshop, self._table, self._step = workshop, workshop.relations.table, step
        table = self._table
        self._predicted = table.states([each.verdict.states[-1][0] for each in table.steps])
        self._wrong = np.zeros(self._predicted.shape, dtype=np.bool_)
        self._low, self._high = self._predicted.copy(), self._predicted.copy()
        for index, each in enumerate(table.steps):
            self._note(index, each.miss.differences if each.miss and each.last else ())
        self._taken = np.array([bool(each.move) and each.event.accepted for each in table.steps])
        self._fluents = [table.game.fluents[slot] for slot in np.flatnonzero(self._wrong[step])]
        kinds = [_kind(fluent) for fluent in self._fluents]
        of_those_kinds = [_kind(each) in kinds for each in table.game.fluents]
        self._alike = np.count_nonzero(self._wrong[:, of_those_kinds], axis=1) > 0
        # How many steps are wrong in the same kinds of fluent, and whether this one is in many.
        self.alike = int(self._alike.sum())
        self.spreads = any(kinds.count(kind) > 2 for kind in kinds)

    def _note(self, index: int, differences: Sequence[Difference]) -> None:
        table = self._table
        step = table.steps[index]
        for difference in differences if step.move and step.event.accepted else ():
            if (
                slot := table.game.slots.get(difference.name)
            ) is not None and difference.observed is not None:
                self._wrong[index, slot] = True
                self._low[index, slot] = self._high[index, slot] = table.encode(difference.observed)
        for fluent, (low, high) in step.event.leeway.items() if step.last else ():
            if (slot := table.game.slots.get(fluent)) is not None:
                self._low[index, slot], self._high[index, slot] = low, high

    def problems(self, *, widely: bool) -> Iterator[Problem]:
        """`widely`, a rule ranges over all fluents of a kind, as when every player pays."""
        for cases, seed in self._triggers if self._fluents else ():
            for fluent in self._fluents[:2] if widely else self._fluents[:1]:
                opened = self._over_siblings(cases, seed, fluent) if widely else (cases, seed)
                if opened:
                    yield from self._problems(*opened, [fluent] if widely else self._fluents[:3])

    def _problems(self, cases: Cases, seed: int, fluents: Sequence[Term]) -> Iterator[Problem]:
        scope = self._workshop.scope(cases, [seed], _EFFECTS)
        everywhere = np.ones(len(scope.steps), dtype=np.bool_)
        for fluent in fluents:
            for head in self._heads(scope, seed, fluent, everywhere):
                yield Problem(scope, head, seed, partial(self._partners, scope, seed, fluent))

    @cached_property
    def _triggers(self) -> list[tuple[Cases, int]]:
        """The events of the step, those first that come with like discrepancies and little else."""
        table, alike = self._table, self._alike
        ranked: list[tuple[bool, float, int, Cases, int]] = []
        for shape, leaves, below in self._events():
            cases = self._workshop.firings(shape, self._taken, below=below)
            at_seed = [
                column.values == table.encode(leaf)
                for column, leaf in zip(cases.columns, leaves, strict=True)
            ]
            seed = int(np.argmax(np.all([cases.steps == self._step, *at_seed], axis=0)))
            hits = len(np.unique(cases.steps[alike[cases.steps]]))
            concerned = sum(
                leaf in arguments(fluent) for leaf in set(leaves) for fluent in self._fluents
            )
            merit = (
                hits / alike.sum() + hits / len(cases.steps) + concerned / 20 + len(leaves) / 100
            )
            ranked.append((shape.signature != vocabulary.DOES, -merit, len(ranked), cases, seed))
        return [(cases, seed) for *_, cases, seed in sorted(ranked)[:_MOST_TRIGGERS]]

    def _events(self) -> Iterator[tuple[Atom, Sequence[Term], bool]]:
        table = self._table
        for predicate in (view for view in table.views if view in table.events):
            if predicate not in table.game.rules.dependencies.affected_by(_EFFECTS):
                for atom in table.atoms(predicate, self._step)[:4]:
                    shape, leaves = split(atom)
                    yield shape, leaves, False
                    if (plain := Atom(shape.name, (ANONYMOUS,) * predicate[1])) != shape:
                        yield plain, arguments(atom), False
        for atom in table.atoms(vocabulary.ADD, self._step):
            if (
                arguments(atom)[0] in self._fluents
                and functor(arguments(atom)[2]) != self._workshop.tag.name
            ):
                yield *split(atom), True

    def _over_siblings(self, cases: Cases, seed: int, fluent: Term) -> tuple[Cases, int] | None:
        siblings = [other for other in self._table.game.fluents if _kind(other) == _kind(fluent)]
        if not 1 < len(siblings) <= _MOST_SIBLINGS:
            return None
        leaves = np.array(
            [[self._table.encode(leaf) for leaf in _leaves(other)] for other in siblings]
        )
        declared = filled(_kind(fluent), [*[ANONYMOUS] * leaves.shape[1], _ANY])
        widened = replace(cases.times(declared, leaves), size=cases.size + 1)
        return widened, seed * len(siblings) + siblings.index(fluent)

    def _partners(self, scope: Scope, seed: int, done: Term, fires: Flags) -> Iterator[Head]:
        """Heads for the step's other wrong fluents that are right wherever the same body holds."""
        for fluent in self._fluents:
            heads = self._heads(scope, seed, fluent, fires) if fluent != done else ()
            suited = [head for head in heads if not (head.ordinary & fires).any()]
            worth = scope.language.size("evidence")
            if suited:
                yield min(suited, key=lambda head: head.size - worth * (head.odd & fires).sum())

    def _heads(self, scope: Scope, seed: int, fluent: Term, among: Flags) -> Iterator[Head]:
        for target in islice(self._targets(scope, seed, fluent), _MOST_TARGETS):
            cells = scope.steps, target.slots
            exists = target.slots >= 0
            wrong = self._wrong[cells] & exists
            wanted = Wanted(self._low[cells], self._high[cells])
            effects = {each: self._touched(each, scope, target) for each in _EFFECTS}
            yield from self._additions(scope, seed, target, wrong, among, effects[vocabulary.SET])
            undone = tuple(
                retraction(Atom(name, (target.fluent, ANONYMOUS, ANONYMOUS)))
                for (name, _), touched in effects.items()
                if (touched & wrong & among).any()
            )
            kept = wanted.met_by(self._table.before[cells])
            if kept[seed] and undone:
                meaning = "{} keeps its value"
                yield Head(
                    undone,
                    wrong & kept,
                    exists & ~kept,
                    meaning,
                    (target.fluent,),
                    target.needs,
                    target.size,
                )
            for value in fitted(scope, wanted, seed, wrong & among):
                right, fires = wanted.met_by(value.values), exists & (value.values != MISSING)
                yield Head(
                    (*undone, Atom("set", (target.fluent, value.expression, self._workshop.tag))),
                    wrong & right,
                    fires & ~right,
                    "{} becomes {}",
                    (target.fluent, value.expression),
                    (*target.needs, *value.needs),
                    target.size + value.size + len(undone),
                )

    def _additions(
        self, scope: Scope, seed: int, target: _Target, wrong: Flags, among: Flags, is_set: Flags
    ) -> Iterator[Head]:
        """Where a fluent is wrong by another amount, a second novelty may be at work too."""
        cells = scope.steps, target.slots
        predicted = self._predicted[cells]
        addable = (predicted < MISSING) & (self._low[cells] < MISSING) & ~is_set
        if not addable[seed]:
            return
        gap = Wanted(self._low[cells] - predicted, self._high[cells] - predicted)
        for amount in fitted(scope, gap, seed, wrong & among & addable):
            right = gap.met_by(amount.values) & addable
            fires = (target.slots >= 0) & (amount.values != MISSING)
            yield Head(
                (Atom("add", (target.fluent, amount.expression, self._workshop.tag)),),
                wrong & right,
                fires & ~right & ~(wrong & addable),
                "{} changes by a further {}",
                (target.fluent, amount.expression),
                (*target.needs, *amount.needs),
                target.size + amount.size,
                amount=amount,
            )

    def _touched(self, effect: Signature, scope: Scope, target: _Target) -> Flags:
        """The cases in which the rules already have this kind of effect on the target."""
        names = np.array([*map(self._table.encode, self._table.game.fluents), MISSING])
        every = Selection(Atom(effect[0], (ANONYMOUS,) * 3))
        return (
            self._workshop.relations.look_up(every, scope.steps, {0: names[target.slots]}).counts
            > 0
        )

    def _targets(self, scope: Scope, seed: int, fluent: Term) -> Iterator[_Target]:
        """The ways to write a fluent: each of its leaves is a column that has it, or a constant."""
        table, unit = self._table, scope.language.size("constant")
        ways = [
            [
                *sorted(
                    (c for c in scope.columns if scope.value(c, seed) == leaf), key=lambda c: c.cost
                )[:2],
                leaf,
            ]
            for leaf in _leaves(fluent)
        ]

        def size(way: Sequence[Column | Term]) -> int:
            return sum(part.cost if isinstance(part, Column) else unit for part in way)

        for way in sorted(product(*ways), key=size):
            slots = np.full(len(scope.steps), -1)
            for slot, other in enumerate(table.game.fluents):
                if _kind(other) == _kind(fluent):
                    agrees = [
                        part.values == table.encode(leaf)
                        if isinstance(part, Column)
                        else np.full(len(slots), part == leaf)
                        for part, leaf in zip(way, _leaves(other), strict=True)
                    ]
                    slots[np.all([slots < 0, *agrees], axis=0)] = slot
            leaves = [
                part.variable if isinstance(part, Column) else expression_of(part) for part in way
            ]
            written = filled(_kind(fluent), [*leaves, ANONYMOUS]).args[0]
            yield _Target(
                written, slots, tuple(part for part in way if isinstance(part, Column)), size(way)
            )


def _kind(fluent: Term) -> Atom:
    """The shape that fluents of one kind share, as `holds(cash(_), _)`."""
    return split(compound("holds", fluent, 0))[0]


def _leaves(fluent: Term) -> tuple[Term, ...]:
    return split(compound("holds", fluent, 0))[1][:-1]
