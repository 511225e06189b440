"""The plan. A path is a row of steps, each of which tests, computes or loops for the rest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from ruleshift.asp.native.analysis.clauses import NO_SITE, Register, Tag
from ruleshift.asp.native.analysis.facts import Selection
from ruleshift.asp.terms import Term

# A register, or a term with a built-in code.
Operand: TypeAlias = Term
Operands: TypeAlias = tuple[Operand, ...]
Targets: TypeAlias = tuple[Register, ...]

# In a mask of what is read, this stands for the moves, and `2 << slot` for a slot.
READS_MOVES = 1


@dataclass(frozen=True, eq=False)
class Table:
    """A set of rows in the workspace."""

    title: str
    width: int


@dataclass(frozen=True)
class Step:
    site: int = field(default=NO_SITE, compare=False, kw_only=True)


Path: TypeAlias = tuple[Step, ...]


@dataclass(frozen=True)
class Check(Step):
    operator: str
    operands: Operands


@dataclass(frozen=True)
class During(Step):
    gate: int


@dataclass(frozen=True)
class Arithmetic(Step):
    """Goes on if there is a value. With no target, it goes on if there is none."""

    target: Register | None
    operator: str
    operands: Operands


@dataclass(frozen=True)
class Interval(Step):
    target: Register
    operands: Operands


@dataclass(frozen=True)
class Build(Step):
    target: Register
    functor: Tag
    operands: Operands


@dataclass(frozen=True)
class Unpack(Step):
    source: Register
    functor: Tag
    targets: Targets


@dataclass(frozen=True)
class Load(Step):
    """`slots` is the bit mask of those that `slot` can be."""

    target: Register
    slot: Operand
    slots: int = field(compare=False)


@dataclass(frozen=True)
class Moves(Step):
    targets: Targets


@dataclass(frozen=True)
class Lookup(Step):
    selection: Selection
    keys: Operands
    targets: Targets


@dataclass(frozen=True)
class Find(Step):
    """A lookup of one value, which goes on with `default` if there is none."""

    target: Register
    selection: Selection
    keys: Operands
    default: Operand


@dataclass(frozen=True)
class Invoke(Step):
    """Loops over a procedure's rows. With no targets, it asks whether there is one."""

    procedure: Procedure
    keys: Operands
    targets: Targets


@dataclass(frozen=True)
class Refresh(Step):
    procedure: Procedure


@dataclass(frozen=True)
class Scan(Step):
    table: Table
    targets: Targets
    fresh: bool


@dataclass(frozen=True)
class Member(Step):
    table: Table
    keys: Operands


@dataclass(frozen=True)
class Provided(Step):
    """Goes on, once, if whether some path reaches its end is as `wanted`."""

    wanted: bool
    paths: tuple[Path, ...]


@dataclass(frozen=True)
class Fold(Step):
    """Aggregates what the paths yield. `seen` weeds out repeats, where there can be any."""

    target: Register
    function: str
    paths: tuple[Path, ...]
    seen: Table | None


@dataclass(frozen=True)
class Yield(Step):
    """Ends a path with a row for `table`, or else for whatever the path belongs to."""

    operands: Operands
    table: Table | None = None


@dataclass(frozen=True, eq=False)
class Procedure:
    """Finds rows for given values of the registers `inputs`.

    One with `tables` remembers its rows until something that it reads changes. One without only
    says whether there is a row, or hands each to the function of the runtime that `sink` names.
    The paths of `rounds` repeat until they add nothing.
    """

    title: str
    inputs: Targets
    paths: tuple[Path, ...]
    tables: tuple[Table, ...] = ()
    rounds: tuple[Path, ...] = ()
    sink: str | None = None

    @cached_property
    def steps(self) -> list[Step]:
        return list(all_steps([*self.paths, *self.rounds]))

    @cached_property
    def reads(self) -> int:
        return reads(self.steps)

    @cached_property
    def effort(self) -> int:
        """How many steps a call may take, leaving aside loops and whatever is remembered."""
        called = (step.procedure for step in self.steps if isinstance(step, Invoke))
        return len(self.steps) + sum(each.effort for each in called if not each.tables)


# The procedure for each question that a job's entry points ask, or a list to pick from.
Plan: TypeAlias = dict[str, Procedure | list[Procedure]]


def all_steps(paths: Iterable[Path]) -> Iterator[Step]:
    for path in paths:
        for step in path:
            yield step
            if isinstance(step, Provided | Fold):
                yield from all_steps(step.paths)


def reads(steps: Iterable[Step]) -> int:
    mask = 0
    for step in steps:
        if isinstance(step, Load):
            mask |= step.slots << 1
        elif isinstance(step, Moves | During):
            mask |= READS_MOVES
        elif isinstance(step, Invoke | Refresh):
            mask |= step.procedure.reads
    return mask


def repeats(step: Step) -> bool:
    """Whether the rest of a path may run more than once."""
    if isinstance(step, Lookup):
        return not step.selection.single
    return bool(step.targets) if isinstance(step, Invoke) else isinstance(step, Scan | Interval)


def procedures_of(plan: Plan) -> list[Procedure]:
    """Those that answer its questions, and all that they call."""
    lists = (each if isinstance(each, list) else [each] for each in plan.values())
    roots = (procedure for each in lists for procedure in each)
    found = list(dict.fromkeys(roots))
    seen = set(found)
    for procedure in found:
        for step in procedure.steps:
            if isinstance(step, Invoke | Refresh) and step.procedure not in seen:
                seen.add(step.procedure)
                found.append(step.procedure)
    return found
