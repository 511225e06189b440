"""Writes a chosen clause as rules that a person would want to read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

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
from ruleshift.asp.language.vocabulary import RETRACT
from ruleshift.asp.rules import Rules
from ruleshift.reasoner.diagnosis.hypotheses import Bounds, Hypothesis
from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Head
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate, OneOf, Test, centred
from ruleshift.reasoner.diagnosis.induction.scope import Column, closure

_VARIABLE = re.compile(r'"(?:[^"\\]|\\.)*"|\b_?[A-Z]\w*')
_LINE_WIDTH = 96


def hypothesis_of(clause: Clause, heads: Sequence[Head]) -> Hypothesis:
    """The rules for some heads that share the clause's body."""
    scope = clause.problem.scope
    tests, limits = _settled_conditions(clause)
    sources = [column.source for column in closure(_needs(clause, heads)) if column.source]
    names = _names(scope.table.game.rules, [*scope.trigger, *sources], heads)
    names |= {
        str(each.condition.column.variable): str(each.condition.values[0])
        for each in clause.conditions
        if isinstance(each.condition, OneOf) and len(each.condition.values) == 1
    }

    def body(wanted: Sequence[Head]) -> list[str]:
        read = [column.source for column in closure(_needs(clause, wanted)) if column.source]
        return [_renamed(str(part), names) for part in (*scope.trigger, *read, *tests)]

    rules = [
        rule_text(_renamed(str(atom), names), body([head])) for head in heads for atom in head.atoms
    ]
    for head in heads:
        for listing in head.listings:
            restated = [_renamed(part, names) for part in listing[1:]] + body([head])[
                len(scope.trigger) :
            ]
            rules.append(rule_text(_renamed(listing[0], names), restated))
    meanings = [_renamed(head.meaning.format(*head.mentions), names) for head in heads]
    when = without_singletons(", ".join(body(heads)), also=" ".join(meanings))
    summary = spaced(" and ".join(meanings) + (f" when {when}" if when else ""))
    bounds = tuple(
        Bounds(f"the threshold in `{spaced(_renamed(test, names))}`", *each)
        for test, each in limits.items()
    )
    return Hypothesis(
        summary, tuple(rules), clause.size + sum(head.size for head in heads[1:]), bounds=bounds
    )


def _needs(clause: Clause, heads: Sequence[Head]) -> list[Column]:
    parts: list[Candidate | Head] = [*clause.conditions, *heads]
    return [column for part in parts for column in part.needs]


def _settled_conditions(
    clause: Clause,
) -> tuple[list[str], dict[str, tuple[int, int]]]:
    """The conditions as text, with round thresholds, and the limits of those that are not exact."""
    texts, limits = [], {}
    holds = {each: each.holds for each in clause.conditions}
    for each in clause.conditions:
        match condition := each.condition:
            case OneOf(column, values):
                texts += [f"{column.variable} = ({'; '.join(map(str, values))})"] * (
                    len(values) > 1
                )
            case Test() if condition.form.number:
                relevant = clause.problem.head.odd | clause.ordinary
                for other in clause.conditions:
                    relevant = relevant & holds[other] if other is not each else relevant
                test, low, high = centred(condition, relevant)
                holds[each] = test.holds
                texts.append(str(test.comparison))
                if low < high:
                    limits[texts[-1]] = (low, high)
            case Test():
                texts.append(str(condition.comparison))
            case _:
                texts.append(str(condition))
    return texts, limits


def rule_text(head: str, body: Sequence[str]) -> str:
    """One rule, on one line if it fits. A retraction need not repeat what it retracts."""
    retracted = head.removeprefix("retract(")
    parts = [part for part in dict.fromkeys(body) if part != f"was({retracted}"]
    one_line = spaced(without_singletons(f"{head} :- {', '.join(parts)}." if parts else f"{head}."))
    if len(one_line) <= _LINE_WIDTH:
        return one_line
    return spaced(without_singletons(f"{head} :-\n    " + ",\n    ".join(parts) + "."))


def without_singletons(text: str, also: str = "") -> str:
    uses = Counter(_VARIABLE.findall(f"{text} {also}"))
    return _VARIABLE.sub(
        lambda found: "_" if uses[found[0]] == 1 and found[0][0] != '"' else found[0], text
    )


def spaced(text: str) -> str:
    """With spaces after commas and around operators, as in the shipped rules.

    >>> spaced("add(pot,(Pips*(-50))/100,fee)")
    'add(pot, (Pips * (-50)) / 100, fee)'
    """
    pattern = r'("(?:[^"\\]|\\.)*")|,(?=[^\s)])|(?<=[\w)])[-+*/\\](?=[\w(])'
    return re.sub(
        pattern, lambda found: found[1] or (", " if found[0] == "," else f" {found[0]} "), text
    )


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
