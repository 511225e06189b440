"""Drives tapes over batches, LANES rows at a time. It is compiled once, for all games.

This is the subset of Python that `native.runtime` is written in. The arguments that recur are:

    w        the slots, of WORDS words each
    tape     where each section's blocks start; then each block's function, code and `again`
    table    how many columns; then for each its number of values, and each value's code and slot
    planes   copies of some slots, for each LANES rows in turn
"""

from __future__ import annotations

from ruleshift.asp.circuit.lanes import (
    LANES,
    WORDS,
    call,
    clear,
    copy,
    draw,
    match,
    scramble,
    spread,
    tally,
)
from ruleshift.asp.circuit.tape import ONCE
from ruleshift.asp.native.runtime.layout import Words, inline
from ruleshift.asp.native.runtime.luck import mixed
from ruleshift.asp.native.runtime.tables import GOLDEN

# Slots, sections, and the fields of a `programs.Seat`.
PRESENT, GOING = 1, 2
BEGIN, LOOK, MOVE, SCORE = range(4)
HAS_CHOICE, CHOICES, TICKET, TICKET_WIDTH, ACTION, ACTION_WIDTH = range(6)
GOAL, GOAL_WIDTH, LOWEST_GOAL, SEAT = range(6, 10)
# The settings of `play`, which its seats follow.
PLAYERS, MAX_STEPS, RESULTS, RESULTS_END, ACTIONS, ACTIONS_END, ROOM, SEATS = range(8)
BLOCK = 4
OUT_OF_ROOM = -1


def answer(
    w: Words,
    tape: Words,
    table: Words,
    rows: Words,
    count: int,
    first: int,
    end: int,
    planes: Words,
    spare: Words,
) -> None:
    """Run a tape of one section for each row, and keep the slots from `first` to `end`."""
    kept = 0
    for row in range(0, count, LANES):
        load(w, table, rows, row * table[0], table[0], count - row, spare)
        run(w, tape, 0)
        kept = keep(w, first, end, planes, kept)


def play(
    w: Words,
    tape: Words,
    table: Words,
    plan: Words,
    states: Words,
    stride: int,
    seeds: Words,
    count: int,
    steps: Words,
    goals: Words,
    planes: Words,
    trail: Words,
    keys: Words,
    spare: Words,
) -> int:
    """Play each state out. Returns the number of rounds, or OUT_OF_ROOM if `trail` is too short.

    `trail` takes the planes of each round's actions. A `stride` of 0 starts all games alike.
    """
    kept = 0
    trailed = 0
    rounds = 0
    for row in range(0, count, LANES):
        lanes = LANES if count - row > LANES else count - row
        if stride or not row or lanes < LANES:
            load(w, table, states, row * stride, stride, lanes, spare)
        copy(keys, 0, seeds, row, lanes)
        scramble(keys)
        clear(spare, LANES)
        run(w, tape, BEGIN)
        for step in range(plan[MAX_STEPS]):
            run(w, tape, LOOK)
            if not anywhere(w, GOING):
                break
            draw_tickets(w, plan, keys, step)
            run(w, tape, MOVE)
            tally(w, GOING, spare)
            rounds += 1
            if trailed + (plan[ACTIONS_END] - plan[ACTIONS]) * WORDS > plan[ROOM]:
                return OUT_OF_ROOM
            trailed = keep(w, plan[ACTIONS], plan[ACTIONS_END], trail, trailed)
        copy(steps, row, spare, 0, lanes)
        run(w, tape, SCORE)
        kept = keep(w, plan[RESULTS], plan[RESULTS_END], planes, kept)
        pay(w, plan, goals, row, lanes, spare)
    return rounds


@inline
def draw_tickets(w: Words, plan: Words, keys: Words, step: int) -> None:
    for seat in range(SEATS, SEATS + plan[PLAYERS] * SEAT, SEAT):
        if anywhere(w, plan[seat + HAS_CHOICE]):
            salt = mixed(mixed(seat) + step * GOLDEN)
            draw(
                w, plan[seat + CHOICES], plan[seat + TICKET], plan[seat + TICKET_WIDTH], keys, salt
            )


def pay(w: Words, plan: Words, goals: Words, row: int, lanes: int, spare: Words) -> None:
    players = plan[PLAYERS]
    for player in range(players):
        seat = SEATS + player * SEAT
        spread(w, plan[seat + GOAL], plan[seat + GOAL_WIDTH], spare)
        lowest = plan[seat + LOWEST_GOAL]
        for lane in range(lanes):
            ended = spare[lane] & 1
            goals[(row + lane) * players + player] = (lowest + (spare[lane] >> 1)) * ended


def unpack(planes: Words, each: int, skip: int, table: Words, count: int, states: Words) -> None:
    """The states whose planes lie `skip` slots into each group of `each`."""
    columns = table[0]
    for row in range(0, count, 64):
        lanes = 64 if count - row > 64 else count - row
        word = (row // LANES * each + skip) * WORDS + row % LANES // 64
        at = 1
        for column in range(columns):
            code = table[at + 1]
            for lane in range(lanes):
                states[(row + lane) * columns + column] = code
            for value in range(at + 3, at + 1 + 2 * table[at], 2):
                bits = planes[word]
                for lane in range(lanes if bits else 0):
                    place = (row + lane) * columns + column
                    states[place] += (table[value] - code) & -(bits >> lane & 1)
                word += WORDS
            at += 1 + 2 * table[at]


def unfold(
    trail: Words, plan: Words, steps: Words, count: int, codes: Words, moves: Words, spare: Words
) -> None:
    """Write out each game's moves in turn. `codes` holds those of each player's indexes."""
    movers = plan[PLAYERS] + 1
    slot = -plan[ACTIONS]
    done = 0
    for row in range(0, count, LANES):
        lanes = LANES if count - row > LANES else count - row
        longest = 0
        for lane in range(lanes):
            longest = steps[row + lane] if steps[row + lane] > longest else longest
        place = done
        for step in range(longest):
            first_code = 0
            for player in range(plan[PLAYERS]):
                seat = SEATS + player * SEAT
                spread(trail, slot + plan[seat + ACTION], plan[seat + ACTION_WIDTH], spare)
                place = done
                for lane in range(lanes):
                    if step < steps[row + lane]:
                        moves[(place + step) * movers + player] = codes[first_code + spare[lane]]
                    place += steps[row + lane]
                first_code += 1 << plan[seat + ACTION_WIDTH]
            slot += plan[ACTIONS_END] - plan[ACTIONS]
        done = place


def load(
    w: Words, table: Words, rows: Words, first: int, stride: int, count: int, spare: Words
) -> None:
    """Set the slots of each column's values, and PRESENT, from up to LANES rows."""
    for word in range(WORDS):
        lanes = count - 64 * word
        w[PRESENT * WORDS + word] = -1 if lanes >= 64 else (1 << lanes) - 1 if lanes > 0 else 0
        start = first + 64 * word * stride
        at = 1
        for column in range(table[0] if lanes > 0 else 0):
            for lane in range(64 if lanes > 64 else lanes):
                spare[lane] = rows[start + lane * stride + column]
            for value in range(at + 1, at + 1 + 2 * table[at], 2):
                match(w, table[value + 1] * WORDS + word, spare, table[value])
            at += 1 + 2 * table[at]


def run(w: Words, tape: Words, section: int) -> None:
    for block in range(tape[section], tape[section + 1], BLOCK):
        call(tape[block], w, tape[block + 1], tape[block + 2])
        while tape[block + 3] != ONCE and anywhere(w, tape[block + 3]):
            call(tape[block], w, tape[block + 1], tape[block + 2])


@inline
def anywhere(w: Words, slot: int) -> int:
    bits = 0
    for word in range(WORDS):
        bits |= w[slot * WORDS + word]
    return bits


@inline
def keep(w: Words, first: int, end: int, planes: Words, kept: int) -> int:
    """Add some slots to the planes, and return how many words those then hold."""
    copy(planes, kept, w, first * WORDS, (end - first) * WORDS)
    return kept + (end - first) * WORDS
