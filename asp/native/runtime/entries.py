"""The entry points: C functions of a workspace, a range of rows, and arrays laid out as in `Game`.

Each returns a Status. Unless that is DONE, ROW is the row to resume from. Results whose number
is not known in advance are left in the workspace's buffer of answers.
"""

from __future__ import annotations

from ruleshift.asp.game import NO_MOVE
from ruleshift.asp.native.runtime.layout import (
    ASK,
    CHANGED_END,
    COLUMNS,
    END,
    FUEL,
    HERE,
    MOST_WORK,
    START,
    STATUS,
    Bytes,
    Status,
    Words,
)
from ruleshift.asp.native.runtime.states import (
    TRIPLE,
    answer,
    begin_call,
    begin_state,
    clear_move,
    exported,
    fault,
    has_room,
    holds,
    load_move,
    load_state,
    players_only,
    settle,
    vary,
)
from ruleshift.asp.native.runtime.terms import is_number


def legal(w: Words, first: int, count: int, states: Words) -> int:
    """Answers with rows of state, mover, action and weight."""
    begin_call(w)
    clear_move(w)
    for row in range(first, count):
        if not begin_state(w, row):
            break
        load_state(w, states, row)
        actions = ASK.legal(w)
        outcomes = ASK.outcome(w)
        players_only(w, actions)
        stuck = not (holds(w, actions) or holds(w, outcomes) or holds(w, ASK.terminal(w)))
        if stuck or holds(w, ASK.state_fault(w)):
            fault(w)
        choices = outcomes if holds(w, outcomes) else actions
        if w[STATUS] or not has_room(w, w[choices + END] - w[choices + START]):
            break
        list_choices(w, row, choices)
    return w[STATUS]


def list_choices(w: Words, row: int, choices: int) -> None:
    for mover in range(HERE.movers):
        for choice in range(w[choices + START], w[choices + END], TRIPLE):
            if w[choice + COLUMNS] == mover:
                answer(w, row)
                for column in range(COLUMNS, TRIPLE):
                    answer(w, w[choice + column])


def step(
    w: Words,
    first: int,
    count: int,
    states: Words,
    moves: Words,
    after: Words,
    flags: Bytes,
    strict: int,
    varied: Words,
    varied_count: int,
) -> int:
    """`after` starts as a copy of `states`, and takes the changes.

    A row of `flags` is `allowed` for each mover, then `terminal`, and then `faulty`.
    """
    begin_call(w)
    for row in range(first, count):
        if not begin_state(w, row):
            break
        vary(w, varied, varied_count, row)
        load_state(w, states, row)
        load_move(w, moves, row)
        judge(w, flags, row * (HERE.movers + 2))
        settle(w)
        if w[STATUS] == Status.FAULT and not strict:
            excuse(w, flags, row * (HERE.movers + 2))
        elif w[STATUS]:
            break
        for change in range(HERE.changed, w[CHANGED_END]):
            after[row * HERE.fluents + w[change]] = exported(w, w[HERE.pending + w[change]])
    return w[STATUS]


def judge(w: Words, flags: Bytes, at: int) -> None:
    actions = ASK.legal(w)
    outcomes = ASK.outcome(w)
    choices = outcomes if holds(w, outcomes) else actions
    for mover in range(HERE.movers):
        flags[at + mover] = w[HERE.move + mover] == NO_MOVE
    for choice in range(w[choices + START], w[choices + END], TRIPLE):
        mover = w[choice + COLUMNS]
        if not (is_number(mover) and is_number(w[choice + COLUMNS + 2])):
            continue
        if w[HERE.move + mover] == NO_MOVE:
            flags[at + mover] = False
        elif w[HERE.move + mover] == w[choice + COLUMNS + 1]:
            flags[at + mover] = True
    flags[at + HERE.movers] = holds(w, ASK.terminal(w))
    flags[at + HERE.movers + 1] = False


def excuse(w: Words, flags: Bytes, at: int) -> None:
    """Marks a row as faulty, and carries on."""
    for index in range(HERE.movers + 2):
        flags[at + index] = index > HERE.movers
    w[CHANGED_END] = HERE.changed
    w[STATUS] = Status.DONE
    w[FUEL] = MOST_WORK
    # Whatever was worked out after the fault may be incomplete.
    for word in range(HERE.stale_words):
        w[HERE.stale + word] = -1


def query(
    w: Words,
    first: int,
    count: int,
    states: Words,
    moves: Words,
    varied: Words,
    varied_count: int,
    predicate: int,
    arity: int,
) -> int:
    """Answers with rows of a state and an atom's arguments. `predicate` is its place in the job."""
    begin_call(w)
    for row in range(first, count):
        if not begin_state(w, row):
            break
        vary(w, varied, varied_count, row)
        load_state(w, states, row)
        load_move(w, moves, row)
        atoms = ASK.answer(w, predicate)
        if holds(w, ASK.query_fault(w, predicate)):
            fault(w)
        if w[STATUS] or not has_room(w, w[atoms + END] - w[atoms + START]):
            break
        for atom in range(w[atoms + START], w[atoms + END], COLUMNS + arity):
            answer(w, row)
            for column in range(arity):
                answer(w, w[atom + COLUMNS + column])
    return w[STATUS]
