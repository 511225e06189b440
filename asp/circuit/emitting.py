"""Writes blocks of a tape as LLVM's text: a function for each, which does what `interpret` does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ruleshift.asp.circuit.lanes import SLOT
from ruleshift.asp.circuit.tape import Block, Tape
from ruleshift.asp.native.llvm.text import PLANNED, WORKSPACE, Function

# LLVM's time grows faster than the length of a function.
_ROWS_A_PIECE = 200
_TRUE = "splat (i64 -1)"
_FALSE_FIELD = 1


def symbol(block: Block) -> str:
    return f"{PLANNED}{block.first}"


def tape_text(tape: Tape, blocks: Iterable[Block]) -> str:
    return "\n".join(str(function) for block in blocks for function in _functions(tape, block))


def _functions(tape: Tape, block: Block) -> Iterator[Function]:
    whole = Function(symbol(block), [WORKSPACE, "i64", "i64"], public=True)
    for first in range(block.first, block.end, _ROWS_A_PIECE):
        piece = _Piece(f"{PLANNED}piece{first}")
        end = min(first + _ROWS_A_PIECE, block.end)
        for row, last_use in zip(
            tape.code[first:end].tolist(), tape.last_use[first:end], strict=True
        ):
            piece.compute(row, stored=last_use >= end)
        piece.function.give(0)
        whole.call(piece.name)
        yield piece.function
    whole.give(0)
    yield whole


class _Piece:
    """Values stay in registers, and go to their slots only if something later reads them."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.function = Function(name, [WORKSPACE], "noinline")
        self._values = {0: _TRUE}

    def compute(self, row: list[int], *, stored: bool) -> None:
        result, test, then, otherwise = row
        if then == otherwise:
            value = self._operand(then)
        elif then == otherwise ^ 1:
            value = self._operation("xor", self._read(test), self._operand(otherwise))
        elif otherwise == _FALSE_FIELD:
            value = self._operation("and", self._read(test), self._operand(then))
        elif then == _FALSE_FIELD:
            value = self._operation("and", self._operand(2 * test + 1), self._operand(otherwise))
        else:
            chosen = self._operation("and", self._read(test), self._operand(then))
            rest = self._operation("and", self._operand(2 * test + 1), self._operand(otherwise))
            value = self._operation("or", chosen, rest)
        self._values[result] = value
        if stored:
            self.function.do(f"store {SLOT} {value}, ptr {self._pointer(result)}")

    def _operand(self, field: int) -> str:
        value = self._read(field // 2)
        return self._operation("xor", value, _TRUE) if field % 2 else value

    def _read(self, slot: int) -> str:
        if slot not in self._values:
            self._values[slot] = self.function.value(f"load {SLOT}, ptr {self._pointer(slot)}")
        return self._values[slot]

    def _pointer(self, slot: int) -> str:
        return self.function.pointer(slot, element=SLOT)

    def _operation(self, name: str, one: str, other: str) -> str:
        return self.function.value(f"{name} {SLOT} {one}, {other}")
