"""Divides a game into what is settled before play and what is left to compute during it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.dependencies import Dependencies
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.overlays import as_written, renaming
from ruleshift.asp.language.syntax import (
    Condition,
    Literal,
    Rule,
    Variable,
    atom_of,
    body_atoms,
    expression_of,
    variables,
)
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Signature, Term, signature

# What these hold changes with any override, so they cannot be computed from parameters alone.
_OVERRIDDEN = frozenset([vocabulary.OVERRIDE, vocabulary.START, vocabulary.SETUP_FAULT])
_ASKED = (
    *(vocabulary.PLAYER, vocabulary.INIT, vocabulary.TERMINAL, vocabulary.GOAL, vocabulary.FAULT),
    *(vocabulary.SET, vocabulary.ADD, vocabulary.PREFER, vocabulary.LEGAL, vocabulary.OUTCOME),
)


@dataclass(frozen=True)
class Residue:
    """All that compiled code depends on. Games that differ in `tunable` values alone share one.

    rules       those that read the state, the moves or a tunable parameter, however indirectly
    facts       the rows of the other predicates that they read
    starting    the tunable parameters that init/2 depends on
    numeric     the fluents that seem to hold nothing but numbers
    overridden  the starting values that an overlay gives
    """

    rules: tuple[Rule, ...]
    facts: Mapping[Signature, Sequence[tuple[Term, ...]]]
    players: tuple[Term, ...]
    fluents: tuple[Term, ...]
    parameters: tuple[Term, ...]
    tunable: tuple[Term, ...]
    starting: tuple[Term, ...]
    numeric: tuple[Term, ...]
    overridden: Mapping[Term, Term]

    @cached_property
    def dependencies(self) -> Dependencies:
        return Dependencies(self.rules)

    @cached_property
    def text(self) -> str:
        """Equal for residues that compile to the same code."""
        lists = (self.players, self.fluents, self.parameters, self.tunable, self.numeric)
        return "\n".join([*map(str, self.rules), repr(self.facts), repr(lists)])


def residue_of(rules: Rules) -> Residue:
    readers = _Readers(rules)
    graph = readers.graph
    tunable = readers.tunable() - rules.start.keys()
    tuned = graph.affected_by(readers.of(tunable)) - _OVERRIDDEN
    live = graph.dynamic | tuned
    read = {each for head in live for each in graph.reads[head]}.union(_ASKED) - live
    facts = {predicate: rules.setup.rows(predicate) for predicate in sorted(read)}
    if vocabulary.PARAM not in live:
        facts[vocabulary.PARAM] = [row for row in rules.parameters.items() if row[0] not in tunable]
    starting = readers.read_for([vocabulary.INIT])
    overrides = rules.setup.pairs(vocabulary.OVERRIDE)
    return Residue(
        rules=tuple(graph.rules_of(live)),
        facts=facts,
        players=rules.players,
        fluents=tuple(rules.start),
        parameters=tuple(rules.parameters),
        tunable=tuple(name for name in rules.parameters if name in tunable),
        starting=tuple(name for name in rules.parameters if name in tunable & starting),
        numeric=tuple(_numeric_fluents(rules)),
        overridden={name: rules.start[name] for name in overrides if name in rules.start},
    )


class _Readers:
    """Which predicates read which numeric parameters."""

    def __init__(self, rules: Rules) -> None:
        # Where an override reads the state, param/2 is computed like any other view.
        self._shifting = vocabulary.PARAM in rules.dependencies.dynamic
        self.graph = Dependencies(
            [r for r in rules.program if self._shifting or r.head.signature != vocabulary.PARAM]
        )
        self._numeric: dict[Signature, list[Term]] = {}
        for name, value in rules.parameters.items():
            if isinstance(value, int):
                self._numeric.setdefault(signature(name), []).append(name)
        self._direct = {
            head: {name for rule in own for name in self._named(*rule.body)}
            for head, own in self.graph.rules_for.items()
        }

    def of(self, parameters: Set[Term]) -> list[Signature]:
        return [head for head, names in self._direct.items() if not names.isdisjoint(parameters)]

    def read_for(self, predicates: Iterable[Signature]) -> set[Term]:
        needed = self.graph.needed_for(predicates)
        return {name for each in needed for name in self._direct.get(each, ())}

    def tunable(self) -> set[Term]:
        """The numbers that do not decide which players, parameters or fluents there are."""
        graph = self.graph
        own = {head for head in graph.rules_for if as_written(head) != vocabulary.OVERRIDE}
        if self._shifting or any(graph.reads[head] & _OVERRIDDEN for head in own - _OVERRIDDEN):
            return set()
        fixed = self.read_for([vocabulary.PLAYER, vocabulary.DEFAULT, vocabulary.OVERRIDE])
        for rule in graph.program:
            if as_written(rule.head.signature) == vocabulary.INIT:
                naming = _naming_conditions(rule)
                read = (atom.signature for atom, _ in body_atoms(*naming))
                fixed |= self.read_for(each for each in read if not renaming(each[0])[0])
                fixed.update(self._named(*naming))
        return {name for names in self._numeric.values() for name in names} - fixed

    def _named(self, *conditions: Condition) -> Iterator[Term]:
        for atom, _ in body_atoms(*conditions):
            if atom.signature != vocabulary.PARAM:
                continue
            if (pattern := atom_of(atom.args[0])) is None:
                yield from (name for names in self._numeric.values() for name in names)
                continue
            for name in self._numeric.get(pattern.signature, ()):
                if may_equal(atom.args[0], expression_of(name)):
                    yield name


def _naming_conditions(rule: Rule) -> list[Condition]:
    """The conditions of an init/2 rule that bear on its fluent's name, and not just its value."""
    linked = variables(rule.head.args[0])
    found: list[Condition] = []
    while new := [part for part in rule.body if part not in found and _ties(part) & linked]:
        found += new
        linked |= variables(*new)
    return found


def _ties(condition: Condition) -> set[str]:
    if isinstance(condition, Literal) and condition.atom.signature == vocabulary.PARAM:
        name, value = condition.atom.args
        return variables(value if isinstance(value, Variable) else name)
    return variables(condition)


def _numeric_fluents(rules: Rules) -> Iterator[Term]:
    """A guess, which code that relies on it checks: see `Residue.numeric`."""
    spoilt = {
        fluent.signature
        for rule in rules.program
        if as_written(rule.head.signature) == vocabulary.SET
        and atom_of(rule.head.args[1])
        and (fluent := atom_of(rule.head.args[0]))
    }
    for name, value in rules.start.items():
        if isinstance(value, int) and signature(name) not in spoilt:
            yield name
