"""The plan. A path is a row of steps, each of which tests, computes or loops for the rest.

`str` of a procedure shows its paths as a tree, in which those that start alike run once:

    owns(%0,Out0), remembered
      for %1, %2 in __slot(owner(Out0),Out1)
        %3 = slot %2
          if %3 = %0
            yield %1
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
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
_GATES_A_GROUP = 5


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

    def __str__(self) -> str:
        return f"if {self.operands[0]} {self.operator} {self.operands[1]}"


@dataclass(frozen=True)
class During(Step):
    gate: int

    def __str__(self) -> str:
        return f"if the move is of a kind in {self.gate:#x}"


@dataclass(frozen=True)
class Arithmetic(Step):
    """Goes on if there is a value. With no target, it goes on if there is none."""

    target: Register | None
    operator: str
    operands: Operands

    def __str__(self) -> str:
        operation = f"{self.operator}({_listed(self.operands)})"
        return f"{self.target} = {operation}" if self.target else f"if {operation} has no value"


@dataclass(frozen=True)
class Interval(Step):
    target: Register
    operands: Operands

    def __str__(self) -> str:
        return f"for {self.target} in {self.operands[0]}..{self.operands[1]}"


@dataclass(frozen=True)
class Build(Step):
    target: Register
    functor: Tag
    operands: Operands

    def __str__(self) -> str:
        return f"{self.target} = {self.functor} of {_listed(self.operands)}"


@dataclass(frozen=True)
class Unpack(Step):
    source: Register
    functor: Tag
    targets: Targets

    def __str__(self) -> str:
        return f"if {self.source} is {self.functor} of {_listed(self.targets)}"


@dataclass(frozen=True)
class Load(Step):
    """`slots` is the bit mask of those that `slot` can be."""

    target: Register
    slot: Operand
    slots: int = field(compare=False)

    def __str__(self) -> str:
        return f"{self.target} = slot {self.slot}"


@dataclass(frozen=True)
class Moves(Step):
    targets: Targets

    def __str__(self) -> str:
        return f"for {_listed(self.targets)} in the move"


@dataclass(frozen=True)
class Lookup(Step):
    selection: Selection
    keys: Operands
    targets: Targets

    def __str__(self) -> str:
        return _loop(self.targets, self.selection.title, self.keys)


@dataclass(frozen=True)
class Find(Step):
    """A lookup of one value, which goes on with `default` if there is none."""

    target: Register
    selection: Selection
    keys: Operands
    default: Operand

    def __str__(self) -> str:
        given = f"given {_listed(self.keys)}, or else {self.default}"
        return f"{self.target} = {self.selection.title} {given}"


@dataclass(frozen=True)
class Invoke(Step):
    """Loops over a procedure's rows. With no targets, it asks whether there is one."""

    procedure: Procedure
    keys: Operands
    targets: Targets

    def __str__(self) -> str:
        return _loop(self.targets, self.procedure.title, self.keys)


@dataclass(frozen=True)
class Refresh(Step):
    procedure: Procedure

    def __str__(self) -> str:
        return f"refresh {self.procedure.title}"


@dataclass(frozen=True)
class Scan(Step):
    table: Table
    targets: Targets
    fresh: bool

    def __str__(self) -> str:
        return _loop(self.targets, "what is new in " * self.fresh + self.table.title, ())


@dataclass(frozen=True)
class Member(Step):
    table: Table
    keys: Operands

    def __str__(self) -> str:
        return _loop((), self.table.title, self.keys)


@dataclass(frozen=True)
class Provided(Step):
    """Goes on, once, if whether some path reaches its end is as `wanted`."""

    wanted: bool
    paths: tuple[Path, ...]

    def __str__(self) -> str:
        return "\n".join(["provided" if self.wanted else "unless", *_lines(self.paths, "  | ")])


@dataclass(frozen=True)
class Fold(Step):
    """Aggregates what the paths yield. `seen` weeds out repeats, where there can be any."""

    target: Register
    function: str
    paths: tuple[Path, ...]
    seen: Table | None

    def __str__(self) -> str:
        heading = f"{self.target} = {self.function}{' of distinct rows' * bool(self.seen)}"
        return "\n".join([heading, *_lines(self.paths, "  | ")])


@dataclass(frozen=True)
class Yield(Step):
    """Ends a path with a row for `table`, or else for whatever the path belongs to."""

    operands: Operands
    table: Table | None = None

    def __str__(self) -> str:
        row = f"yield {_listed(self.operands)}".rstrip()
        return f"{row} to {self.table.title}" if self.table else row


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

    def __str__(self) -> str:
        lines = [self.title + ", remembered" * bool(self.tables), *_lines(self.paths, "  ")]
        if self.rounds:
            lines += ["  until nothing is new", *_lines(self.rounds, "    ")]
        return "\n".join(lines)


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


def branches(paths: Iterable[Path]) -> dict[Step, list[Path]]:
    """The rest of each path, under its first step."""
    grouped: dict[Step, list[Path]] = {}
    for path in paths:
        if path:
            grouped.setdefault(path[0], []).append(path[1:])
    return grouped


def with_gates_nested(grouped: dict[Step, list[Path]]) -> dict[Step, list[Path]]:
    """Many gates in a row are put behind a few wider ones, so that a move meets fewer tests."""
    gates = sorted((step for step in grouped if isinstance(step, During)), key=lambda at: at.gate)
    if len(gates) <= 2 * _GATES_A_GROUP:
        return grouped
    nested = {step: rests for step, rests in grouped.items() if not isinstance(step, During)}
    for first in range(0, len(gates), _GATES_A_GROUP):
        group = gates[first : first + _GATES_A_GROUP]
        wider = During(reduce(or_, (step.gate for step in group)))
        nested.setdefault(wider, []).extend(
            (step, *rest) for step in group for rest in grouped[step]
        )
    return nested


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


def _lines(paths: Sequence[Path], indent: str) -> Iterator[str]:
    for step, rests in branches(paths).items():
        yield from (indent + line for line in str(step).splitlines())
        yield from _lines(rests, indent + "  ")


def _listed(operands: Operands) -> str:
    return ", ".join(map(str, operands))


def _loop(targets: Targets, source: str, keys: Operands) -> str:
    given = f" given {_listed(keys)}" if keys else ""
    return f"for {_listed(targets)} in {source}{given}" if targets else f"if {source}{given}"
