"""Writes a chosen clause as rules that a person would want to read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.overlays import recalled_pattern
from ruleshift.asp.language.printing import is_pool, pool, readable, rule_text
from ruleshift.asp.language.rewriting import map_leaves, map_terms
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Aggregate,
    Atom,
    Comparison,
    Condition,
    Expression,
    Guard,
    Literal,
    Node,
    Variable,
    expression_of,
    walk,
)
from ruleshift.reasoner.diagnosis.hypotheses import Bounds, Hypothesis
from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Head
from ruleshift.reasoner.diagnosis.induction.columns import Column, closure
from ruleshift.reasoner.diagnosis.induction.comparisons import Test
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate, OneOf
from ruleshift.reasoner.diagnosis.induction.naming import variable_names

_GOES_WITHOUT_SAYING = (vocabulary.OPTION, vocabulary.PLAYER)


class _Renaming:
    """Puts names or values in place of some variables."""

    def __init__(self, changes: Mapping[Expression, Expression]) -> None:
        self._changes = changes

    def term(self, term: Expression) -> Expression:
        return map_leaves(term, lambda leaf: self._changes.get(leaf, leaf))

    def atom(self, atom: Atom) -> Atom:
        return Atom(atom.name, tuple(map(self.term, atom.args)))

    def body(self, conditions: Sequence[Condition]) -> list[Condition]:
        return [map_terms(condition, self.term) for condition in conditions]


def hypothesis_of(clause: Clause, size: float) -> Hypothesis:
    """The rules for the clause's heads, which share its body."""
    names, trigger = _names(clause), clause.problem.scope.cases.trigger
    wanted = [(atom, trigger, head) for head in clause.heads for atom in head.atoms]
    wanted += [(atom, rest, head) for head in clause.heads for atom, rest in head.listings]
    rules = (
        _rule(names.atom(atom), names.body(_body(clause, head, occasion)))
        for atom, occasion, head in wanted
    )
    bounds = (
        Bounds(f"the threshold in `{readable(test)}`", *each.limits)
        for each in clause.conditions
        if each.limits
        for test in names.body(_written(each))
    )
    presumed = names.body(_conditions(clause, [c for c in clause.conditions if c.presumed], []))
    return Hypothesis(
        _summary(clause, names),
        tuple(rules),
        size,
        bounds=tuple(bounds),
        new_kind=_sets_apart(clause),
        presumed=tuple(map(readable, presumed)),
    )


def _names(clause: Clause) -> _Renaming:
    """A variable that has one value needs no name: the value is written in its place."""
    names: dict[Expression, Expression] = {
        Variable(old): Variable(new) for old, new in variable_names(clause).items()
    }
    for each in clause.conditions:
        if isinstance(each.condition, OneOf) and len(each.condition.values) == 1:
            names[each.condition.column.variable] = expression_of(each.condition.values[0])
    return _Renaming(names)


def _body(clause: Clause, head: Head, occasion: Sequence[Condition]) -> list[Condition]:
    """A partner that is about one thing leaves out what makes the main head range over many."""
    wide, chosen = set(clause.problem.scope.cases.widened), clause.conditions
    if wide and head is not clause.problem.head and wide.isdisjoint(_needs([head])):
        occasion = occasion[:-1]
        chosen = tuple(each for each in chosen if wide.isdisjoint(_needs([each])))
    return [*occasion, *_conditions(clause, chosen, [head])]


def _conditions(
    clause: Clause, chosen: Sequence[Candidate], heads: Sequence[Head]
) -> list[Condition]:
    """What has to be looked up, and then the conditions themselves."""
    lookups = (column.source for column in _needs([*chosen, *heads]) if column.source)
    tests = (each.condition for each in chosen if isinstance(each.condition, Test))
    guards = (
        guard
        for test in tests
        for column in test.columns
        if (test.comparison.left, test.comparison.operator) != (column.variable, "<")
        for guard in clause.problem.scope.only_numbers(column)
    )
    own = (condition for each in chosen for condition in _written(each))
    return [*dict.fromkeys([*lookups, *guards]), *own]


def _needs(parts: Sequence[Candidate | Head]) -> list[Column]:
    return closure(column for part in parts for column in part.needs)


def _written(candidate: Candidate) -> list[Condition]:
    condition = candidate.condition
    if isinstance(condition, OneOf):
        several = len(condition.values) > 1
        return [Comparison(condition.column.variable, "=", pool(condition.values))] * several
    return [condition.comparison if isinstance(condition, Test) else condition]


def _rule(head: Atom, body: Sequence[Condition]) -> str:
    singletons = _singletons(head, *body)
    parts = [part for part in dict.fromkeys(body) if not _needless(part, head, singletons)]
    blanks = _Renaming(dict.fromkeys(_singletons(head, *parts), ANONYMOUS))
    return rule_text(blanks.atom(head), blanks.body(parts))


def _needless(part: Condition, head: Atom, singletons: set[Variable]) -> bool:
    """A retraction need not repeat what it retracts, nor a rule range over what it never uses."""
    match part:
        case Literal(Atom("was", recalled), 0):
            return head == Atom("retract", recalled)
        case Literal(Atom("player", (thing,)), 0):
            return thing in singletons or not isinstance(thing, Variable)
        case Aggregate(guards=(Guard(result, "="),), negations=0):
            return result in singletons
        case Comparison(thing, "=", values) if is_pool(values):
            return thing in singletons or not isinstance(thing, Variable)
    return False


def _singletons(*nodes: Node) -> set[Variable]:
    uses = Counter(node for node in walk(*nodes) if isinstance(node, Variable))
    return {variable for variable, count in uses.items() if count == 1}


def _summary(clause: Clause, names: _Renaming) -> str:
    mentions = [
        [names.atom(each) if isinstance(each, Atom) else names.term(each) for each in head.mentions]
        for head in clause.heads
    ]
    meaning = " and ".join(
        head.meaning.format(*map(readable, own))
        for head, own in zip(clause.heads, mentions, strict=True)
    )
    mentioned = [each for own in mentions for each in own]
    trigger = names.body(clause.problem.scope.cases.trigger)
    parts = [part for part in trigger if not _goes_without_saying(part, mentioned)]
    parts += names.body(_conditions(clause, clause.conditions, clause.heads))
    blanks = _Renaming(dict.fromkeys(_singletons(*mentioned, *parts), ANONYMOUS))
    when = ", ".join(map(readable, blanks.body(parts)))
    return f"{meaning} when {when}" if when else meaning


def _goes_without_saying(part: Condition, mentioned: Sequence[Node]) -> bool:
    return isinstance(part, Literal) and (
        part.atom.signature in _GOES_WITHOUT_SAYING or recalled_pattern(part.atom) in mentioned
    )


def _sets_apart(clause: Clause) -> bool:
    """It replaces a view for some named things, whatever the state."""
    table, (*_, atom) = clause.problem.scope.table, clause.problem.head.atoms
    named = (
        isinstance(each.condition, OneOf) and each.condition.column for each in clause.conditions
    )
    things = all(column and not (column.numeric or column.source) for column in named)
    return things and bool(clause.conditions) and atom.signature in set(table.views) - table.events
