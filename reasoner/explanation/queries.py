"""Reads what the user asks. A misspelt name is refused, since it would look like a false atom."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ruleshift.asp.checks.spelling import _USES
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import ground_term, may_unify
from ruleshift.asp.language.overlays import renaming
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.language.syntax import (
    Atom,
    Expression,
    Function,
    Literal,
    Operation,
    expression_of,
    walk,
)
from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.asp.rules import Move, Rules, State
from ruleshift.asp.terms import Signature, Term, parse_term
from ruleshift.reasoner.explanation.scene import instance, spelt

_EXAMPLE = "Write one atom, such as `legal(Player, Action)`, or a fluent."


def parse_query(text: str) -> Atom:
    """The one atom that the text spells, with or without a full stop.

    >>> print(parse_query("refused(ann, bank, Why)."))
    refused(ann,bank,Why)
    """
    try:
        layer = parse_layer(f"query :- {text.strip().removesuffix('.')}\n.", "<query>")
    except InputError as error:
        cause = f"cannot read the query `{text}`: {error.problems[0].cause}"
        raise InputError(Problem(cause, remedy=_EXAMPLE)) from None
    match [rule.body for rule in layer.rules]:
        case [(Literal(atom, 0),)] if not layer.constants and not layer.defined:
            atom = instance(atom, {})
            if not any(isinstance(node, Operation) for node in walk(atom)):
                return atom
            cause = f"the query `{text}` has an interval or arithmetic with no single value"
            raise InputError(Problem(cause, remedy="Write a number or a variable in its place."))
    raise InputError(Problem(f"the query `{text}` is not a single atom", remedy=_EXAMPLE))


class Names:
    """The names that mean something in a state under some rules, or under any of several."""

    def __init__(self, state: State, *variants: Rules) -> None:
        program = [rule for rules in variants for rule in rules.program]
        self._predicates = {vocabulary.HOLDS, vocabulary.DOES}.union(
            *(rules.dependencies.read_by for rules in variants),
            (rule.head.signature for rule in program),
        )
        offers = {vocabulary.OPTION: 1, vocabulary.OPEN: 1, vocabulary.CHANCE: 0}
        heads = [Atom(renaming(rule.head.name)[1], rule.head.args) for rule in program]
        self._declared: dict[str, list[Expression]] = {
            "fluent": _expressions(*(rules.start for rules in variants)),
            "parameter": _expressions(*(rules.parameters for rules in variants)),
            "player": _expressions(*(r.players for r in variants), [vocabulary.CHANCE_PLAYER]),
            "action": [h.args[offers[h.signature]] for h in heads if h.signature in offers],
        }
        self._words = _words([*walk(*program), *walk(*_expressions(state.values()))])

    def is_fluent(self, query: Atom) -> bool:
        """Whether the query names a fluent. A predicate of the same name comes first."""
        return query.signature not in self._predicates and any(
            isinstance(fluent, Function | str) and _signature(fluent) == query.signature
            for fluent in self._declared["fluent"]
        )

    def check_atom(self, query: Atom, moves: Sequence[Move] = ()) -> None:
        if query.signature not in self._predicates or renaming(query.name)[0]:
            fluents = (_signature(fluent) for fluent in self._declared["fluent"])
            known = [f"{name}/{arity}" for name, arity in {*self._predicates, *fluents}]
            name = f"{query.name}/{len(query.args)}"
            remedy = did_you_mean(name, (each for each in known if not each.startswith("_")))
            raise InputError(Problem(f"unknown predicate `{name}`", remedy=remedy or _EXAMPLE))
        kinds = {place: kind for kind, place in _USES.get(query.signature, ())}
        made = _words(walk(*_expressions(*(move.values() for move in moves))))
        for place, arg in enumerate(query.args):
            if place in kinds:
                self.check(kinds[place], arg)
            else:
                self._check_words(arg, made)

    def check(self, kind: str, name: Expression) -> None:
        """Raise InputError unless the name fits a fluent, parameter, player or action."""
        known = self._declared[kind]
        if not any(may_unify(Atom("", (name,)), Atom("", (each,))) for each in known):
            raise InputError(Problem(f"unknown {kind} `{name}`", remedy=did_you_mean(name, known)))
        self._check_words(name, set())

    def checked_move(self, move: Move) -> Move:
        """The move in terms. Text will do for a term."""
        made = {_term(mover): _term(action) for mover, action in move.items()}
        for mover in made:
            self.check("player", expression_of(mover))
        return made

    def _check_words(self, expression: Expression, also: set[str]) -> None:
        for word in sorted(_words(walk(expression)) - self._words - also):
            cause = f"unknown name `{word}`: no rule mentions it"
            raise InputError(Problem(cause, remedy=did_you_mean(word, self._words)))


def fluents_named(query: Atom, state: State) -> list[Term]:
    pattern = Atom("", (spelt(query),))
    if (fluent := ground_term(spelt(query))) is not None:
        return [fluent] if fluent in state else []
    return [each for each in state if may_unify(pattern, Atom("", (expression_of(each),)))]


def _term(value: Term) -> Term:
    try:
        return parse_term(value) if isinstance(value, str) else value
    except ValueError as error:
        raise InputError(Problem(f"`{value}` is not a term: {error}")) from None


def _expressions(*groups: Iterable[Term]) -> list[Expression]:
    return [expression_of(term) for group in groups for term in group]


def _signature(name: Expression) -> Signature:
    return (name.name, len(name.args)) if isinstance(name, Function) else (str(name), 0)


def _words(nodes: Iterable[object]) -> set[str]:
    named = (node for node in nodes if isinstance(node, str | Function))
    return {_signature(node)[0] for node in named} - {"", "#inf", "#sup"}
