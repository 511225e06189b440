"""A changed parameter is named, with its old and new value and what else would fit."""

import pytest
from recording import as_log, logs, played, world

from ruleshift import diagnose

TOLLS = """
    player(ann). init(cash, 100). init(trips, 0).
    default(toll, 5). range(toll, 0, 50).
    default(fuel, 3). range(fuel, 0, 50).
    default(wage, 20).
    option(ann, (drive; work)).
    add(cash, -Toll, toll) :- does(_, drive), param(toll, Toll).
    add(cash, -Fuel, fuel) :- does(_, drive), param(fuel, Fuel).
    add(cash, Wage, wage) :- does(_, work), param(wage, Wage).
    option(ann, idle). add(cash, -Fuel, fuel) :- does(_, idle), param(fuel, Fuel).
    add(trips, 1, trip) :- does(_, _).
    terminal :- holds(trips, 12).  goal(ann, 1).
"""


@pytest.fixture
def tolls(write):
    return write("tolls.lp", TOLLS)


def changes(found):
    return [dict(novelty.hypothesis.parameters) for novelty in found.novelties]


@pytest.mark.parametrize("engine", ["clingo", "native"])
@pytest.mark.parametrize(("name", "old", "new"), [("toll", 5, 6), ("fuel", 3, 0), ("wage", 20, 75)])
def test_both_engines_find_the_value(tolls, engine, name, old, new):
    played_there = logs(world(tolls, f"override({name}, {new})."), [1])
    found = diagnose(world(tolls, engine=engine), played_there)
    assert changes(found) == [{name: (old, new)}]
    assert (found.novelties[0].novelty_class, found.novelties[0].settled) == ("action_effect", True)


def test_one_ambiguous_step_lists_what_else_would_fit(tolls):
    lines = [
        {"format": 1, "state": {"cash": 100, "trips": 0}},
        {"does": {"ann": "drive"}, "changes": {"cash": 90, "trips": 1}},
    ]
    (novelty,) = diagnose(world(tolls), [as_log(lines)]).novelties
    (rival,) = novelty.rivals
    assert {*novelty.rules, *rival.hypothesis.rules} == {"override(toll, 7).", "override(fuel, 5)."}
    assert (novelty.probability, novelty.settled) == (pytest.approx(0.5), False)
    assert "idle" in rival.test


def test_a_value_outside_its_range_is_found(tolls):
    found = diagnose(world(tolls), logs(world(tolls, "override(toll, 400)."), [1]))
    assert changes(found) == [{"toll": (5, 400)}]


def test_two_parameters_in_the_same_step_are_told_apart(tolls):
    found = diagnose(
        world(tolls), logs(world(tolls, "override(toll, 9). override(fuel, 1)."), [1, 2])
    )
    assert sorted(changes(found), key=str) == [{"fuel": (3, 1)}, {"toll": (5, 9)}]


def test_a_threshold_is_given_as_an_interval():
    found = diagnose(world("pig"), logs(world("pig", "override(target, 30)."), [1]))
    (novelty,) = found.novelties
    (bounds,) = novelty.hypothesis.bounds
    assert (novelty.novelty_class, bounds.subject, found.unexplained) == ("new_entity", "target", 0)
    assert bounds.low <= 30 <= bounds.high


def test_a_parameter_is_found_through_unobserved_fluents():
    seen = logs(world("pig", "override(bust_face, 3)."), [3], observed={"score(ann)", "score(bob)"})
    assert changes(diagnose(world("pig"), seen)) == [{"bust_face": (1, 3)}]


def test_the_start_of_a_change_is_found(tolls):
    before, after = logs(world(tolls), [1]), logs(world(tolls, "override(wage, 30)."), [2, 3])
    found = diagnose(world(tolls), [*before, *after])
    (novelty,) = found.novelties
    assert (novelty.rules, found.unexplained) == (("override(wage, 30).",), 0)
    assert (novelty.onset.after.file, novelty.onset.by.file) == ("game_1.jsonl", "game_2.jsonl")
    assert novelty.onset.by.line == found.first_violation_lines[1]


def test_a_change_back_leaves_the_old_value_in_force(tolls, write):
    changed = logs(world(tolls, "override(wage, 30)."), [2, 3])
    found = diagnose(
        world(tolls), [*logs(world(tolls), [1]), *changed, *logs(world(tolls), [4, 5, 6, 7])]
    )
    assert found.unexplained == 0
    assert world(tolls, found.overlay()).rules.parameters["wage"] == 20


def test_a_start_is_read_off_the_log():
    found = diagnose(world("pig"), [as_log(played(world("pig", "override(score(bob), 10)."), 1))])
    (novelty,) = found.novelties
    assert (novelty.novelty_class, novelty.rules) == (
        "state_trigger",
        ("override(score(bob), 10).",),
    )
