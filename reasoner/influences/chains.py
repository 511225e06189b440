"""Chains of influence, across rules and from one state to the next."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal, may_unify
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Literal,
    Source,
    Variable,
    body_atoms,
    variables,
)
from ruleshift.asp.terms import Signature
from ruleshift.reasoner.influences.clauses import Clause, Clauses
from ruleshift.reasoner.influences.evidence import Evidence
from ruleshift.reasoner.influences.links import Link, Quantity, RuleLinks
from ruleshift.reasoner.influences.unifying import Substitution, outline, put, put_all, unify

_MOST_QUANTITIES = 2500
_F, _V, _P, _A = map(Variable, ("Fluent", "Value", "Player", "Action"))
_HOLDS, _DOES = vocabulary.HOLDS[0], vocabulary.DOES[0]


class Hop(NamedTuple):
    """A quantity that rises or falls, by the rule at `source` or else by the frame."""

    quantity: Quantity
    sign: int
    source: Source | None = None


Chain: TypeAlias = tuple[Hop, ...]


def turned(chain: Chain, sign: int) -> Chain:
    return tuple(hop._replace(sign=hop.sign * sign) for hop in chain)


def is_delay(link: Link) -> bool:
    """Whether it leads from a move to the next state."""
    return link.target.atom.signature == vocabulary.HOLDS


class Influences:
    """Rules for the predicates in `ignored` are passed over. Ties go by the order of the rules."""

    def __init__(
        self, clauses: Clauses, evidence: Evidence, ignored: Iterable[Signature] = ()
    ) -> None:
        self.clauses, self.evidence = clauses, evidence
        self._ignored = frozenset(ignored)
        self._implied = [*_through_time(clauses), *_through_choice(clauses)]
        self.links = cache(self._links)
        self.onward = cache(self._onward)

    def spread(self, start: Chain, *, through_time: bool = True) -> Iterator[Chain]:
        """The shortest chain to each quantity that the last of `start` bears on, shortest first.

        Unless `through_time`, it ends with the next state.
        """
        found, seen = [start], set()
        for chain in found:
            yield chain
            last = chain[-1]
            if not through_time and last.quantity.atom.signature == vocabulary.HOLDS:
                continue
            for link, known in self.onward(_outlined(last.quantity)):
                target = Quantity(put(link.target.atom, known), link.target.place)
                key = _outlined(target), last.sign * link.sign
                if key not in seen and len(found) < _MOST_QUANTITIES:
                    seen.add(key)
                    source = link.clause.rule.source if link.clause else None
                    found.append((*chain, Hop(_named(target, last, link), key[1], source)))

    def leading_to(self, quantity: Quantity) -> Iterator[Link]:
        derived = (
            link for each in self.clauses.deriving(quantity.subject) for link in self.links(each)
        )
        for link in (*self._implied, *derived):
            if _is_about(link.target, quantity) and not _is_circular(link):
                yield link

    def _links(self, clause: Clause) -> list[Link]:
        if clause.rule.head.signature in self._ignored:
            return []
        return list(dict.fromkeys(RuleLinks(clause, self.clauses, self.evidence).links()))

    def _onward(self, quantity: Quantity) -> list[tuple[Link, Substitution]]:
        """Each link from an outline, with the constants that it gives the link's variables."""
        readers = (
            clause
            for clause in self.clauses.reading(quantity.atom.signature)
            if any(may_unify(atom, quantity.subject) for atom, _ in body_atoms(*clause.rule.body))
        )
        links = (*self._implied, *(link for clause in readers for link in self.links(clause)))
        return [
            (link, known)
            for link in links
            if _is_about(link.source, quantity)
            and not _is_circular(link)
            and (known := unify(link.source.subject, quantity.subject)) is not None
            and self.clauses.possible(put_all(link.beside, known))
        ]


def _outlined(quantity: Quantity) -> Quantity:
    return Quantity(outline(quantity.subject), quantity.place)


def _named(target: Quantity, last: Hop, link: Link) -> Quantity:
    """The frame has no telling names for variables, so those of the last rule carry on."""
    known = None if link.clause else unify(_primed(link.source.subject), last.quantity.subject)
    return (
        target if known is None else Quantity(put(_primed(link.target.atom), known), target.place)
    )


def _primed(atom: Atom) -> Atom:
    return put(atom, {name: Variable(f"{name}'") for name in variables(atom)})


def _is_about(one: Quantity, other: Quantity) -> bool:
    return one.place == other.place and may_unify(one.subject, other.subject)


def _is_circular(link: Link) -> bool:
    return bool(link.clause and link.clause.retracts and link.source.atom == link.target.atom)


def _through_time(clauses: Clauses) -> Iterator[Link]:
    state = Atom(_HOLDS, (_F, _V))
    added, put_in = (
        Atom(name, (_F, _V, ANONYMOUS)) for name, _ in (vocabulary.ADD, vocabulary.SET)
    )
    yield Link(Quantity(added, 1), Quantity(state, 1), 1)
    yield Link(Quantity(put_in, 1), Quantity(state, 1), 1)
    yield Link(Quantity(put_in), Quantity(state), 1)
    # To give a fluent one value takes away any other.
    read = dict.fromkeys(
        outline(atom)
        for clause in clauses.reading(vocabulary.HOLDS)
        for atom, _ in body_atoms(*clause.rule.body)
        if atom.signature == vocabulary.HOLDS and not isinstance(atom.args[1], int)
    )
    heads = {outline(each.rule.head).args[:2]: each.rule.head for each in clauses.deriving(put_in)}
    for fluent, value in (head.args[:2] for head in heads.values()):
        for other in (atom.args[1] for atom in read if may_equal(atom.args[0], fluent)):
            if isinstance(value, Variable) or (other not in (value, ANONYMOUS)):
                effect = Atom(put_in.name, (fluent, value, ANONYMOUS))
                yield Link(Quantity(effect), Quantity(Atom(_HOLDS, (fluent, other))), -1)


def _through_choice(clauses: Clauses) -> Iterator[Link]:
    done, drawn = Atom(_DOES, (_P, _A)), Atom(_DOES, (vocabulary.CHANCE_PLAYER, _A))
    weighed = Atom(vocabulary.CHANCE[0], (_A, _V))
    yield Link(Quantity(Atom(vocabulary.LEGAL[0], (_P, _A))), Quantity(done), 1)
    yield Link(Quantity(Atom(vocabulary.PREFER[0], (_P, _A, _V)), 2), Quantity(done), 1)
    yield Link(Quantity(weighed, 1), Quantity(drawn), 1)
    # Outcomes that are drawn on the same occasion take their chances from each other.
    draws = [clause.rule for clause in clauses.deriving(weighed)]
    for one in draws:
        occasion = {part for part in one.body if isinstance(part, Literal) and not variables(part)}
        for other in draws:
            if not may_equal(one.head.args[0], other.head.args[0]) and occasion & set(other.body):
                rival = Atom(_DOES, (vocabulary.CHANCE_PLAYER, other.head.args[0]))
                yield Link(Quantity(outline(one.head), 1), Quantity(outline(rival)), -1)
