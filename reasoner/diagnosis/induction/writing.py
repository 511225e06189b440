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
    (r"(?<=[*/])\((-\d+)\)", r"\2"),
    *[(r"(?<![\w*/\\-])\((\w+(?:[*/]-?\w+)+)\)", r"\2")] * 2,
    (r",(?=[^\s)])", ", "),
    (r"(?<=[\w)])([-+*/\\])(?=[\w(-])", r" \2 "),
)
_LINE_WIDTH = 96
_GOES_WITHOUT_SAYING = ("option(", "player(")


def hypothesis_of(clause: Clause, size: float) -> Hypothesis:
    """The rules for the clause's heads, which share its body."""
    trigger, heads = clause.problem.scope.cases.trigger, clause.heads
    sources = [column.source for column in closure(_needs(clause, heads)) if column.source]
    names = _names(clause.problem.scope.table.game.rules, [*trigger, *sources], heads)
    tests = []
    for each in clause.conditions:
        match each.condition:
            case OneOf(column, (value,)):
                names[str(column.variable)] = str(value)
            case OneOf(column, values):
                tests.append(f"{column.variable} = ({'; '.join(map(str, values))})")
            case condition:
                tests.append(_text(condition))

    def conditions(wanted: Sequence[Head]) -> list[str]:
        read = [column.source for column in closure(_needs(clause, wanted)) if column.source]
        return [_renamed(str(part), names) for part in (*read, *tests)]

    def rule(head: object, *body: object, under: Head) -> str:
        parts = [*(_renamed(str(part), names) for part in body), *conditions([under])]
        return rule_text(_renamed(str(head), names), parts)

    rules = [rule(atom, *trigger, under=head) for head in heads for atom in head.atoms]
    rules += [rule(*listing, under=head) for head in heads for listing in head.listings]
    meaning = " and ".join(_renamed(h.meaning.format(*h.mentions), names) for h in heads)
    occasion = (_renamed(str(part), names) for part in trigger)
    telling = [p for p in occasion if not p.startswith(_GOES_WITHOUT_SAYING)]
    telling = [part for part in telling if part.removeprefix("was(")[:-1] not in meaning]
    when = without_singletons(", ".join([*telling, *conditions(heads)]), also=meaning)
    bounds = tuple(
        Bounds(f"the threshold in `{spaced(_renamed(_text(each.condition), names))}`", *each.limits)
        for each in clause.conditions
        if each.limits
    )
    summary = spaced(f"{meaning} when {when}" if when else meaning)
    return Hypothesis(summary, tuple(rules), size, bounds=bounds)


def _text(condition: object) -> str:
    return str(condition.comparison if isinstance(condition, Test) else condition)


def _needs(clause: Clause, heads: Sequence[Head]) -> list[Column]:
    parts: list[Candidate | Head] = [*clause.conditions, *heads]
    return [column for part in parts for column in part.needs]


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
