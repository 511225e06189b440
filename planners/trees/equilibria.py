"""Backward induction when nobody knows how the others break ties.

Each node keeps the payoffs of all its subgame-perfect equilibria: those of its children that give
the mover at least the best of the children's worst cases. Chance multiplies their number, so past
a limit a node keeps only the extreme ones, with bounds that cover the rest. What is kept is then
still subgame-perfect, and `rational` errs only by allowing more.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import product
from math import prod
from operator import itemgetter
from typing import NamedTuple

from ruleshift.planners.trees.payoffs import Number, Payoffs, average, mean
from ruleshift.planners.trees.tree import CHANCE, ROOT, Node, Tree

MAX_OUTCOMES = 64


class Spread(NamedTuple):
    """`low` and `high` bound each player's payoff. Unless `complete`, `outcomes` is a sample."""

    outcomes: Collection[Payoffs]
    low: Payoffs
    high: Payoffs
    complete: bool = True


class Equilibria:
    """`rational` has, for each node, the children that some way of breaking ties would choose.

    Payoffs here are the tree's scaled ones.
    """

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.rational = [node.children for node in tree.nodes]
        self.spreads = list(map(cache(_certain), tree.scaled))
        self._parts: dict[int, dict[Payoffs, tuple[Payoffs, ...]]] = {}
        for at in tree.upwards:
            node = tree.nodes[at]
            self.spreads[at] = (self._draw if node.mover == CHANCE else self._choice)(at, node)

    def steer(self, seat: int, moves: list[int], safest: Sequence[Number]) -> Payoffs:
        """Change a player's safest moves to reach the equilibrium that risks least, and give it.

        `safest` has what those moves guarantee at each node.
        """
        floors = self._floors(seat, safest)
        target = max(floors[ROOT], key=lambda each: (floors[ROOT][each], -each[seat]))
        pending = {ROOT: target}
        for at in sorted(floors):
            if (wanted := pending.get(at)) is None or not self.rational[at]:
                continue
            if (node := self._tree.nodes[at]).mover == CHANCE:
                pending.update(zip(node.children, self._parts[at][wanted], strict=True))
            else:
                ways = {c: floors[c][wanted] for c in self.rational[at] if wanted in floors[c]}
                moves[at] = max(ways, key=ways.__getitem__)
                pending[moves[at]] = wanted
        return target

    def _floors(self, seat: int, safest: Sequence[Number]) -> dict[int, dict[Payoffs, Number]]:
        """For each outcome of each node, the most that a player can guarantee on the way to it."""
        tree = self._tree
        reached = tree.within_reach(self.rational.__getitem__)
        leaves = {child for each in reached.values() for child in each} - reached.keys()
        floors = {at: {tree.scaled[at]: safest[at]} for at in leaves}
        for at, children in reached.items():
            floors[at] = {}
            for outcome in self.spreads[at].outcomes:
                if tree.nodes[at].mover == CHANCE:
                    parts = zip(children, self._parts[at][outcome], strict=True)
                    floor = mean([floors[c][part] for c, part in parts], tree.nodes[at].weights)
                else:
                    floor = max(floors[c][outcome] for c in children if outcome in floors[c])
                floors[at][outcome] = min(floor, safest[at])
        return floors

    def _choice(self, at: int, node: Node) -> Spread:
        mover, spreads = node.mover, self.spreads
        bar = max([spreads[child].low[mover] for child in node.children])
        self.rational[at] = [child for child in node.children if spreads[child].high[mover] >= bar]
        if len(self.rational[at]) == 1:
            return spreads[self.rational[at][0]]
        rivals = [spreads[child] for child in self.rational[at]]
        if rivals.count(rivals[0]) == len(rivals):
            return rivals[0]
        sure = max(min(each[mover] for each in rival.outcomes) for rival in rivals)
        kept = dict.fromkeys(
            each for rival in rivals for each in rival.outcomes if each[mover] >= sure
        )
        if all(rival.complete for rival in rivals):
            low, high = _bounds(kept)
            if len(kept) <= MAX_OUTCOMES:
                return Spread(kept, low, high)
        else:
            low, high = _bounds(bound for rival in rivals for bound in (rival.low, rival.high))
            low = (*low[:mover], bar, *low[mover + 1 :])
        return Spread(_extremes(kept), low, high, complete=False)

    def _draw(self, at: int, node: Node) -> Spread:
        spreads = [self.spreads[child] for child in node.children]
        low = average([spread.low for spread in spreads], node.weights)
        if all(spread.low == spread.high for spread in spreads):
            self._parts[at] = {low: tuple(spread.low for spread in spreads)}
            return _certain(low)
        high = average([spread.high for spread in spreads], node.weights)
        combinations, complete = _combinations(spreads)
        self._parts[at] = {average(parts, node.weights): parts for parts in combinations}
        return Spread(self._parts[at], low, high, complete)


def _certain(payoffs: Payoffs) -> Spread:
    return Spread((payoffs,), payoffs, payoffs)


def _combinations(spreads: Sequence[Spread]) -> tuple[Iterable[tuple[Payoffs, ...]], bool]:
    """Ways to take an outcome from each child, and whether those are all the ways."""
    if prod(len(spread.outcomes) for spread in spreads) <= MAX_OUTCOMES:
        ways = product(*(spread.outcomes for spread in spreads))
        return ways, all(spread.complete for spread in spreads)
    return zip(*(_ends(spread.outcomes) for spread in spreads), strict=True), False


def _bounds(outcomes: Iterable[Payoffs]) -> tuple[Payoffs, Payoffs]:
    columns = list(zip(*outcomes, strict=True))
    return tuple(map(min, columns)), tuple(map(max, columns))


def _ends(outcomes: Collection[Payoffs]) -> list[Payoffs]:
    """The worst and the best for each player."""
    seats = range(len(next(iter(outcomes))))
    return [pick(outcomes, key=itemgetter(seat)) for seat in seats for pick in (min, max)]


def _extremes(outcomes: Collection[Payoffs]) -> Collection[Payoffs]:
    return outcomes if len(outcomes) <= MAX_OUTCOMES else dict.fromkeys(_ends(outcomes))
