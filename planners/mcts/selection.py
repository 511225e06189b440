"""How a mover picks an edge, and what it learns. Compiled, like `asp.native.runtime`.

A lone mover uses PUCT (Silver et al., 2017), with the simulations under way counted as visits.
Those who move together each match their own regrets (Lanctot et al., 2013), whose average is a
mixed strategy where UCT would lock into a pure one. Regrets stop at 0, which suits late feedback.
"""

from __future__ import annotations

from ruleshift.asp.native.runtime.layout import Words, inline
from ruleshift.asp.native.runtime.luck import ticket_for
from ruleshift.planners.mcts import layout as at
from ruleshift.planners.mcts.hints import HINTS_A_VISIT

# Regret matching spreads this share evenly, which bounds the weight of any one sample.
_CURIOSITY = at.ONE // 8
_ROOT_UNIT = 256
# With the solver on, so many simulations under way count as one loss, which spreads a wave out.
_WAITS_A_LOSS = 4
# With so many visits hints make no difference, and adding them might overflow.
_BEYOND_HINTS = at.MOST_VISITS // (2 * HINTS_A_VISIT)


def by_weight(w: Words, seat: int, stream: int) -> int:
    """Draws as a playout does, so that chance is paired inside the tree and beyond it."""
    edge = seat + at.EDGES
    ticket = ticket_for(stream, w[seat + at.MOVER], w[seat + at.WEIGHT]) - w[edge + at.WEIGHT]
    while ticket >= 0:
        edge += at.EDGE_SIZE
        ticket -= w[edge + at.WEIGHT]
    return edge


def by_promise(w: Words, seat: int) -> int:
    """The unproved edge with the highest bound, and of equals the first."""
    begun = w[seat + at.VISITS] + w[seat + at.WAITING]
    urge = w[at.EXPLORATION] * square_root((begun + 1) * _ROOT_UNIT * _ROOT_UNIT) // _ROOT_UNIT
    untried = mean_share(w, seat, 0)
    best = w[seat + at.SUREST]
    highest = -1
    for edge in range(seat + at.EDGES, w[seat + at.SEAT_END], at.EDGE_SIZE):
        if w[edge + at.PROOF]:
            continue
        tries = 1 + w[edge + at.VISITS] + w[edge + at.WAITING]
        bonus = urge * w[edge + at.WEIGHT] // (w[seat + at.WEIGHT] * tries)
        share = hinted_share(w, edge, untried)
        if w[at.PROVING]:
            share -= share * w[edge + at.WAITING] // (_WAITS_A_LOSS * tries)
        bound = share + bonus
        if bound > highest:
            best = edge
            highest = bound
    return best


def by_regret(w: Words, seat: int, stream: int, paths: Words, turn: int) -> int:
    """Also notes the odds of the edge in the turn."""
    regrets = total_regret(w, seat)
    total = 0
    for edge in range(seat + at.EDGES, w[seat + at.SEAT_END], at.EDGE_SIZE):
        total += curious_share(w, seat, edge, regrets)
    ticket = ticket_for(stream, w[seat + at.MOVER], total)
    edge = seat + at.EDGES
    while ticket >= curious_share(w, seat, edge, regrets):
        ticket -= curious_share(w, seat, edge, regrets)
        edge += at.EDGE_SIZE
    paths[turn + at.ODDS] = curious_share(w, seat, edge, regrets)
    return edge


def match_regrets(w: Words, seat: int, taken: int, odds: int, value: int) -> None:
    """Each edge is credited with its mean, and the one taken with the surprise over its odds."""
    regrets = total_regret(w, seat)
    got = share_of(w, value)
    untried = mean_share(w, seat, got)
    for edge in range(seat + at.EDGES, w[seat + at.SEAT_END], at.EDGE_SIZE):
        w[edge + at.PLAYED] += matched_share(w, seat, edge, regrets)
        credit = mean_share(w, edge, untried)
        if edge == taken:
            credit += (got - credit) * at.ONE // odds
        regret = w[edge + at.REGRET] + credit - got
        w[edge + at.REGRET] = regret if regret > 0 else 0


@inline
def total_regret(w: Words, seat: int) -> int:
    total = 0
    for edge in range(seat + at.EDGES, w[seat + at.SEAT_END], at.EDGE_SIZE):
        total += w[edge + at.REGRET]
    return total


@inline
def matched_share(w: Words, seat: int, edge: int, regrets: int) -> int:
    if not regrets:
        return w[edge + at.WEIGHT] * at.ONE // w[seat + at.WEIGHT]
    return w[edge + at.REGRET] * at.ONE // regrets


@inline
def curious_share(w: Words, seat: int, edge: int, regrets: int) -> int:
    edges = (w[seat + at.SEAT_END] - seat - at.EDGES) // at.EDGE_SIZE
    matched = matched_share(w, seat, edge, regrets) * (at.ONE - _CURIOSITY) // at.ONE
    return 1 + matched + _CURIOSITY // edges


@inline
def mean_share(w: Words, record: int, unvisited: int) -> int:
    """Of a seat or an edge."""
    if not w[record + at.VISITS]:
        return unvisited
    return share_of(w, w[record + at.TOTAL] // w[record + at.VISITS])


@inline
def hinted_share(w: Words, edge: int, unknown: int) -> int:
    if not w[edge + at.HINTS] or w[edge + at.VISITS] > _BEYOND_HINTS:
        return mean_share(w, edge, unknown)
    total = w[edge + at.TOTAL] * HINTS_A_VISIT + w[edge + at.HINT_TOTAL]
    return share_of(w, total // (w[edge + at.VISITS] * HINTS_A_VISIT + w[edge + at.HINTS]))


@inline
def share_of(w: Words, value: int) -> int:
    """Where a value lies among all those seen, so that the size of a game's goals is no matter."""
    if value <= w[at.LOWEST] or w[at.HIGHEST] <= w[at.LOWEST]:
        return 0
    return (value - w[at.LOWEST]) * at.ONE // (w[at.HIGHEST] - w[at.LOWEST])


@inline
def square_root(number: int) -> int:
    """Rounded down, by Newton's method from a power of two that is too large."""
    root = 1
    while root * root < number:
        root *= 2
    while root * root > number:
        root = (root + number // root) >> 1
    return root
