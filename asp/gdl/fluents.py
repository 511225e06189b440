"""Infers a GDL game's fluents from the values that each argument of each relation can take.

The result covers every fluent that can be true, and may have some that never are. Where that
gives too many, clingo lists those that the rules reach if every `not` is taken to hold. `base` is
the last resort, since half of all games lack it and nothing holds the rest to it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import TypeAlias

from ruleshift.asp import cache
from ruleshift.asp.gdl.translating import AFTERWARDS, INITIALLY
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.dependencies import Dependencies
from ruleshift.asp.language.rewriting import map_atoms
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Expression,
    Function,
    Literal,
    Rule,
    Source,
    Variable,
    expression_of,
    required_atoms,
)
from ruleshift.asp.problems import InputError
from ruleshift.asp.solver import process
from ruleshift.asp.terms import Signature, Term, arguments, compound, order

# For each constant or function name that a term can have, the domains of its arguments.
_Domain: TypeAlias = "dict[tuple[int | str, int], tuple[_Domain, ...]]"

MOST_FLUENTS = 100_000
BASE: Signature = ("base", 1)

_MANY_FLUENTS = 15_000
_MOST_ATOMS = 3 * MOST_FLUENTS
_MOST_LEVELS = 8
_MOST_STEPS = 20_000_000
# A domain with this key holds every term. It stands for whatever is nested too deeply to follow.
_ANYTHING = ("", -1)
_STATE: Signature = ("_state", 1)
_SAME_AS = {INITIALLY: _STATE, AFTERWARDS: _STATE, vocabulary.DOES: vocabulary.OPTION}


@dataclass(frozen=True)
class Family:
    """The fluents of one name: every combination of the values of their arguments."""

    name: int | str
    values: tuple[tuple[Term, ...], ...]
    source: Source

    def __iter__(self) -> Iterator[Term]:
        if not self.values:
            return iter([self.name])
        return (compound(str(self.name), *args) for args in product(*self.values))


def infer_fluents(rules: Sequence[Rule]) -> list[Family]:
    """Raises InputError if there may be more than MOST_FLUENTS."""
    inference = _Inference(rules)
    (state,) = inference.domains.get(_STATE, ({},))
    size = _size(state)
    if size > _MANY_FLUENTS:
        listed = _listed(rules, _STATE) or (_listed(rules, BASE) if size > MOST_FLUENTS else ())
        if listed:
            named = ((_key(expression_of(fluent)), arguments(fluent)) for fluent in listed)
            return [
                Family(key[0], tuple(zip(args, strict=True)), inference.sources[key])
                for key, args in named
                if key in state
            ]
    if size > MOST_FLUENTS:
        largest = max(state, key=lambda key: _size({key: state[key]}))
        cause = f"the game may have more than the limit of {MOST_FLUENTS:,} fluents"
        remedy = "Use several fluents with few arguments, and none that nest without end."
        raise InputError(inference.sources[largest].problem(cause, remedy))
    return [
        Family(key[0], tuple(map(_terms, args)), inference.sources[key])
        for key, args in state.items()
    ]


def _listed(rules: Sequence[Rule], predicate: Signature) -> tuple[Term, ...]:
    """All that the predicate may hold of, or nothing if that is too much to find."""
    graph = Dependencies(list(map(_hopeful, rules)))
    needed = graph.rules_of(graph.needed_for([predicate]))

    def solve() -> tuple[Term, ...]:
        ground = process.ground("\n".join(map(str, needed)), [predicate], _MOST_ATOMS)
        if ground is None or len(ground.atoms) > MOST_FLUENTS:
            return ()
        return tuple(sorted((arguments(atom)[0] for atom in ground.atoms), key=order))

    return cache.remembered(cache.key("fluents", repr(predicate), *map(str, needed)), solve)


def _hopeful(rule: Rule) -> Rule:
    def merged(atom: Atom) -> Atom:
        (name, _), args = _plain(atom)
        return Atom(name, args)

    kept = (part for part in rule.body if not (isinstance(part, Literal) and part.negations))
    return Rule(merged(rule.head), tuple(map_atoms(part, merged) for part in kept), rule.source)


class _Inference:
    """Widens the domain of each rule's head until no rule adds anything."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.domains: dict[Signature, tuple[_Domain, ...]] = {}
        self.sources: dict[tuple[int | str, int], Source] = {}
        self._steps = 0
        readers: dict[Signature, list[Rule]] = defaultdict(list)
        for rule in rules:
            for predicate in dict.fromkeys(_plain(atom)[0] for atom in required_atoms(rule)):
                readers[predicate].append(rule)
        pending = list(rules)
        while pending:
            widened = dict.fromkeys(_plain(rule.head)[0] for rule in pending if self._apply(rule))
            pending = list({id(r): r for each in widened for r in readers[each]}.values())

    def _apply(self, rule: Rule) -> bool:
        binding: dict[str, _Domain] = {}
        for predicate, args in map(_plain, required_atoms(rule)):
            if predicate not in self.domains or not _bind(args, self.domains[predicate], binding):
                return False
        predicate, args = _plain(rule.head)
        widened = predicate not in self.domains
        domains = self.domains.setdefault(predicate, tuple({} for _ in args))
        for domain, arg in zip(domains, args, strict=True):
            widened |= self._widen(domain, _domain_of(arg, binding), _MOST_LEVELS)
        if self._steps > _MOST_STEPS:
            cause = "the terms of this rule are too intricate to infer the game's fluents"
            raise InputError(rule.source.problem(cause, "Nest fewer terms inside each other."))
        for key in domains[0] if widened and predicate == _STATE else ():
            self.sources.setdefault(key, rule.source)
        return widened

    def _widen(self, domain: _Domain, more: _Domain, levels: int) -> bool:
        self._steps += len(more)
        before, deeper = len(domain), False
        for key, args in list(more.items()):
            if args and not levels:
                key, args = _ANYTHING, ()
            if key not in domain:
                domain[key] = tuple({} for _ in args)
            for own, other in zip(domain[key], args, strict=True):
                deeper |= self._widen(own, other, levels - 1)
        return deeper or len(domain) > before


def _plain(atom: Atom) -> tuple[Signature, tuple[Expression, ...]]:
    """What is true was initial or next, and what is done was legal."""
    if atom.signature == vocabulary.HOLDS:
        return _STATE, atom.args[:1]
    return _SAME_AS.get(atom.signature, atom.signature), atom.args


def _key(pattern: Expression) -> tuple[int | str, int]:
    if isinstance(pattern, Function):
        return pattern.name, len(pattern.args)
    return pattern if isinstance(pattern, int) else str(pattern), 0


def _bind(
    patterns: Sequence[Expression], domains: Sequence[_Domain], binding: dict[str, _Domain]
) -> bool:
    """Narrow the variables' domains. False if the patterns cannot match."""
    for pattern, domain in zip(patterns, domains, strict=True):
        if pattern == ANONYMOUS:
            continue
        if isinstance(pattern, Variable):
            name = pattern.name
            binding[name] = _common(binding[name], domain) if name in binding else domain
            if not binding[name]:
                return False
            continue
        args = pattern.args if isinstance(pattern, Function) else ()
        inner = (domain,) * len(args) if _ANYTHING in domain else domain.get(_key(pattern))
        if inner is None or not _bind(args, inner, binding):
            return False
    return True


def _common(one: _Domain, other: _Domain) -> _Domain:
    if _ANYTHING in one or _ANYTHING in other:
        return other if _ANYTHING in one else one
    shared = ((key, tuple(map(_common, one[key], other[key]))) for key in one if key in other)
    return {key: args for key, args in shared if all(args)}


def _domain_of(pattern: Expression, binding: dict[str, _Domain]) -> _Domain:
    if isinstance(pattern, Variable):
        return binding[pattern.name]
    args = pattern.args if isinstance(pattern, Function) else ()
    return {_key(pattern): tuple(_domain_of(arg, binding) for arg in args)}


def _size(domain: _Domain) -> int:
    if _ANYTHING in domain:
        return MOST_FLUENTS + 1
    return sum(prod(map(_size, args)) for args in domain.values())


def _terms(domain: _Domain) -> tuple[Term, ...]:
    found: list[Term] = []
    for (name, _), args in domain.items():
        rows = product(*map(_terms, args))
        found += [compound(str(name), *row) for row in rows] if args else [name]
    return tuple(sorted(found, key=order))
