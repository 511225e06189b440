"""Writes the code of a procedure's paths."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from ruleshift.asp.native.analysis.clauses import Register, input_name
from ruleshift.asp.native.llvm.text import Function, Value
from ruleshift.asp.native.planning import steps
from ruleshift.asp.native.planning.folds import OF_NOTHING
from ruleshift.asp.native.planning.steps import Operands, Path, Step, Targets
from ruleshift.asp.native.runtime.layout import (
    COLUMNS,
    END,
    FRESH_END,
    FRESH_START,
    KINDS,
    MADE_END,
    START,
)
from ruleshift.asp.native.runtime.terms import NO_VALUE

if TYPE_CHECKING:
    from ruleshift.asp.native.llvm.module import Module

# Writes what is done with a path's result. It is given the label of what comes next, and
# returns the label to go to.
Sink: TypeAlias = Callable[[steps.Yield, list[Value], str], str]

_ARITHMETIC = {
    ("+", 2): "plus",
    ("-", 2): "minus",
    ("*", 2): "times",
    ("**", 2): "power",
    ("/", 2): "quotient",
    ("\\", 2): "remainder",
    ("exactly/", 2): "exact_quotient",
    ("&", 2): "bit_and",
    ("?", 2): "bit_or",
    ("^", 2): "bit_xor",
    ("~", 1): "bit_not",
    ("|", 1): "absolute",
}
_FOLDS = {
    "#min": "fold_min",
    "#max": "fold_max",
    "#count": "fold_count",
    "#sum": "fold_sum",
    "#sum+": "fold_positive_sum",
}


class Lowering:
    """Each step's method is given the label to go to if it fails. A loop returns a new one."""

    def __init__(self, module: Module, code: Function, inputs: Sequence[Value]) -> None:
        self._module = module
        self._code = code
        self._registers = {input_name(index): value for index, value in enumerate(inputs)}
        self._loops = 0

    def paths(self, paths: Iterable[Path], sink: Sink) -> None:
        done = self._code.label()
        self._paths(paths, sink, done)
        self._code.start(done)

    def _paths(self, paths: Iterable[Path], sink: Sink, done: str) -> None:
        code, loops = self._code, self._loops
        branches = steps.branches(paths)
        if not branches:
            code.jump(done)
        for left, (step, rests) in enumerate(branches.items(), 1 - len(branches)):
            after = code.label() if left else done
            if isinstance(step, steps.Yield):
                code.jump(sink(step, self._values(step.operands), after))
            else:
                self._paths(rests, sink, self._step(step, after))
            self._loops = loops
            if left:
                code.start(after)

    def _step(self, step: Step, otherwise: str) -> str:
        lower = getattr(self, f"_{type(step).__name__.lower()}")
        again: str | None = lower(step, otherwise)
        return again or otherwise

    def _values(self, operands: Operands) -> list[Value]:
        encode = self._module.codebook.encode
        return [
            self._registers[each] if type(each) is Register else encode(each) for each in operands
        ]

    def _call(self, name: str, *args: Value, workspace: bool = True) -> str:
        return self._code.call(self._module.use(name), *args, workspace=workspace)

    def _check(self, step: steps.Check, otherwise: str) -> None:
        one, other = self._values(step.operands)
        if step.operator in ("=", "!="):
            self._code.require("eq" if step.operator == "=" else "ne", one, other, otherwise)
            return
        sides = (one, other) if step.operator in ("<", ">=") else (other, one)
        relation = "ne" if step.operator in ("<", ">") else "eq"
        self._code.require(relation, self._call("less", *sides), 0, otherwise)

    def _during(self, step: steps.During, otherwise: str) -> None:
        code = self._code
        code.require("ne", code.binary("and", code.word(KINDS), step.gate), 0, otherwise)

    def _arithmetic(self, step: steps.Arithmetic, otherwise: str) -> None:
        operands = self._values(step.operands)
        if name := _ARITHMETIC.get((step.operator, len(operands))):
            result = self._call(name, *operands, workspace=False)
        else:
            result = self._call("negative", *operands, step.site)
        self._code.require("ne" if step.target else "eq", result, NO_VALUE, otherwise)
        if step.target:
            self._registers[step.target] = result

    def _interval(self, step: steps.Interval, otherwise: str) -> str:
        code = self._code
        low, high = self._values(step.operands)
        code.require("slt", high, NO_VALUE, otherwise)
        code.require("sle", low, high, otherwise)
        counter, again = self._loop(low, code.add(high, 1), 1, step, otherwise)
        self._registers[step.target] = counter
        return again

    def _build(self, step: steps.Build, otherwise: str) -> None:
        functor, args = self._module.codebook.functor(step.functor), self._values(step.operands)
        self._registers[step.target] = self._module.staged(
            self._code, "build", [functor, step.site], args
        )

    def _unpack(self, step: steps.Unpack, otherwise: str) -> None:
        functor = self._module.codebook.functor(step.functor)
        args = self._call("arguments", self._registers[step.source], functor)
        self._code.require("ne", args, 0, otherwise)
        self._read(step.targets, args, 0)

    def _load(self, step: steps.Load, otherwise: str) -> None:
        (slot,) = self._values((step.slot,))
        self._registers[step.target] = self._code.word(slot, self._module.layout.slots)

    def _moves(self, step: steps.Moves, otherwise: str) -> str:
        code = self._code
        row, again = code.loop(self._module.layout.made, code.word(MADE_END), 2, otherwise)
        self._read(step.targets, row, 0)
        return again

    def _lookup(self, step: steps.Lookup, otherwise: str) -> str:
        code, keys = self._code, self._values(step.keys)
        name, index = self._module.index(step.selection)
        width = len(keys) + len(step.targets)
        bucket: Value = 0
        for key, bits in zip(keys, index.bits, strict=True):
            low = code.binary("and", key, (1 << bits) - 1)
            bucket = code.binary("or", code.binary("shl", bucket, bits), low) if bucket else low
        if index.starts is None:
            row = code.binary("mul", bucket, width)
        else:
            starts = (code.pointer(code.add(bucket, at), f"{name}.starts") for at in (0, 1))
            first, end = map(code.load, starts) if keys else index.starts
            row, otherwise = self._loop(first, end, width, step, otherwise)
        columns = (code.load(code.pointer(code.add(row, at), name)) for at in range(width))
        for key in keys:
            code.require("eq", next(columns), key, otherwise)
        self._registers.update(zip(step.targets, columns, strict=True))
        return otherwise

    def _invoke(self, step: steps.Invoke, otherwise: str) -> str:
        code, procedure = self._code, step.procedure
        result = code.call(self._module.names[procedure], *self._values(step.keys))
        if not procedure.tables:
            code.require("ne", result, 0, otherwise)
            return otherwise
        first, end = code.word(result, START), code.word(result, END)
        if not step.targets:
            code.require("ne", first, end, otherwise)
            return otherwise
        skipped = COLUMNS + bool(procedure.inputs)
        row, again = self._loop(first, end, skipped + len(step.targets), step, otherwise)
        self._read(step.targets, row, skipped)
        return again

    def _refresh(self, step: steps.Refresh, otherwise: str) -> None:
        self._code.call(self._module.names[step.procedure])

    def _scan(self, step: steps.Scan, otherwise: str) -> str:
        table = self._module.descriptors[step.table]
        ends = (FRESH_START, FRESH_END) if step.fresh else (START, END)
        first, end = (self._code.word(table, field) for field in ends)
        row, again = self._loop(first, end, COLUMNS + step.table.width, step, otherwise)
        self._read(step.targets, row, COLUMNS)
        return again

    def _member(self, step: steps.Member, otherwise: str) -> None:
        table = self._module.descriptors[step.table]
        found = self._module.staged(self._code, "find", [table], self._values(step.keys))
        self._code.require("ne", found, 0, otherwise)

    def _provided(self, step: steps.Provided, otherwise: str) -> None:
        onward = self._code.label()
        if_found, if_not = (onward, otherwise) if step.wanted else (otherwise, onward)
        self._paths(step.paths, lambda *_: if_found, if_not)
        self._code.start(onward)

    def _fold(self, step: steps.Fold, otherwise: str) -> None:
        code, total = self._code, self._code.variable()
        code.store(total, self._module.codebook.encode(OF_NOTHING[step.function]))
        if step.seen:
            self._call("clear", self._module.descriptors[step.seen])

        def accumulate(last: steps.Yield, row: list[Value], after: str) -> str:
            if step.seen:
                padded = row + [NO_VALUE] * (step.seen.width - len(row))
                added = self._module.insert(code, step.seen, padded, last.site)
                code.require("sgt", added, 0, after)
            first = row[0] if row else 0
            code.store(total, self._call(_FOLDS[step.function], code.load(total), first))
            return after

        self.paths(step.paths, accumulate)
        self._registers[step.target] = code.load(total)

    def _loop(
        self, first: Value, end: Value, stride: int, step: Step, done: str
    ) -> tuple[str, str]:
        """Any loop but a lone one over facts pays for its passes, so that none runs unbounded."""
        code = self._code
        if self._loops or not isinstance(step, steps.Lookup):
            passes = code.binary("udiv", code.binary("sub", end, first), stride)
            code.require("ne", passes, 0, done)
            code.require("ne", self._call("spend", passes, step.site), 0, done)
        self._loops += 1
        return code.loop(first, end, stride, done)

    def _read(self, targets: Targets, row: Value, offset: int) -> None:
        for column, target in enumerate(targets, offset):
            self._registers[target] = self._code.word(row, column)
