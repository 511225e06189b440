"""Minimax, OM, M*, M^h and the hybrids, after Sang and Chen, and Carmel and Markovitch.

All but M^h are one pass up the tree, in which the searching player takes their best child and
expects the worst of those that an opponent might take. They differ in which those are.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.planners.trees.equilibria import Equilibria
from ruleshift.planners.trees.tree import CHANCE, NOBODY, ROOT, Payoffs, Tree, average

# Among equally good moves everyone takes the first, or the last, or nobody knows which.
Ties: TypeAlias = Literal["unknown", "first", "last"]
# For each node, the children that might be taken.
Options: TypeAlias = Sequence[Sequence[int]]

KINDS = ("kop", "minimax", "om", "mstar", "mh", "hybrid")
FOR_TWO = ("om", "mstar", "hybrid")

_NAME = re.compile(rf"({'|'.join(KINDS)})|(mstar|hybrid)-([0-9]{{1,9}})")


class Search(NamedTuple):
    """`order` is M*'s number of simulations or the hybrid's d, where the name fixes it."""

    kind: str
    order: int | None = None

    @classmethod
    def matching(cls, name: str) -> Search | None:
        found = _NAME.fullmatch(name)
        return found and cls(found[1] or found[2], int(found[3]) if found[3] else None)

    @classmethod
    def named(cls, name: str) -> Search:
        if search := cls.matching(name):
            return search
        known = f"The searches are {', '.join(KINDS)}, mstar-K and hybrid-D."
        remedy = f"{did_you_mean(name.lower(), KINDS)} {known}".strip()
        raise InputError(Problem(f"unknown search `{name:.80}`", remedy=remedy))

    def __str__(self) -> str:
        return self.kind if self.order is None else f"{self.kind}-{self.order}"


@dataclass(frozen=True)
class Play:
    """The child that a search takes or expects at each choice, and the utilities at the end."""

    moves: Sequence[int]
    expected: Payoffs


class Searches:
    """The searches of one tree under one rule for ties. `seat` is the searching player's."""

    def __init__(self, tree: Tree, ties: Ties) -> None:
        self.tree = tree
        self._ties = ties
        self._children: Options = [
            node.children[::-1] if ties == "last" else node.children for node in tree.nodes
        ]

    def minimax(self, seat: int) -> Play:
        return self._play(seat, self._children)

    def mstar(self, seat: int, simulations: float) -> Play:
        """M^k, the best reply to the opponent's M^(k-1). OM is M^1."""
        if simulations >= max(self.tree.heights[ROOT], 2) or len(self.tree.players) == 1:
            return self.mh(seat)
        nodes, options = self.tree.nodes, self._children
        earlier: list[Options] = []
        remaining = int(simulations)
        while remaining:
            modelled = (seat + remaining) % 2
            moves, values = self._back_up(modelled, options)
            options = list(self._children)
            for at in self.tree.upwards:
                if nodes[at].mover == modelled:
                    tied = (c for c in options[at] if values[c][modelled] == values[at][modelled])
                    options[at] = list(tied) if self._ties == "unknown" else [moves[at]]
            # Once a player's model of the other repeats, so do all the later ones.
            remaining = (remaining - 1) % 2 if earlier[-2:-1] == [options] else remaining - 1
            earlier = [*earlier[-1:], options]
        return self._play(seat, options)

    def mh(self, seat: int) -> Play:
        """Backward induction. Where ties are unknown, that of the equilibrium which risks least."""
        if self._ties != "unknown":
            return self._induction
        moves, safest = self._back_up(seat, self._equilibria.rational)
        expected = safest[ROOT]
        if expected not in self._equilibria.spreads[ROOT].outcomes:
            expected = self._equilibria.steer(seat, moves, safest)
        return Play(moves, self.tree.unscaled(expected))

    def hybrid(self, seat: int, trusted: Callable[[int], bool]) -> Play:
        """M^h at the trusted nodes, whose children must be trusted too, and minimax elsewhere."""
        options, nodes = list(self._children), self.tree.nodes
        for at in self.tree.upwards:
            if nodes[at].mover not in (seat, CHANCE) and trusted(at):
                options[at] = self._rational(at)
        return self._play(seat, options)

    def guarantee(self, seat: int, play: Play, trusted: Callable[[int], bool]) -> Payoffs:
        """The worst that can come of a play, if the others play M^h at the trusted nodes."""

        def choices(at: int, mover: int) -> Sequence[int]:
            if mover == seat:
                return (play.moves[at],)
            return self._rational(at) if trusted(at) else self._children[at]

        return self._ending(seat, choices)

    def result(self, plays: Sequence[Play]) -> Payoffs:
        """What comes of it if each player makes the moves of their own play."""
        return self._ending(0, lambda at, mover: (plays[mover].moves[at],))

    def _rational(self, at: int) -> Sequence[int]:
        if self._ties == "unknown":
            return self._equilibria.rational[at]
        return (self._induction.moves[at],)

    @cached_property
    def _equilibria(self) -> Equilibria:
        return Equilibria(self.tree)

    @cached_property
    def _induction(self) -> Play:
        return self._play(None, self._children)

    def _play(self, seat: int | None, options: Options) -> Play:
        moves, values = self._back_up(seat, options)
        return Play(moves, self.tree.unscaled(values[ROOT]))

    def _ending(self, seat: int, choices: Callable[[int, int], Sequence[int]]) -> Payoffs:
        """The player's worst, given each mover's choices. Only nodes within reach are visited."""
        options, reached, pending = list(self._children), set(), [ROOT]
        while pending:
            if (at := pending.pop()) not in reached and options[at]:
                reached.add(at)
                if (mover := self.tree.nodes[at].mover) != CHANCE:
                    options[at] = choices(at, mover)
                pending += options[at]
        _, values = self._back_up(seat, options, sorted(reached, reverse=True))
        return self.tree.unscaled(values[ROOT])

    def _back_up(
        self, seat: int | None, options: Options, upwards: Iterable[int] | None = None
    ) -> tuple[list[int], list[Payoffs]]:
        """Each node's move and scaled utilities. With no seat, every mover takes their own best."""
        nodes = self.tree.nodes
        moves, values = [NOBODY] * len(nodes), list(self.tree.scaled)
        for at in self.tree.upwards if upwards is None else upwards:
            node = nodes[at]
            if node.mover == CHANCE:
                values[at] = average(map(values.__getitem__, node.children), node.weights)
                continue
            judge = node.mover if seat is None else seat
            scores = [values[child][judge] for child in options[at]]
            best = max(scores) if judge == node.mover else min(scores)
            moves[at] = options[at][scores.index(best)]
            values[at] = values[moves[at]]
        return moves, values
