"""The circuit answers as clingo does, and leaves what it cannot answer to the compiled rules."""

from random import Random

import numpy as np
import pytest

from ruleshift.asp.circuit import grounding
from ruleshift.asp.circuit.game import CircuitGame
from ruleshift.asp.engines import engine_of, load_game
from ruleshift.asp.game import NO_MOVE
from ruleshift.asp.native.verifying import Verifier, play, varied_sample
from ruleshift.asp.perft import perft
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError

SHIPPED = ["tic-tac-toe", "double-tic-tac-toe", "connect-four", "breakthrough", "othello", "race"]
# Recursion that really loops, in the state and in the move, and a payoff that is a count.
FLOOD = """
    player(ann). cell(1..3, 1..3).
    near((X, Y), (U, V)) :- cell(X, Y), cell(U, V), |X - U| + |Y - V| = 1.
    init(dug((X, Y)), no) :- cell(X, Y).
    init(wet((X, Y)), no) :- cell(X, Y).
    option(ann, (dig(C); pour(C))) :- holds(dug(C), no), holds(wet(C), no).
    set(dug(C), yes, dug) :- does(ann, dig(C)).
    reached(C) :- does(ann, pour(C)).
    reached(D) :- reached(C), near(C, D), holds(dug(D), yes).
    set(wet(C), yes, poured) :- reached(C).
    joined((1, Y)) :- holds(wet((1, Y)), yes).
    joined(D) :- joined(C), near(C, D), holds(wet(D), yes).
    terminal :- joined((3, _)).
    terminal :- not option(ann, _).
    goal(ann, N - 4) :- N = #count { C : joined(C) }.
"""
STAIRS = """
    player(ann). init(step, 0).
    option(ann, (up; stay)).
    set(step, N + 1, up) :- does(ann, up), holds(step, N), N < 3.
    set(step, N - 1, down) :- does(ann, up), holds(step, N), N > 3.
    terminal :- holds(step, 3).
    goal(ann, 100).
"""


@pytest.fixture
def circuit(write):
    def load(game):
        loaded = load_game(write("game.lp", game) if "\n" in game else game)
        assert isinstance(loaded, CircuitGame)
        return loaded

    return load


def mismatches(game, steps):
    verifier = Verifier(game)
    return [mismatch for step in steps for mismatch in verifier.played(step)]


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_games_play_as_on_clingo(circuit, name):
    game = circuit(name)
    steps = play(game, 0, 200, "random")
    assert mismatches(game, [*varied_sample(steps, 4, Random(0)), steps[-1]]) == []


def test_othello_has_its_published_perft(circuit):
    assert perft(circuit("othello"), 7)[1:] == [4, 12, 56, 244, 1396, 8200, 55092]


def test_tic_tac_toe_has_its_255168_games(circuit):
    assert perft(circuit("tic-tac-toe"), 9)[5:] == [15120, 54720, 148176, 200448, 127872]


def test_loops_and_sums_play_as_on_clingo_in_both_tiers(circuit):
    game = circuit(FLOOD)
    assert len(game.circuit.loops) == 2
    starts = np.tile(Position.start(game).row, (50, 1))
    interpreted = game.playout(starts, np.arange(50), max_steps=20)
    game.expect_playouts("random")
    played = game.playout(starts, np.arange(50), max_steps=20)
    assert (played.last == interpreted.last).all()
    for last, (goal,) in zip(played.last[:10], played.goals, strict=False):
        assert game.rules.model(game.decode_state(last)).pairs(("goal", 2)) == {"ann": goal}
    assert (
        mismatches(game, [step for seed in range(3) for step in play(game, seed, 20, "random")])
        == []
    )


def test_the_circuit_is_plain_data(circuit):
    gates = circuit(STAIRS).circuit
    assert gates.propositions == (("step", 0), ("step", 1), ("step", 2), ("step", 3))
    assert gates.moves == (("ann", "stay"), ("ann", "up"))
    assert gates.terminal == gates.values_of["step"][3]
    assert gates.actions_of["ann"]["up"] in gates.needed_for([gates.next[3]])


def test_rows_that_play_cannot_reach_are_answered_among_the_rest(circuit):
    game = circuit(STAIRS)
    states, up = np.array([[1], [5], [3], [4]]), game.encode("up")
    assert game.legal(states)[:, 0].tolist() == [0, 0, 1, 1, 3, 3]
    moves = np.array([[up, NO_MOVE]] * 3 + [[game.encode("fly"), NO_MOVE]])
    steps = game.step(states, moves)
    assert steps.after.ravel().tolist() == [2, 4, 3, 4]
    assert steps.allowed[:, 0].tolist() == [True, True, False, False]
    played = game.playout(states, np.arange(4), max_steps=100, record=True)
    assert [int((moves[:, 0] == up).sum()) for moves in played.moves] == [2, 2, 0, 1]
    assert (played.goals.ravel().tolist(), played.last.ravel().tolist()) == ([100] * 4, [3] * 4)


@pytest.mark.parametrize(
    "rule",
    [
        "set(step, 0, slip) :- does(ann, up), holds(step, 2).",
        "goal(ann, 0) :- holds(step, 3).",
        "refused(ann, (up; stay), tired) :- holds(step, 2).",
        "fault(dizzy) :- holds(step, 2).",
        "fault(dizzy) :- holds(step, 2), does(ann, up).",
    ],
)
def test_a_playout_meets_the_same_fault_as_on_clingo(circuit, rule):
    game, messages = circuit(STAIRS + rule), []
    for each in (game, load_game(game.rules.layers[1], engine="clingo")):
        with pytest.raises(InputError) as raised:
            each.playout(np.zeros((3, 1), np.int64), np.arange(3), max_steps=100)
        messages.append(str(raised.value))
    assert messages[0] == messages[1]


def test_a_game_too_large_to_ground_plays_on_the_compiled_rules(write, monkeypatch):
    monkeypatch.setattr(grounding, "MOST_RULES", 2000)
    game = load_game(
        write("endless.lp", STAIRS + "set(step, N - 1, slip) :- does(ann, stay), holds(step, N).")
    )
    assert (isinstance(game, CircuitGame), engine_of(game)) == (False, "native")
    assert perft(game, 3) == [1, 2, 4, 8]


def test_other_parameters_are_not_played_on_the_old_circuit(circuit):
    narrow = circuit("tic-tac-toe").with_parameters({"size": 2})
    assert perft(narrow, 4) == [1, 4, 12, 24, 0]


def test_a_policy_is_followed(circuit):
    game = circuit(STAIRS + "prefer(ann, up, 1).")
    played = game.playout(np.zeros((9, 1), np.int64), np.arange(9), max_steps=9, policy="prefer")
    assert played.steps.tolist() == [3] * 9


def test_a_game_with_no_fluents_and_a_batch_with_no_rows(circuit):
    game = circuit("player(ann; bob). option(ann, wait).\n")
    played = game.playout(np.zeros((2, 0), np.int64), np.arange(2), max_steps=3, record=True)
    assert [game.decode_move(move) for move in played.moves[1]] == [{"ann": "wait"}] * 3
    none = np.zeros((0, 0), np.int64)
    assert game.legal(none).shape == (0, 4)
    assert game.step(none, np.zeros((0, 3), np.int64)).allowed.shape == (0, 3)
    assert game.playout(none, np.arange(0), max_steps=3, record=True).moves == []
