"""Moves are uniform and independent, and a game depends on its own state and seed alone."""

from collections import Counter
from math import sqrt

import numpy as np
import pytest

from ruleshift.asp.circuit import lanes, runtime
from ruleshift.asp.circuit.choosing import Choice
from ruleshift.asp.circuit.lanes import LANES, WORDS
from ruleshift.asp.circuit.machine import Machine, flags
from ruleshift.asp.circuit.netlist import Netlist
from ruleshift.asp.circuit.programs import Program
from ruleshift.asp.circuit.tape import tape_of
from ruleshift.asp.engines import load_game
from ruleshift.asp.native.llvm.standalone import Standalone
from ruleshift.asp.native.runtime import luck
from ruleshift.asp.position import Position

# Both move at once, for ever. Of ann's 300 actions, 7 are legal.
PICKING = """
    player(ann; bob). init(open, yes).
    option(ann, 1..300). option(bob, 1..3).
    refused(ann, N, closed) :- option(ann, N), N \\ 41 != 0, holds(open, yes).
    set(open, no, never) :- does(ann, 1).
"""


def is_uniform(counts, cells):
    """Pearson's statistic is within five standard deviations of its mean."""
    mean = sum(counts) / cells
    statistic = sum((count - mean) ** 2 for count in counts) / mean
    return len(counts) == cells and abs(statistic - (cells - 1)) < 5 * sqrt(2 * (cells - 1))


def starts(game, count):
    return np.broadcast_to(Position.start(game).row, (count, len(game.fluents)))


@pytest.mark.parametrize("size", [1, 2, 3, 7, 9, 40])
def test_each_ticket_names_its_own_legal_action(size):
    net = Netlist()
    net.variables(2)
    legal = net.variables(size)
    choice = Choice(net, legal)
    ticket = net.variables(len(choice.count))
    made, index = choice.pick(ticket)
    results = net.variables(len(bits := [*made, *choice.count, *index]))
    tape = tape_of(net, [[dict(zip(results, bits, strict=True))]])
    columns = [{1: net.slots[bit]} for bit in (*legal, *ticket)]
    machine = Machine(Program(tape, columns, range(net.slots[results[0]], len(net.slots))), int)
    random = np.random.default_rng(size)
    masks = (random.random((60, size)) < random.random((60, 1))).astype(np.int64)
    cases = [(mask, *each) for mask in masks for each in enumerate(np.flatnonzero(mask))]
    rows = np.array([[*mask, *(nth >> np.arange(len(ticket)) & 1)] for mask, nth, _ in cases])
    for row, (mask, _, action) in zip(flags(machine.answer(rows), len(rows)), cases, strict=True):
        picked, *numbers = np.split(row, [size, size + len(ticket)])
        assert np.flatnonzero(picked).tolist() == [action]
        assert [each @ 2 ** np.arange(len(each)) for each in numbers] == [mask.sum(), action]


def test_tickets_are_redrawn_where_rounding_would_favour_some():
    """2^17 numbers make 30,000 tickets here, so without redrawing some have 4 and others 5."""
    count, width = 30_000, 15
    code = Standalone([runtime.draw_tickets], [runtime, luck], lanes.definitions())
    words = np.zeros((2 * width + 1) * WORDS, np.int64)
    slots = words[-words.ctypes.data // 8 % WORDS :][: 2 * width * WORDS].reshape(-1, WORDS)
    slots[:width] = -(count >> np.arange(width) & 1)[:, None]
    plan = np.zeros(runtime.SEATS + runtime.SEAT, np.int64)
    plan[runtime.PLAYERS], plan[runtime.SEATS :][:4] = 1, [4, 0, width, width]
    keys, tickets = np.random.default_rng(0).integers(-(2**63), 2**63, LANES), []
    for step in range(600_000 // LANES):
        code.call(runtime.draw_tickets, slots, plan, keys, step)
        tickets.append(flags(slots[None, width:], LANES) @ 2 ** np.arange(width))
    assert is_uniform(np.bincount(np.concatenate(tickets)), count)


def test_moves_are_uniform_and_independent_across_players_steps_and_seeds(write):
    game = load_game(write("picking.lp", PICKING))
    played = game.playout(starts(game, 40_000), np.arange(40_000), max_steps=2, record=True)
    moves = played.all_moves.reshape(40_000, 2, 3)[:, :, :2]
    assert is_uniform(Counter(map(bytes, moves)).values(), (7 * 3) ** 2)
    assert is_uniform(Counter(map(bytes, moves[:, 0].reshape(-1, 4))).values(), (7 * 3) ** 2)


def test_a_long_game_is_recorded_whole(write):
    game = load_game(write("picking.lp", PICKING))
    played = game.playout(starts(game, 2), np.arange(2), max_steps=3000, record=True)
    assert [set(moves[:, 0].tolist()) for moves in played.moves] == [set(range(41, 300, 41))] * 2
    assert (played.steps.tolist(), played.finished.any(), played.goals.any()) == ([3000] * 2, 0, 0)


def test_random_tic_tac_toe_gives_the_first_player_its_known_mean():
    game, count = load_game("tic-tac-toe"), 1_000_000
    goals = game.playout(starts(game, count), np.arange(count), max_steps=9).goals
    first = goals[:, game.players.index("x")]
    assert abs(first.mean() - (737 * 100 + 160 * 50) / 1260) < 4 * first.std() / sqrt(count)


def test_a_game_depends_on_its_own_state_and_seed_alone():
    game, count = load_game("race"), LANES + 70
    seeds = np.arange(count)
    states = np.concatenate(
        [game.playout(starts(game, count), seeds, max_steps=n).last[n::4] for n in range(4)]
    )
    together = game.playout(states, seeds, max_steps=50, record=True)
    order = np.random.default_rng(0).permutation(count)[:100]
    apart = game.playout(states[order], seeds[order], max_steps=50, record=True)
    assert [each.tolist() for each in apart.moves] == [together.moves[n].tolist() for n in order]
    assert (apart.goals == together.goals[order]).all()
    state = states[-1:]
    for move in together.moves[-1]:
        state = game.step(state, move[None]).after
    assert (state[0] == together.last[-1]).all()
