"""Which predicates of a program depend on which."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from ruleshift.asp.language.syntax import Rule, atom_of, required_atoms
from ruleshift.asp.language.vocabulary import DOES, HOLDS
from ruleshift.asp.terms import Signature

_Node = TypeVar("_Node")
_KINDS_OF_MOVE_KEPT = 32


class Dependencies:
    """`dynamic` predicates depend on the state or the moves; `moving` ones on the moves."""

    def __init__(self, program: Sequence[Rule]) -> None:
        self.program = program
        self.rules_for: dict[Signature, list[Rule]] = defaultdict(list)
        self.reads: dict[Signature, set[Signature]] = defaultdict(set)
        self.read_by: dict[Signature, set[Signature]] = defaultdict(set)
        self._places: dict[Signature, list[int]] = defaultdict(list)
        for place, rule in enumerate(program):
            head = rule.head.signature
            self._places[head].append(place)
            self.rules_for[head].append(rule)
            for read in rule.reads:
                self.reads[head].add(read)
                self.read_by[read].add(head)

    @cached_property
    def moving(self) -> frozenset[Signature]:
        return self.affected_by([DOES])

    @cached_property
    def dynamic(self) -> frozenset[Signature]:
        return self.affected_by([DOES, HOLDS])

    def needed_for(self, goals: Iterable[Signature]) -> frozenset[Signature]:
        """The goals and everything that they depend on."""
        return reachable(goals, self.reads)

    def affected_by(self, causes: Iterable[Signature]) -> frozenset[Signature]:
        """The causes and everything that depends on them."""
        return reachable(causes, self.read_by)

    def rules_of(self, predicates: frozenset[Signature]) -> list[Rule]:
        places = sorted(place for each in predicates for place in self._places.get(each, ()))
        return [self.program[place] for place in places]

    def given_actions(self, actions: frozenset[Signature]) -> Dependencies:
        """Without the rules that cannot fire when only these kinds of action are taken."""
        return self._given(actions)

    @cached_property
    def _given(self) -> Callable[[frozenset[Signature]], Dependencies]:
        return lru_cache(_KINDS_OF_MOVE_KEPT)(self._able_to_fire)

    def _able_to_fire(self, actions: frozenset[Signature]) -> Dependencies:
        rules = [rule for rule in self.program if _allows(rule, actions)]
        while True:
            idle = self.moving - {DOES, *(rule.head.signature for rule in rules)}
            kept = [rule for rule in rules if idle.isdisjoint(rule.requires)]
            if len(kept) == len(rules):
                return Dependencies(kept)
            rules = kept

    def components(self) -> list[frozenset[Signature]]:
        """Groups of mutually recursive predicates, each after those that it reads."""
        needs = {head: self.needed_for([head]) for head, rules in self.rules_for.items() if rules}
        # A predicate needs strictly more than any that it reads from outside its group.
        groups = (
            frozenset(other for other in needs[head] if head in needs.get(other, ()))
            for head in sorted(needs, key=lambda head: (len(needs[head]), head))
        )
        return list(dict.fromkeys(groups))


def _allows(rule: Rule, actions: frozenset[Signature]) -> bool:
    for atom in required_atoms(rule) if DOES in rule.requires else ():
        if atom.signature == DOES:
            action = atom_of(atom.args[1])
            if not actions or (action and action.signature not in actions):
                return False
    return True


def reachable(roots: Iterable[_Node], edges: Mapping[_Node, set[_Node]]) -> frozenset[_Node]:
    """The roots, and all that edges lead to from them."""
    found = set(roots)
    pending = list(found)
    while pending:
        new = edges.get(pending.pop(), set()) - found
        found |= new
        pending.extend(new)
    return frozenset(found)
