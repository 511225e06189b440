"""The codes of terms, which all the threads and compiled parts of a game share.

Compiled code has the codes of the rules' own terms built in, so those come first, in an order
that depends on the rules alone.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator

from ruleshift.asp.codes import FIRST_CODE, Codes
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import Expression, Function, body_atoms, symbols
from ruleshift.asp.native.analysis.clauses import Tag, tag
from ruleshift.asp.native.analysis.residue import Residue
from ruleshift.asp.terms import INFIMUM, SUPREMUM, Compound, Term, Text, arguments, order

_ACTION_COLUMNS = {
    vocabulary.DOES: 1,
    vocabulary.OPTION: 1,
    vocabulary.OPEN: 1,
    vocabulary.CHANCE: 0,
}


class Codebook(Codes):
    """`records` holds each term in turn as its functor, its arity and its arguments' codes.

    Functors are numbered in pairs: `f` is even and `-f` is the next number.
    """

    def __init__(self, residue: Residue) -> None:
        super().__init__()
        self.records = array("q")
        self.functors: list[Tag] = []
        self._functors: dict[Tag, int] = {}
        self._ranks: list[int] = []
        for each in _action_tags(residue):
            self.functor(each)
        for term in (INFIMUM, SUPREMUM, *residue.players, vocabulary.CHANCE_PLAYER):
            self.encode(term)
        given = [term for rows in residue.facts.values() for row in rows for term in row]
        given += [*residue.fluents, *residue.parameters]
        # Constants that are close together make for small lookup tables.
        for term in (*_leaves(given), *given):
            self.encode(term)
        for each in symbols(*residue.rules):
            self.functor(each)
            if isinstance(each, str | Text):
                self.encode(each)
        self._built_in = FIRST_CODE + len(self.terms)

    def _add(self, term: Term) -> int:
        args = list(map(self.encode, arguments(term)))
        self.records.extend([self.functor(tag(term)), len(args), *args])
        return super()._add(term)

    def built_in(self, term: Term) -> int | None:
        """The term's code, if it is the same in every process that runs these rules."""
        code = term if isinstance(term, int) else self._codes.get(term, self._built_in)
        return code if code < self._built_in else None

    def functor(self, tagged: Tag) -> int:
        if tagged not in self._functors:
            pair = [tagged, _negated(tagged)]
            for each in reversed(pair) if _name(tagged).startswith("-") else pair:
                self._functors.setdefault(each, len(self.functors))
                self.functors.append(each)
        return self._functors[tagged]

    def term(self, functor: int, args: tuple[Term, ...]) -> Term:
        tagged = self.functors[functor]
        return Compound(_name(tagged), args) if isinstance(tagged, tuple) else tagged

    def ranks(self) -> list[int]:
        """Each functor's place in clingo's order of terms, or -1 if no term can have it."""
        if len(self._ranks) != len(self.functors):
            places = {each: at for at, each in enumerate(sorted(self._functors, key=_order))}
            self._ranks = [
                places[each] if self._functors[each] == functor else -1
                for functor, each in enumerate(self.functors)
            ]
        return self._ranks


def _name(tagged: Tag) -> str:
    return tagged[0] if isinstance(tagged, tuple) else str(tagged)


def _negated(tagged: Tag) -> Tag:
    """Strings, `#inf` and `#sup` have no negative, and stand in for their own."""
    if isinstance(tagged, Text) or tagged in (INFIMUM, SUPREMUM):
        return tagged
    name = _name(tagged)
    name = name[1:] if name.startswith("-") else "-" + name
    match tagged:
        case (_, int(arity)):
            return name, arity
    return name


def _order(tagged: Tag) -> tuple[object, ...]:
    match tagged:
        case (str(name), int(arity)):
            return order(Compound(name, (0,) * arity))[:4]
    return order(tagged)


def _leaves(terms: list[Term] | tuple[Term, ...]) -> Iterator[Term]:
    for term in terms:
        if isinstance(term, Compound):
            yield from _leaves(term.args)
        else:
            yield term


def _own_tag(node: Expression) -> Tag | None:
    if isinstance(node, Function):
        return node.name, len(node.args)
    return node if isinstance(node, str | Text) else None


def _action_tags(residue: Residue) -> Iterator[Tag]:
    """These take the lowest numbers, each of which has a bit of its own in a gate."""
    for rule in residue.rules:
        for atom in (rule.head, *(atom for atom, _ in body_atoms(*rule.body))):
            column = _ACTION_COLUMNS.get(atom.signature)
            if column is not None and (tagged := _own_tag(atom.args[column])):
                yield tagged
