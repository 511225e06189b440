"""What the entry points share: loading a state and a move, and working out the next state."""

from __future__ import annotations

from ruleshift.asp.game import FIRST_CODE, NO_MOVE
from ruleshift.asp.native.runtime.layout import (
    ASK,
    CHANGED_END,
    COLUMNS,
    END,
    EXPORTED,
    FUEL,
    FUNCTOR,
    HERE,
    KINDS,
    LIMIT,
    MADE_END,
    MOST_WORK,
    OTHER_KIND,
    ROW,
    SHARED_COUNT,
    SLICE,
    STAMP,
    START,
    STATES,
    STATUS,
    TERM_COUNT,
    TERM_LIMIT,
    WORK_PER_SLICE,
    WORK_PER_STATE,
    Status,
    Words,
    inline,
)
from ruleshift.asp.native.runtime.tables import clear, fail, outdate, overflow, write
from ruleshift.asp.native.runtime.terms import is_number, is_valid, record, wrapped

# The rows of __goal/2, and of __add/3 and the tables of choices.
PAIR = COLUMNS + 2
TRIPLE = COLUMNS + 3


def begin_call(w: Words) -> None:
    w[STATUS] = Status.DONE
    w[EXPORTED] = False
    w[FUEL] = MOST_WORK
    w[SLICE] = WORK_PER_SLICE
    clear(w, HERE.answers)


@inline
def begin_state(w: Words, row: int) -> int:
    """Whether to go on. A call pauses when it has run long, or has made many terms."""
    w[ROW] = row
    crowded = w[TERM_COUNT] - w[SHARED_COUNT] > w[TERM_LIMIT] - w[TERM_COUNT]
    if w[SLICE] < 0 or (crowded and w[SLICE] < WORK_PER_SLICE):
        w[STATUS] = Status.PAUSED
        return False
    w[SLICE] -= MOST_WORK - w[FUEL] + WORK_PER_STATE
    w[FUEL] = MOST_WORK
    w[STATES] += 1
    return True


@inline
def holds(w: Words, table: int) -> int:
    return w[table + START] != w[table + END]


@inline
def fault(w: Words) -> None:
    fail(w, Status.FAULT, -1)


def assign(w: Words, slot: int, value: int) -> None:
    if is_valid(w, value):
        write(w, slot, value)
    else:
        fail(w, Status.BAD_CODE, -1)


def load_parameters(w: Words, values: Words, count: int) -> None:
    for index in range(count):
        write(w, HERE.fluents + index, values[index])


def vary(w: Words, varied: Words, count: int, row: int) -> None:
    """`varied` holds the slots of `count` parameters, and then their values for each row."""
    for index in range(count):
        value = varied[(row + 1) * count + index]
        assign(w, varied[index], value if is_number(value) else NO_MOVE)


def load_state(w: Words, states: Words, row: int) -> None:
    for slot in range(HERE.fluents):
        if states[row * HERE.fluents + slot] != w[HERE.slots + slot]:
            assign(w, slot, states[row * HERE.fluents + slot])


def load_move(w: Words, moves: Words, row: int) -> None:
    clear_move(w)
    for mover in range(HERE.movers):
        action = moves[row * HERE.movers + mover]
        if is_valid(w, action):
            make(w, mover, action)
        elif action != NO_MOVE:
            fail(w, Status.BAD_CODE, -1)


@inline
def clear_move(w: Words) -> None:
    outdate(w, 0)
    w[KINDS] = 0
    w[MADE_END] = HERE.made
    for mover in range(HERE.movers):
        w[HERE.move + mover] = NO_MOVE


@inline
def make(w: Words, mover: int, action: int) -> None:
    """Adds an action to the move. Each mover has one at most."""
    w[HERE.move + mover] = action
    w[w[MADE_END]] = w[HERE.mover_codes + mover]
    w[w[MADE_END] + 1] = action
    w[MADE_END] += 2
    kind = OTHER_KIND if is_number(action) else w[record(w, action) + FUNCTOR] >> 1
    w[KINDS] |= 1 << (kind if kind < OTHER_KIND else OTHER_KIND)


@inline
def players_only(w: Words, choices: int) -> None:
    for row in range(w[choices + START], w[choices + END], TRIPLE):
        if w[row + COLUMNS] >= HERE.movers - 1:
            fault(w)


@inline
def settle(w: Words) -> None:
    """Lists the move's effects on the state, with the checks that the frame makes of a step."""
    if holds(w, ASK.step_fault(w)):
        fault(w)
    w[STAMP] += 1
    w[CHANGED_END] = HERE.changed
    ASK.set(w)
    adds = ASK.add(w)
    for row in range(w[adds + START], w[adds + END], TRIPLE):
        add_to(w, w[row + COLUMNS], w[row + COLUMNS + 1])
    for row in range(w[adds + START], w[adds + END], TRIPLE):
        slot = w[row + COLUMNS]
        if not w[STATUS] and wrapped(w[HERE.pending + slot]) != w[HERE.pending + slot]:
            fault(w)


def set_to(w: Words, slot: int, value: int) -> None:
    if is_number(slot) and w[HERE.marks + slot] != w[STAMP]:
        note_change(w, slot, w[STAMP], value)
    elif not is_number(slot) or w[HERE.pending + slot] != value:
        fault(w)


@inline
def add_to(w: Words, slot: int, amount: int) -> None:
    numbers = is_number(slot) and is_number(amount) and is_number(w[HERE.slots + slot])
    if not numbers or w[HERE.marks + slot] == w[STAMP]:
        fault(w)
    elif w[HERE.marks + slot] == -w[STAMP]:
        w[HERE.pending + slot] += amount
    else:
        note_change(w, slot, -w[STAMP], w[HERE.slots + slot] + amount)


@inline
def note_change(w: Words, slot: int, mark: int, value: int) -> None:
    w[HERE.marks + slot] = mark
    w[HERE.pending + slot] = value
    w[w[CHANGED_END]] = slot
    w[CHANGED_END] += 1


@inline
def exported(w: Words, value: int) -> int:
    """The value, on its way out. Python must be told to give a new term its lasting code."""
    if value >= FIRST_CODE + w[SHARED_COUNT]:
        w[EXPORTED] = True
    return value


def has_room(w: Words, words: int) -> int:
    """Whether so many words of answers fit. If not, Python empties the buffer or enlarges it."""
    if w[HERE.answers + END] + words <= w[HERE.answers + LIMIT]:
        return True
    if holds(w, HERE.answers):
        fail(w, Status.PAUSED, -1)
    else:
        overflow(w, HERE.answers, -1)
    return False


@inline
def answer(w: Words, value: int) -> None:
    w[w[HERE.answers + END]] = exported(w, value)
    w[HERE.answers + END] += 1
