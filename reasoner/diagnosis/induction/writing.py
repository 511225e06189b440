"""Writes a chosen clause as rules that a person would want to read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.overlays import recalled_pattern
from ruleshift.asp.language.syntax import (
    Aggregate,
    Atom,
    Condition,
    Function,
    Node,
    Variable,
    atom_of,
    body_atoms,
    walk,
)
from ruleshift.asp.language.vocabulary import DOES, RETRACT
from ruleshift.asp.rules import Rules
from ruleshift.reasoner.diagnosis.hypotheses import Bounds, Hypothesis
from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Head
from ruleshift.reasoner.diagnosis.induction.columns import Column, closure
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate, OneOf, Test

_STRING = r'"(?:[^"\\]|\\.)*"'
_VARIABLE = re.compile(rf"{_STRING}|\b_?[A-Z]\w*")
_TIDYING = (
    (r"\+\(-(\w+)\)", r"-\2"),
    (r"(?<=[*/(,])\((-\d+)\)", r"\2"),
    *[(r"(?<![\w*/\\-])\((-?\w+(?:[*/]-?\w+)+)\)", r"\2")] * 2,
    (r"\*1(?=/)", ""),
    (r",(?=[^\s)])", ", "),
    (r"(?<=[\w)])([-+*/\\])(?=[\w(-])", r" \2 "),
)
_LINE_WIDTH = 96
_GOES_WITHOUT_SAYING = ("option(", "player(")


def hypothesis_of(clause: Clause, size: float) -> Hypothesis:
    """The rules for the clause's heads, which share its body."""
    trigger, heads = clause.problem.scope.cases.trigger, clause.heads
    sources = [column.source for column in _needs(clause.conditions, heads) if column.source]
    names = _names(clause.problem.scope.table.game.rules, [*trigger, *sources], heads)
    for each in clause.conditions:
        if isinstance(each.condition, OneOf) and len(each.condition.values) == 1:
            names[str(each.condition.column.variable)] = str(each.condition.values[0])

    def conditions(wanted: Sequence[Head], chosen: Sequence[Candidate]) -> list[str]:
        read = [str(column.source) for column in _needs(chosen, wanted) if column.source]
        return [_renamed(part, names) for part in (*read, *map(_text, chosen)) if part]

    def rule(atom: object, occasion: Sequence[object], head: Head) -> str:
        occasion, chosen = _concerning(clause, head, occasion)
        parts = [*(_renamed(str(part), names) for part in occasion), *conditions([head], chosen)]
        return rule_text(_renamed(str(atom), names), parts)

    rules = [rule(atom, trigger, head) for head in heads for atom in head.atoms]
    rules += [rule(atom, rest, head) for head in heads for atom, *rest in head.listings]
    meaning = " and ".join(_renamed(h.meaning.format(*h.mentions), names) for h in heads)
    occasion = (_renamed(str(part), names) for part in trigger)
    telling = [p for p in occasion if not p.startswith(_GOES_WITHOUT_SAYING)]
    telling = [part for part in telling if part.removeprefix("was(")[:-1] not in meaning]
    when = without_singletons(
        ", ".join([*telling, *conditions(heads, clause.conditions)]), also=meaning
    )
    bounds = tuple(
        Bounds(f"the threshold in `{spaced(_renamed(_text(each), names))}`", *each.limits)
        for each in clause.conditions
        if each.limits
    )
    summary = spaced(f"{meaning} when {when}" if when else meaning)
    return Hypothesis(summary, tuple(rules), size, bounds=bounds)


def _text(candidate: Candidate) -> str:
    """A variable that has one value needs no condition: the value is written in its place."""
    match candidate.condition:
        case OneOf(column, values):
            return f"{column.variable} = ({'; '.join(map(str, values))})" * (len(values) > 1)
        case Test() as test:
            return str(test.comparison)
    return str(candidate.condition)


def _needs(conditions: Sequence[Candidate], heads: Sequence[Head]) -> list[Column]:
    parts: list[Candidate | Head] = [*conditions, *heads]
    return closure(column for part in parts for column in part.needs)


def _concerning(
    clause: Clause, head: Head, occasion: Sequence[object]
) -> tuple[Sequence[object], Sequence[Candidate]]:
    """A partner that is about one thing leaves out what makes the main head range over many."""
    wide = set(clause.problem.scope.cases.widened)
    if head is clause.problem.head or not wide or not wide.isdisjoint(_needs([], [head])):
        return occasion, clause.conditions
    return occasion[:-1], [c for c in clause.conditions if wide.isdisjoint(_needs([c], []))]


def rule_text(head: str, body: Sequence[str]) -> str:
    """One rule, on one line if it fits, without the parts that say nothing."""
    parts = [part for part in dict.fromkeys(body) if not _needless(part, head)]
    one_line = spaced(without_singletons(f"{head} :- {', '.join(parts)}." if parts else f"{head}."))
    if len(one_line) <= _LINE_WIDTH:
        return one_line
    return spaced(without_singletons(f"{head} :-\n    " + ",\n    ".join(parts) + "."))


def _needless(part: str, head: str) -> bool:
    """A retraction need not repeat what it retracts, and a player's name is known to be one."""
    repeats = part == "was(" + head.removeprefix("retract(")
    return repeats or (part.startswith("player(") and not _VARIABLE.search(part))


def without_singletons(text: str, also: str = "") -> str:
    uses = Counter(_VARIABLE.findall(f"{text} {also}"))
    return _VARIABLE.sub(
        lambda found: "_" if uses[found[0]] == 1 and found[0][0] != '"' else found[0], text
    )


def spaced(text: str) -> str:
    """With the spaces and the brackets that a person would use.

    >>> spaced("add(pot,((Pips*(-50))/100)+(-2),fee)")
    'add(pot, Pips * -50 / 100 - 2, fee)'
    """
    for pattern, replacement in _TIDYING:
        text = re.sub(f"({_STRING})|{pattern}", partial(_unless_quoted, replacement), text)
    return text


def _unless_quoted(replacement: str, found: re.Match[str]) -> str:
    return found[1] or found.expand(replacement)


def _renamed(text: str, names: dict[str, str]) -> str:
    return _VARIABLE.sub(lambda found: names.get(found[0], found[0]), text)


def _names(rules: Rules, conditions: Sequence[Condition], heads: Sequence[Head]) -> dict[str, str]:
    """Each variable takes the name that the game's own rules most often use in its place."""
    written = [
        node
        for layer in rules.layers[1:]
        for rule in layer.rules
        for node in walk(rule)
        if isinstance(node, Atom)
    ]
    atoms = [atom for atom, _ in body_atoms(*conditions)] + [
        atom for head in heads for atom in head.atoms
    ]
    votes: dict[str, Counter[str]] = {}
    for condition in conditions:
        if isinstance(condition, Aggregate):
            votes[str(condition.guards[0].term)] = Counter([condition.function[1:].title()])
    for atom in (recalled_pattern(atom) or retracted(atom) for atom in atoms):
        for other in (other for other in written if may_unify(atom, other)):
            for ours, theirs in _aligned(atom, other):
                votes.setdefault(ours, Counter())[theirs] += 1
    for atom in atoms:
        if atom.signature == DOES and isinstance(atom.args[0], Variable):
            votes.setdefault(atom.args[0].name, Counter(["Player"]))
    names: dict[str, str] = {}
    for variable in (node.name for node in walk(*conditions, *atoms) if isinstance(node, Variable)):
        if variable not in names and variable != "_":
            liked = [name for name, _ in votes.get(variable, Counter()).most_common(3)] or ["Value"]
            spare = (f"{liked[0]}{number}" for number in range(2, 100))
            names[variable] = next(name for name in (*liked, *spare) if name not in names.values())
    return names


def retracted(atom: Atom) -> Atom:
    return (atom.signature == RETRACT and atom_of(atom.args[0])) or atom


def _aligned(ours: Node, theirs: Node) -> Iterator[tuple[str, str]]:
    if isinstance(ours, Variable) and isinstance(theirs, Variable) and theirs.name[0] != "_":
        yield ours.name, theirs.name
    elif isinstance(ours, Atom | Function) and isinstance(theirs, Atom | Function):
        for pair in zip(ours.args, theirs.args, strict=False):
            yield from _aligned(*pair)
