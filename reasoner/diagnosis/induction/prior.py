"""What the parts of a rule cost, in bits: the language's sizes, fitted to one game's vocabulary."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from math import log2

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.syntax import Atom, body_atoms, walk
from ruleshift.asp.terms import Compound, Signature, Term, functor
from ruleshift.reasoner.diagnosis.induction.relations import kind_of, leaves_of
from ruleshift.reasoner.diagnosis.induction.table import Table
from ruleshift.reasoner.diagnosis.language import Language

_FEW = 4


class Prior:
    """A new rule is likelier the more it resembles those that the game's author wrote."""

    def __init__(self, table: Table, language: Language) -> None:
        self._table, self._language = table, language
        rules = table.game.rules
        written = [rule for layer in rules.layers[1:] for rule in layer.rules if rule.body]
        self._written = written
        self._read: dict[Signature, list[Atom]] = defaultdict(list)
        for atom, _ in (each for rule in written for each in body_atoms(*rule.body)):
            self._read[atom.signature].append(atom)
        spoken_of = {node for node in walk(*written) if isinstance(node, str)}
        self._choices = Counter(map(self._kind, table.views))
        self._choices["fluent"] = len(set(map(functor, rules.start)))
        self._choices["parameter_value"] = len(set(map(functor, rules.parameters)))
        families: dict[object, set[Term]] = defaultdict(set)
        for fluent in rules.start:
            for position, leaf in enumerate(leaves_of(fluent)):
                families[kind_of(fluent), position].add(leaf)
        by_size = sorted(families.values(), key=len, reverse=True)
        # Each thing that has fluents of its own, and how many there are like it.
        self._peers = {leaf: len(family) for family in by_size for leaf in family}
        # A few things, such as three goods, are as good as kinds.
        many = {leaf for leaf, count in self._peers.items() if count > _FEW}
        things = {leaf for leaf in many - spoken_of if not isinstance(leaf, int)}
        self.individuals = {*things, *table.game.players}
        known = table.inquiry.theory.base.rules.start
        self.new_fluents = set(map(kind_of, rules.start)) - set(map(kind_of, known))
        self.lookup = cache(self._lookup)

    def _lookup(self, shape: Atom) -> float:
        if shape in self.new_fluents:
            return self._language.size("new_fluent")
        kind = self._kind(shape.signature)
        uses = sum(may_unify(shape, atom) for atom in self._read[shape.signature])
        choice = log2(max(1, self._choices[kind])) - log2(1 + uses) / 2
        return self._language.size(kind) + max(0, choice)

    def _kind(self, predicate: Signature) -> str:
        if predicate in (vocabulary.HOLDS, vocabulary.PARAM):
            return "fluent" if predicate == vocabulary.HOLDS else "parameter_value"
        if predicate in self._table.events:
            return "event"
        return "relation" if self._table.is_static(predicate) else "view"

    def constant(self, term: Term, among: int = 2) -> float:
        """What it costs to name one of some things."""
        choice = log2(max(2, among, self._peers.get(term, 0) * (not isinstance(term, int))))
        if isinstance(term, Compound):
            return choice + sum(map(self.constant, term.args)) + self._language.size("individual")
        if term in self._table.game.players:
            return choice + self._language.size("player")
        return choice + self._language.size("individual") * (term in self.individuals)

    def precedents(self, heads: Sequence[Atom]) -> tuple[Atom, ...]:
        """The conditions of the game's rules that could derive one of these."""
        rules = (rule for rule in self._written if any(may_unify(rule.head, h) for h in heads))
        return tuple(atom for rule in rules for atom, _ in body_atoms(*rule.body))
