"""Rules as frozen Python values. `str()` of any of them is clingo text on one line.

Pools are expanded and `#const` names replaced before anything else sees a rule.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeAlias

from ruleshift.asp.problems import Location, Problem
from ruleshift.asp.terms import Compound, Signature, Term, Text, call_text


@dataclass(frozen=True, slots=True)
class Variable:
    name: str

    def __str__(self) -> str:
        return self.name


ANONYMOUS = Variable("_")


@dataclass(frozen=True, slots=True)
class Function:
    """A compound term that may hold variables and arithmetic. A tuple has an empty name."""

    name: str
    args: tuple[Expression, ...]

    def __str__(self) -> str:
        return call_text(self.name, self.args)


@dataclass(frozen=True, slots=True)
class Operation:
    """Arithmetic: unary `-`, `~` and `|` (absolute value), binary operators, and intervals `..`."""

    operator: str
    args: tuple[Expression, ...]

    def __str__(self) -> str:
        operands = [
            f"({text})" if isinstance(arg, Operation) or text.startswith("-") else text
            for arg, text in zip(self.args, map(str, self.args), strict=True)
        ]
        if len(operands) == 2:
            return self.operator.join(operands)
        return f"|{self.args[0]}|" if self.operator == "|" else self.operator + operands[0]


Expression: TypeAlias = int | str | Text | Variable | Function | Operation
# A constant, a string, or the name and arity of a compound term.
Symbol: TypeAlias = str | Text | Signature


@dataclass(frozen=True, slots=True)
class Atom:
    name: str
    args: tuple[Expression, ...] = ()

    @property
    def signature(self) -> Signature:
        return self.name, len(self.args)

    def __str__(self) -> str:
        return call_text(self.name, self.args)


@dataclass(frozen=True, slots=True)
class Literal:
    """An atom under no, one or two `not`s."""

    atom: Atom
    negations: int = 0

    def __str__(self) -> str:
        return "not " * self.negations + str(self.atom)


@dataclass(frozen=True, slots=True)
class Comparison:
    left: Expression
    operator: str
    right: Expression

    def __str__(self) -> str:
        return f"{self.left} {self.operator} {self.right}"


Simple: TypeAlias = Literal | Comparison


@dataclass(frozen=True, slots=True)
class Element:
    terms: tuple[Expression, ...]
    condition: tuple[Simple, ...]

    def __str__(self) -> str:
        return f"{', '.join(map(str, self.terms))} : {', '.join(map(str, self.condition))}"


@dataclass(frozen=True, slots=True)
class Guard:
    """Reads as `term operator aggregate`, on whichever side it was written."""

    term: Expression
    operator: str


# `a < b` says the same as `b > a`.
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}


@dataclass(frozen=True, slots=True)
class Aggregate:
    """`#count`, `#sum`, `#sum+`, `#min` or `#max`, with up to two guards."""

    function: str
    elements: tuple[Element, ...]
    guards: tuple[Guard, ...]
    negations: int = 0

    def __str__(self) -> str:
        left = "".join(f"{guard.term} {guard.operator} " for guard in self.guards[:1])
        right = "".join(f" {MIRRORED[guard.operator]} {guard.term}" for guard in self.guards[1:])
        elements = "; ".join(map(str, self.elements))
        return f"{'not ' * self.negations}{left}{self.function} {{ {elements} }}{right}"


@dataclass(frozen=True, slots=True)
class Conditional:
    """`literal : condition`: the literal holds in every case where the condition does."""

    literal: Simple
    condition: tuple[Simple, ...]

    def __str__(self) -> str:
        return f"{self.literal} : {', '.join(map(str, self.condition))}"


Condition: TypeAlias = Simple | Aggregate | Conditional


@dataclass(frozen=True, slots=True)
class Source:
    """A rule as its author wrote it, with the comment that stands above or beside it."""

    location: Location
    text: str = ""
    comment: str = ""

    def problem(self, cause: str, remedy: str = "") -> Problem:
        return Problem(cause, self.location, remedy, self.text)


@dataclass(frozen=True)
class Rule:
    """Every variant of a game shares its rules, so what each variant asks of one is kept."""

    head: Atom
    body: tuple[Condition, ...]
    source: Source = field(compare=False)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def reads(self) -> tuple[Signature, ...]:
        """The predicates in the body, in written order."""
        return tuple(atom.signature for atom, _ in body_atoms(*self.body))

    @cached_property
    def topics(self) -> frozenset[tuple[Signature, str | None]]:
        """Each predicate in the body with the name of its first argument, or None if any may do."""
        atoms = (atom for atom, _ in body_atoms(*self.body))
        firsts = ((atom.signature, atom_of(atom.args[0]) if atom.args else None) for atom in atoms)
        return frozenset((predicate, first.name if first else None) for predicate, first in firsts)

    @cached_property
    def requires(self) -> frozenset[Signature]:
        """The predicates of `required_atoms`."""
        return frozenset(atom.signature for atom in required_atoms(self))

    @cached_property
    def symbols(self) -> tuple[Symbol, ...]:
        return symbols(self.head, *self.body)

    @cached_property
    def _text(self) -> str:
        # A comma after a conditional literal would extend its condition.
        separator = "; " if any(isinstance(part, Conditional) for part in self.body) else ", "
        body = separator.join(map(str, self.body))
        return f"{self.head} :- {body}." if body else f"{self.head}."


Node: TypeAlias = Expression | Atom | Condition | Element | Guard | Rule


# Walking is much of the time that loading takes, and a table is quicker than `match`.
_CHILDREN: dict[type, Callable[[Any], tuple[Node, ...]]] = {
    **dict.fromkeys([Function, Operation, Atom], attrgetter("args")),
    Literal: lambda node: (node.atom,),
    Comparison: attrgetter("left", "right"),
    Element: lambda node: (*node.terms, *node.condition),
    Guard: lambda node: (node.term,),
    Aggregate: lambda node: (*node.guards, *node.elements),
    Conditional: lambda node: (node.literal, *node.condition),
    Rule: lambda node: (node.head, *node.body),
}


def children(node: Node) -> tuple[Node, ...]:
    return inside(node) if (inside := _CHILDREN.get(type(node))) else ()


def walk(*nodes: Node) -> Iterator[Node]:
    """The nodes and everything inside them, outermost first."""
    pending = list(reversed(nodes))
    while pending:
        node = pending.pop()
        yield node
        if inside := _CHILDREN.get(type(node)):
            pending += inside(node)[::-1]


def depth(node: Node) -> int:
    """How many levels lie below the node."""
    levels, level = 0, children(node)
    while level:
        levels, level = levels + 1, tuple(child for each in level for child in children(each))
    return levels


def variables(*nodes: Node) -> set[str]:
    """The names of the variables inside the nodes, without the anonymous one."""
    return {node.name for node in walk(*nodes) if isinstance(node, Variable)} - {ANONYMOUS.name}


def symbols(*nodes: Node) -> tuple[Symbol, ...]:
    """The symbols inside the nodes, each once, in written order."""
    found: list[Symbol] = []
    pending = list(reversed(nodes))
    while pending:
        node = pending.pop()
        if isinstance(node, str | Text):
            found.append(node)
        elif isinstance(node, Rule):
            found += node.symbols
        elif inside := _CHILDREN.get(type(node)):
            if isinstance(node, Function):
                found.append((node.name, len(node.args)))
            pending += inside(node)[::-1]
    return tuple(dict.fromkeys(found))


def body_atoms(*conditions: Condition) -> Iterator[tuple[Atom, bool]]:
    """Each atom that is read, and whether it must be complete first: negated or aggregated."""
    for condition in conditions:
        match condition:
            case Literal(atom, negations):
                yield atom, negations > 0
            case Aggregate(elements=elements):
                for element in elements:
                    yield from ((atom, True) for atom, _ in body_atoms(*element.condition))
            case Conditional(literal, cases):
                yield from ((atom, True) for atom, _ in body_atoms(literal, *cases))


def required_atoms(rule: Rule) -> list[Atom]:
    """Those that must hold for the rule to fire."""
    return [part.atom for part in rule.body if isinstance(part, Literal) and not part.negations]


def outer_variables(condition: Condition) -> set[str]:
    """The variables that a condition has in common with the whole rule by naming them."""
    if isinstance(condition, Aggregate):
        return variables(*condition.guards)
    return set() if isinstance(condition, Conditional) else variables(condition)


def expression_of(term: Term) -> Expression:
    if isinstance(term, Compound):
        return Function(term.name, tuple(map(expression_of, term.args)))
    return term


def atom_of(expression: Expression) -> Atom | None:
    """The atom that a term spells, such as the pattern in `retract(Pattern)`, if it spells one."""
    if isinstance(expression, Function) and expression.name:
        return Atom(expression.name, expression.args)
    return Atom(expression) if isinstance(expression, str) else None


def fact(name: str, *args: Term, source: Source) -> Rule:
    return Rule(Atom(name, tuple(map(expression_of, args))), (), source)
