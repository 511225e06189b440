"""Reads what the user asks. A misspelt name is refused, since it would look like a false atom."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from ruleshift.asp.checks.declarations import USES
from ruleshift.asp.checks.names import names, slips_for, written
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.overlays import as_written
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.language.syntax import (
    Atom,
    Expression,
    Function,
    Literal,
    Operation,
    Variable,
    expression_of,
    walk,
)
from ruleshift.asp.position import as_term
from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.asp.rules import Move, Rules, State
from ruleshift.asp.terms import Signature, Term
from ruleshift.reasoner.explanation.scene import instance, unrenamed

MAX_LENGTH = 10_000

_EXAMPLE = "Write one atom, such as `legal(Player, Action)`, or a fluent."
_OFFERED = (vocabulary.OPTION, vocabulary.OPEN)
_OFFERS = {vocabulary.OPTION: 1, vocabulary.OPEN: 1, vocabulary.CHANCE: 0}


def parse_query(text: str) -> Atom:
    """The one atom that the text spells, with or without a full stop.

    >>> print(parse_query("refused(ann, bank, Why)."))
    refused(ann,bank,Why)
    """
    if len(text) > MAX_LENGTH:
        cause = f"the query is longer than the limit of {MAX_LENGTH:,} characters"
        raise InputError(Problem(cause, remedy=_EXAMPLE))
    quoted = f"the query `{text:.80}`"
    try:
        layer = parse_layer(f"query :- {text.strip().removesuffix('.')}\n.", "<query>")
    except InputError as error:
        cause = f"cannot read {quoted}: {error.problems[0].cause}"
        raise InputError(Problem(cause, remedy=_EXAMPLE)) from None
    match [rule.body for rule in layer.rules]:
        case [(Literal(atom, 0),)] if not layer.constants and not layer.defined:
            # An interval is refused before any arithmetic on it, which would list its numbers.
            if ".." not in _operators(atom) and not _operators(atom := instance(atom, {})):
                return atom
            cause = f"{quoted} has an interval or arithmetic with no single value"
            raise InputError(Problem(cause, remedy="Write a number or a variable in its place."))
    raise InputError(Problem(f"{quoted} is not a single atom", remedy=_EXAMPLE))


def _operators(atom: Atom) -> set[str]:
    return {node.operator for node in walk(atom) if isinstance(node, Operation)}


class Names:
    """The names that mean something under any of some rules, or that a state or move brings in."""

    def __init__(self, variants: Sequence[Rules], state: State, moves: Sequence[Move] = ()) -> None:
        program = [rule for rules in variants for rule in rules.program]
        heads = [unrenamed(rule.head) for rule in program]
        read = {each for rules in variants for each in rules.dependencies.read_by}
        self._predicates = set(map(as_written, read))
        self._predicates |= {head.signature for head in heads}
        made = _expressions(*(move.values() for move in moves))
        offered = [
            head.args[_OFFERS[head.signature]] for head in heads if head.signature in _OFFERS
        ]
        self._open = [head.args[1] for head in heads if head.signature == vocabulary.OPEN]
        self._declared = {
            "fluent": _expressions(*(rules.start for rules in variants)),
            "parameter": _expressions(*(rules.parameters for rules in variants)),
            "player": _expressions(*(r.players for r in variants), [vocabulary.CHANCE_PLAYER]),
            "action": [*offered, *made],
        }
        self._words = names(*program, *made, *_expressions(state.values()))

    def is_fluent(self, query: Atom) -> bool:
        """Whether the query names a fluent. A predicate of the same name comes first."""
        return query.signature not in self._predicates and self.has_fluent(query)

    def has_fluent(self, query: Atom) -> bool:
        return query.signature in self._fluent_kinds()

    def check_atom(self, query: Atom) -> None:
        if query.signature not in self._predicates:
            known = map(written, self._predicates | self._fluent_kinds())
            name = written(query.signature)
            remedy = did_you_mean(name, (each for each in known if not each.startswith("_")))
            raise InputError(Problem(f"unknown predicate `{name}`", remedy=remedy or _EXAMPLE))
        kinds = USES.get(vocabulary.LEGAL if query.signature in _OFFERED else query.signature, ())
        for kind, arg in zip_longest(kinds, query.args, fillvalue="name"):
            self.check(kind, arg)

    def check(self, kind: str, name: Expression) -> None:
        """Raise InputError unless the name fits a fluent, parameter, player or action."""
        known = None if isinstance(name, Variable) else self._declared.get(kind)
        if known is not None and not any(may_equal(name, each) for each in known):
            remedy = self._other_kind(kind, name) or did_you_mean(name, known)
            raise InputError(Problem(f"unknown {kind} `{name}`", remedy=remedy))
        # An open action can bring in any name, so there only a near miss counts.
        free = kind == "action" and any(may_equal(name, each) for each in self._open)
        for word in sorted({each.lstrip("-") for each in names(name)} - self._words - {""}):
            if not free or any(slips_for(word, self._words)):
                candidates = known if known and word == name else self._words
                cause = f"unknown {kind if word == name else 'name'} `{word}`"
                raise InputError(Problem(cause, remedy=did_you_mean(word, candidates)))

    def _other_kind(self, kind: str, name: Expression) -> str:
        if kind == "fluent" and name in self._declared["parameter"]:
            return f"It is a parameter, which an overlay changes with override({name}, Value)."
        return "It is a fluent." if kind == "parameter" and name in self._declared["fluent"] else ""

    def _fluent_kinds(self) -> set[Signature]:
        return set(map(_signature, self._declared["fluent"]))


def move_in_terms(move: Move) -> Move:
    """The same move, where text may stand for a term."""
    return {as_term(mover): as_term(action) for mover, action in move.items()}


def _expressions(*groups: Iterable[Term]) -> list[Expression]:
    return [expression_of(term) for group in groups for term in group]


def _signature(name: Expression) -> Signature:
    return (name.name, len(name.args)) if isinstance(name, Function) else (str(name), 0)
