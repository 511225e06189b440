"""Learns from each move of a playout as if it had come first. Compiled, like `asp.native.runtime`.

This is RAVE (Gelly and Silver, 2007). A hint is the value of a playout in which a mover took an
action at any time after a node. Hints are plentiful but biased, so many count as one visit, and an
edge remembers only so many. They guide the choice until the edge has visits of its own.
"""

from __future__ import annotations

from ruleshift.asp.game import NO_MOVE
from ruleshift.asp.native.runtime.layout import Words, inline
from ruleshift.planners.mcts import layout as at

HINTS_A_VISIT = 32

# A tally has a cell for each mover's action. Actions that collide there only blur each other.
_CELLS = 1 << 13
_LAST_PLAYOUT, _COUNT, _TOTAL, _CELL_SIZE = range(4)
# After the cells comes the number of playouts so far, which dates them and spares clearing them.
_CLOCK = _CELLS * _CELL_SIZE
TALLY_SIZE = _CLOCK + 1


def spread_hints(
    w: Words,
    count: int,
    lanes: Words,
    paths: Words,
    playouts: int,
    steps: Words,
    moves: Words,
    values: Words,
    tally: Words,
) -> None:
    """Each lane has so many `playouts`, each with its `steps` of `moves` and a row of `values`."""
    players = w[at.MOVERS] - 1
    move = 0
    for index in range(count):
        since = tally[_CLOCK]
        for playout in range(index * playouts, (index + 1) * playouts):
            tally[_CLOCK] += 1
            for _ in range(steps[playout]):
                for player in range(players):
                    if moves[move + player] != NO_MOVE:
                        cell = cell_of(w, player, moves[move + player])
                        note(tally, cell, since, values[playout * players + player])
                move += w[at.MOVERS]
        link = lanes[index * at.LANE_SIZE + at.LINK]
        if link and w[link + at.CHILD]:
            give_hints(w, w[w[link + at.CHILD] + at.CHOOSER], tally, since)
        hint_along(w, paths, index * w[at.PATH_SIZE], values, index * playouts, playouts, tally)


def hint_along(
    w: Words, paths: Words, path: int, values: Words, first: int, playouts: int, tally: Words
) -> None:
    """Goes from the leaf to the root. A move in the tree was part of all the lane's playouts."""
    turn = paths[path + at.PATH_END]
    while turn > path + at.TURNS:
        turn -= at.TURN_SIZE
        seat = paths[turn + at.SEAT]
        if seat == w[w[seat + at.NODE] + at.CHOOSER]:
            cell = cell_of(w, w[seat + at.MOVER], w[paths[turn + at.EDGE] + at.ACTION])
            tally[cell + _LAST_PLAYOUT] = tally[_CLOCK]
            tally[cell + _COUNT] = playouts
            tally[cell + _TOTAL] = 0
            for playout in range(first, first + playouts):
                tally[cell + _TOTAL] += values[playout * (w[at.MOVERS] - 1) + w[seat + at.MOVER]]
            give_hints(w, seat, tally, tally[_CLOCK] - playouts)


@inline
def cell_of(w: Words, player: int, action: int) -> int:
    return (action * (w[at.MOVERS] - 1) + player & _CELLS - 1) * _CELL_SIZE


@inline
def note(tally: Words, cell: int, since: int, value: int) -> None:
    """An action counts once in a playout, however often it is taken."""
    last = tally[cell + _LAST_PLAYOUT]
    if last != tally[_CLOCK]:
        tally[cell + _LAST_PLAYOUT] = tally[_CLOCK]
        tally[cell + _COUNT] = 1 + (tally[cell + _COUNT] if last > since else 0)
        tally[cell + _TOTAL] = value + (tally[cell + _TOTAL] if last > since else 0)


def give_hints(w: Words, seat: int, tally: Words, since: int) -> None:
    for edge in range(seat + at.EDGES, w[seat + at.SEAT_END] if seat else 0, at.EDGE_SIZE):
        cell = cell_of(w, w[seat + at.MOVER], w[edge + at.ACTION])
        if tally[cell + _LAST_PLAYOUT] > since:
            w[edge + at.HINTS] += tally[cell + _COUNT]
            w[edge + at.HINT_TOTAL] += tally[cell + _TOTAL]
            if w[edge + at.HINTS] > w[at.MOST_HINTS]:
                kept = w[edge + at.HINTS] * 3 // 4
                w[edge + at.HINT_TOTAL] = w[edge + at.HINT_TOTAL] // w[edge + at.HINTS] * kept
                w[edge + at.HINTS] = kept
