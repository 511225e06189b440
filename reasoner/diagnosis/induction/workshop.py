"""What every part of the learner works with, and the triggers that it starts rules from."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import Atom, Function, Literal
from ruleshift.asp.terms import Signature
from ruleshift.reasoner.diagnosis.induction.atoms import Atoms
from ruleshift.reasoner.diagnosis.induction.columns import Cases, trigger_column
from ruleshift.reasoner.diagnosis.induction.prior import Prior
from ruleshift.reasoner.diagnosis.induction.relations import Relations, filled, plain
from ruleshift.reasoner.diagnosis.induction.table import MISSING, Table
from ruleshift.reasoner.diagnosis.inquiry import Inquiry
from ruleshift.reasoner.diagnosis.language import Language

_BY_CHANCE = 0.25


class Workshop:
    """Serves one state of an inquiry. `tag` is the reason that new rules give."""

    def __init__(self, inquiry: Inquiry, language: Language) -> None:
        self.language = language
        self.table = Table(inquiry)
        self.atoms = Atoms(self.table)
        self.relations = Relations(self.table, self.atoms)
        self.prior = Prior(self.table, language)
        # Equal effects with equal reasons count once, so each new rule has a reason of its own.
        laid_over = sum(len(layer.rules) for layer in inquiry.theory.base.rules.layers[2:])
        self.tag = Function("novelty", (1 + laid_over + len(inquiry.theory.rules),))
        self.firings = cache(self._firings)

    def _firings(self, shape: Atom, below: bool) -> Cases:
        """The atoms of a shape, at steps that were taken. `below` reads them in the old rules."""
        relation = self.relations.of(shape)
        relation = relation.where(self.table.taken[relation.keys])
        columns = tuple(map(trigger_column, relation.leaves.T))
        atom = filled(shape, (column.variable for column in columns))
        size = self.prior.lookup(shape) * (1 if below else 0.5)
        if shape == plain(vocabulary.DOES):
            size += self.language.size("widening")
        elif shape.signature == vocabulary.DOES:
            size = min(size, self.language.size("event")) / 2
        return Cases((Literal(recalled(atom) if below else atom),), relation.keys, columns, size)

    def steps(self, among: Flags) -> Cases:
        return Cases((), np.flatnonzero(among), ())

    def for_each_player(self, cases: Cases) -> Cases:
        players = np.array([[self.table.encode(player)] for player in self.table.game.players])
        return cases.times(plain(vocabulary.PLAYER), players, 0)

    def kind_of_things(self, codes: Integers) -> tuple[Atom, Integers] | None:
        """The fixed list, such as `railroad(_)`, that some things were drawn from, and its members.

        It is the longest from which they could well have come by chance.
        """
        lists = [plain(p) for p in self.table.views if p[1] == 1 and self.table.is_static(p)]
        members = {shape: np.unique(self.relations.of(shape).leaves) for shape in lists}
        sizes = {s: len(each) for s, each in members.items() if np.isin(codes, each).all()}
        if not sizes or (codes < MISSING).any():
            return None
        least = min(sizes.values())
        likely = (s for s, size in sizes.items() if (least / size) ** len(codes) > _BY_CHANCE)
        shape = max(likely, key=sizes.__getitem__)
        return shape, members[shape]

    def unreadable(self, heads: Iterable[Signature]) -> frozenset[Signature]:
        """A rule cannot read what depends on its head. Nor can a view's rule read the move."""
        heads, events = list(heads), self.table.events
        barred = self.table.game.rules.dependencies.affected_by(heads)
        about_moves = not {*events, vocabulary.SET, vocabulary.ADD}.isdisjoint(heads)
        return barred if about_moves else barred | events


def recalled(atom: Atom) -> Atom:
    return Atom(vocabulary.WAS[0], (_as_term(atom),))


def retraction(atom: Atom) -> Atom:
    return Atom(vocabulary.RETRACT[0], (_as_term(atom),))


def _as_term(atom: Atom) -> Function | str:
    return Function(atom.name, atom.args) if atom.args else atom.name
