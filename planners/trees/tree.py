"""A game tree, with exact payoffs."""

from __future__ import annotations

import gc
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import mul
from typing import NamedTuple, TypeAlias

from ruleshift.asp.problems import InputError, Problem, did_you_mean

Number: TypeAlias = int | Fraction
Payoffs: TypeAlias = tuple[Number, ...]

ROOT = 0
CHANCE = -1
NOBODY = -2
MAX_PLAYERS = 26

_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,60}/0*[1-9][0-9]{0,60}"
    r"|(?:[0-9]{1,60}(?:\.[0-9]{0,60})?|\.[0-9]{1,60})(?:[eE][-+]?0?[0-9]{1,2})?)"
)
_ROUNDING = Fraction(1, 1000)
_LONGEST_FRACTION = 10**1000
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
        """
        vast = 1 << min(_SCALE_BITS, _SCALED_BITS // len(self.nodes))
        scales = [1] * len(self.nodes)
        for at in self.upwards:
            node = self.nodes[at]
            below = math.lcm(*map(scales.__getitem__, node.children))
            scales[at] = min(below * (sum(node.weights) or 1), vast)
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
            tuple([each.numerator * scale // each.denominator for each in node.utilities])
            for node in self.nodes
        ]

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
        at, steps = ROOT, [step.strip() for step in path.split("/")]
        for step in steps[steps[0] == "root" :]:
            node = self.nodes[at]
            actions = [action_of(node, place) for place in range(len(node.children))]
            if step not in actions:
                remedy = did_you_mean(step, actions) or "Give a number, a name or `root/MOVE/...`."
                raise InputError(Problem(f"the tree has no node `{path:.80}`", remedy=remedy))
            at = node.children[actions.index(step)]
        return at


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


@lru_cache(maxsize=1 << 16)
def read_number(text: str) -> Number:
    """An integer, decimal or fraction, exactly. Raises ValueError for anything else."""
    if not _NUMBER.fullmatch(text):
        raise ValueError(f"`{printable(text):.40}` is not a number such as 3, 0.5 or 1/6")
    return int(text) if text.isdigit() else whole(Fraction(text))


def whole(number: Number) -> Number:
    """An `int` where that will do, since it computes far faster."""
    return number.numerator if number.denominator == 1 else number


def weights_of(odds: Sequence[Number]) -> list[int]:
    """Probabilities as whole weights. Raises ValueError unless they add up to 1, rounding aside."""
    scale = math.lcm(*(each.denominator for each in odds))
    weights = [each.numerator * (scale // each.denominator) for each in odds]
    if min(weights) < 0:
        raise ValueError("a probability is negative")
    if (total := sum(weights)) != scale and abs(Fraction(total, scale) - 1) > _ROUNDING:
        raise ValueError(f"the probabilities add up to {total / scale:g}, and not to 1")
    return weights


def average(values: Iterable[Payoffs], weights: Sequence[int]) -> Payoffs:
    total = sum(weights)
    sums = (sum(map(mul, column, weights)) for column in zip(*values, strict=True))
    return tuple([Fraction(each, total) if each % total else each // total for each in sums])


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


def number_text(number: Number) -> str:
    """A short decimal if that is exact, or else a short fraction, or else six digits.

    >>> [number_text(Fraction(*each)) for each in [(4, 5), (1, 3), (1, 7**9)]]
    ['0.8', '1/3', '~2.47809e-08']
    """
    if number.denominator == 1:
        return str(number)
    if Fraction(decimal := f"{float(number):.10g}") == number:
        return decimal
    return str(number) if number.denominator < 1000 else f"~{float(number):.6g}"


def payoffs_text(payoffs: Payoffs) -> str:
    return f"({', '.join(map(number_text, payoffs))})"


def number_data(number: Number) -> int | float:
    return number.numerator if number.denominator == 1 else float(number)


def exact_data(number: Number) -> str | None:
    """A fraction as text, unless it is too long to be of use."""
    return str(number) if number.denominator < _LONGEST_FRACTION else None
