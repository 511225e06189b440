"""Heads for a wrong fluent: a further addition, a new value, or no change at all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Expression, Operation
from ruleshift.asp.terms import Signature, Term
from ruleshift.reasoner.diagnosis.induction.amounts import Amount, Wanted, fitted, namings
from ruleshift.reasoner.diagnosis.induction.clauses import Head
from ruleshift.reasoner.diagnosis.induction.columns import Column, cost_of
from ruleshift.reasoner.diagnosis.induction.mends import Mends, Shifts
from ruleshift.reasoner.diagnosis.induction.relations import filled, kind_of, leaves_of, plain
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.induction.workshop import retraction

EFFECTS = (vocabulary.SET, vocabulary.ADD)
_MOST_TARGETS = 3
_WAYS_A_LEAF = 3
# Most amounts are added. To overwrite a number, unless with zero, is the stranger thing to do.
_SETTING = 2


@dataclass(frozen=True)
class _Target:
    """A fluent written with a rule's variables, and its slot in each case, or -1."""

    fluent: Expression
    slots: Integers
    needs: tuple[Column, ...]
    size: float
    is_new: bool


def effect_heads(scope: Scope, seed: int, fluent: Term, among: Flags) -> Iterator[Head]:
    """The heads that mend a fluent in the seed case, fitted `among` the cases where they fire."""
    for target in _targets(scope, seed, fluent, among):
        yield from _Fitting(scope, seed, target, among).heads()


class _Fitting:
    """The heads for one way of writing a fluent."""

    def __init__(self, scope: Scope, seed: int, target: _Target, among: Flags) -> None:
        self._scope, self._seed, self._target, self._among = scope, seed, target, among
        table, cells = scope.table, (scope.steps, target.slots)
        self._exists = target.slots >= 0
        self._wrong = table.wrong[cells] & self._exists
        self._wanted = Wanted(table.low[cells], table.high[cells])
        self._before, self._predicted = table.before[cells], table.predicted[cells]
        self._touched = {effect: self._touched_by(effect) for effect in EFFECTS}

    def heads(self) -> Iterator[Head]:
        yield from self._additions()
        scope, fluent, wanted = self._scope, self._target.fluent, self._wanted
        undone = tuple(
            retraction(Atom(name, (fluent, ANONYMOUS, ANONYMOUS)))
            for (name, _), touched in self._touched.items()
            if (touched & self._wrong & self._among).any()
        )
        kept = wanted.met_by(self._before)
        if kept[self._seed] and undone:
            yield self._head(undone, kept, self._exists & ~kept, "{} keeps its value")
        clashes = np.zeros_like(kept)
        for (name, _), touched in self._touched.items():
            if retraction(Atom(name, (fluent, ANONYMOUS, ANONYMOUS))) not in undone:
                clashes |= touched
        for value in fitted(scope, wanted, self._seed, self._wrong & self._among):
            right = wanted.met_by(value.values) & ~clashes
            # Arithmetic that gives only two values is two rules in disguise.
            if (
                isinstance(value.expression, Operation)
                and len(set(value.values[right & self._wrong])) < 3
            ):
                continue
            atoms = (*undone, Atom("set", (fluent, value.expression, scope.workshop.tag)))
            spoils = self._exists & (value.values != MISSING) & ~right
            extra = len(undone) + _SETTING * bool(0 != value.values[self._seed] < MISSING)
            yield self._head(atoms, right, spoils, "{} becomes {}", value, extra)

    def _additions(self) -> Iterator[Head]:
        """Where a number is wrong already, another addition spoils nothing: two rules may meet."""
        gap = self._wanted.less(self._predicted)
        addable = (gap.low < MISSING) & ~self._touched[vocabulary.SET]
        cases = self._wrong & self._among & addable
        for amount in fitted(self._scope, gap, self._seed, cases) if addable[self._seed] else ():
            right = gap.met_by(amount.values) & addable
            spoils = self._exists & (amount.values != MISSING) & ~right & ~(self._wrong & addable)
            atom = Atom("add", (self._target.fluent, amount.expression, self._scope.workshop.tag))
            head = self._head((atom,), right, spoils, "{} changes by a further {}", amount)
            moves = self._wrong & addable & (amount.values != MISSING)
            moved = Mends.where(moves, self._scope.steps, self._target.slots)
            yield replace(head, shifts=Shifts(moved, amount.values[moves], amount.values[moves]))

    def _head(
        self,
        atoms: tuple[Atom, ...],
        right: Flags,
        spoils: Flags,
        meaning: str,
        amount: Amount | None = None,
        size: float = 0,
    ) -> Head:
        target, amounts = self._target, [amount] if amount else []
        mends = Mends.where(self._wrong & right, self._scope.steps, target.slots)
        if target.is_new and right[self._seed]:
            # A change in a new fluent is no stray number, even if it was seen only once.
            mends = mends.plus(self._seed, 1)
        return Head(
            atoms,
            mends,
            spoils,
            meaning,
            (target.fluent, *(each.expression for each in amounts)),
            (*target.needs, *(column for each in amounts for column in each.needs)),
            size + target.size + sum(each.size for each in amounts),
        )

    def _touched_by(self, effect: Signature) -> Flags:
        """The cases in which the rules already have this kind of effect on the target."""
        table, relations = self._scope.table, self._scope.workshop.relations
        names = np.array([*map(table.encode, table.game.fluents), MISSING])
        bound = {0: names[self._target.slots]}
        return relations.look_up(plain(effect), self._scope.steps, bound).counts > 0


def _targets(scope: Scope, seed: int, fluent: Term, among: Flags) -> list[_Target]:
    """The best few ways to write a fluent: cheap, and pointing at many wrong values."""
    ways = (namings(scope, leaf, seed)[:_WAYS_A_LEAF] for leaf in leaves_of(fluent))
    targets = [_target(scope, fluent, way) for way in product(*ways)]

    def score(target: _Target) -> float:
        hits = scope.table.wrong[scope.steps, target.slots] & (target.slots >= 0) & among
        return (
            target.size + cost_of(target.needs) - scope.language.size("evidence") * int(hits.sum())
        )

    targets.sort(key=score)
    near = score(targets[0]) / 2
    return [each for each in targets[:_MOST_TARGETS] if score(each) <= max(near, score(targets[0]))]


def _target(scope: Scope, fluent: Term, way: Sequence[Amount]) -> _Target:
    table, kind = scope.table, kind_of(fluent)
    slots = np.full(len(scope.steps), -1)
    for slot, other in enumerate(table.game.fluents):
        if kind_of(other) == kind:
            codes = map(table.encode, leaves_of(other))
            agree = (part.values == code for part, code in zip(way, codes, strict=True))
            slots[np.all([slots < 0, *agree], axis=0)] = slot
    written = filled(kind, [*(part.expression for part in way), ANONYMOUS]).args[0]
    needs = tuple(column for part in way for column in part.needs)
    size = scope.workshop.prior.lookup(kind) + sum(part.size for part in way)
    return _Target(written, slots, needs, size, kind in scope.workshop.prior.new_fluents)
