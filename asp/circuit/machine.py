"""A program made ready to run: interpreted at once, and compiled when that repays the wait."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache as once

import numpy as np

from ruleshift.asp import cache
from ruleshift.asp.circuit import lanes, runtime
from ruleshift.asp.circuit.emitting import symbol, tape_text
from ruleshift.asp.circuit.lanes import LANES, WORDS
from ruleshift.asp.circuit.programs import Program
from ruleshift.asp.circuit.tape import Block
from ruleshift.asp.game import NO_MOVE, Flags, Integers
from ruleshift.asp.native.llvm import machine
from ruleshift.asp.native.llvm.standalone import Standalone
from ruleshift.asp.native.runtime import luck
from ruleshift.asp.terms import Term

# Longer code gains little, since the processor has to fetch it from further away.
MOST_COMPILED = 40_000
# Compiling a gate takes about as long as interpreting it this many times.
_ROUNDS_BEFORE_COMPILING = 50_000


@once
def driver() -> Standalone:
    entries = (runtime.answer, runtime.play, runtime.unpack, runtime.unfold)
    return Standalone(entries, [runtime, luck], lanes.definitions())


class Machine:
    """Safe to use from several threads at once. `key` names the program in the cache."""

    def __init__(self, program: Program, encode: Callable[[Term], int], key: str) -> None:
        self.program, self._key = program, key
        columns = [*program.states, *program.moves]
        words = [len(columns)]
        for column in columns:
            words.append(len(column))
            for value, slot in column.items():
                words += [NO_MOVE if value is None else encode(value), slot]
        self.table = np.array(words, np.int64)
        interpreter = driver().address(lanes.interpret.__name__)
        self.tape = self._linked(lambda _: interpreter)
        self._libraries: list[machine.Library] = []
        self._rounds = 0

    def optimise(self) -> None:
        tape = self.program.tape
        if self._libraries or len(tape.code) > MOST_COMPILED:
            return
        key = cache.key("gates", self._key, machine.identity())
        code = cache.remembered(key, lambda: machine.object_code(tape_text(tape), optimised=True))
        library = machine.Library(code)
        self._libraries.append(library)  # Two threads may get here, and both run what they made.
        self.tape = self._linked(lambda block: library.address(symbol(block)))

    def note(self, rounds: int) -> None:
        """The tape has run so many more times."""
        self._rounds += rounds
        if self._rounds > _ROUNDS_BEFORE_COMPILING:
            self.optimise()

    def workspace(self) -> Integers:
        """Slots on a vector's boundary, of which the first is true."""
        words = np.zeros((self.program.tape.slots + 1) * WORDS, np.int64)
        slots = words[-words.ctypes.data // 8 % WORDS :]
        slots[:WORDS] = -1
        return slots

    def planes_for(self, count: int) -> Integers:
        return np.empty((-(-count // LANES), len(self.program.results), WORDS), np.int64)

    def answer(self, rows: Integers) -> Integers:
        """The planes of the results, for rows that hold the program's states and then its moves."""
        planes, results = self.planes_for(len(rows)), self.program.results
        given = (self.workspace(), self.tape, self.table, rows, len(rows))
        driver().call(runtime.answer, *given, results.start, results.stop, planes, spare())
        self.note(len(planes))
        return planes

    def states(self, planes: Integers, skip: int, count: int) -> Integers:
        """The states that follow the first `skip` results."""
        table = self.table.copy()
        table[0] = len(self.program.states)
        states = np.empty((count, table[0]), np.int64)
        driver().call(runtime.unpack, planes, planes.shape[1], skip, table, count, states)
        return states

    def _linked(self, function: Callable[[Block], int]) -> Integers:
        tape = self.program.tape
        code, row_bytes = tape.code.ctypes.data, tape.code.itemsize * tape.code.shape[1]
        starts, words = [len(tape.sections) + 1], []
        for section in tape.sections:
            for block in section:
                rows = (code + block.first * row_bytes, code + block.end * row_bytes)
                words += [function(block), *rows, block.again]
            starts.append(starts[0] + len(words))
        return np.array(starts + words, np.int64)


def spare() -> Integers:
    """Room for a word in each lane."""
    return np.zeros(LANES, np.int64)


def flags(planes: Integers, count: int) -> Flags:
    """An array (count, planes) of their bits."""
    words = np.ascontiguousarray(planes[:, :, : -(-count // 64)].transpose(1, 0, 2))
    packed = words.reshape(len(words), words.shape[1] * words.shape[2]).view(np.uint8)
    return np.unpackbits(packed, axis=1, count=count, bitorder="little").view(np.bool_).T
