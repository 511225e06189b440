"""How each condition of one rule bears on its head."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Aggregate,
    Atom,
    Comparison,
    Condition,
    Conditional,
    Expression,
    Function,
    Literal,
    Operation,
    Rule,
    Simple,
    Variable,
    variables,
)
from ruleshift.reasoner.influences.clauses import Clause, Clauses
from ruleshift.reasoner.influences.evidence import UNKNOWN, Evidence, sign
from ruleshift.reasoner.influences.unifying import outline

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_RISING = {">": 1, ">=": 1, "<": -1, "<=": -1}
# These always have one value, so to ask whether they hold says nothing.
_VALUED = (vocabulary.HOLDS, vocabulary.PARAM)


class Quantity(NamedTuple):
    """The number at one `place` of an atom or, with no place, how often the atom is true."""

    atom: Atom
    place: int | None = None

    @property
    def subject(self) -> Atom:
        """The atom without that number."""
        args = (ANONYMOUS if at == self.place else arg for at, arg in enumerate(self.atom.args))
        return Atom(self.atom.name, tuple(args))


@dataclass(frozen=True)
class Link:
    """More of `source` makes more of `target` if `sign` is 1, and less if it is -1.

    clause   none for a link that the frame implies, such as from an effect to the next state
    beside   the other conditions
    test     the condition that the source turns on or off, unless it only scales an amount
    fires    1 if more of the source turns that condition on, and -1 if off
    counted  the source stands in an aggregate, so each further instance matters
    """

    source: Quantity
    target: Quantity
    sign: int
    clause: Clause | None = None
    beside: tuple[Condition, ...] = ()
    test: Simple | None = None
    fires: int = UNKNOWN
    counted: bool = False


class _Effect(NamedTuple):
    place: int | None
    sign: int
    test: Simple | None = None
    fires: int = UNKNOWN

    def times(self, way: int) -> _Effect:
        return self._replace(sign=way * self.sign, fires=way * self.fires)


def negated(condition: Simple) -> Simple:
    if isinstance(condition, Comparison):
        return replace(condition, operator=_OPPOSITE[condition.operator])
    return Literal(condition.atom, 1 - condition.negations % 2)


class RuleLinks:
    """`around` is the rest of the rule, if the clause stands for an element of an aggregate."""

    def __init__(
        self, clause: Clause, clauses: Clauses, evidence: Evidence, around: Sequence[Condition] = ()
    ) -> None:
        self._clause, self._clauses, self._evidence = clause, clauses, evidence
        self._head, self._body = clause.rule.head, clause.rule.body
        self._scope = (*self._body, *around)
        spans = (evidence.span(arg, self._scope) for arg in self._head.args)
        self._spans = {place: span for place, span in enumerate(spans) if span}

    def outputs(self) -> list[tuple[Quantity, int]]:
        """What the rule raises or lowers by firing."""
        way = -1 if self._clause.retracts else 1
        return [(Quantity(self._head, each.place), way * each.sign) for each in self._firing(1)]

    def links(self) -> Iterator[Link]:
        way = -1 if self._clause.retracts else 1
        for at, part in enumerate(self._body):
            beside = self._body[:at] + self._body[at + 1 :]
            for link in self._from(part, beside):
                yield replace(link, sign=way * link.sign, clause=self._clause)

    def _from(self, part: Condition, beside: tuple[Condition, ...]) -> Iterator[Link]:
        if isinstance(part, Literal) and not self._is_anothers(part.atom):
            for source, effect in self._of_literal(part, beside):
                target = Quantity(self._head, effect.place)
                yield Link(source, target, effect.sign, None, beside, effect.test, effect.fires)
        elif isinstance(part, Aggregate | Conditional):
            effects = list(self._of_total(part, beside))
            for inner in self._inside(part, beside):
                for effect in effects:
                    target, way = Quantity(self._head, effect.place), inner.sign * effect.sign
                    company = (*inner.beside, *beside)
                    yield replace(inner, target=target, sign=way, beside=company, counted=True)

    def _of_literal(
        self, literal: Literal, beside: Sequence[Condition]
    ) -> Iterator[tuple[Quantity, _Effect]]:
        atom, way = literal.atom, -1 if literal.negations == 1 else 1
        carried: set[int | None] = set()
        is_subject = self._clause.retracts and atom == self._head
        for place, arg in enumerate(() if is_subject else atom.args):
            seen = self._evidence.amounts(Quantity(atom, place).subject, place)
            if seen and isinstance(arg, Variable) and arg != ANONYMOUS:
                effects = list(self._of_variable(arg.name, beside))
                carried |= {each.place for each in effects if each.fires == UNKNOWN} - {None}
                yield from ((Quantity(atom, place), effect) for effect in effects)
            elif seen and isinstance(arg, int):
                nearing = -1 if arg <= seen[0] else 1 if arg >= seen[-1] else UNKNOWN
                effects = list(self._firing(way * nearing, literal))
                yield from ((Quantity(atom, place), effect) for effect in effects)
        if not (atom.signature in _VALUED and self._evidence.amounts(Quantity(atom, 1).subject, 1)):
            for effect in self._firing(way, literal):
                if effect.place not in carried:
                    yield Quantity(atom), effect

    def _of_variable(self, name: str, rest: Sequence[Condition]) -> Iterator[_Effect]:
        for place, arg in enumerate(self._head.args):
            if name in variables(arg):
                numeric = place in self._spans
                yield _Effect(place, self._slope(arg, name)) if numeric else _Effect(None, UNKNOWN)
        for part in (part for part in rest if name in variables(part)):
            others = [other for other in rest if other is not part]
            if isinstance(part, Comparison):
                yield from self._of_comparison(part, name, others)
            elif isinstance(part, Aggregate) and name in variables(*part.guards):
                for guard in part.guards:
                    if name in variables(guard.term):
                        way = _RISING.get(guard.operator, UNKNOWN) * (-1) ** part.negations
                        yield from self._firing(way * self._slope(guard.term, name))
            else:
                yield from self._firing(UNKNOWN)

    def _of_comparison(
        self, test: Comparison, name: str, rest: Sequence[Condition]
    ) -> Iterator[_Effect]:
        for own, other in [(test.left, test.right), (test.right, test.left)]:
            assigns = test.operator == "=" and isinstance(own, Variable) and own.name != name
            if assigns and not any(_binds(part, own) for part in rest):
                slope = self._slope(other, name)
                yield from (effect.times(slope) for effect in self._of_variable(str(own), rest))
                return
        slope = self._slope(Operation("-", (test.left, test.right)), name)
        yield from self._firing(slope * _RISING.get(test.operator, UNKNOWN), test)

    def _of_total(
        self, part: Aggregate | Conditional, beside: Sequence[Condition]
    ) -> Iterator[_Effect]:
        """The effects of a greater total. A conditional literal counts its exceptions."""
        if isinstance(part, Conditional):
            yield from self._firing(-1)
            return
        for guard in part.guards:
            if guard.operator == "=" and isinstance(guard.term, Variable):
                yield from self._of_variable(guard.term.name, beside)
            else:
                none = guard.operator == "=" and guard.term == 0
                way = -1 if none else -_RISING.get(guard.operator, UNKNOWN)
                yield from self._firing(way * (-1) ** part.negations)

    def _inside(self, part: Aggregate | Conditional, beside: Sequence[Condition]) -> Iterator[Link]:
        """The links to the total, with each element read as a rule that derives its weight."""
        elements: list[tuple[Expression, tuple[Simple, ...]]]
        if isinstance(part, Conditional):
            elements = [(1, (negated(part.literal), *part.condition))]
        else:
            weighed = part.function != "#count"
            elements = [
                (e.terms[0] if weighed and e.terms else 1, e.condition) for e in part.elements
            ]
        least = isinstance(part, Aggregate) and part.function == "#min"
        for weight, body in elements:
            element = Clause(Rule(Atom("", (weight,)), body, self._clause.rule.source))
            for link in RuleLinks(element, self._clauses, self._evidence, beside).links():
                if link.target.place == 0:
                    yield replace(link, sign=-link.sign) if least and link.test else link

    def _firing(self, way: int, test: Simple | None = None) -> Iterator[_Effect]:
        """An amount that appears counts as a rise from what there would be without it."""
        for place, span in self._spans.items():
            without = self._without(place, test)
            if rises := [amount - without for amount in span if amount != without]:
                yield _Effect(place, way * sign(*rises), test, way)
        yield _Effect(None, way, test, way)

    def _without(self, place: int, test: Simple | None) -> float:
        """What a fluent or a parameter usually is, or what a rule for the opposite case gives."""
        head = self._head
        if head.signature in (vocabulary.SET, vocabulary.PARAM) and not self._clause.retracts:
            name = vocabulary.HOLDS[0] if head.signature == vocabulary.SET else head.name
            seen = self._evidence.amounts(Atom(name, (head.args[0], ANONYMOUS)), 1)
            return sum(seen) / len(seen) if seen else 0
        if isinstance(test, Literal):
            opposite = outline(test.atom), 1 - test.negations
            for other in self._clauses.deriving(Quantity(head, place).subject):
                read = (part for part in other.rule.body if isinstance(part, Literal))
                if opposite in ((outline(part.atom), part.negations) for part in read):
                    span = self._evidence.span(other.rule.head.args[place], other.rule.body)
                    return span[len(span) // 2] if span else 0
        return 0

    def _is_anothers(self, atom: Atom) -> bool:
        """Where a rule sets one player's amount against others', the head's own counts."""
        own = variables(self._head)
        twins = (part.atom for part in self._body if isinstance(part, Literal))
        return not variables(atom) & own and any(
            outline(twin) == outline(atom) and variables(twin) & own for twin in twins
        )

    def _slope(self, expression: Expression, name: str) -> int:
        if isinstance(expression, Function) and expression.name:
            return UNKNOWN
        return self._evidence.slope(expression, name, self._scope)


def _binds(part: Condition, variable: Expression) -> bool:
    return isinstance(part, Literal) and not part.negations and str(variable) in variables(part)
