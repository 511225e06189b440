"""Refuses atoms that no position could make true, since a negative expectation would pass."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.overlays import is_join, renaming
from ruleshift.asp.language.syntax import Atom, Node, expression_of, symbols
from ruleshift.asp.problems import InputError, Problem, did_you_mean, refuse
from ruleshift.asp.rules import Move, Rules, State
from ruleshift.asp.terms import Signature
from ruleshift.reasoner.explanation.queries import Names
from ruleshift.reasoner.explanation.scene import unrenamed
from ruleshift.reasoner.phrases import counted


class Spelling:
    """What one set of rules can say. It is stricter than a query need be."""

    def __init__(self, rules: Rules) -> None:
        self.names = Names([rules], rules.start)
        self._symbols = _symbols(*rules.program)
        self._rules = rules
        self._heads = [
            unrenamed(rule.head)
            for rule in rules.program
            if not is_join(rule) and renaming(rule.head.name)[0] != "gone"
        ]

    def check(self, atom: Atom, state: State, moves: Sequence[Move]) -> None:
        """Raise InputError if the atom has an unknown name, or fits the head of no rule."""
        if self.names.is_fluent(atom):
            remedy = f"Give its value under `state:`, or write `holds({atom}, _)`."
            raise InputError(Problem(f"`{atom}` is a fluent, and not an atom", remedy=remedy))
        if _symbols(atom) <= self._symbols:
            self.names.check_atom(atom)
        else:
            # An open action may have brought the name into play.
            Names([self._rules], state, moves).check_atom(atom)
            played = (term for each in (state, *moves) for term in each.values())
            refuse(_unknown(atom, self._symbols | _symbols(*map(expression_of, played))))
        heads = [head for head in self._heads if head.signature == atom.signature]
        if heads and not any(may_unify(atom, head) for head in heads):
            remedy = did_you_mean(atom, heads) or "Check its arguments and their order."
            raise InputError(Problem(f"no rule can derive `{atom}`", remedy=remedy))


def _unknown(atom: Atom, known: set[Signature]) -> Iterator[Problem]:
    for name, arity in sorted(_symbols(atom) - known):
        if others := [f"{name}/{count}" for other, count in known if other == name]:
            cause = f"no rule has `{name}` with {counted(arity, 'argument')}"
            yield Problem(cause, remedy=did_you_mean(f"{name}/{arity}", others))
        else:
            guess = did_you_mean(name, (other for other, _ in known))
            yield Problem(f"unknown name `{name}`", remedy=guess or "No rule mentions it.")


def _symbols(*nodes: Node) -> set[Signature]:
    """The name and arity of each constant and compound term."""
    found = ((each, 0) if isinstance(each, str) else each for each in symbols(*nodes))
    return {each for each in found if isinstance(each, tuple) and each[0]}
