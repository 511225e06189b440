"""A program as its authors wrote it, with each retraction as a rule that takes away."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.overlays import is_join, renaming
from ruleshift.asp.language.rewriting import map_atoms, map_leaves
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Condition,
    Literal,
    Rule,
    Variable,
    body_atoms,
    expression_of,
)
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Signature
from ruleshift.reasoner.explanation.scene import unrenamed
from ruleshift.reasoner.influences.unifying import (
    MARK,
    NAMELESS,
    Substitution,
    outline,
    put,
    put_all,
)

_KEPT_OF_THE_FRAME = (vocabulary.LEGAL, vocabulary.OUTCOME)


@dataclass(frozen=True)
class Clause:
    """The body of one that `retracts` starts with the atom that it takes away."""

    rule: Rule
    retracts: bool = False

    def under(self, known: Substitution) -> Clause:
        """A `_` in a value gets a name, since the value may stand in several places."""
        names = (Variable(f"{NAMELESS}{MARK}{number}") for number in count())
        known = {
            name: map_leaves(value, lambda leaf: next(names) if leaf == ANONYMOUS else leaf)
            for name, value in known.items()
        }
        head, body = put(self.rule.head, known), put_all(self.rule.body, known)
        return replace(self, rule=replace(self.rule, head=head, body=body))


class Clauses:
    """The rules of a game, and any `more` that read them, in the order in which they stand."""

    def __init__(self, rules: Rules, more: Sequence[Rule] = ()) -> None:
        self.rules = rules
        self.all = [*_plain(rules), *map(Clause, more)]
        self._deriving: dict[Signature, list[Clause]] = defaultdict(list)
        self._reading: dict[Signature, list[Clause]] = defaultdict(list)
        for clause in self.all:
            self._deriving[clause.rule.head.signature].append(clause)
            for read in dict.fromkeys(atom.signature for atom, _ in body_atoms(*clause.rule.body)):
                self._reading[read].append(clause)
        self._events = events(rules)
        self._changing = rules.dependencies.dynamic | {rule.head.signature for rule in more}
        self._may_hold = cache(self._could_hold)

    def deriving(self, atom: Atom) -> list[Clause]:
        return [each for each in self._deriving[atom.signature] if may_unify(each.rule.head, atom)]

    def reading(self, predicate: Signature) -> Sequence[Clause]:
        return self._reading[predicate]

    def is_static(self, *conditions: Condition) -> bool:
        return all(atom.signature not in self._changing for atom, _ in body_atoms(*conditions))

    def is_event(self, condition: Condition) -> bool:
        """Whether it asks about a move, and so means nothing to a player who is deciding."""
        return any(atom.signature in self._events for atom, _ in body_atoms(condition))

    def possible(self, conditions: Iterable[Condition]) -> bool:
        """False only if some atom that they need is one that nothing derives."""
        needed = (each for each in conditions if isinstance(each, Literal) and not each.negations)
        return all(self._may_hold(outline(each.atom)) for each in needed)

    def _could_hold(self, atom: Atom) -> bool:
        if atom.signature in (vocabulary.HOLDS, vocabulary.DOES):
            return True
        if atom.signature in self._changing and atom.signature != vocabulary.PARAM:
            return any(not clause.retracts for clause in self.deriving(atom))
        rows = self.rules.setup.rows(atom.signature)
        return any(may_unify(atom, Atom(atom.name, tuple(map(expression_of, row)))) for row in rows)


def events(rules: Rules) -> frozenset[Signature]:
    """The predicates that hold only while a move is being made."""
    graph = rules.dependencies
    return graph.moving - {rule.head.signature for rule in graph.given_actions(frozenset()).program}


def _plain(rules: Rules) -> Iterator[Clause]:
    """An override that reads the state is a rule for `param`. Any other shows in the set-up."""
    frame = rules.layers[0].rules[0].source.location.file
    for rule in rules.program:
        head = unrenamed(rule.head)
        if is_join(rule) or (
            rule.source.location.file == frame and head.signature not in _KEPT_OF_THE_FRAME
        ):
            continue
        if head.signature == vocabulary.OVERRIDE:
            if all(
                a.signature not in rules.dependencies.dynamic for a, _ in body_atoms(*rule.body)
            ):
                continue
            head = Atom(vocabulary.PARAM[0], head.args)
        body = tuple(map_atoms(part, unrenamed) for part in rule.body)
        yield Clause(Rule(head, body, rule.source), renaming(rule.head.name)[0] == "gone")
