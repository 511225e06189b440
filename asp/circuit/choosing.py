"""Gates that count a player's legal actions, and pick the one that a ticket names.

The actions stand in rows. The ticket finds its row by halving, and then its place in that row,
so the whole takes about five gates an action.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ruleshift.asp.circuit.gates import FALSE, TRUE
from ruleshift.asp.circuit.netlist import Bit, Netlist, Number


class _Row(NamedTuple):
    total: Number
    legal: Sequence[Bit]


class Choice:
    """`count` is how many actions are legal, and `able` whether any is."""

    def __init__(self, net: Netlist, legal: Sequence[Bit]) -> None:
        self._net, self._size = net, len(legal)
        digits = max(len(legal) - 1, 0).bit_length()
        self._width = width = 1 << (digits + 1) // 2
        rows = (legal[first : first + width] for first in range(0, 1 << digits, width))
        self._rows = [_Row(net.total(([bit] for bit in row), len(row)), row) for row in rows]
        half = len(self._rows) // 2
        halves = [self._count(self._rows[:half]), self._count(self._rows[half:])]
        self.count = net.total(halves, len(legal))
        self.able = net.any_of(self.count)

    def pick(self, ticket: Number) -> tuple[list[Bit], Number]:
        """For a ticket below `count`: whether each action is made, and the made one's index."""
        net = self._net
        row, ticket, row_index = self._find(self._rows, ticket, self._width)
        singles = [_Row([bit], [bit]) for bit in row.legal]
        singles += [_Row([], [])] * (self._width - len(singles))
        _, _, place = self._find(singles, ticket, 1)
        rows, places = self._decoded(row_index, self.able), self._decoded(place, TRUE)
        made = [net.both(row, place) for row in rows for place in places]
        return made[: self._size], [*place, *row_index]

    def _count(self, rows: Sequence[_Row]) -> Number:
        return self._net.total((row.total for row in rows), sum(len(row.legal) for row in rows))

    def _find(
        self, rows: Sequence[_Row], ticket: Number, width: int
    ) -> tuple[_Row, Number, Number]:
        """The ticket's row, what is left of the ticket there, and the row's index."""
        index: list[Bit] = []
        while half := len(rows) // 2:
            rest, beyond = self._net.subtract(ticket, self._count(rows[:half]))
            ticket = self._chosen(beyond, rest, ticket)[: (half * width - 1).bit_length()]
            rows = [
                _Row(*(self._chosen(beyond, *pair) for pair in zip(late, early, strict=True)))
                for early, late in zip(rows[:half], rows[half:], strict=True)
            ]
            index.insert(0, beyond)
        return rows[0], ticket, index

    def _chosen(self, test: Bit, then: Number, otherwise: Number) -> list[Bit]:
        pairs = zip_longest(then, otherwise, fillvalue=FALSE)
        return [self._net.choice(test, *pair) for pair in pairs]

    def _decoded(self, index: Number, enabled: Bit) -> list[Bit]:
        lines = [enabled]
        for bit in reversed(index):
            lines = [self._net.both(line, each) for line in lines for each in (-bit, bit)]
        return lines
