"""Small Boolean gates, each made once, and the arithmetic that is built from them.

>>> net = Netlist()
>>> one, other = net.variables(2)
>>> net.either(net.both(one, other), net.both(one, -other)) == one
True
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import TypeAlias

from ruleshift.asp.circuit.gates import FALSE, TRUE

# A node's number, or its negative for the negation.
Bit: TypeAlias = int
# Bits, from the least significant.
Number: TypeAlias = Sequence[Bit]

# The truth tables of two inputs, and of TRUE.
_FIRST, _SECOND, _ALWAYS = 0b1010, 0b1100, 0b1111


@dataclass(frozen=True, eq=False)
class Loop:
    """Each guess starts false, and takes its update for as long as `changed` is true anywhere.

    `feeds` are what the updates read from outside the loop.
    """

    guesses: Sequence[Bit]
    updates: Sequence[Bit]
    changed: Bit
    feeds: Sequence[Bit]


class Netlist:
    """`nodes` holds (one, other) for an AND, (test, then, otherwise) for a choice, or else ().

    A variable is a node that code outside the gates may read or write. `slots` gives their places.
    """

    def __init__(self) -> None:
        self.nodes: list[tuple[Bit, ...]] = [(), ()]
        self.slots: dict[Bit, int] = {TRUE: 0}
        self.loops: dict[Bit, Loop] = {}
        self._made: dict[tuple[Bit, ...], Bit] = {}

    def blank(self) -> Bit:
        self.nodes.append(())
        return len(self.nodes) - 1

    def variables(self, count: int) -> list[Bit]:
        """Their slots are consecutive."""
        made = [self.blank() for _ in range(count)]
        self.slots.update({bit: slot for slot, bit in enumerate(made, len(self.slots))})
        return made

    def close_loop(self, guesses: Number, updates: Number, feeds: Sequence[Bit]) -> None:
        """The guesses are `blank` nodes."""
        risen = (self.both(new, -old) for old, new in zip(guesses, updates, strict=True))
        self.loops |= dict.fromkeys(guesses, Loop(guesses, updates, self.any_of(risen), feeds))

    def both(self, one: Bit, other: Bit) -> Bit:
        if one in (FALSE, -other) or other == FALSE:
            return FALSE
        if one in (TRUE, other) or other == TRUE:
            return other if one == TRUE else one
        return self._of_two(one, other) or self._and(one, other)

    def either(self, one: Bit, other: Bit) -> Bit:
        return -self.both(-one, -other)

    def differ(self, one: Bit, other: Bit) -> Bit:
        low, high = sorted((abs(one), abs(other)))
        bit = self.choice(low, -high, high)
        return bit if (one < 0) == (other < 0) else -bit

    def choice(self, test: Bit, then: Bit, otherwise: Bit) -> Bit:
        if test < 0:
            test, then, otherwise = -test, otherwise, then
        if test == TRUE or then == otherwise:
            return then
        if then in (TRUE, test):
            return self.either(test, otherwise)
        if then in (FALSE, -test):
            return self.both(-test, otherwise)
        if otherwise in (TRUE, -test):
            return self.either(-test, then)
        if otherwise in (FALSE, test):
            return self.both(test, then)
        return self._node((test, then, otherwise))

    def all_of(self, bits: Iterable[Bit]) -> Bit:
        """A tree of threes, since some processors join three inputs in one instruction."""
        level = sorted(set(bits), key=abs) or [TRUE]
        while len(level) > 1:
            threes = zip_longest(*[iter(level)] * 3, fillvalue=TRUE)
            level = [self.both(self.both(one, two), three) for one, two, three in threes]
        return level[0]

    def any_of(self, bits: Iterable[Bit]) -> Bit:
        return -self.all_of(-bit for bit in bits)

    def total(self, numbers: Iterable[Number], most: int) -> Number:
        """The sum, which must not pass `most`, by full adders."""
        columns: list[deque[Bit]] = [deque() for _ in range(most.bit_length() + 1)]
        for number in numbers:
            for column, bit in zip(columns, number, strict=False):
                column += [bit] if bit != FALSE else []
        for column, carries in pairwise(columns):
            while len(column) > 1:
                one, two = column.popleft(), column.popleft()
                three = column.popleft() if column else FALSE
                odd = self.differ(one, two)
                column.appendleft(self.differ(odd, three))
                carries.append(self._majority(one, two, three))
        return [column[0] if column else FALSE for column in columns[:-1]]

    def subtract(self, number: Number, less: Number) -> tuple[Number, Bit]:
        """The difference, and whether it is 0 or more."""
        bits, borrow = [], FALSE
        for one, other in zip_longest(number, less, fillvalue=FALSE):
            bits.append(self.differ(self.differ(one, other), borrow))
            borrow = self._majority(-one, other, borrow)
        return bits, -borrow

    def _majority(self, one: Bit, two: Bit, three: Bit) -> Bit:
        one, two, three = sorted((one, two, three), key=abs)
        return self.choice(one, self.either(two, three), self.both(two, three))

    def _node(self, inputs: tuple[Bit, ...]) -> Bit:
        if (bit := self._made.get(inputs)) is None:
            bit = self._made[inputs] = len(self.nodes)
            self.nodes.append(inputs)
        return bit

    def _and(self, one: Bit, other: Bit) -> Bit:
        return self._node((one, other) if abs(one) < abs(other) else (other, one))

    def _of_two(self, one: Bit, other: Bit) -> Bit | None:
        """Where the AND is a function of just two nodes further back, that function as one gate."""
        for bit, rest in ((one, other), (other, one)):
            leaves = sorted(set(map(abs, self.nodes[abs(bit)])))
            if len(leaves) == 2:
                tables = {leaves[0]: _FIRST, leaves[1]: _SECOND}
                if abs(rest) in tables or set(map(abs, self.nodes[abs(rest)])) == tables.keys():
                    table = self._table(bit, tables) & self._table(rest, tables)
                    return self._function(table, leaves[0], leaves[1])
        return None

    def _table(self, bit: Bit, tables: dict[Bit, int]) -> int:
        if (table := tables.get(abs(bit))) is None:
            test, then, *otherwise = (self._table(each, tables) for each in self.nodes[abs(bit)])
            table = test & then | ~test & sum(otherwise)
        return table if bit > 0 else table ^ _ALWAYS

    def _function(self, table: int, first: Bit, second: Bit) -> Bit:
        if table & 1:
            return -self._function(table ^ _ALWAYS, first, second)
        match table:
            case 0b0110:
                return self.differ(first, second)
            case 0b1110:
                return -self._and(-first, -second)
            case 0b1000 | 0b0100 | 0b0010:
                return self._and(
                    first if table & _FIRST else -first, second if table & _SECOND else -second
                )
        return {0: FALSE, _FIRST: first, _SECOND: second}[table]


def constant(value: int) -> Number:
    return [TRUE if value >> place & 1 else FALSE for place in range(value.bit_length())]
