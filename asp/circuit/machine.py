"""A program made ready to run: interpreted at once, and compiled when that repays the wait."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from functools import cache as once
from hashlib import sha256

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

# Compiling a gate takes about as long as interpreting it this many times.
_ROUNDS_BEFORE_COMPILING = 40_000
# Lengths of code, in gates.
_COMPILED_ON_TRUST = 40_000
_SHORT = 2000


@once
def driver() -> Standalone:
    entries = (runtime.answer, runtime.play, runtime.unpack, runtime.unfold)
    return Standalone(entries, [runtime, luck], lanes.definitions())


class Machine:
    """Safe to use from several threads at once."""

    def __init__(self, program: Program, encode: Callable[[Term], int]) -> None:
        self.program = program
        columns = [*program.states, *program.moves]
        words = [len(columns)]
        for column in columns:
            words.append(len(column))
            for value, slot in column.items():
                words += [NO_MOVE if value is None else encode(value), slot]
        self.table = np.array(words, np.int64)
        self.tape = self._linked({})
        self._hot = [
            block
            for number, section in enumerate(program.tape.sections)
            for block in section
            if number not in program.seldom or block.end - block.first <= _SHORT
        ]
        self._library: machine.Library | None = None
        self._compiling = threading.Lock()
        self._rounds = 0

    def expect_work(self) -> None:
        """Compile now, unless that would take more than a few seconds."""
        if sum(block.end - block.first for block in self._hot) <= _COMPILED_ON_TRUST:
            self._compile()

    def note(self, rounds: int) -> None:
        """The tape has run so many more times."""
        self._rounds += rounds
        if self._rounds > _ROUNDS_BEFORE_COMPILING:
            self._compile()

    def _compile(self) -> None:
        tape, hot = self.program.tape, self._hot

        def make() -> bytes:
            return machine.object_code(tape_text(tape, hot), optimised=True, tidy=True)

        with self._compiling:
            if not self._library:
                digest = sha256(tape.code.tobytes() + tape.last_use.tobytes()).hexdigest()
                key = cache.key("gates", digest, repr(hot), machine.identity())
                self._library = library = machine.Library(cache.remembered(key, make))
                self.tape = self._linked({block: library.address(symbol(block)) for block in hot})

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

    def _linked(self, compiled: Mapping[Block, int]) -> Integers:
        tape, interpreter = self.program.tape, driver().address(lanes.interpret.__name__)
        code, row_bytes = tape.code.ctypes.data, tape.code.itemsize * tape.code.shape[1]
        starts, words = [len(tape.sections) + 1], []
        for section in tape.sections:
            for block in section:
                rows = (code + block.first * row_bytes, code + block.end * row_bytes)
                words += [compiled.get(block, interpreter), *rows, block.again]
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
