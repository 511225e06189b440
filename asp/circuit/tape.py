"""Puts a netlist's gates in order, and gives their values as few slots of memory as it can."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ruleshift.asp.circuit.gates import FALSE, TRUE
from ruleshift.asp.circuit.netlist import Bit, Loop, Netlist

# The new values of some variables, all computed from the old ones.
Section: TypeAlias = Mapping[Bit, Bit]
# A node, and the test and two alternatives that give its value.
_Instruction: TypeAlias = tuple[Bit, Bit, Bit, Bit]

ONCE = -1
FOR_EVER = 2**31 - 1


class Block(NamedTuple):
    """Instructions that run again while slot `again` is true in any lane, or else ONCE."""

    first: int
    end: int
    again: int


@dataclass(frozen=True)
class Tape:
    """Each row of `code` is four slots: result = test ? then : otherwise.

    `then` and `otherwise` are doubled, and odd if negated. Slot 0 is true in every lane.
    `last_use` is the last row that may read each row's result.
    """

    code: NDArray[np.int32]
    last_use: NDArray[np.int32]
    sections: tuple[tuple[Block, ...], ...]
    slots: int


class _Unit(NamedTuple):
    """One instruction, or all those of a loop with the bit that repeats it."""

    instructions: Sequence[_Instruction]
    again: Bit | None = None

    def reads(self) -> Iterator[Bit]:
        return (abs(bit) for each in self.instructions for bit in each[1:])


def tape_of(net: Netlist, chains: Sequence[Sequence[Section]]) -> Tape:
    """The sections of a chain run in turn, so a later one may use what an earlier one computed."""
    writer = _Writer(net)
    for chain in chains:
        writer.write(list(map(_Scheduler(net).section, chain)))
    return writer.tape()


class _Scheduler:
    """Depth first, so that most values are used soon after they are made."""

    def __init__(self, net: Netlist) -> None:
        self._net = net
        self._done = set(net.slots)

    def section(self, section: Section) -> list[_Unit]:
        units: list[_Unit] = []
        copies = []
        for variable, bit in section.items():
            self._compute([bit], units)
            if abs(bit) in section:
                bit, old = self._net.blank(), bit
                units.append(_Unit([_copy(bit, old)]))
            copies.append((variable, bit, len(units)))
        # A variable is written as soon as its old value has been read for the last time.
        free_from = {bit: at for at, unit in enumerate(units, 1) for bit in unit.reads()}
        due = defaultdict(list)
        for variable, bit, ready in copies:
            due[max(ready, free_from.get(variable, 0))].append(_Unit([_copy(variable, bit)]))
        return [*due[0], *(each for at, unit in enumerate(units, 1) for each in (unit, *due[at]))]

    def _compute(self, bits: Iterable[Bit], units: list[_Unit]) -> None:
        net, done = self._net, self._done
        pending = list(map(abs, bits))[::-1]
        while pending:
            if (node := pending[-1]) in done:
                pending.pop()
                continue
            loop = net.loops.get(node)
            inputs = map(abs, loop.feeds if loop else net.nodes[node])
            if waiting := sorted((each for each in inputs if each not in done), reverse=True):
                pending += waiting
            elif loop:
                self._loop(loop, units)
            else:
                test, then, otherwise = (*net.nodes[node], FALSE)[:3]
                choice = (test, then, otherwise) if test > 0 else (-test, otherwise, then)
                units.append(_Unit([(node, *choice)]))
                done.add(node)

    def _loop(self, loop: Loop, units: list[_Unit]) -> None:
        units += (_Unit([_copy(guess, FALSE)]) for guess in loop.guesses)
        self._done.update(loop.guesses)
        body: list[_Unit] = []
        self._compute([*loop.updates, loop.changed], body)
        again = self._net.blank()
        inside = [each for unit in body for each in unit.instructions]
        updates = map(_copy, loop.guesses, loop.updates)
        units.append(_Unit([*inside, _copy(again, loop.changed), *updates], again))


def _copy(target: Bit, bit: Bit) -> _Instruction:
    return target, TRUE, bit, bit


class _Writer:
    """A slot is free again after the last unit that reads it."""

    def __init__(self, net: Netlist) -> None:
        self._variables = net.slots
        self._slots = len(net.slots)
        self._rows: list[tuple[int, int, int, int]] = []
        self._last_use: list[int] = []
        self._sections: list[tuple[Block, ...]] = []

    def write(self, sections: Sequence[Sequence[_Unit]]) -> None:
        last_row: dict[Bit, int] = {}
        row = len(self._rows) - 1
        for unit in (unit for section in sections for unit in section):
            row += len(unit.instructions)
            last_row |= {abs(bit): row for each in unit.instructions for bit in each}
        places, free = dict(self._variables), list(range(len(self._variables), self._slots))
        for section in sections:
            blocks: list[Block] = []
            for unit in section:
                first = len(self._rows)
                self._write_unit(unit, places, free, last_row)
                again, end = places[unit.again] if unit.again else ONCE, len(self._rows)
                if blocks and blocks[-1].again == again == ONCE:
                    first = blocks.pop().first
                blocks.append(Block(first, end, again))
                used = {abs(bit) for each in unit.instructions for bit in each}
                spent = (bit for bit in sorted(used) if last_row[bit] < end)
                free += [places.pop(bit) for bit in spent if bit not in self._variables]
            self._sections.append(tuple(blocks))

    def _write_unit(
        self, unit: _Unit, places: dict[Bit, int], free: list[int], last_row: Mapping[Bit, int]
    ) -> None:
        for node, test, *choices in unit.instructions:
            if node not in places:
                places[node] = free.pop() if free else self._new_slot()
            then, otherwise = (2 * places[abs(bit)] + (bit < 0) for bit in choices)
            self._rows.append((places[node], places[test], then, otherwise))
            lasting = unit.again or node in self._variables
            self._last_use.append(FOR_EVER if lasting else last_row[node])

    def _new_slot(self) -> int:
        self._slots += 1
        return self._slots - 1

    def tape(self) -> Tape:
        code = np.array(self._rows, np.int32).reshape(len(self._rows), 4)
        return Tape(code, np.array(self._last_use, np.int32), tuple(self._sections), self._slots)
