"""The compiler's normal form of a rule: a head, and goals with no arithmetic inside their terms.

A pattern is a term that may hold variables. While a clause is planned, each variable gives way to
a constant or to the register that will hold its value.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import NamedTuple, TypeAlias

from ruleshift.asp.terms import Compound, Signature, Term


class Var(str):
    """A variable. Its name is no constant's, so patterns compare and hash as plain terms do."""

    __slots__ = ()


class Register(str):
    """A value that is known by the time the code runs."""

    __slots__ = ()


Pattern: TypeAlias = Term
Patterns: TypeAlias = tuple[Pattern, ...]
Substitution: TypeAlias = Mapping[Var, Pattern]

# A site is the index of the rule to blame. The frame's rules and the engine's have none.
NO_SITE = -1
# This operator has a value for any two numbers and for nothing else, so it serves as that test.
NOT_NUMBERS = "&"


class CannotCompileError(Exception):
    """The rule at `site` is valid, but only clingo can run it."""

    def __init__(self, reason: str, site: int = NO_SITE) -> None:
        super().__init__(reason, site)
        self.reason = reason
        self.site = site


class Kind(Enum):
    """What a goal's `name` and `args` mean."""

    CALL = auto()  # the atom name(args) is true
    COMPARE = auto()  # args[0] name args[1]
    COMPUTE = auto()  # args[0] is a value of the operator `name` on args[1:]
    UNDEFINED = auto()  # the operator `name` has no value on args
    ABSENT = auto()  # the one case has no solution; args are the variables it shares
    FOLD = auto()  # args[0] is the aggregate `name` of the cases, which share args[1:]
    DURING = auto()  # one of the kinds of action in the bit mask args[0] is being taken
    STORED = auto()  # args is a row of the table that is being filled for the predicate `name`
    FRESH = auto()  # the same, for a row that the last round added


class Case(NamedTuple):
    terms: Patterns
    body: tuple[Goal, ...]


class Goal(NamedTuple):
    kind: Kind
    name: str
    args: Patterns
    cases: tuple[Case, ...]
    site: int
    free: frozenset[Var]

    @property
    def signature(self) -> Signature:
        return self.name, len(self.args)


def goal(
    kind: Kind, name: str, args: Patterns, cases: tuple[Case, ...] = (), site: int = NO_SITE
) -> Goal:
    return Goal(kind, name, args, cases, site, frozenset(variables_in(args)))


@dataclass(frozen=True, eq=False)
class Clause:
    """`sorts` says what some of the variables can stand for."""

    name: str
    head: Patterns
    body: tuple[Goal, ...]
    site: int = NO_SITE
    sorts: Mapping[Var, Sort] = field(default_factory=dict)

    @property
    def signature(self) -> Signature:
        return self.name, len(self.head)


# A sort is a set of tags: NUMBER, a constant itself, or a compound's name and arity.
Tag: TypeAlias = Term | Signature
Sort: TypeAlias = frozenset[Tag]
NUMBER: Tag = 0
NUMBERS: Sort = frozenset([NUMBER])


def tag(term: Term) -> Tag:
    if isinstance(term, Compound):
        return term.name, len(term.args)
    return NUMBER if isinstance(term, int) else term


def variables_in(patterns: Iterable[Pattern]) -> list[Var]:
    """In the order of writing, with repeats."""
    found = []
    for pattern in patterns:
        if type(pattern) is Var:
            found.append(pattern)
        elif type(pattern) is Compound:
            found += variables_in(pattern.args)
    return found


def is_constant(pattern: Pattern) -> bool:
    if type(pattern) is Compound:
        return all(map(is_constant, pattern.args))
    return not isinstance(pattern, Var | Register)


def has_register(patterns: Patterns) -> bool:
    return any(
        type(each) is Register or (type(each) is Compound and has_register(each.args))
        for each in patterns
    )


def replaced(patterns: Patterns, values: Substitution) -> Patterns:
    return tuple(
        [
            values.get(each, each)
            if type(each) is Var
            else Compound(each.name, replaced(each.args, values))
            if type(each) is Compound
            else each
            for each in patterns
        ]
    )


def substituted(goals: Iterable[Goal], values: Substitution) -> list[Goal]:
    """The goals with values for some of the variables that they share."""
    return [each if each.free.isdisjoint(values) else _rewritten(each, values) for each in goals]


def _rewritten(old: Goal, values: Substitution) -> Goal:
    cases = old.cases and tuple(
        Case(replaced(case.terms, values), tuple(substituted(case.body, values)))
        for case in old.cases
    )
    return goal(old.kind, old.name, replaced(old.args, values), cases, old.site)


def renamed(clause: Clause, suffix: str) -> tuple[Patterns, tuple[Goal, ...]]:
    """Its head and body, with variables that no caller has."""
    names = {name: Var(name + suffix) for each in all_goals(clause.body) for name in each.free}
    return replaced(clause.head, names), _renamed(clause.body, names)


def _renamed(body: Iterable[Goal], names: Substitution) -> tuple[Goal, ...]:
    return tuple(
        [
            goal(
                kind,
                name,
                replaced(args, names),
                cases and tuple(Case(replaced(t, names), _renamed(b, names)) for t, b in cases),
                site,
            )
            for kind, name, args, cases, site, _ in body
        ]
    )


def all_goals(body: Iterable[Goal]) -> Iterator[Goal]:
    """The goals, and those inside them."""
    for each in body:
        yield each
        for case in each.cases:
            yield from all_goals(case.body)


class Shape(NamedTuple):
    """Arguments with their registers and variables numbered, so that like calls look alike.

    `inputs` are the registers. `outputs` are the variables that the caller goes on to use.
    """

    patterns: Patterns
    inputs: tuple[Register, ...]
    outputs: tuple[Var, ...]


@cache
def input_name(index: int) -> Register:
    return Register(f"%{index}")


@cache
def output_name(index: int) -> Var:
    return Var(f"Out{index}")


def shape_of(args: Patterns, needed: frozenset[Var]) -> Shape:
    inputs: list[Register] = []
    outputs: list[Var] = []
    patterns = _numbered(args, needed, {}, inputs, outputs)
    return Shape(patterns, tuple(inputs), tuple(outputs))


def _numbered(
    patterns: Patterns,
    needed: frozenset[Var],
    names: dict[Pattern, Pattern],
    inputs: list[Register],
    outputs: list[Var],
) -> Patterns:
    """No closure, as a recursive one would leave a cycle for the collector at every call."""
    numbered = []
    for each in patterns:
        if type(each) is Compound:
            each = Compound(each.name, _numbered(each.args, needed, names, inputs, outputs))
        elif each in names:
            each = names[each]
        elif type(each) is Register:
            inputs.append(each)
            each = names.setdefault(each, input_name(len(inputs) - 1))
        elif type(each) is Var and each in needed:
            outputs.append(each)
            each = names.setdefault(each, output_name(len(outputs) - 1))
        elif type(each) is Var:
            each = names.setdefault(each, Var(f"_{len(names)}"))
        numbered.append(each)
    return tuple(numbered)
