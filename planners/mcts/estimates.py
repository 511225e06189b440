"""Values a node by its children. Compiled, like `asp.native.runtime`.

A mean of all the simulations through a node is slow to forget the blunders that were tried there,
and knows nothing of visits that came by a transposition. So with the solver on, a node's value is
worked out afresh at each visit, from the latest values of the edges that are still in play. Each
weighs the square of its visits, which leans toward the best, and the node's own playouts weigh 1.
"""

from __future__ import annotations

from ruleshift.asp.native.runtime.layout import Words, inline
from ruleshift.planners.mcts import layout as at
from ruleshift.planners.mcts.proofs import outcome, take_outcome

# Visits are scaled to at most this, so that weighted sums of 32-bit goals fit in a word.
_FULL = 64


def value_leaf(w: Words, node: int, values: Words, row: int) -> None:
    """`values` are from playouts, and give way to anything better that is known of the node."""
    if is_estimated(w, node):
        estimate(w, node, values, row)
    else:
        for player in range(w[at.MOVERS] - 1):
            w[node + w[at.OUTCOME] + player] = values[row + player]


def value_edge(w: Words, seat: int, edge: int, values: Words, row: int) -> None:
    """After a chooser's visit. `values` are the child's estimate, or else one more sample."""
    link = w[edge + at.LINKS]
    if link:
        child = w[link + at.CHILD]
        samples = 1 if child and is_estimated(w, child) else w[edge + at.VISITS]
        for player in range(w[at.MOVERS] - 1):
            change = values[row + player] - w[link + at.VALUES + player]
            w[link + at.VALUES + player] += change // samples
        w[edge + at.TOTAL] = w[link + at.VALUES + w[seat + at.MOVER]] * w[edge + at.VISITS]


@inline
def is_estimated(w: Words, node: int) -> int:
    seat = w[node + at.CHOOSER]
    return w[node + at.TO_END] > 0 or (seat > 0 and w[seat + at.VISITS] > 0)


def estimate(w: Words, node: int, values: Words, row: int) -> None:
    """Replaces `values` by those of a node that `is_estimated`."""
    if w[node + at.TO_END]:
        take_outcome(w, node, values, row)
        return
    seat = w[node + at.CHOOSER]
    weigh_edges(w, seat, values, row)
    if w[seat + at.SUREST]:
        surest = w[w[seat + at.SUREST] + at.PROOF]
        if outcome(w, surest, w[seat + at.MOVER]) > values[row + w[seat + at.MOVER]]:
            take_outcome(w, surest, values, row)


def weigh_edges(w: Words, seat: int, values: Words, row: int) -> None:
    players = w[at.MOVERS] - 1
    most = 1
    for edge in range(seat + at.EDGES, w[seat + at.SEAT_END], at.EDGE_SIZE):
        if w[edge + at.VISITS] > most and not w[edge + at.PROOF]:
            most = w[edge + at.VISITS]
    total = 1 + _FULL * _FULL // (most * most)
    for player in range(players):
        values[row + player] = outcome(w, w[seat + at.NODE], player) * total
    for edge in range(seat + at.EDGES, w[seat + at.SEAT_END], at.EDGE_SIZE):
        link = w[edge + at.LINKS]
        if link and not w[edge + at.PROOF]:
            scaled = _FULL * w[edge + at.VISITS] // most
            total += scaled * scaled
            for player in range(players):
                values[row + player] += scaled * scaled * w[link + at.VALUES + player]
    for player in range(players):
        values[row + player] //= total
