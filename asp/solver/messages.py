"""What passes between the caller and the solver's process."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from ruleshift.asp.language.syntax import Expression, Rule
from ruleshift.asp.terms import MAX_DEPTH, MAX_PARTS, Signature, Term

NESTING_LIMIT = f"{MAX_DEPTH} levels of nesting or {MAX_PARTS:,} parts"


@dataclass(frozen=True, slots=True)
class Limits:
    """What one call may use before it is stopped."""

    seconds: float = 5
    megabytes: int = 1000


@dataclass(frozen=True, slots=True)
class Complaint:
    """One of clingo's messages, with the line of the text that it is about."""

    line: int
    column: int
    text: str


@dataclass(frozen=True, slots=True)
class Statement:
    """One statement of a file. Positions are a line and a column, counted in bytes from 1."""

    begin: tuple[int, int]
    end: tuple[int, int]
    rules: tuple[Rule, ...] = ()
    constant: tuple[str, Expression] | None = None
    defined: Signature | None = None
    unsupported: tuple[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Parsed:
    statements: tuple[Statement, ...]
    errors: tuple[Complaint, ...]


@dataclass(frozen=True, slots=True)
class Solved:
    """The shown atoms of each answer set. `undefined` is arithmetic that dropped an instance."""

    answers: tuple[tuple[Term, ...], ...] = ()
    errors: tuple[Complaint, ...] = ()
    undefined: tuple[Complaint, ...] = ()


@dataclass(frozen=True, slots=True)
class Ground:
    """A ground program. Atoms are numbered up to `atom_count`, and a negative number is `not`.

    rules  a head and a body
    sums   a head, a lower bound, and literals with their weights
    atoms  the number of each shown atom, or FACT
    """

    FACT: ClassVar[int] = 0

    rules: Sequence[tuple[int, Sequence[int]]]
    sums: Sequence[tuple[int, int, Sequence[tuple[int, int]]]]
    atoms: Mapping[Term, int]
    atom_count: int


@dataclass(frozen=True, slots=True)
class Reply:
    """An answer, and the CPU time that the process has used since its last one."""

    answer: Parsed | Solved | Ground | None
    seconds: float


@dataclass(frozen=True, slots=True)
class Progress:
    """The part of a program that is about to be ground."""

    part: int


@dataclass(frozen=True, slots=True)
class OverLimit:
    limit: str


_PLACE = re.compile(r"<\w+>:(\d+):(\d+)[-:\d]*: (?:error|info|note|warning): ")


def read_message(message: str) -> Complaint:
    place = _PLACE.match(message)
    line, column = map(int, place.groups()) if place else (1, 1)
    return Complaint(line, column, _PLACE.sub("", message).strip())
