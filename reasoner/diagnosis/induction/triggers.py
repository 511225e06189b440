"""Opens scopes: over the firings of one of the game's events, or over plain steps and players."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Condition, Function, Literal
from ruleshift.asp.terms import Signature
from ruleshift.reasoner.diagnosis.induction.relations import Relations, filled
from ruleshift.reasoner.diagnosis.induction.scope import Column, Scope, trigger_column
from ruleshift.reasoner.diagnosis.language import Language


@dataclass(frozen=True)
class Cases:
    """Steps, with the variables that `trigger` binds in them. `size` is what it costs extra."""

    trigger: tuple[Condition, ...]
    steps: Integers
    columns: tuple[Column, ...]
    size: int = 0

    def times(self, atom: Atom, leaves: Integers) -> Cases:
        """Each case once for each row of leaves, which fill the holes of one more trigger."""
        repeated = [
            Column(column.variable, np.repeat(column.values, len(leaves)))
            for column in self.columns
        ]
        added = [trigger_column(np.tile(values, len(self.steps))) for values in leaves.T]
        literal = Literal(filled(atom, (column.variable for column in added)))
        return Cases(
            (*self.trigger, literal), np.repeat(self.steps, len(leaves)), (*repeated, *added)
        )


@dataclass(frozen=True)
class Workshop:
    """What every part of the learner works with. `tag` is the reason that new rules give."""

    relations: Relations
    language: Language
    tag: Function

    def firings(self, shape: Atom, among: Flags, *, below: bool = False) -> Cases:
        """The true atoms of a shape, at some steps. `below` reads them under the old rules."""
        relation = self.relations.of(shape)
        relation = relation.where(among[relation.keys])
        columns = tuple(map(trigger_column, relation.leaves.T))
        atom = filled(shape, (column.variable for column in columns))
        if below:
            size = self.language.size("lookup")
            return Cases((Literal(recalled(atom)),), relation.keys, columns, size)
        return Cases((Literal(atom),), relation.keys, columns)

    def steps(self, among: Flags) -> Cases:
        return Cases((), np.flatnonzero(among), ())

    def for_each_player(self, cases: Cases) -> Cases:
        table = self.relations.table
        players = np.array([[table.encode(player)] for player in table.game.players])
        return cases.times(Atom("player", (ANONYMOUS,)), players)

    def scope(self, cases: Cases, samples: Sequence[int], heads: Iterable[Signature]) -> Scope:
        """Rules may read whatever does not depend on their heads. A view cannot read the move."""
        table, heads = self.relations.table, list(heads)
        barred = table.game.rules.dependencies.affected_by(heads)
        if table.events.isdisjoint(heads) and vocabulary.SET not in heads:
            barred |= table.events
        return Scope(
            self.relations,
            self.language,
            trigger=cases.trigger,
            steps=cases.steps,
            given=cases.columns,
            readable=[view for view in table.views if view not in barred],
            samples=samples,
            size=cases.size,
        )


def as_term(atom: Atom) -> Function | str:
    return Function(atom.name, atom.args) if atom.args else atom.name


def recalled(atom: Atom) -> Atom:
    return Atom(vocabulary.WAS[0], (as_term(atom),))


def retraction(atom: Atom) -> Atom:
    return Atom(vocabulary.RETRACT[0], (as_term(atom),))
