"""Writes a chosen clause as rules that a person would want to read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from ruleshift.reasoner.diagnosis.hypotheses import Bounds, Hypothesis
from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Head
from ruleshift.reasoner.diagnosis.induction.columns import Column, closure
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate, OneOf, Test
from ruleshift.reasoner.diagnosis.induction.naming import variable_names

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
    names = variable_names(clause)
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
    return Hypothesis(summary, tuple(rules), size, bounds=bounds, new_kind=_sets_apart(clause))


def _sets_apart(clause: Clause) -> bool:
    """It replaces a view for some named things, whatever the state."""
    table, (*_, atom) = clause.problem.scope.table, clause.problem.head.atoms
    named = (
        isinstance(each.condition, OneOf) and each.condition.column for each in clause.conditions
    )
    things = all(column and not (column.numeric or column.source) for column in named)
    return things and bool(clause.conditions) and atom.signature in set(table.views) - table.events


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
    whole = " ".join([head, *body])
    parts = [part for part in dict.fromkeys(body) if not _needless(part, head, whole)]
    one_line = spaced(without_singletons(f"{head} :- {', '.join(parts)}." if parts else f"{head}."))
    if len(one_line) <= _LINE_WIDTH:
        return one_line
    return spaced(without_singletons(f"{head} :-\n    " + ",\n    ".join(parts) + "."))


def _needless(part: str, head: str, whole: str) -> bool:
    """A retraction need not repeat what it retracts, nor a rule range over what it never uses."""
    if part.startswith("player(") or " = (" in part:
        used = _VARIABLE.findall(whole)
        return all(used.count(name) == 1 for name in _VARIABLE.findall(part))
    return part == "was(" + head.removeprefix("retract(")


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
