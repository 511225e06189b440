"""The entry point that plays games on until one player has a choice. See `Game.advance`."""

from __future__ import annotations

from ruleshift.asp.game import NO_MOVE
from ruleshift.asp.native.runtime.layout import (
    ASK,
    COLUMNS,
    END,
    HERE,
    MADE_END,
    ROW,
    START,
    STATUS,
    Progress,
    Status,
    Words,
    inline,
)
from ruleshift.asp.native.runtime.luck import mixed, paired_moment, stream_at
from ruleshift.asp.native.runtime.playing import (
    DRAWS,
    GOALS,
    LAST_DRAW,
    PROGRESS,
    SEED,
    STEPS,
    apply_changes,
    count_step,
    draw,
    draw_each,
    finish,
    is_trustworthy,
    store_state,
)
from ruleshift.asp.native.runtime.states import (
    TRIPLE,
    answer,
    begin_call,
    begin_state,
    clear_move,
    fault,
    has_room,
    holds,
    load_state,
    make,
    settle,
)
from ruleshift.asp.native.runtime.tables import fail
from ruleshift.asp.native.runtime.terms import is_valid


def advance(
    w: Words,
    first: int,
    count: int,
    states: Words,
    games: Words,
    seats: Words,
    actions: Words,
    max_steps: int,
) -> int:
    """Moves `states` and `games` on, and answers with a row of game and action for each option.

    An action becomes NO_MOVE once it is made.
    """
    begin_call(w)
    for row in range(first, count):
        game = row * (GOALS + HERE.movers - 1)
        if games[game + PROGRESS] != Progress.PLAYING:
            continue
        w[ROW] = row
        load_state(w, states, row)
        if actions[row] != NO_MOVE and not is_valid(w, actions[row]):
            fail(w, Status.BAD_CODE, -1)
        if w[STATUS]:
            break
        games[game + PROGRESS] = play_on(w, row, games, game, seats[row], actions, max_steps)
        store_state(w, states, row)
        if w[STATUS]:
            break
    return w[STATUS]


def play_on(
    w: Words, row: int, games: Words, game: int, seat: int, actions: Words, max_steps: int
) -> int:
    if not is_trustworthy(w):
        return Progress.SUSPECT
    stream = mixed(games[game + SEED])
    while begin_state(w, row):
        outcomes = examined(w)
        free = actions[row] == NO_MOVE and not holds(w, outcomes) and has_choice(w, seat)
        if w[STATUS]:
            break
        if free:
            return Progress.WAITING if list_options(w, row, seat) else Progress.PLAYING
        moment = paired_moment(games[game + DRAWS])
        lucky = w[outcomes + END] - w[outcomes + START] > TRIPLE
        if holds(w, outcomes):
            draw(w, w[outcomes + START], w[outcomes + END], stream_at(stream, moment, HERE.movers))
        else:
            moment += games[game + STEPS] - games[game + LAST_DRAW]
            draw_beside(w, seat, actions[row], stream_at(stream, moment, HERE.movers))
        if w[STATUS]:
            clear_move(w)
            break
        if w[MADE_END] == HERE.made:
            return finish(w, games, game)
        if games[game + STEPS] >= max_steps:
            return Progress.CUT_SHORT
        settle(w)
        if w[STATUS]:
            break
        actions[row] = NO_MOVE
        count_step(games, game, lucky)
        if not apply_changes(w):
            return Progress.SUSPECT
    return Progress.PLAYING


@inline
def examined(w: Words) -> int:
    """Checks the state before anyone moves, and gives the table of chance's outcomes."""
    clear_move(w)
    if holds(w, ASK.state_fault(w)):
        fault(w)
    return ASK.outcome(w)


@inline
def draw_beside(w: Words, seat: int, action: int, stream: int) -> None:
    """Draws the players' actions, but for one that is given."""
    if action != NO_MOVE:
        make(w, seat, action)
        if HERE.movers == 2:
            return
    draw_each(w, ASK.preferred(w), stream)
    draw_each(w, ASK.indifferent(w), stream)


def has_choice(w: Words, seat: int) -> int:
    choices = ASK.legal(w)
    found = 0
    for choice in range(w[choices + START], w[choices + END], TRIPLE):
        found += w[choice + COLUMNS] == seat
    return found > 1


def list_options(w: Words, row: int, seat: int) -> int:
    choices = ASK.legal(w)
    if not has_room(w, w[choices + END] - w[choices + START]):
        return False
    for choice in range(w[choices + START], w[choices + END], TRIPLE):
        if w[choice + COLUMNS] == seat:
            answer(w, row)
            answer(w, w[choice + COLUMNS + 1])
    return True
