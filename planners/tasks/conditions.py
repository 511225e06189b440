"""Reads a model's conditions as rule bodies. Nothing in one can add a rule of its own.

>>> [str(part) for part in bodies("holds(pot, Pot), Pot >= 20", Location("model.yaml", 3))[0]]
['holds(pot,Pot)', 'Pot >= 20']
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from ruleshift.asp.language.model import evaluation_order
from ruleshift.asp.language.reading import Layer, parse_layer
from ruleshift.asp.language.rewriting import map_atoms, map_expressions, map_leaves
from ruleshift.asp.language.syntax import (
    Atom,
    Condition,
    Expression,
    Literal,
    Rule,
    Variable,
    expression_of,
    outer_variables,
)
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.asp.rules import Rules
from ruleshift.planners.tasks.model import TaskModel

_HEAD = "_read"
_CONDITION = (
    "Write it as the body of a rule, such as `holds(pot, Pot), Pot >= 20`. "
    "YAML needs quotes round one that holds `#` or `: `."
)
_TERM = "Write one term, such as `roll` or `build(City)`."


def bodies(text: str, location: Location) -> list[tuple[Condition, ...]]:
    """There are several if it holds a pool, and the condition holds if any of them does."""
    if not text:
        return [()]
    return [rule.body for rule in _rules(f"{_HEAD} :- {text}\n.", text, location, _CONDITION)]


def expression(text: str, location: Location) -> Expression:
    rule, *others = _rules(f"{_HEAD}({text}\n).", text, location, _TERM)
    if others or rule.body or len(rule.head.args) != 1:
        raise InputError(Problem(f"`{text}` is not one term", location, _TERM))
    return rule.head.args[0]


def free_variables(text: str, location: Location) -> set[str]:
    parts = (part for body in bodies(text, location) for part in body)
    return {name for part in parts for name in outer_variables(part)}


def binds(body: Sequence[Condition], wanted: Iterable[str], known: Iterable[str] = ()) -> bool:
    """Whether the body is safe, and gives each wanted variable its values."""
    needing = Literal(Atom(_HEAD, tuple(map(Variable, wanted))), 1)
    try:
        evaluation_order([*body, needing], set(known))
    except ValueError:
        return False
    return True


def own_knowledge(model: TaskModel) -> Layer:
    """Blank lines go first, so that messages cite the model's own lines."""
    place = model.knowledge_at
    return parse_layer("\n" * ((place.line or 1) - 1) + model.knowledge, place.file)


def as_layer(model: TaskModel, rules: Rules, more: Iterable[Rule] = ()) -> Layer:
    """The model's knowledge and more rules in its words, ready to be laid over these rules.

    Constants get their values. A predicate of the model's own keeps clear of a novelty's.
    """
    own = own_knowledge(model)
    clashing = {rule.head.signature for rule in own.rules if rules.derives(rule.head.signature)}

    def value(leaf: Expression) -> Expression:
        known = isinstance(leaf, str) and leaf in model.constants
        return expression_of(model.constants[str(leaf)]) if known else leaf

    def private(atom: Atom) -> Atom:
        return Atom(f"_own_{atom.name}", atom.args) if atom.signature in clashing else atom

    def meant(rule: Rule) -> Rule:
        body = tuple(map_atoms(part, private) for part in rule.body)
        renamed = Rule(private(rule.head), body, rule.source)
        return map_expressions(renamed, lambda part: map_leaves(part, value))

    written = tuple(map(meant, [*own.rules, *more]))
    return replace(own, rules=written, defined=own.defined | {r.head.signature for r in written})


def _rules(statement: str, text: str, location: Location, remedy: str) -> tuple[Rule, ...]:
    try:
        layer = _parsed(statement)
    except InputError as error:
        cause = f"cannot read `{text:.80}`: {error.problems[0].cause}"
        raise InputError(Problem(cause, location, remedy)) from None
    if len({rule.source for rule in layer.rules}) != 1 or layer.constants or layer.defined:
        raise InputError(Problem(f"`{text:.80}` goes on after a full stop", location, remedy))
    return layer.rules


@lru_cache(maxsize=4096)
def _parsed(statement: str) -> Layer:
    return parse_layer(statement, _HEAD)
