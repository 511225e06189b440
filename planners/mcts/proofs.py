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
    """Replaces a simulation's values by those of a node, if it is proved."""
    if node and w[node + at.TO_END]:
        for player in range(w[at.MOVERS] - 1):
            values[row + player] = outcome(w, node, player)


def prove_leaves(w: Words, count: int, links: Words, lengths: Words, values: Words) -> None:
    """Learns from playouts that ended at once or after one move, each from its link's node.

    A leaf has many playouts, so one of them is likely to find any win in one.
    """
    players = w[at.MOVERS] - 1
    for index in range(count):
        node = w[links[index] + at.CHILD]
        if node and not w[node + at.TO_END]:
            for player in range(players):
                w[node + w[at.OUTCOME] + player] = values[index * players + player]
            chooser = w[node + at.CHOOSER]
            if not lengths[index] or (chooser and is_unbeatable(w, w[chooser + at.MOVER], node)):
                w[node + at.TO_END] = 1 + lengths[index]


def settle(w: Words, seat: int, edge: int, values: Words, row: int) -> None:
    """Draws the conclusions of a chooser's visit to an edge.

    Proved edges are never visited again, so that all effort goes to what is unknown. Where the
    chooser would rather have taken one, its values are passed up in place of the visit's.
    """
    node = w[seat + at.NODE]
    child = w[w[edge + at.LINKS] + at.CHILD] if w[edge + at.LINKS] else 0
    if child and w[child + at.TO_END] and not w[edge + at.PROOF]:
        w[edge + at.PROOF] = child
        prove_edge(w, node, seat, edge)
    if node == at.ROOT:
        return
    if w[seat + at.SUREST]:
        surest = w[w[seat + at.SUREST] + at.PROOF]
        if outcome(w, surest, w[seat + at.MOVER]) > w[edge + at.TOTAL] // w[edge + at.VISITS]:
            take_outcome(w, surest, values, row)
    take_outcome(w, node, values, row)


def prove_edge(w: Words, node: int, seat: int, edge: int) -> None:
    mover = w[seat + at.MOVER]
    w[seat + at.UNPROVED] -= 1
    former = w[seat + at.SUREST]
    if not former or is_better(w, mover, w[edge + at.PROOF], w[former + at.PROOF]):
        w[seat + at.SUREST] = edge
    surest = w[w[seat + at.SUREST] + at.PROOF]
    if not w[seat + at.UNPROVED] or is_unbeatable(w, mover, surest):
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
    if outcome(w, one, mover) >= w[at.BEST]:
        return w[one + at.TO_END] < w[other + at.TO_END]
    return w[one + at.TO_END] > w[other + at.TO_END]


@inline
def is_unbeatable(w: Words, mover: int, node: int) -> int:
    return outcome(w, node, mover) >= w[at.BEST] and (
        mover == w[at.SEARCHER] or outcome(w, node, w[at.SEARCHER]) <= w[at.WORST]
    )
