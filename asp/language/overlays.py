"""Joins layers into one plain clingo program.

When layer 2 retracts from `p`, the heads of the layers below become `_was2_p`, the retraction
becomes `_gone2_p(Pattern) :- _was2_p(Pattern), Body`, and `p :- _was2_p, not _gone2_p` joins them.
`was(Atom)` in layer 2 reads `_was2_p`. If there are overrides below, those of layer 2 become
`_said2_override`, and the join passes on only the names that they leave alone.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.rewriting import map_atoms, map_leaves
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Literal,
    Rule,
    Source,
    Variable,
    atom_of,
    body_atoms,
)
from ruleshift.asp.language.vocabulary import OVERRIDE, PARAM, RETRACT, START, WAS
from ruleshift.asp.terms import Signature

# The frame is layer 0 and the game layer 1.
FIRST_OVERLAY = 2

_RENAMED = re.compile(r"_(was|gone|said)(\d+)_(.+)")


def combine(layers: Sequence[Layer]) -> tuple[Rule, ...]:
    """The program that the layers mean, lowest first. Each rule keeps its author's source."""
    program: list[Rule] = []
    for level, layer in enumerate(layers):
        program = _lay_over(program, level, layer.rules)
    return tuple(program)


def renaming(name: str) -> tuple[str | None, str]:
    """For a predicate of the combined program: `was`, `gone`, `said` or None, and its own name.

    >>> renaming("_was2_goal"), renaming("goal")
    (('was', 'goal'), (None, 'goal'))
    """
    renamed = _RENAMED.fullmatch(name)
    return (renamed[1], renamed[3]) if renamed else (None, name)


def as_written(predicate: Signature) -> Signature:
    """A predicate of the combined program, under the name that its author gave it."""
    return renaming(predicate[0])[1], predicate[1]


def is_join(rule: Rule) -> bool:
    """Whether `combine` wrote this rule only to pass on what a renamed predicate derives."""
    return not rule.source.text and bool(rule.body)


def retracted_pattern(rule: Rule) -> Atom | None:
    """What a `retract(Pattern)` rule removes."""
    return atom_of(rule.head.args[0]) if rule.head.signature == RETRACT else None


def recalled_pattern(atom: Atom) -> Atom | None:
    """What `was(Pattern)` asks of the layers below."""
    return atom_of(atom.args[0]) if atom.signature == WAS else None


def _lay_over(below: list[Rule], level: int, rules: Sequence[Rule]) -> list[Rule]:
    # A game may have a was/1 of its own.
    recalls = not any(rule.head.signature == WAS for rule in [*below, *rules])
    overridden = any(rule.head.signature == OVERRIDE for rule in below)
    touched: dict[Signature, Source] = {}
    added = []
    for rule in rules:
        if recalls and WAS in rule.reads:
            patterns = (recalled_pattern(atom) for atom, _ in body_atoms(*rule.body))
            for recalled in filter(None, patterns):
                touched.setdefault(recalled.signature, rule.source)
            rule = _recalling(rule, level)
        if pattern := retracted_pattern(rule):
            touched.setdefault(pattern.signature, rule.source)
            rule = _retraction(rule, pattern, level)
        elif overridden and rule.head.signature == OVERRIDE:
            touched.setdefault(OVERRIDE, rule.source)
            rule = replace(rule, head=_renamed(rule.head, "said", level))
        added.append(rule)
    # What a parameter or a start was follows from what its declaration and overrides were.
    settings = {each: touched.pop(each) for each in (PARAM, START) if each in touched}
    for rule in below if settings else ():
        if source := settings.get(rule.head.signature):
            touched = dict.fromkeys(rule.reads, source) | touched
            added.append(_as_it_was(rule, level))
    kept = [
        replace(rule, head=_renamed(rule.head, "was", level))
        if rule.head.signature in touched
        else rule
        for rule in below
    ]
    joins = [join for each in touched.items() for join in _joins(*each, level)]
    return [*kept, *joins, *added]


def _retraction(rule: Rule, pattern: Atom, level: int) -> Rule:
    fresh = (Variable(f"_Any{number}") for number in count(1))
    args = tuple(
        map_leaves(arg, lambda leaf: next(fresh) if leaf == ANONYMOUS else leaf)
        for arg in pattern.args
    )
    named = Atom(pattern.name, args)
    body = (Literal(_renamed(named, "was", level)), *rule.body)
    return Rule(_renamed(named, "gone", level), body, rule.source)


def _recalling(rule: Rule, level: int) -> Rule:
    def recall(atom: Atom) -> Atom:
        pattern = recalled_pattern(atom)
        return _renamed(pattern, "was", level) if pattern else atom

    return replace(rule, body=tuple(map_atoms(part, recall) for part in rule.body))


def _as_it_was(rule: Rule, level: int) -> Rule:
    former = partial(_renamed, role="was", level=level)
    body = tuple(map_atoms(part, former) for part in rule.body)
    return Rule(former(rule.head), body, rule.source)


def _joins(signature: Signature, source: Source, level: int) -> Iterator[Rule]:
    name, arity = signature
    atom = Atom(name, tuple(Variable(f"X{number}") for number in range(1, arity + 1)))
    body = [Literal(_renamed(atom, "was", level)), Literal(_renamed(atom, "gone", level), 1)]
    if signature == OVERRIDE:
        said = _renamed(atom, "said", level)
        body.append(Literal(Atom(said.name, (said.args[0], ANONYMOUS)), 1))
        yield Rule(atom, (Literal(said),), Source(source.location))
    yield Rule(atom, tuple(body), Source(source.location))


def _renamed(atom: Atom, role: str, level: int) -> Atom:
    return Atom(f"_{role}{level}_{atom.name}", atom.args)
