"""A game tree, with exact payoffs."""

from __future__ import annotations

import gc
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.planners.trees.payoffs import Number, Payoffs, whole

ROOT = 0
CHANCE = -1
NOBODY = -2
MAX_PLAYERS = 26
MAX_NODES = 500_000
# Exact odds grow longer with each move of chance on a path. This bounds those of all the nodes.
MAX_ODDS_MEGABYTES = 50

# A scale may have this many bits, and this many over all the nodes.
_SCALE_BITS = 100_000
_SCALED_BITS = 400_000_000


class Node(NamedTuple):
    """A choice by a seat or by CHANCE, with whole `weights`, or a leaf, where NOBODY moves.

    Everyone maximises their entry of a leaf's `utilities`.
    """

    mover: int
    children: Sequence[int] = ()
    actions: Sequence[str] = ()
    weights: Sequence[int] = ()
    utilities: Payoffs = ()
    name: str = ""


@dataclass(frozen=True, eq=False)
class Tree:
    """A node is its place in `nodes`, and comes before its children. Parents may share a child.

    minimisers  the seats whose payoffs are written with the opposite sign to their utilities
    note        how the tree was made, if from a game
    """

    players: tuple[str, ...]
    nodes: Sequence[Node]
    minimisers: frozenset[int] = frozenset()
    note: str = ""

    @cached_property
    def upwards(self) -> list[int]:
        """The inner nodes, each after its children."""
        return [at for at in range(len(self.nodes) - 1, -1, -1) if self.nodes[at].children]

    @cached_property
    def heights(self) -> list[int]:
        heights = [0] * len(self.nodes)
        for at in self.upwards:
            heights[at] = 1 + max(map(heights.__getitem__, self.nodes[at].children))
        return heights

    @cached_property
    def scale(self) -> int:
        """What makes every utility and every average whole, or 1 if only a vast number would.

        The searches multiply by it, since whole numbers compute far faster than fractions.
        Raises InputError if the odds are too long to compute with.
        """
        vast = 1 << min(_SCALE_BITS, _SCALED_BITS // len(self.nodes))
        scales, bits_left = [1] * len(self.nodes), MAX_ODDS_MEGABYTES * 8 * 10**6
        for at in self.upwards:
            node = self.nodes[at]
            below = math.lcm(*map(scales.__getitem__, node.children))
            scales[at] = below * (sum(node.weights) or 1)
            if (bits_left := bits_left - scales[at].bit_length()) < 0:
                cause = f"the tree's exact odds pass the limit of {MAX_ODDS_MEGABYTES} MB"
                raise InputError(Problem(cause, remedy="Put fewer moves of chance in a row."))
        scale = 1
        for each in {each.denominator for node in self.nodes for each in node.utilities}:
            scale = min(math.lcm(scale, each), vast)
        return scale * scales[ROOT] if scale * scales[ROOT] < vast else 1

    @cached_property
    def scaled(self) -> list[Payoffs]:
        """Each node's utilities, times the scale."""
        if (scale := self.scale) == 1:
            return [node.utilities for node in self.nodes]
        return [
            node.utilities
            and tuple([each.numerator * scale // each.denominator for each in node.utilities])
            for node in self.nodes
        ]

    @cached_property
    def scores(self) -> list[list[Number]]:
        """For each player, their scaled utility at each leaf, and 0 at the other nodes."""
        seats = range(len(self.players))
        return [[each[seat] if each else 0 for each in self.scaled] for seat in seats]

    def within_reach(self, choices: Callable[[int], Sequence[int]]) -> dict[int, Sequence[int]]:
        """The inner nodes that such choices and chance lead to, upwards, with the ways on."""
        reached: dict[int, Sequence[int]] = {}
        pending = [ROOT]
        while pending:
            if (at := pending.pop()) not in reached and (node := self.nodes[at]).children:
                reached[at] = node.children if node.mover == CHANCE else choices(at)
                pending += reached[at]
        return {at: reached[at] for at in sorted(reached, reverse=True)}

    def unscaled(self, utilities: Payoffs) -> Payoffs:
        return tuple(whole(Fraction(each, self.scale)) for each in utilities)

    def written(self, utilities: Payoffs) -> Payoffs:
        """Utilities as payoffs are written, or the other way round."""
        return signed(utilities, self.minimisers)

    def action(self, parent: int, child: int) -> str:
        node = self.nodes[parent]
        return action_of(node, node.children.index(child))

    def find(self, wanted: str | int) -> int:
        """A node by its number, its name, or the moves to it, as in `root/left/2`."""
        text = str(wanted).strip()
        if re.fullmatch(r"[0-9]{1,9}", text) and int(text) < len(self.nodes):
            return int(text)
        named = [at for at, node in enumerate(self.nodes) if text and node.name == text]
        if len(named) > 1:
            remedy = f"Give its number, such as {named[0]} or {named[1]}."
            raise InputError(Problem(f"{len(named)} nodes are named `{text}`", remedy=remedy))
        return named[0] if named else self._along(text)

    def _along(self, path: str) -> int:
        """A move's name may hold a slash of its own, as `1/2` does, so the longest is taken."""
        at, steps = ROOT, _steps(path)
        steps = steps[steps[0] == "root" :]
        while steps:
            node = self.nodes[at]
            actions = [action_of(node, place) for place in range(len(node.children))]
            fitting = [each for each in actions if steps[: each.count("/") + 1] == _steps(each)]
            if not fitting:
                remedy = did_you_mean(steps[0], actions) or "Give a number, a name or `root/MOVE`."
                raise InputError(Problem(f"the tree has no node `{path:.80}`", remedy=remedy))
            action = max(fitting, key=len)
            at, steps = node.children[actions.index(action)], steps[action.count("/") + 1 :]
        return at


def _steps(path: str) -> list[str]:
    return [step.strip() for step in path.split("/")]


def action_of(node: Node, place: int) -> str:
    """A move without a name is its place, counted from 1."""
    return printable(node.actions[place] if node.actions else "") or str(place + 1)


def signed(payoffs: Payoffs, minimisers: frozenset[int]) -> Payoffs:
    return tuple(-each if seat in minimisers else each for seat, each in enumerate(payoffs))


def player_names(names: Iterable[str]) -> tuple[str, ...]:
    """Raises ValueError for too few or too many. Blank and repeated names are told apart."""
    tidy = [printable(name) for name in names]
    if not 0 < len(tidy) <= MAX_PLAYERS:
        raise ValueError(f"a tree has from 1 to {MAX_PLAYERS} players, and this has {len(tidy)}")
    return tuple(
        name if name and tidy.count(name) == 1 else f"{name or 'Player'} {seat}"
        for seat, name in enumerate(tidy, 1)
    )


def printable(text: str) -> str:
    """A label on one line, without the characters that a terminal or XML would act on."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


@contextmanager
def in_bulk() -> Iterator[None]:
    """Pauses the garbage collector, which would search a large tree for cycles again and again."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
