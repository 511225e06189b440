"""One state and move, with what is true in them and the rules that could make it so."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ruleshift.asp.language.evaluation import (
    Binding,
    UndefinedError,
    ground_term,
    match,
    substitute,
    values,
)
from ruleshift.asp.language.model import evaluation_order
from ruleshift.asp.language.overlays import renaming
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Condition,
    Expression,
    Function,
    Operation,
    Rule,
    expression_of,
    variables,
    walk,
)
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.rules import Move, Rules, State, input_facts
from ruleshift.asp.terms import Signature, Term, arguments, compound, functor
from ruleshift.reasoner.lookup import IndexedModel


class Scene(IndexedModel):
    """The part of the answer set that some predicates depend on."""

    def __init__(
        self, rules: Rules, state: State, move: Move, predicates: Iterable[Signature]
    ) -> None:
        needed = rules.dependencies.needed_for(predicates)
        self.rules, self.state, self.move = rules, state, move
        self.inputs = frozenset(input_facts(state, move))
        super().__init__([*rules.atoms(state, move, needed), *self.inputs])
        self.facts: dict[Term, Rule] = {}
        self.rules_for: dict[Signature, list[Rule]] = defaultdict(list)
        for rule in rules.dependencies.rules_of(needed):
            if not rule.body and (atom := term_of(rule.head)) is not None:
                self.facts.setdefault(atom, rule)
            else:
                self.rules_for[rule.head.signature].append(rule)

    def is_static(self, predicate: Signature) -> bool:
        return predicate not in self.rules.dependencies.dynamic

    def true_instances(self, pattern: Atom) -> list[Term]:
        return [atom for atom, _ in self.matching(pattern, {})]

    def matching(self, pattern: Atom, binding: Binding) -> Iterator[tuple[Term, Binding]]:
        args = (simplified(arg, binding) for arg in pattern.args)
        for row in self.candidates(pattern.signature, args):
            if (extended := fitted(pattern, row, binding)) is not None:
                yield compound(pattern.name, *row), extended

    def satisfying(self, condition: Condition, binding: Binding) -> Iterator[Binding]:
        """As in clingo, a condition whose arithmetic has no value does not hold."""
        with suppress(UndefinedError):
            yield from super().satisfying(condition, binding)

    def solutions(self, body: Sequence[Condition], binding: Binding) -> Iterator[Binding]:
        return self._join(in_order(body, binding), binding)


def in_order(body: Sequence[Condition], binding: Binding) -> list[Condition]:
    try:
        return evaluation_order(body, binding.keys())
    except ValueError as error:
        remedy = "Give each variable its values with an interval, as in `X = 1..5`."
        raise InputError(Problem(f"a rule cannot be traced: {error}", remedy=remedy)) from None


def fitted(pattern: Atom, args: Sequence[Term], binding: Binding) -> Binding | None:
    """The binding extended so that the pattern has these arguments, if it can."""
    try:
        return match(pattern.args, args, binding)
    except UndefinedError:
        return None


def simplified(expression: Expression, binding: Binding) -> Expression:
    """The expression with values for its variables, and any arithmetic with one result done."""
    if isinstance(expression, Function):
        return Function(expression.name, tuple(simplified(arg, binding) for arg in expression.args))
    filled = substitute(expression, binding)
    if isinstance(filled, Operation) and not variables(filled) and ANONYMOUS not in walk(filled):
        with suppress(UndefinedError):
            if len(results := list(islice(values(filled, {}), 2))) == 1:
                return expression_of(results[0])
    return filled


def instance(atom: Atom, binding: Binding) -> Atom:
    return Atom(atom.name, tuple(simplified(arg, binding) for arg in atom.args))


def pattern_of(atom: Term) -> Atom:
    return Atom(functor(atom), tuple(map(expression_of, arguments(atom))))


def spelt(atom: Atom) -> Expression:
    return Function(atom.name, atom.args) if atom.args else atom.name


def term_of(atom: Atom) -> Term | None:
    """The atom as a term, if it is ground."""
    return ground_term(spelt(atom))


def as_written(atom: Atom) -> Atom:
    """An atom of the combined program as an overlay's author would write it.

    >>> print(as_written(Atom("_gone2_goal", ("ann", 0))))
    retract(goal(ann,0))
    """
    wrapper = {"was": "was", "gone": "retract"}.get(renaming(atom.name)[0] or "")
    return Atom(wrapper, (spelt(unrenamed(atom)),)) if wrapper else unrenamed(atom)


def unrenamed(atom: Atom) -> Atom:
    return Atom(renaming(atom.name)[1], atom.args)
