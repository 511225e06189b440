"""Joins layers into one plain clingo program.

When layer 2 retracts from `p`, the heads of the layers below become `_was2_p`, the retraction
becomes `_gone2_p(Pattern) :- _was2_p(Pattern), Body`, and `p :- _was2_p, not _gone2_p` joins them.
`was(Atom)` in layer 2 reads `_was2_p`. When several layers have overrides, those of layer 2
become `_said2_override`, and count unless a later layer names the same parameter.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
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
from ruleshift.asp.language.vocabulary import OVERRIDE, RETRACT, WAS
from ruleshift.asp.terms import Signature

# The frame is layer 0 and the game layer 1.
FIRST_OVERLAY = 2

_RENAMED = re.compile(r"_(was|gone|said)(\d+)_(.+)")


def combine(layers: Sequence[Layer]) -> tuple[Rule, ...]:
    """The program that the layers mean, lowest first. Each rule keeps its author's source."""
    program: list[Rule] = []
    for level, layer in enumerate(layers):
        program = _lay_over(program, level, list(_with_overrides_ranked(layers, level, layer)))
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


def _lay_over(below: list[Rule], level: int, rules: list[Rule]) -> list[Rule]:
    # A game may have a was/1 of its own.
    recalls = not any(rule.head.signature == WAS for rule in [*below, *rules])
    touched: dict[Signature, Source] = {}
    added = []
    for rule in rules:
        for atom, _ in body_atoms(*rule.body) if recalls and WAS in rule.reads else ():
            if pattern := recalled_pattern(atom):
                touched.setdefault(pattern.signature, rule.source)
        if pattern := retracted_pattern(rule):
            touched.setdefault(pattern.signature, rule.source)
            rule = _retraction(rule, pattern, level)
        added.append(_recalling(rule, level) if recalls and touched else rule)
    kept = [
        replace(rule, head=_renamed(rule.head, "was", level))
        if rule.head.signature in touched
        else rule
        for rule in below
    ]
    joins = [_join(signature, level, source) for signature, source in touched.items()]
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


def _join(signature: Signature, level: int, source: Source) -> Rule:
    name, arity = signature
    atom = Atom(name, tuple(Variable(f"X{number}") for number in range(1, arity + 1)))
    body = (Literal(_renamed(atom, "was", level)), Literal(_renamed(atom, "gone", level), 1))
    return Rule(atom, body, Source(source.location))


def _with_overrides_ranked(layers: Sequence[Layer], level: int, layer: Layer) -> Iterator[Rule]:
    overriding = {
        index: rule.source
        for index, each in enumerate(layers)
        for rule in each.rules
        if rule.head.signature == OVERRIDE
    }
    if level not in overriding or len(overriding) == 1:
        yield from layer.rules
        return
    for rule in layer.rules:
        overrides = rule.head.signature == OVERRIDE
        yield replace(rule, head=_renamed(rule.head, "said", level)) if overrides else rule
    said = Atom(OVERRIDE[0], (Variable("Name"), Variable("Value")))
    same_name = Atom(OVERRIDE[0], (Variable("Name"), ANONYMOUS))
    later = (
        Literal(_renamed(same_name, "said", index), 1) for index in overriding if index > level
    )
    body = (Literal(_renamed(said, "said", level)), *later)
    yield Rule(said, body, Source(overriding[level].location))


def _renamed(atom: Atom, role: str, level: int) -> Atom:
    return Atom(f"_{role}{level}_{atom.name}", atom.args)
