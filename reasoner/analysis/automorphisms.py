"""The automorphisms of a coloured graph, by singling out vertices and refining the colours.

This is McKay's method, with hashes for colours. Hashes only guide the search: each automorphism
is checked against the edges. The libraries that do this are under the GPL, and give no chain of
stabilisers, which canonical forms need.

>>> square = [(at, (at + step) % 4, 0) for at in range(4) for step in (1, 3)]
>>> automorphisms(np.zeros(4, np.int64), np.array(square), np.arange(4)).order
8
"""

from __future__ import annotations

from dataclasses import dataclass
from math import prod
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ruleshift.asp.game import Integers

_Colours: TypeAlias = NDArray[np.uint64]

# The search stops once it has looked at this many edges, which takes a few seconds.
MOST_WORK = 1_000_000_000
_WORK_A_PASS = 10_000
_MOST_LEVELS = 300


@dataclass(frozen=True)
class Level:
    """The automorphisms that fix the base of each earlier level, and move this one's.

    With the generators of the later levels, `generators` give all of those.
    """

    base: int
    orbit: int
    generators: tuple[Integers, ...]


@dataclass(frozen=True)
class Chain:
    """A group, as a chain of stabilisers. Unless `complete`, the graph's may be larger."""

    levels: tuple[Level, ...]
    complete: bool

    @property
    def order(self) -> int:
        return prod(level.orbit for level in self.levels)


class _ExhaustedError(Exception):
    """The search has done as much work as it may."""


def automorphisms(
    colours: Integers, edges: Integers, points: Integers, work: int = MOST_WORK
) -> Chain:
    """The group as it acts on some vertices, the `points`, whose colours no other may have.

    `edges` has rows (source, target, label).
    """
    levels: list[Level] = []
    try:
        _Search(colours, edges, points, work).fill(levels)
    except _ExhaustedError:
        return Chain(tuple(levels), complete=False)
    return Chain(tuple(levels), complete=True)


def refined(colours: Integers, edges: Integers, points: Integers) -> Integers:
    """Finer colours, which every automorphism keeps. They may stop once the points all differ."""
    try:
        hashes = _Search(colours, edges, points, MOST_WORK).root()
    except _ExhaustedError:
        return colours
    return np.unique(hashes, return_inverse=True)[1] * (int(colours.max()) + 1) + colours


def orbits(generators: list[Integers], size: int) -> Integers:
    """For each vertex, the lowest that it can be mapped to."""
    lowest = np.arange(size)
    while True:
        before = lowest
        for generator in generators:
            lowest = np.minimum(lowest, lowest[generator[:size]])
        lowest = lowest[lowest]
        if np.array_equal(lowest, before):
            return lowest


def _mixed(values: _Colours) -> _Colours:
    values = (values ^ values >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ values >> np.uint64(29)) * np.uint64(0x94D049BB133111EB)
    return values ^ values >> np.uint64(32)


def _classes(colours: _Colours) -> int:
    return 1 + int(np.count_nonzero(np.diff(np.sort(colours))))


class _Search:
    def __init__(self, colours: Integers, edges: Integers, points: Integers, work: int) -> None:
        self._given, self._points, self._work, self._size = colours, points, work, len(colours)
        self._sources, self._targets, labels = edges.T
        self._labels = np.unique(labels, return_inverse=True)[1]
        self._edges = self._edges_under(np.arange(self._size))
        # Each vertex hears from itself, and along its edges in both directions.
        own = np.arange(self._size)
        hearers = np.concatenate([own, self._sources, self._targets])
        order = np.argsort(hearers, kind="stable")
        ways = np.concatenate([np.ones_like(own), 2 * self._labels + 2, 2 * self._labels + 3])
        self._heard = np.concatenate([own, self._targets, self._sources])[order]
        self._ways = _mixed(ways.astype(np.uint64))[order] | np.uint64(1)
        self._firsts = np.searchsorted(hearers[order], own)
        # The first path down the search tree: its colourings, and the vertex singled out in each.
        self._path: list[_Colours] = []
        self._bases: list[int] = []

    def root(self) -> _Colours:
        return self._refined(self._given.astype(np.uint64) + np.uint64(1), self._points)

    def fill(self, levels: list[Level]) -> None:
        """Works from the last level back, so that what it has is a group whenever it is stopped."""
        self._path.append(self.root())
        while self._extend(self._points):
            pass
        generators: list[Integers] = []
        for depth, base in reversed(list(enumerate(self._bases))):
            colours, known, later = self._path[depth], len(generators), list(levels)
            orbit = orbits(generators, self._size)
            tried = [base]
            for other in np.flatnonzero(colours == colours[base]).tolist():
                if orbit[other] in orbit[tried]:
                    continue
                tried.append(other)
                if (found := self._mapping(self._singled(colours, other), depth + 1)) is not None:
                    generators.append(found)
                    orbit = orbits(generators, self._size)
                    size = int((orbit == orbit[base]).sum())
                    levels[:] = [Level(base, size, tuple(generators[known:])), *later]

    def _extend(self, among: Integers) -> bool:
        """Singles out a vertex of the largest class, unless these all differ."""
        colours = self._path[-1]
        _, firsts, sizes = np.unique(colours[among], return_index=True, return_counts=True)
        if len(sizes) == len(among):
            return False
        if len(self._bases) >= _MOST_LEVELS:
            raise _ExhaustedError
        self._bases.append(int(among[firsts[sizes.argmax()]]))
        self._path.append(self._singled(colours, self._bases[-1]))
        return True

    def _mapping(self, colours: _Colours, depth: int) -> Integers | None:
        """An automorphism that takes the first path's colouring at this depth to the one given."""
        own = self._path[depth]
        if own.sum() != colours.sum():
            return None
        # Pairing off like vertices in order often works long before they all differ.
        guess = np.empty(self._size, np.int64)
        guess[np.argsort(own, kind="stable")] = np.argsort(colours, kind="stable")
        self._spend()
        if np.array_equal(self._given[guess], self._given) and np.array_equal(
            self._edges_under(guess), self._edges
        ):
            return guess
        if depth == len(self._bases) and not self._extend(np.arange(self._size)):
            return None
        for other in np.flatnonzero(colours == own[self._bases[depth]]).tolist():
            if (found := self._mapping(self._singled(colours, other), depth + 1)) is not None:
                return found
        return None

    def _edges_under(self, mapping: Integers) -> Integers:
        size = self._size
        return np.sort(
            (self._labels * size + mapping[self._sources]) * size + mapping[self._targets]
        )

    def _singled(self, colours: _Colours, vertex: int) -> _Colours:
        colours = colours.copy()
        colours[vertex] = ~colours[vertex]
        return self._refined(colours)

    def _refined(self, colours: _Colours, enough: Integers | None = None) -> _Colours:
        """Splits classes by neighbours' colours, until stable or those in `enough` differ."""
        classes = 0
        while classes < (classes := _classes(colours)):
            if enough is not None and _classes(colours[enough]) >= len(enough):
                break
            self._spend()
            colours = np.add.reduceat(_mixed(colours)[self._heard] * self._ways, self._firsts)
        return colours

    def _spend(self) -> None:
        self._work -= len(self._heard) + _WORK_A_PASS
        if self._work < 0:
            raise _ExhaustedError
