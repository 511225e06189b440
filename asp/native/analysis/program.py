"""A game's specialised clauses, with what the planner needs to know of each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

from ruleshift.asp import catalogue
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.dependencies import reachable
from ruleshift.asp.language.overlays import is_join
from ruleshift.asp.language.syntax import Rule
from ruleshift.asp.native.analysis.actions import ALWAYS, ANY_ACTION, gate_for, narrowest
from ruleshift.asp.native.analysis.clauses import (
    NO_SITE,
    CannotCompileError,
    Clause,
    Goal,
    Kind,
    Var,
    all_goals,
    tag,
)
from ruleshift.asp.native.analysis.facts import FLUENT_SLOT, Facts
from ruleshift.asp.native.analysis.normalising import clause_of
from ruleshift.asp.native.analysis.residue import Residue
from ruleshift.asp.native.analysis.specialising import Specialised
from ruleshift.asp.native.codebook import Codebook
from ruleshift.asp.native.runtime.layout import NO_ACTION
from ruleshift.asp.terms import Signature


class Traits(NamedTuple):
    """A `volatile` clause reads the moves or a lone fluent, such as whose turn it is.

    What it derives is unlikely to last until the next step, so is seldom worth remembering.
    """

    gate: int = ALWAYS
    moving: bool = False
    volatile: bool = False


@dataclass(frozen=True, eq=False)
class Group:
    """Clauses whose atoms are all computed at once, into a table for each predicate."""

    clauses: tuple[Clause, ...]


class Program:
    """Predicates are analysed when they are first asked for."""

    def __init__(self, residue: Residue, codebook: Codebook, *, trusting: bool) -> None:
        self.residue = residue
        self.codebook = codebook
        self.facts = Facts(residue, trusting=trusting)
        self.groups: dict[Clause, Group] = {}
        self._looping: set[Signature] = set()
        self._specialised = Specialised(self.facts)
        self._waiting = residue.dependencies.components()
        self._traits: dict[Clause, Traits] = {}
        self._sites = {
            id(rule): site
            for site, rule in enumerate(residue.rules)
            if rule.source.location.file != str(catalogue.FRAME) and not is_join(rule)
        }

    def matching(self, call: Goal) -> list[Clause]:
        return self._specialised.matching(call)

    def is_event(self, call: Goal) -> bool:
        """Whether only a move can make the call true, and its predicate does not read itself."""
        gates = (self.traits(clause).gate for clause in self.matching(call))
        return call.signature not in self._looping and not any(gate & NO_ACTION for gate in gates)

    def site_of(self, rule: Rule) -> int:
        return self._sites.get(id(rule), NO_SITE)

    def define(self, written: Sequence[Clause]) -> list[Clause]:
        """Add one predicate of the engine's own, and return its specialised clauses."""
        self.prepare(call.signature for clause in written for call in _calls(clause.body))
        self._specialised.add(written)
        return self._specialised.clauses[written[0].signature] if written else []

    def define_stored(self, written: Sequence[Clause]) -> Group:
        group = Group(tuple(self.define(written)))
        self.groups.update(dict.fromkeys(group.clauses, group))
        return group

    def traits(self, clause: Clause) -> Traits:
        if clause not in self._traits:
            group = self.groups.get(clause)
            members = group.clauses if group else (clause,)
            read = [self._read(call, member) for member in members for call in _calls(member.body)]
            required = (each for each in clause.body if each.kind is Kind.CALL and not group)
            gated = any(each.kind is Kind.DURING for member in members for each in member.body)
            traits = Traits(
                narrowest(self._read(call, clause).gate for call in required),
                gated or any(each.moving for each in read),
                any(each.volatile for each in read),
            )
            self._traits.update(dict.fromkeys(members, traits))
        return self._traits[clause]

    def _read(self, call: Goal, reader: Clause) -> Traits:
        if call.signature == vocabulary.DOES:
            action = call.args[1]
            tags = reader.sorts.get(action) if type(action) is Var else [tag(action)]
            return Traits(gate_for(tags, self.codebook) if tags else ANY_ACTION, True, True)
        if call.signature == vocabulary.HOLDS:
            return Traits(volatile=self.facts.slots(FLUENT_SLOT, call).bit_count() == 1)
        own = self.groups.get(reader)
        others = (each for each in self.matching(call) if not own or self.groups.get(each) != own)
        traits = list(map(self.traits, others))
        return Traits(
            reduce(or_, (each.gate for each in traits), 0) or ALWAYS,
            any(each.moving for each in traits),
            any(each.volatile for each in traits),
        )

    def prepare(self, predicates: Iterable[Signature]) -> None:
        graph = self.residue.dependencies
        unseen = [each for each in predicates if each not in self._specialised.clauses]
        if not (needed := graph.needed_for(unseen)):
            return
        for component in [each for each in self._waiting if not each.isdisjoint(needed)]:
            rules = (rule for head in sorted(component) for rule in graph.rules_for[head])
            if self._specialised.add([clause_of(rule, self.site_of(rule)) for rule in rules]):
                self._looping |= component
                self._find_recursion(sorted(component))
            self._waiting.remove(component)

    def _find_recursion(self, predicates: Sequence[Signature]) -> None:
        """Predicates that read each other may do so through clauses that do not."""
        clauses = [each for head in predicates for each in self._specialised.clauses[head]]
        reads = {each: self._read_by(each.body).intersection(clauses) for each in clauses}
        reached = {each: reachable(reads[each], reads) for each in clauses}
        for clause in clauses:
            if clause in reached[clause] and clause not in self.groups:
                loop = [each for each in clauses if each in reached[clause]]
                group = Group(tuple(each for each in loop if clause in reached[each]))
                self._refuse_negation_within(group)
                self.groups.update(dict.fromkeys(group.clauses, group))

    def _refuse_negation_within(self, group: Group) -> None:
        for clause in group.clauses:
            negated = self._read_by(each for each in clause.body if each.cases)
            if not negated.isdisjoint(group.clauses):
                site = max(each.site for each in group.clauses)
                raise CannotCompileError("it may depend on its own absence", site)

    def _read_by(self, body: Iterable[Goal]) -> set[Clause]:
        return {clause for call in _calls(body) for clause in self.matching(call)}


def _calls(body: Iterable[Goal]) -> Iterator[Goal]:
    return (each for each in all_goals(body) if each.kind is Kind.CALL)
