"""Takes a wave of simulations down the tree, and back up. Compiled, like `asp.native.runtime`."""

from __future__ import annotations

from ruleshift.asp.game import NO_MOVE
from ruleshift.asp.native.runtime.layout import Words, inline
from ruleshift.asp.native.runtime.luck import mixed, paired_moment, stream_at
from ruleshift.planners.mcts import layout as at
from ruleshift.planners.mcts.estimates import estimate, value_edge, value_leaf
from ruleshift.planners.mcts.growth import link_for
from ruleshift.planners.mcts.proofs import settle
from ruleshift.planners.mcts.selection import by_promise, by_regret, by_weight, match_regrets


def descend(w: Words, count: int, lanes: Words, paths: Words, states: Words, moves: Words) -> None:
    """Takes each lane to the joint move by which it leaves the tree, and that move's state."""
    for index in range(count):
        lane = index * at.LANE_SIZE
        path = index * w[at.PATH_SIZE]
        move = index * w[at.MOVERS]
        paths[path + at.PATH_END] = path + at.TURNS
        node = at.ROOT
        child = at.ROOT
        while child:
            node = child
            link = choose(w, node, lanes, lane, paths, path, moves, move)
            lanes[lane + at.LINK] = link
            lanes[lane + at.DEPTH] += 1
            child = w[link + at.CHILD] if link else 0
            too_long = paths[path + at.PATH_END] - path >= at.LONGEST_PATH * at.TURN_SIZE
            if too_long or (child and w[child + at.TO_END]):
                child = 0
            elif link and not child:
                w[link + at.TRIES] += 1
                lanes[lane + at.RIPE] = w[link + at.TRIES] == w[at.GROW_AFTER]
        for slot in range(w[at.FLUENTS]):
            states[index * w[at.FLUENTS] + slot] = w[node + at.STATE + slot]


def choose(
    w: Words, node: int, lanes: Words, lane: int, paths: Words, path: int, moves: Words, move: int
) -> int:
    """Picks a joint move and adds it to the path. Returns its link, or 0 if there is no room."""
    for mover in range(w[at.MOVERS]):
        moves[move + mover] = NO_MOVE
    seat = node + w[at.SEATS]
    chooser = w[node + at.CHOOSER]
    stream = mixed(lanes[lane + at.SEED])
    key = 0
    decisive = 0
    while seat < w[node + at.NODE_END]:
        turn = paths[path + at.PATH_END]
        paths[turn + at.ODDS] = 0
        if w[seat + at.MOVER] == w[at.MOVERS] - 1:
            moment = paired_moment(lanes[lane + at.DRAWS])
            edge = by_weight(w, seat, stream_at(stream, moment, w[at.MOVERS]))
            lanes[lane + at.DRAWS] += 1
        elif not chooser:
            # Playouts have the moments from 0 up.
            edge = by_regret(w, seat, stream_at(stream, path - turn, w[at.MOVERS]), paths, turn)
        elif seat != chooser:
            edge = seat + at.EDGES
        elif node == at.ROOT and lanes[lane + at.OPENING] != at.FREE_OPENING:
            edge = seat + at.EDGES + lanes[lane + at.OPENING] * at.EDGE_SIZE
        else:
            edge = by_promise(w, seat)
        w[seat + at.WAITING] += 1
        w[edge + at.WAITING] += 1
        paths[turn + at.SEAT] = seat
        paths[turn + at.EDGE] = edge
        paths[path + at.PATH_END] += at.TURN_SIZE
        moves[move + w[seat + at.MOVER]] = w[edge + at.ACTION]
        key = mixed(key + edge)
        decisive = edge if seat == chooser or not chooser else decisive
        seat = w[seat + at.SEAT_END]
    return link_for(w, decisive, key)


def back_up(w: Words, count: int, lanes: Words, paths: Words, values: Words) -> None:
    """`values` has a row for each lane, with each player's. The solver revises it on the way up."""
    players = w[at.MOVERS] - 1
    for index in range(count * players):
        if values[index] < w[at.LOWEST]:
            w[at.LOWEST] = values[index]
        if values[index] > w[at.HIGHEST]:
            w[at.HIGHEST] = values[index]
    for index in range(count):
        link = lanes[index * at.LANE_SIZE + at.LINK]
        if w[at.PROVING] and link and w[link + at.CHILD]:
            value_leaf(w, w[link + at.CHILD], values, index * players)
        path = index * w[at.PATH_SIZE]
        turn = paths[path + at.PATH_END]
        while turn > path + at.TURNS:
            turn -= at.TURN_SIZE
            seat = paths[turn + at.SEAT]
            edge = paths[turn + at.EDGE]
            mover = w[seat + at.MOVER]
            value = values[index * players + mover] if mover < players else 0
            if paths[turn + at.ODDS]:
                match_regrets(w, seat, edge, paths[turn + at.ODDS], value)
            visit(w, seat, value)
            visit(w, edge, value)
            if w[at.PROVING] and seat == w[w[seat + at.NODE] + at.CHOOSER]:
                value_edge(w, seat, edge, values, index * players)
                settle(w, seat, edge)
                if w[seat + at.NODE] != at.ROOT:
                    estimate(w, w[seat + at.NODE], values, index * players)


@inline
def visit(w: Words, record: int, value: int) -> None:
    if w[record + at.VISITS] == at.MOST_VISITS:
        w[record + at.VISITS] //= 2
        w[record + at.TOTAL] //= 2
    w[record + at.WAITING] -= 1
    w[record + at.VISITS] += 1
    w[record + at.TOTAL] += value
