"""Minimax, OM, M*, M^h and the hybrids, after Sang and Chen, and Carmel and Markovitch.

All but M^h are one pass up the tree, in which the searching player takes their best child and
expects the worst of those that an opponent might take. They differ in which those are.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.planners.trees.equilibria import Equilibria
from ruleshift.planners.trees.payoffs import Number, Payoffs, average, mean
from ruleshift.planners.trees.tree import CHANCE, NOBODY, ROOT, Tree

# Among equally good moves everyone takes the first, or the last, or nobody knows which.
Ties: TypeAlias = Literal["unknown", "first", "last"]
# For each node, the children that might be taken.
Options: TypeAlias = Sequence[Sequence[int]] | Mapping[int, Sequence[int]]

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
        self._children = [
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
            moves, scores = self._back_up(modelled, options)
            options = list(self._children)
            for at in self.tree.upwards:
                if nodes[at].mover == modelled:
                    tied = (child for child in options[at] if scores[child] == scores[at])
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
        expected = self._follow(moves.__getitem__)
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

        def choices(at: int) -> Sequence[int]:
            if self.tree.nodes[at].mover == seat:
                return (play.moves[at],)
            return self._rational(at) if trusted(at) else self._children[at]

        options = self.tree.within_reach(choices)
        worst, _ = self._back_up(seat, options, options)
        return self.tree.unscaled(self._follow(worst.__getitem__))

    def result(self, plays: Sequence[Play]) -> Payoffs:
        """What comes of it if each player makes the moves of their own play."""
        nodes = self.tree.nodes
        return self.tree.unscaled(self._follow(lambda at: plays[nodes[at].mover].moves[at]))

    def _rational(self, at: int) -> Sequence[int]:
        if self._ties == "unknown":
            return self._equilibria.rational[at]
        return (self._induction.moves[at],)

    @cached_property
    def _equilibria(self) -> Equilibria:
        return Equilibria(self.tree)

    @cached_property
    def _induction(self) -> Play:
        moves, utilities = self._induce(self._children, self.tree.upwards)
        return Play(moves, self.tree.unscaled(utilities))

    def _play(self, seat: int, options: Options) -> Play:
        moves, _ = self._back_up(seat, options)
        return Play(moves, self.tree.unscaled(self._follow(moves.__getitem__)))

    def _follow(self, move: Callable[[int], int]) -> Payoffs:
        """The scaled utilities that these moves come to."""
        options = self.tree.within_reach(lambda at: (move(at),))
        return self._induce(options, options)[1]

    def _induce(self, options: Options, upwards: Iterable[int]) -> tuple[list[int], Payoffs]:
        """Each mover takes their own best. Gives the moves, and the root's scaled utilities."""
        nodes = self.tree.nodes
        moves, values = [NOBODY] * len(nodes), list(self.tree.scaled)
        for at in upwards:
            if (node := nodes[at]).mover == CHANCE:
                values[at] = average(map(values.__getitem__, node.children), node.weights)
            else:
                scores = [values[child][node.mover] for child in options[at]]
                moves[at] = options[at][scores.index(max(scores))]
                values[at] = values[moves[at]]
        return moves, values[ROOT]

    def _back_up(
        self, seat: int, options: Options, upwards: Iterable[int] | None = None
    ) -> tuple[list[int], list[Number]]:
        """A player takes their best, and the rest that player's worst. Scores are scaled."""
        nodes = self.tree.nodes
        moves, scores = [NOBODY] * len(nodes), list(self.tree.scores[seat])
        score = scores.__getitem__
        for at in self.tree.upwards if upwards is None else upwards:
            if (node := nodes[at]).mover == CHANCE:
                scores[at] = mean(map(score, node.children), node.weights)
            else:
                moves[at] = move = (max if node.mover == seat else min)(options[at], key=score)
                scores[at] = scores[move]
        return moves, scores
