"""Clauses that hold just when the reference engine would report arithmetic with no value.

Compiled code evaluates only what its answer needs, but clingo grounds every rule that the answer
depends on. So each operation gets a clause of its own: the conditions that come before it when
arithmetic is taken last, and then "this has no value". Most are then shown never to hold.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.model import arithmetic_last, evaluation_order
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Aggregate,
    Atom,
    Condition,
    Conditional,
    Literal,
    Node,
    Operation,
    Rule,
    atom_of,
    outer_variables,
    variables,
    walk,
)
from ruleshift.asp.native.analysis.actions import ALWAYS, ANY_ACTION, gate_for, narrowest
from ruleshift.asp.native.analysis.clauses import NO_SITE, Clause, Kind, Tag, goal
from ruleshift.asp.native.analysis.normalising import UNDEFINED, clause_of
from ruleshift.asp.native.analysis.program import Program
from ruleshift.asp.terms import Signature

Body = tuple[Condition, ...]
# An operation or an aggregate, after the conditions under which it is worked out.
Use = tuple[Body, Operation | Aggregate]


class Auditor:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._graph = program.residue.dependencies
        self._audits: dict[int, str | None] = {}
        self._gates: dict[Signature, int] = {}
        for component in self._graph.components():
            for head in component & self._graph.moving:
                gate = 0
                for rule in self._graph.rules_for[head]:
                    gate |= self._gate(rule)
                self._gates[head] = gate
        self._rules = {
            head: [(self._gate(rule), rule.reads) for rule in rules]
            for head, rules in self._graph.rules_for.items()
        }

    def clauses(self, head: str, asked: Iterable[Signature]) -> Iterator[Clause]:
        """Clauses for `head`, which then holds if grounding `asked` would meet an error."""
        needed = self._needed(asked)
        for rule in self._graph.program:
            predicate = rule.head.signature
            if gate := needed[predicate] if predicate in self._graph.dynamic else ALWAYS:
                during = () if gate == ALWAYS else (goal(Kind.DURING, "", (gate,)),)
                if name := self._audit_of(rule):
                    yield Clause(head, (), (*during, goal(Kind.CALL, name, ())))

    def _audit_of(self, rule: Rule) -> str | None:
        """The predicate that holds when the rule's arithmetic has no value, if that can happen."""
        if id(rule) not in self._audits:
            head, site = Atom(f"__audit{len(self._audits)}"), self._program.site_of(rule)
            bodies = [
                (*given, Literal(Atom(UNDEFINED, (node,))))
                # The frame guards its own arithmetic.
                for given, node in (arithmetic_in(rule) if site != NO_SITE else ())
                if isinstance(node, Operation)
            ]
            written = [clause_of(replace(rule, head=head, body=body), site) for body in bodies]
            self._audits[id(rule)] = head.name if self._program.define(written) else None
        return self._audits[id(rule)]

    def _needed(self, asked: Iterable[Signature]) -> dict[Signature, int]:
        """Under which actions the reference grounds each predicate, as `given_actions` decides."""
        needed: dict[Signature, int] = defaultdict(int, dict.fromkeys(asked, ALWAYS))
        pending = list(needed)
        while pending:
            head = pending.pop()
            for own, read in self._rules.get(head, ()):
                gate = narrowest([own, needed[head]])
                for predicate in read:
                    if gate & ~needed[predicate]:
                        needed[predicate] |= gate
                        pending.append(predicate)
        return needed

    def _gate(self, rule: Rule) -> int:
        gates = []
        for part in rule.body:
            if not isinstance(part, Literal) or part.negations:
                continue
            if part.atom.signature != vocabulary.DOES:
                gates.append(self._gates.get(part.atom.signature, ALWAYS))
            elif action := atom_of(part.atom.args[1]):
                tagged: Tag = action.signature if action.args else action.name
                gates.append(gate_for([tagged], self._program.codebook))
            else:
                gates.append(ANY_ACTION)
        return narrowest(gates)


def arithmetic_in(rule: Rule) -> Iterable[Use]:
    computes = any(isinstance(node, Operation | Aggregate) for node in walk(rule))
    return _uses((), rule.body, [rule.head]) if computes else ()


def _uses(given: Body, conditions: Body, results: Sequence[Node]) -> Iterator[Use]:
    """Those in the conditions, and in the results that follow from them."""
    bound = set[str]().union(*map(outer_variables, given))
    try:
        ordered = evaluation_order(arithmetic_last(conditions), bound)
    except ValueError:
        # Only clingo can order these conditions, so only the results are audited.
        ordered, given = [], (*given, *conditions)
        bound = bound.union(*map(outer_variables, conditions))
    for condition in ordered:
        match condition:
            case Aggregate(elements=elements, guards=guards):
                for element in elements:
                    yield from _uses(given, element.condition, element.terms)
                yield given, condition
                yield from _operations(given, guards, bound)
            case Conditional(literal, cases):
                yield from _uses(given, cases, [literal])
            case _:
                yield from _operations(given, [condition], bound)
        given = (*given, condition)
        bound |= outer_variables(condition)
    yield from _operations(given, results, bound)


def _operations(given: Body, nodes: Iterable[Node], bound: set[str]) -> Iterator[Use]:
    """An operation whose variable is still unbound is solved for it, which is never an error."""
    for node in dict.fromkeys(each for each in walk(*nodes) if isinstance(each, Operation)):
        if variables(node) <= bound and ANONYMOUS not in walk(node):
            yield given, node
