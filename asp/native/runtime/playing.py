"""The entry point that plays games to their end, changing one state in place.

Each draw is a hash of the game's seed, the step and the mover. So a game can be paused anywhere,
and does not depend on which others share its batch. A paired game counts chance's moves in place
of steps: see `Pairing`.
"""

from __future__ import annotations

from ruleshift.asp.game import NO_MOVE
from ruleshift.asp.native.runtime.layout import (
    ASK,
    CHANGED_END,
    COLUMNS,
    END,
    HERE,
    MADE_END,
    ROW,
    START,
    STATUS,
    Progress,
    Words,
    inline,
)
from ruleshift.asp.native.runtime.luck import mixed, paired_moment, stream_at, ticket_for
from ruleshift.asp.native.runtime.states import (
    PAIR,
    TRIPLE,
    answer,
    begin_call,
    begin_state,
    clear_move,
    exported,
    fault,
    has_room,
    holds,
    load_state,
    make,
    settle,
)
from ruleshift.asp.native.runtime.tables import write
from ruleshift.asp.native.runtime.terms import is_number

# A row of `games`. The players' payoffs follow.
SEED = 0
STEPS = 1
PROGRESS = 2
DRAWS = 3  # the moves that chance has made
LAST_DRAW = 4  # the STEPS after the last of them
HORIZON = 5  # the most DRAWS, or else UNPAIRED
GOALS = 6

UNPAIRED = -1


def playout(
    w: Words, first: int, count: int, states: Words, games: Words, max_steps: int, record: int
) -> int:
    """Moves `states` and `games` on. If asked, it answers with a row of game and move per step."""
    begin_call(w)
    for row in range(first, count):
        game = row * (GOALS + HERE.movers - 1)
        if games[game + PROGRESS] != Progress.PLAYING:
            continue
        w[ROW] = row
        load_state(w, states, row)
        if w[STATUS]:
            break
        games[game + PROGRESS] = play(w, row, games, game, max_steps, record)
        store_state(w, states, row)
        if w[STATUS]:
            break
    return w[STATUS]


@inline
def store_state(w: Words, states: Words, row: int) -> None:
    for slot in range(HERE.fluents):
        states[row * HERE.fluents + slot] = exported(w, w[HERE.slots + slot])


@inline
def is_trustworthy(w: Words) -> int:
    """Whether the fluents that are taken for numbers are."""
    for slot in range(HERE.fluents):
        if w[HERE.trusted + slot] and not is_number(w[HERE.slots + slot]):
            return False
    return True


def play(w: Words, row: int, games: Words, game: int, max_steps: int, record: int) -> int:
    if not is_trustworthy(w):
        return Progress.SUSPECT
    stream = mixed(games[game + SEED])
    while begin_state(w, row):
        moment = games[game + STEPS]
        chances_moment = moment
        if games[game + HORIZON] != UNPAIRED:
            chances_moment = paired_moment(games[game + DRAWS])
            moment += chances_moment - games[game + LAST_DRAW]
        choose(w, stream, moment, chances_moment)
        if w[STATUS]:
            clear_move(w)
            break
        if w[MADE_END] == HERE.made:
            return finish(w, games, game)
        drawn = w[HERE.move + HERE.movers - 1] != NO_MOVE
        if games[game + STEPS] >= max_steps or (drawn and at_horizon(games, game)):
            return Progress.CUT_SHORT
        settle(w)
        if w[STATUS] or (record and not note_move(w, row)):
            break
        count_step(games, game, drawn)
        if not apply_changes(w):
            return Progress.SUSPECT
    return Progress.PLAYING


@inline
def count_step(games: Words, game: int, drawn: int) -> None:
    games[game + STEPS] += 1
    if drawn:
        games[game + DRAWS] += 1
        games[game + LAST_DRAW] = games[game + STEPS]


@inline
def at_horizon(games: Words, game: int) -> int:
    return UNPAIRED != games[game + HORIZON] <= games[game + DRAWS]


@inline
def choose(w: Words, stream: int, moment: int, chances_moment: int) -> None:
    """Draws a joint move, which is empty at the end of the game."""
    clear_move(w)
    if holds(w, ASK.state_fault(w)):
        fault(w)
        return
    outcomes = ASK.outcome(w)
    if w[STATUS]:
        return
    if holds(w, outcomes):
        draw(
            w,
            w[outcomes + START],
            w[outcomes + END],
            stream_at(stream, chances_moment, HERE.movers),
        )
        return
    stream = stream_at(stream, moment, HERE.movers)
    draw_each(w, ASK.preferred(w), stream)
    draw_each(w, ASK.indifferent(w), stream)


@inline
def draw_each(w: Words, choices: int, stream: int) -> None:
    for choice in range(w[choices + START], w[choices + END], TRIPLE):
        if w[STATUS] or w[choice + COLUMNS] >= HERE.movers - 1:
            fault(w)
        elif w[HERE.move + w[choice + COLUMNS]] == NO_MOVE:
            draw(w, choice, w[choices + END], stream)


@inline
def draw(w: Words, choice: int, end: int, stream: int) -> None:
    """Makes one of the actions of the mover whose rows start at `choice`, by their weights."""
    mover = w[choice + COLUMNS]
    if choice + TRIPLE < end:
        total = 0
        for row in range(choice, end, TRIPLE):
            total += weight_for(w, row, mover)
        ticket = ticket_for(stream, mover, total) - w[choice + COLUMNS + 2]
        while ticket >= 0:
            choice += TRIPLE
            ticket -= weight_for(w, choice, mover)
    make(w, mover, w[choice + COLUMNS + 1])


@inline
def weight_for(w: Words, choice: int, mover: int) -> int:
    return w[choice + COLUMNS + 2] if w[choice + COLUMNS] == mover else 0


@inline
def apply_changes(w: Words) -> int:
    """Says whether the fluents that are taken for numbers still are."""
    trustworthy = True
    for change in range(HERE.changed, w[CHANGED_END]):
        slot = w[change]
        write(w, slot, w[HERE.pending + slot])
        if not is_number(w[HERE.pending + slot]) and w[HERE.trusted + slot]:
            trustworthy = False
    return trustworthy


def note_move(w: Words, row: int) -> int:
    if not has_room(w, 1 + HERE.movers):
        return False
    answer(w, row)
    for mover in range(HERE.movers):
        answer(w, w[HERE.move + mover])
    return True


def finish(w: Words, games: Words, game: int) -> int:
    if not holds(w, ASK.terminal(w)):
        fault(w)
    goals = ASK.goal(w)
    if w[STATUS]:
        return Progress.PLAYING
    for goal in range(w[goals + START], w[goals + END], PAIR):
        if w[goal + COLUMNS] < HERE.movers - 1:
            games[game + GOALS + w[goal + COLUMNS]] = w[goal + COLUMNS + 1]
    return Progress.FINISHED
