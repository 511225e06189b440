"""Turns a rule into a clause.

Arithmetic moves out of terms into goals of its own, which fail where it has no value, just as
clingo drops the instance. So goals can be taken in any order, and `audits` finds the errors.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from itertools import count

from ruleshift.asp.language.model import evaluation_order
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Aggregate,
    Comparison,
    Condition,
    Conditional,
    Expression,
    Function,
    Literal,
    Operation,
    Rule,
    Variable,
    outer_variables,
    variables,
)
from ruleshift.asp.native.analysis.clauses import (
    NOT_NUMBERS,
    Case,
    Clause,
    Goal,
    Kind,
    Pattern,
    Patterns,
    Var,
    goal,
    variables_in,
)
from ruleshift.asp.terms import Compound

# A rule may read this of an operation, to ask whether it has no value.
UNDEFINED = "#undefined"


def clause_of(rule: Rule, site: int) -> Clause:
    outer = variables(rule.head).union(*map(outer_variables, rule.body))
    writer = _Writer(site)
    body = writer.goals(_with_intervals(rule.body, set()), {Var(name) for name in outer})
    head = writer.patterns(rule.head.args, body)
    return Clause(rule.head.name, head, tuple(body), site)


def _with_intervals(conditions: Sequence[Condition], bound: Set[str]) -> Sequence[Condition]:
    """clingo lets comparisons alone bind a variable, as in `0 < X < N`."""
    if sum(isinstance(each, Comparison) and each.operator[0] in "<>" for each in conditions) > 1:
        with suppress(ValueError):
            ordered = evaluation_order(conditions, bound)
            return [*conditions, *(each for each in ordered if each not in conditions)]
    return conditions


class _Writer:
    def __init__(self, site: int) -> None:
        self._site = site
        self._numbers = count()

    def goals(self, conditions: Iterable[Condition], outer: set[Var]) -> list[Goal]:
        body: list[Goal] = []
        for condition in conditions:
            match condition:
                case Literal():
                    self._literal(condition, body)
                case Comparison(left, operator, right):
                    sides = self.patterns([left, right], body)
                    body.append(self._goal(Kind.COMPARE, operator, sides))
                case Conditional(literal, cases):
                    named = {Var(name) for name in variables(literal, *cases)}
                    failing = self._absent(self.goals([literal], named), named)
                    body.append(
                        self._absent(
                            [*self.goals(_with_intervals(cases, outer), named), failing], outer
                        )
                    )
                case Aggregate():
                    self._aggregate(condition, outer, body)
        return body

    def patterns(self, expressions: Iterable[Expression], body: list[Goal]) -> Patterns:
        """The expressions as patterns. Their arithmetic is appended to `body`."""
        return tuple([self._pattern(each, body) for each in expressions])

    def _pattern(self, expression: Expression, body: list[Goal]) -> Pattern:
        match expression:
            case Variable(name):
                return self._fresh("Any") if expression == ANONYMOUS else Var(name)
            case Function(name, args):
                return Compound(name, self.patterns(args, body))
            case Operation(operator, args):
                result = self._fresh("Value")
                operands = self.patterns(args, body)
                body.append(self._goal(Kind.COMPUTE, operator, (result, *operands)))
                return result
        return expression

    def _literal(self, literal: Literal, body: list[Goal]) -> None:
        atom = literal.atom
        if atom.name == UNDEFINED and isinstance(operation := atom.args[0], Operation):
            operator, operands = operation.operator, self.patterns(operation.args, body)
            if not _may_fail_on_numbers(operator, operands):
                operator, operands = NOT_NUMBERS, (operands[0], operands[-1])
            body.append(self._goal(Kind.UNDEFINED, operator, operands))
            return
        read = self._goal(Kind.CALL, atom.name, self.patterns(atom.args, body))
        named = {each for each in read.free if not each.startswith("Any#")}
        for _ in range(literal.negations):
            read = self._absent([read], named)
        body.append(read)

    def _aggregate(self, aggregate: Aggregate, outer: set[Var], body: list[Goal]) -> None:
        cases = []
        for element in aggregate.elements:
            inner = self.goals(_with_intervals(element.condition, outer), outer)
            cases.append(Case(self.patterns(element.terms, inner), tuple(inner)))
        total = self._fresh("Total")
        args = (total, *_shared(cases, outer))
        body.append(self._goal(Kind.FOLD, aggregate.function, args, *cases))
        guards = [
            self._goal(Kind.COMPARE, guard.operator, (self._pattern(guard.term, body), total))
            for guard in aggregate.guards
        ]
        if aggregate.negations == 1:
            named = {each for guard in guards for each in guard.free if "Any#" not in each}
            guards = [self._absent(guards, named)]
        body += guards

    def _absent(self, body: list[Goal], outer: set[Var]) -> Goal:
        case = Case((), tuple(body))
        return self._goal(Kind.ABSENT, "not", _shared([case], outer), case)

    def _goal(self, kind: Kind, name: str, args: Patterns, *cases: Case) -> Goal:
        return goal(kind, name, args, cases, self._site)

    def _fresh(self, stem: str) -> Var:
        return Var(f"{stem}#{next(self._numbers)}")


def _may_fail_on_numbers(operator: str, operands: Patterns) -> bool:
    """True also of a minus sign, which is the one operator that some other terms can take."""
    last = operands[-1]
    if operator in ("/", "\\", "**"):
        return not (isinstance(last, int) and last > 0)
    return operator == "-" and len(operands) == 1


def _shared(cases: Iterable[Case], outer: set[Var]) -> Patterns:
    inside: set[Var] = set()
    for case in cases:
        inside.update(variables_in(case.terms), *(each.free for each in case.body))
    return tuple(sorted(inside & outer))
