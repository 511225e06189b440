"""Which fluents and moves each formula reads. A set of them is an integer, with a bit for each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import TypeAlias

import networkx as nx

from ruleshift.asp.circuit.gates import TRUE
from ruleshift.reasoner.analysis.formulas import Formula, Formulas

Members: TypeAlias = int


class Dependence:
    """The low bits are the fluents that can change, in the order of `fluents`, then come `moves`.

    `needs` has, for each bit, the fluents that the next value or the legality is computed from.
    """

    def __init__(self, formulas: Formulas) -> None:
        self.formulas = formulas
        self.fluents, self.moves = tuple(formulas.values), tuple(formulas.legal)
        self.all_fluents: Members = (1 << len(self.fluents)) - 1
        self.wires = [*formulas.values.values(), *([move] for move in self.moves)]
        self._reads = {wire: 1 << bit for bit, wires in enumerate(self.wires) for wire in wires}
        self._reads |= dict.fromkeys([TRUE, *formulas.nodes], 0)
        formulas.settle(self._reads, lambda node: self.reads(*node.parts), formulas.nodes)
        self.next_reads = [
            self.reads(*(formulas.next[wire] for wire in wires))
            for wires in formulas.values.values()
        ]
        legality = map(self.reads, formulas.legal.values())
        self.needs = [each & self.all_fluents for each in (*self.next_reads, *legality)]

    def reads(self, *formulas: Formula) -> Members:
        return union(self._reads[abs(formula)] for formula in formulas)

    def closed(self, fluents: Members) -> Members:
        """The most of these fluents whose next values read no others."""
        while outward := members(bit for bit in bits(fluents) if self.needs[bit] & ~fluents):
            fluents &= ~outward
        return fluents


def union(sets: Iterable[Members]) -> Members:
    return reduce(or_, sets, 0)


def members(places: Iterable[int]) -> Members:
    return union(1 << int(place) for place in places)


def bits(group: Members) -> Iterator[int]:
    while group:
        lowest = group & -group
        yield lowest.bit_length() - 1
        group ^= lowest


def connected(groups: Iterable[Members]) -> list[Members]:
    """The groups, with any that overlap made one."""
    graph: nx.Graph[int] = nx.Graph()
    largest = 0
    for group in sorted(set(groups), key=int.bit_count, reverse=True):
        # What lies in the largest part so far is linked already, so one of its members will do.
        shared = group & largest
        nx.add_path(graph, bits(group & ~largest | shared & -shared))
        largest |= group if shared or not largest else 0
    return sorted(map(members, nx.connected_components(graph)), key=lambda group: group & -group)
