"""`Game.advance` makes one player's move, and plays on to that player's next choice."""

import numpy as np
import pytest

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.game import NO_MOVE
from ruleshift.asp.problems import InputError

COUNTING = """
player(ann; bob).
init(count, 0). init(total, 0).
option(ann, (one; two)) :- holds(count, 3).
option(ann, wait) :- holds(count, 0).
option(bob, (left; right)) :- holds(count, (1; 3; 4)).
chance(tick, 1) :- holds(count, 2).
add(count, 1, step) :- does(_, _).
add(total, 2, ann) :- does(ann, two).
terminal :- holds(count, 5).
goal(Player, Total) :- player(Player), holds(total, Total).
"""


@pytest.fixture(params=["native", "clingo"])
def engine(request, native):
    return lambda *text: (
        native(*text) if request.param == "native" else ClingoGame(native(*text).rules)
    )


def advance(game, states=None, action=None, seats=(0,), max_steps=100):
    count = len(seats)
    states = np.tile(game.encode_state({}), (count, 1)) if states is None else states
    actions = np.full(count, game.encode(action) if action else NO_MOVE)
    return game.advance(states, np.array(seats), actions, np.arange(count), max_steps=max_steps)


def test_it_plays_forced_moves_rivals_and_chance_up_to_a_choice(engine):
    game = engine(COUNTING)
    played = advance(game, seats=(0, 1))
    assert played.steps.tolist() == [3, 1]
    options = {(row, game.decode(code)) for row, code in played.options.tolist()}
    assert options == {(0, "one"), (0, "two"), (1, "left"), (1, "right")}


def test_the_given_action_joins_a_joint_move(engine):
    game = engine(COUNTING)
    played = advance(game, advance(game).last, "two")
    assert (played.finished[0], played.steps[0], len(played.options)) == (True, 2, 0)
    assert played.goals.tolist() == [[2, 2]]


def test_it_stops_at_the_limit(engine):
    played = advance(engine(COUNTING), max_steps=2)
    assert (played.finished[0], played.steps[0], len(played.options)) == (False, 2, 0)


def test_a_fault_on_the_way_names_its_rule(engine):
    game = engine(COUNTING + "% Never two.\nfault(two) :- holds(count, 2).\n")
    with pytest.raises(InputError, match="Never two"):
        advance(game)


def test_a_term_in_a_numbers_place_is_played_too(native):
    game = native(COUNTING)
    states = np.array([game.encode_state({"count": 3, "total": "none"}), game.encode_state({})])
    assert advance(game, states, seats=(0, 0)).options[:, 0].tolist() == [0, 0, 1, 1]


def test_forced_draws_use_up_no_luck(native):
    game = native(
        """
        player(ann).
        init(wait, 0). init(drawn, 0).
        chance(tick, 1) :- holds(wait, N), N > 0.
        add(wait, -1, ticked) :- does(chance, tick).
        chance(face(1..1000), 1) :- holds(wait, 0).
        set(drawn, N, thrown) :- does(chance, face(N)).
        terminal :- not holds(drawn, 0).
        goal(ann, N) :- holds(drawn, N).
        """
    )
    states = np.array([game.encode_state({"wait": wait}) for wait in (0, 7, 7)])
    played = game.advance(states, [0] * 3, [NO_MOVE] * 3, np.array([1, 1, 2]), max_steps=99)
    first, second, third = played.goals[:, 0]
    assert first == second != third


@pytest.mark.parametrize(("seat", "action"), [(2, NO_MOVE), (0, 2**40)])
def test_a_seat_or_an_action_that_is_none_is_refused(native, seat, action):
    game = native(COUNTING)
    with pytest.raises(ValueError, match=r"seat|code"):
        game.advance(game.encode_state({})[None], [seat], [action], [0], max_steps=9)
