"""The phases of a wave of simulations that touch the tree. Compiled, like `asp.native.runtime`."""

from __future__ import annotations

from ruleshift.asp.game import NO_MOVE
from ruleshift.asp.native.runtime.layout import Words, inline
from ruleshift.asp.native.runtime.luck import mixed, paired_moment, stream_at
from ruleshift.planners.mcts import layout as at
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
            child = w[link + at.CHILD] if link else 0
            if paths[path + at.PATH_END] - path >= at.LONGEST_PATH * at.TURN_SIZE:
                child = 0
            elif link and not child:
                w[link + at.TRIES] += 1
                lanes[lane + at.RIPE_LINK] = link if w[link + at.TRIES] == w[at.GROW_AFTER] else 0
        for slot in range(w[at.FLUENTS]):
            states[index * w[at.FLUENTS] + slot] = w[node + at.STATE + slot]


def choose(
    w: Words, node: int, lanes: Words, lane: int, paths: Words, path: int, moves: Words, move: int
) -> int:
    """Picks a joint move and adds it to the path. Returns its link, or 0 if there is no room."""
    for mover in range(w[at.MOVERS]):
        moves[move + mover] = NO_MOVE
    seat = node + at.STATE + w[at.FLUENTS]
    alone = w[seat + at.SEAT_END] == w[node + at.NODE_END]
    stream = mixed(lanes[lane + at.SEED])
    key = 0
    edge = 0
    while seat < w[node + at.NODE_END]:
        turn = paths[path + at.PATH_END]
        paths[turn + at.ODDS] = 0
        if w[seat + at.MOVER] == w[at.MOVERS] - 1:
            moment = paired_moment(lanes[lane + at.DRAWS])
            edge = by_weight(w, seat, stream_at(stream, moment, w[at.MOVERS]))
            lanes[lane + at.DRAWS] += 1
        elif not alone:
            # Playouts have the moments from 0 up.
            edge = by_regret(w, seat, stream_at(stream, path - turn, w[at.MOVERS]), paths, turn)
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
        seat = w[seat + at.SEAT_END]
    return link_for(w, edge, key)


def link_for(w: Words, edge: int, key: int) -> int:
    link = w[edge + at.LINKS]
    while link and w[link + at.KEY] != key:
        link = w[link + at.NEXT]
    if not link:
        link = allot(w, at.LINK_SIZE)
        if link:
            w[link + at.KEY] = key
            w[link + at.NEXT] = w[edge + at.LINKS]
            w[edge + at.LINKS] = link
    return link


def grow(w: Words, links: Words, states: Words, choices: Words, count: int) -> None:
    """Gives a node to each link whose state has rows among the choices, while there is room."""
    first = 0
    while first < count * at.CHOICE_SIZE:
        index = choices[first + at.CHOICE_STATE]
        end = first
        size = at.STATE + w[at.FLUENTS]
        while end < count * at.CHOICE_SIZE and choices[end + at.CHOICE_STATE] == index:
            size += at.EDGE_SIZE + (at.EDGES if opens_seat(choices, first, end) else 0)
            end += at.CHOICE_SIZE
        node = allot(w, size)
        if node:
            w[node + at.NODE_END] = node + size
            for slot in range(w[at.FLUENTS]):
                w[node + at.STATE + slot] = states[index * w[at.FLUENTS] + slot]
            lay_seats(w, node + at.STATE + w[at.FLUENTS], choices, first, end)
            w[links[index] + at.CHILD] = node
            w[at.NODES] += 1
        first = end


def lay_seats(w: Words, free: int, choices: Words, first: int, end: int) -> None:
    seat = free
    for choice in range(first, end, at.CHOICE_SIZE):
        if opens_seat(choices, first, choice):
            seat = free
            w[seat + at.MOVER] = choices[choice + at.CHOICE_MOVER]
            free += at.EDGES
        w[free + at.ACTION] = choices[choice + at.CHOICE_ACTION]
        w[free + at.WEIGHT] = choices[choice + at.CHOICE_WEIGHT]
        w[seat + at.WEIGHT] += choices[choice + at.CHOICE_WEIGHT]
        free += at.EDGE_SIZE
        w[seat + at.SEAT_END] = free


@inline
def opens_seat(choices: Words, first: int, choice: int) -> int:
    mover = choice + at.CHOICE_MOVER
    return choice == first or choices[mover] != choices[mover - at.CHOICE_SIZE]


def allot(w: Words, size: int) -> int:
    """The address of so many cleared words, or 0 if the pool is full."""
    start = w[at.FREE]
    if start + size > w[at.LIMIT]:
        return 0
    w[at.FREE] += size
    for word in range(start, start + size):
        w[word] = 0
    return start


def back_up(w: Words, count: int, paths: Words, values: Words) -> None:
    """`values` has a row for each lane, with each player's value."""
    players = w[at.MOVERS] - 1
    for index in range(count * players):
        if values[index] < w[at.LOWEST]:
            w[at.LOWEST] = values[index]
        if values[index] > w[at.HIGHEST]:
            w[at.HIGHEST] = values[index]
    for index in range(count):
        path = index * w[at.PATH_SIZE]
        for turn in range(path + at.TURNS, paths[path + at.PATH_END], at.TURN_SIZE):
            seat = paths[turn + at.SEAT]
            mover = w[seat + at.MOVER]
            value = values[index * players + mover] if mover < players else 0
            if paths[turn + at.ODDS]:
                match_regrets(w, seat, paths[turn + at.EDGE], paths[turn + at.ODDS], value)
            visit(w, seat, value)
            visit(w, paths[turn + at.EDGE], value)


@inline
def visit(w: Words, record: int, value: int) -> None:
    if w[record + at.VISITS] == at.MOST_VISITS:
        w[record + at.VISITS] //= 2
        w[record + at.TOTAL] //= 2
    w[record + at.WAITING] -= 1
    w[record + at.VISITS] += 1
    w[record + at.TOTAL] += value
