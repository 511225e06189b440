import random

import numpy as np
import pytest

import ruleshift
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.logs.writing import log_of
from ruleshift.planners.imitation.answers import Answer
from ruleshift.planners.imitation.habit_changes import first_changed_game


def games(luck, count, odds, amounts=range(30)):
    drawn = (luck.choices(amounts, k=20) for _ in range(count))
    return [[Answer(x, luck.random() < odds(x)) for x in own] for own in drawn]


def test_playouts_keep_a_learned_habit_with_no_more_compiling(pig, banking):
    timid = ruleshift.learn_habits(pig, banking(lambda state: state["pot"] >= 10, 10), "ann")
    below, above = timid.bands("banking")
    assert (below.high, below.yeses, above.low, above.yeses) == (9, 0, 10, above.answers)

    game = ruleshift.with_habits(pig, {"bob": timid})
    assert game.compiled is ruleshift.with_habits(pig, {"ann": timid}).compiled
    starts = game.starts(10)
    played = game.playout(starts, np.arange(10), max_steps=500, policy="prefer", record=True)
    logs = [log_of(game, moves) for moves in played.moves]
    assert ruleshift.learn_habits(pig, logs, "bob").bands("banking")[1].low == 10
    (unknown,) = ruleshift.learn_habits(pig, logs, "ann").bands("banking")
    assert 350 < unknown.permille < 650


def test_a_habit_needs_a_number_and_a_game_needs_a_habit(pig, banking):
    logs = banking(lambda state: True, 1)

    def learn(text):
        game = ruleshift.load_game("pig", [parse_layer(text, "own.lp")], "clingo")
        ruleshift.learn_habits(game, logs, "ann")

    with pytest.raises(ruleshift.InputError, match="names no habits"):
        learn("retract(rival_habit(_, _)).")
    with pytest.raises(ruleshift.InputError, match="not a number"):
        learn("rival_choice(P, banking, 0, bank, roll, P) :- holds(turn, P).")


def test_a_change_is_dated():
    luck = random.Random(0)
    seen = games(luck, 6, lambda x: x >= 10) + games(luck, 3, lambda x: x >= 20)
    assert first_changed_game(seen, 0.001) == 6


def test_one_odd_game_is_no_change():
    luck = random.Random(0)
    assert not first_changed_game(games(luck, 9, lambda x: 1) + games(luck, 1, lambda x: 0), 0.001)


def test_a_player_who_only_meets_other_amounts_has_not_changed():
    luck = random.Random(0)
    rich, poor = (games(luck, 8, lambda x: x >= 200, range(top)) for top in (1500, 250))
    assert not first_changed_game(rich + poor, 0.001)


def test_false_alarms_keep_within_their_rate():
    luck = random.Random(0)
    alarms = [first_changed_game(games(luck, 8, lambda x: x / 30), 0.05) for _ in range(200)]
    assert sum(map(bool, alarms)) <= 0.05 * len(alarms)
