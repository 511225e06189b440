"""Adds nodes to a tree, and merges transpositions. Compiled, like `asp.native.runtime`.

A node's key is a hash of its state, or of that state's canonical form, and of its depth. States
merge only at one depth, so no line of play leads round in a circle.
"""

from __future__ import annotations

from ruleshift.asp.native.runtime.layout import Words, inline
from ruleshift.asp.native.runtime.luck import mixed
from ruleshift.asp.native.runtime.tables import GOLDEN
from ruleshift.planners.mcts import layout as at


def grow(w: Words, count: int, lanes: Words, states: Words, forms: Words, choices: Words) -> None:
    """Leads each lane's link to a node for its state, while there is room.

    `choices` ends with a row of no state. An ending has no rows, and a node only for the solver.
    """
    end = 0
    for index in range(count):
        first = end
        while choices[end + at.CHOICE_STATE] == index:
            end += at.CHOICE_SIZE
        link = lanes[index * at.LANE_SIZE + at.LINK]
        if w[link + at.CHILD] or (first == end and not w[at.PROVING]):
            continue
        row = index * w[at.FLUENTS]
        key = key_of(w, forms, row, lanes[index * at.LANE_SIZE + at.DEPTH])
        node = known_node(w, key, states, row)
        w[link + at.CHILD] = node if node else new_node(w, key, states, row, choices, first, end)


def key_of(w: Words, forms: Words, row: int, depth: int) -> int:
    key = 0
    if w[at.BUCKETS]:
        for slot in range(w[at.FLUENTS]):
            key += mixed(forms[row + slot] + slot * GOLDEN)
    return mixed(key + depth)


@inline
def bucket_of(w: Words, key: int) -> int:
    return w[at.LIMIT] + (key & w[at.BUCKETS] - 1)


def known_node(w: Words, key: int, states: Words, row: int) -> int:
    node = w[bucket_of(w, key)] if w[at.BUCKETS] else 0
    while node and w[node + at.NODE_KEY] != key:
        node = w[node + at.SAME_BUCKET]
    for slot in range(w[at.FLUENTS] if node else 0):
        if w[node + at.STATE + slot] != states[row + slot]:
            w[at.MIRRORED] += 1
            break
    return node


def new_node(
    w: Words, key: int, states: Words, row: int, choices: Words, first: int, end: int
) -> int:
    size = w[at.SEATS]
    for choice in range(first, end, at.CHOICE_SIZE):
        size += at.EDGE_SIZE + (at.EDGES if opens_seat(choices, first, choice) else 0)
    node = allot(w, size)
    if node:
        w[at.NODES] += 1
        w[node + at.NODE_END] = node + size
        for slot in range(w[at.FLUENTS]):
            w[node + at.STATE + slot] = states[row + slot]
        lay_seats(w, node, choices, first, end)
        if w[at.BUCKETS]:
            w[node + at.NODE_KEY] = key
            w[node + at.SAME_BUCKET] = w[bucket_of(w, key)]
            w[bucket_of(w, key)] = node
    return node


def lay_seats(w: Words, node: int, choices: Words, first: int, end: int) -> None:
    free = node + w[at.SEATS]
    seat = free
    chooser = seat if first < end else 0
    choosers = 0
    for choice in range(first, end, at.CHOICE_SIZE):
        if opens_seat(choices, first, choice):
            seat = free
            w[seat + at.MOVER] = choices[choice + at.CHOICE_MOVER]
            w[seat + at.NODE] = node
            free += at.EDGES
        w[free + at.ACTION] = choices[choice + at.CHOICE_ACTION]
        w[free + at.WEIGHT] = choices[choice + at.CHOICE_WEIGHT]
        w[seat + at.WEIGHT] += choices[choice + at.CHOICE_WEIGHT]
        free += at.EDGE_SIZE
        w[seat + at.SEAT_END] = free
        w[seat + at.UNPROVED] += 1
        if w[seat + at.UNPROVED] == 2:
            chooser = seat
            choosers += 1
    w[node + at.CHOOSER] = chooser if choosers < 2 else 0


@inline
def opens_seat(choices: Words, first: int, choice: int) -> int:
    mover = choice + at.CHOICE_MOVER
    return choice == first or choices[mover] != choices[mover - at.CHOICE_SIZE]


def link_for(w: Words, edge: int, key: int) -> int:
    """0 if there is none and no room for one."""
    link = w[edge + at.LINKS]
    while link and w[link + at.KEY] != key:
        link = w[link + at.NEXT]
    if not link:
        link = allot(w, at.VALUES + (w[at.MOVERS] - 1) * w[at.PROVING])
        if link:
            w[link + at.KEY] = key
            w[link + at.NEXT] = w[edge + at.LINKS]
            w[edge + at.LINKS] = link
    return link


def allot(w: Words, size: int) -> int:
    """The address of so many cleared words, or 0 if the pool is full."""
    start = w[at.FREE]
    if start + size > w[at.LIMIT]:
        return 0
    w[at.FREE] += size
    for word in range(start, start + size):
        w[word] = 0
    return start
