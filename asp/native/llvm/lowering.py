"""Writes the code of a procedure's paths."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from ruleshift.asp.native.analysis.clauses import NUMBERS, Register
from ruleshift.asp.native.llvm.text import Function, Value, inputs
from ruleshift.asp.native.planning import steps
from ruleshift.asp.native.planning.branching import branches, with_gates_nested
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

# These have a value for any numbers.
_TOTAL = {
    ("+", 2): "plus",
    ("-", 2): "minus",
    ("*", 2): "times",
    ("&", 2): "bit_and",
    ("?", 2): "bit_or",
    ("^", 2): "bit_xor",
    ("~", 1): "bit_not",
    ("|", 1): "absolute",
    ("-", 1): "negative",
}
_PARTIAL = {"**": "power", "/": "quotient", "\\": "remainder", "exactly/": "exact_quotient"}
_RELATIONS = {"=": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}
# Loops over facts may repeat this often before they must pay for their passes.
_FREE_PASSES = 16
_FOLDS = {
    "#min": "fold_min",
    "#max": "fold_max",
    "#count": "fold_count",
    "#sum": "fold_sum",
    "#sum+": "fold_positive_sum",
}


class Lowering:
    """Each step's method is given the label to go to if it fails. A loop returns a new one."""

    def __init__(self, module: Module, code: Function, given: Targets) -> None:
        self._module = module
        self._code = code
        self._registers = dict(zip(given, inputs(len(given)), strict=True))
        self._passes = 1
        self._numbers: frozenset[Value] = frozenset()

    def paths(self, paths: Iterable[Path], sink: Sink) -> None:
        done = self._code.label()
        self._paths(paths, sink, done)
        self._code.start(done)

    def _paths(self, paths: Iterable[Path], sink: Sink, done: str) -> None:
        code, before = self._code, (self._passes, self._numbers)
        tree = with_gates_nested(branches(paths))
        if not tree:
            code.jump(done)
        for left, (step, rests) in enumerate(tree.items(), 1 - len(tree)):
            after = code.label() if left else done
            if isinstance(step, steps.Yield):
                code.jump(sink(step, self._values(step.operands), after))
            else:
                self._paths(rests, sink, self._step(step, after))
            self._passes, self._numbers = before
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

    def _define(self, target: Register, value: str, *, numeric: bool) -> None:
        self._registers[target] = value
        if numeric:
            self._numbers |= {value}

    def _is_number(self, value: Value) -> bool:
        return value < NO_VALUE if isinstance(value, int) else value in self._numbers

    def _require_numbers(self, values: Sequence[Value], otherwise: str) -> None:
        for value in values:
            if not self._is_number(value):
                self._code.require("slt", value, NO_VALUE, otherwise)
                self._numbers |= {value}

    def _check(self, step: steps.Check, otherwise: str) -> None:
        one, other = self._values(step.operands)
        if step.operator in ("=", "!=") or (self._is_number(one) and self._is_number(other)):
            self._code.require(_RELATIONS[step.operator], one, other, otherwise)
            return
        sides = (one, other) if step.operator in ("<", ">=") else (other, one)
        relation = "ne" if step.operator in ("<", ">") else "eq"
        self._code.require(relation, self._code.call("less", *sides), 0, otherwise)

    def _during(self, step: steps.During, otherwise: str) -> None:
        code = self._code
        code.require("ne", code.binary("and", code.fixed_word(KINDS), step.gate), 0, otherwise)

    def _arithmetic(self, step: steps.Arithmetic, otherwise: str) -> None:
        if step.target:
            result, numeric = self._computed(step, otherwise)
            self._define(step.target, result, numeric=numeric)
            return
        undefined, numbers = self._code.label(), self._numbers
        self._computed(step, undefined)
        self._code.jump(otherwise)
        self._code.start(undefined)
        self._numbers = numbers

    def _computed(self, step: steps.Arithmetic, undefined: str) -> tuple[str, bool]:
        """The result, and whether it is sure to be a number."""
        operands = self._values(step.operands)
        operation = step.operator, len(operands)
        numeric = operation != ("-", 1) or self._is_number(operands[0])
        if numeric:
            self._require_numbers(operands, undefined)
        if numeric and operation in _TOTAL:
            return self._code.call(_TOTAL[operation], *operands), True
        if numeric:
            result = self._code.call(_PARTIAL[step.operator], *operands)
        else:
            result = self._code.call("opposite", *operands, step.site)
        self._code.require("ne", result, NO_VALUE, undefined)
        return result, numeric

    def _interval(self, step: steps.Interval, otherwise: str) -> str:
        low, high = self._values(step.operands)
        self._require_numbers([low, high], otherwise)
        self._code.require("sle", low, high, otherwise)
        counter, again = self._loop(low, self._code.add(high, 1), 1, step, otherwise)
        self._define(step.target, counter, numeric=True)
        return again

    def _build(self, step: steps.Build, otherwise: str) -> None:
        functor, args = self._module.codebook.functor(step.functor), self._values(step.operands)
        self._registers[step.target] = self._module.staged(
            self._code, "build", [functor, step.site], args
        )

    def _unpack(self, step: steps.Unpack, otherwise: str) -> None:
        functor = self._module.codebook.functor(step.functor)
        args = self._code.call("arguments", self._registers[step.source], functor)
        self._code.require("ne", args, 0, otherwise)
        self._read(step.targets, args, 0)

    def _load(self, step: steps.Load, otherwise: str) -> None:
        (slot,) = self._values((step.slot,))
        value = self._code.word(slot, self._module.layout.slots)
        self._define(step.target, value, numeric=not step.slots & ~self._module.numeric)

    def _moves(self, step: steps.Moves, otherwise: str) -> str:
        code = self._code
        row, again = code.loop(self._module.layout.made, code.fixed_word(MADE_END), 2, otherwise)
        self._read(step.targets, row, 0)
        return again

    def _lookup(self, step: steps.Lookup, otherwise: str) -> str:
        code, keys = self._code, self._values(step.keys)
        index = self._module.index(step.selection)
        if step.selection.single and len(step.targets) <= 1:
            columns = [index.find(code, keys)]
            code.require("ne", columns[0], NO_VALUE, otherwise)
        else:
            row, end = index.span(code, keys)
            if not index.direct:
                row, otherwise = self._loop(row, end, index.width, step, otherwise, index.longest)
            columns = index.read(code, row, keys, otherwise)
        sorts = step.selection.sorts[len(keys) :]
        for target, value, sort in zip(step.targets, columns, sorts, strict=False):
            self._define(target, value, numeric=sort == NUMBERS)
        return otherwise

    def _find(self, step: steps.Find, otherwise: str) -> None:
        code, (default, *keys) = self._code, self._values((step.default, *step.keys))
        found = self._module.index(step.selection).find(code, keys)
        absent = code.compare("eq", found, NO_VALUE)
        self._registers[step.target] = code.select(absent, default, found)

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
            self._code.call("clear", self._module.descriptors[step.seen])

        def accumulate(last: steps.Yield, row: list[Value], after: str) -> str:
            if step.seen:
                padded = row + [NO_VALUE] * (step.seen.width - len(row))
                added = self._module.insert(code, step.seen, padded, last.site)
                code.require("sgt", added, 0, after)
            first = row[0] if row else 0
            code.store(total, self._code.call(_FOLDS[step.function], code.load(total), first))
            return after

        self.paths(step.paths, accumulate)
        if step.function in ("#min", "#max"):
            self._registers[step.target] = code.load(total)
        else:
            self._define(step.target, self._code.call("fitted", code.load(total)), numeric=True)

    def _loop(
        self, first: Value, end: Value, stride: int, step: Step, done: str, most: int = 0
    ) -> tuple[str, str]:
        """So that none runs unbounded, a loop pays for its passes, unless its `most` is few."""
        self._passes *= most
        if not 0 < self._passes <= _FREE_PASSES:
            paid = self._code.call("spend", first, end, stride.bit_length() - 1, step.site)
            self._code.require("ne", paid, 0, done)
            self._passes = 1
        return self._code.loop(first, end, stride, done)

    def _read(self, targets: Targets, row: Value, offset: int) -> None:
        for column, target in enumerate(targets, offset):
            self._registers[target] = self._code.word(row, column)
