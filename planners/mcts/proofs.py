"""Passes exact values up from the endings. Compiled, like `asp.native.runtime`.

This is the solver of Winands et al. (2008), for any number of players and any payoffs. A node with
a lone chooser is proved when all its edges are, or when one that is could not be bettered. Each
player takes the most for themselves, and of equal choices a rival takes the worst for the searcher.
"""

from __future__ import annotations

from ruleshift.asp.native.runtime.layout import Words, inline
from ruleshift.planners.mcts import layout as at


@inline
def outcome(w: Words, node: int, player: int) -> int:
    return w[node + w[at.OUTCOME] + player]


def take_outcome(w: Words, node: int, values: Words, row: int) -> None:
    for player in range(w[at.MOVERS] - 1):
        values[row + player] = outcome(w, node, player)


def prove_leaves(w: Words, count: int, links: Words, lengths: Words, values: Words) -> None:
    """Learns from playouts that ended at once or after one move, each from its link's node.

    A leaf has many playouts, so one of them is likely to find any win in one.
    """
    players = w[at.MOVERS] - 1
    for index in range(count):
        node = w[links[index] + at.CHILD]
        if not node or w[node + at.TO_END]:
            continue
        chooser = w[node + at.CHOOSER]
        row = index * players
        if not lengths[index] or (chooser and is_unbeatable(w, chooser, values, row)):
            w[node + at.TO_END] = 1 + lengths[index]
            for player in range(players):
                w[node + w[at.OUTCOME] + player] = values[row + player]


def settle(w: Words, seat: int, edge: int) -> None:
    """Notes whether a chooser's edge is now proved. If so, it is never visited again."""
    child = w[w[edge + at.LINKS] + at.CHILD] if w[edge + at.LINKS] else 0
    if child and w[child + at.TO_END] and not w[edge + at.PROOF]:
        w[edge + at.PROOF] = child
        prove_edge(w, w[seat + at.NODE], seat, edge)


def prove_edge(w: Words, node: int, seat: int, edge: int) -> None:
    mover = w[seat + at.MOVER]
    w[seat + at.UNPROVED] -= 1
    former = w[seat + at.SUREST]
    if not former or is_better(w, mover, w[edge + at.PROOF], w[former + at.PROOF]):
        w[seat + at.SUREST] = edge
    surest = w[w[seat + at.SUREST] + at.PROOF]
    if not w[seat + at.UNPROVED] or is_unbeatable(w, seat, w, surest + w[at.OUTCOME]):
        w[node + at.TO_END] = w[surest + at.TO_END] + 1
        for player in range(w[at.MOVERS] - 1):
            w[node + w[at.OUTCOME] + player] = outcome(w, surest, player)


def is_better(w: Words, mover: int, one: int, other: int) -> int:
    """A win is taken by the shortest way, so that play makes progress, and all else the longest."""
    searcher = w[at.SEARCHER]
    if outcome(w, one, mover) != outcome(w, other, mover):
        return outcome(w, one, mover) > outcome(w, other, mover)
    if outcome(w, one, searcher) != outcome(w, other, searcher):
        return outcome(w, one, searcher) < outcome(w, other, searcher)
    if outcome(w, one, mover) >= w[at.HIGHEST]:
        return w[one + at.TO_END] < w[other + at.TO_END]
    return w[one + at.TO_END] > w[other + at.TO_END]


@inline
def is_unbeatable(w: Words, seat: int, values: Words, row: int) -> int:
    mover = w[seat + at.MOVER]
    return values[row + mover] >= w[at.BEST] and (
        mover == w[at.SEARCHER] or values[row + w[at.SEARCHER]] <= w[at.WORST]
    )
