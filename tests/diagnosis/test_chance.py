"""Loaded dice and changed decks."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import product

import pytest
from recording import as_log, logs, played, world

from ruleshift import Position, diagnose, load_game, odds
from ruleshift.asp.terms import parse_term
from ruleshift.reasoner.diagnosis.chance import betting
from ruleshift.reasoner.diagnosis.chance.draws import Draw, Draws, draws_in
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point

LOADED = "override(weight(6), 3)."
# One player draws for ever. Each test gives chance its rules.
TABLE = """
    player(ann).
    init(draws, 0).
    add(draws, 1, drawn) :- does(chance, _).
    terminal :- holds(draws, 100000).
    goal(ann, 0).
"""
WHEEL = TABLE + "chance(spin(red; green; blue), 1)."
WEIGHTS = """
    default(weight(red; green; blue), 1).
    chance(spin(Colour), Weight) :- param(weight(Colour), Weight).
"""
# Every other draw, the urn has three more red balls.
URN = (
    TABLE
    + """
    chance(ball(red), 1 + 3 * (Draws \\ 2)) :- holds(draws, Draws).
    chance(ball(green; blue), 2).
"""
)
# Nobody sees which coin is in play, and the coins are swapped after each toss.
COINS = (
    TABLE
    + """
    init(coin, 0).
    set(coin, 1 - Coin, swap) :- holds(coin, Coin), does(chance, _).
    chance(heads, 1 + 8 * Coin) :- holds(coin, Coin).
    chance(tails, 9 - 8 * Coin) :- holds(coin, Coin).
"""
)


@cache
def game_of_pig(overlay, seed):
    return played(world("pig", overlay), seed)


def pig(overlay, seeds):
    return [as_log(game_of_pig(overlay, seed), f"game_{seed}.jsonl") for seed in seeds]


def drawn(outcomes, **header):
    """A log of one of the games above."""
    lines = [
        {"does": {"chance": outcome}, "changes": {"draws": count}}
        for count, outcome in enumerate(outcomes, 1)
    ]
    return as_log([{"format": 1, "state": {"draws": 0}, **header}, *lines])


def spins(red, green, blue, count, seed=0):
    colours = ["spin(red)", "spin(green)", "spin(blue)"]
    return random.Random(seed).choices(colours, [red, green, blue], k=count)


def draws_of(game, played_logs):
    inquiry = Inquiry.open(game, played_logs, lambda *_: None)
    return draws_in(inquiry, inquiry)


def test_the_capital_is_a_martingale_whatever_the_menus():
    """Its mean over every course is 1, even where the next menu depends on the last draw."""
    one, two, other = map(parse_term, ["die(1,1)", "die(1,2)", "die(2,2)"])
    menus = [{one: 1, two: 3}, {one: 2, two: 1, "edge": 1}, {other: 1, "blank": 5}]
    mean = 0
    for choices in product(range(3), repeat=5):
        draws, probability, menu = [], 1, menus[0]
        for choice in choices:
            if choice >= len(menu):
                break
            picked = list(menu)[choice]
            draws.append(Draw(Point(0, len(draws)), 0, menu, picked))
            probability *= menu[picked] / sum(menu.values())
            menu = menus[(choice + len(draws)) % 3]
        else:
            mean += probability * betting.capital(Draws.of(draws))[-1]
    assert mean == pytest.approx(1)


def test_a_loaded_die_is_learned_saved_and_then_clean(cli, write, tmp_path):
    files = [
        write(f"{seed}.jsonl", "\n".join(map(json.dumps, game_of_pig(LOADED, seed))))
        for seed in range(30)
    ]
    saved = tmp_path / "learned.lp"
    run = cli("diagnose", "pig", *files, "--json", "--save", saved)
    (novelty,) = run.json["novelties"]
    assert (run.status, run.json["unexplained"], novelty["onset"]) == (1, 0, None)
    assert {log["first_violation_line"] for log in run.json["logs"]} == {None}
    assert (novelty["class"], novelty["rules"]) == ("new_entity", [LOADED])
    (weight,) = novelty["chance"]["weights"]
    assert 2 < weight["low"] < 3 < weight["high"] < 4.5
    assert cli("diagnose", "pig", *files, "--with", saved, "--json").status == 0


def test_a_few_rolls_do_not_settle_a_weight():
    (drift,) = diagnose(world("pig"), pig(LOADED, range(4))).novelties
    assert not drift.settled
    assert drift.rivals
    assert "not settled" in str(drift)


def test_fair_games_raise_no_alarm():
    assert not diagnose(world("pig"), pig("", range(15))).novel


def test_a_log_named_many_times_counts_once():
    assert not diagnose(world("pig"), pig("", [1]) * 30).novel


def test_a_late_change_is_placed_and_weighed_from_there(write):
    log = drawn(spins(1, 1, 1, 2000) + spins(4, 1, 1, 600, seed=1))
    (drift,) = diagnose(load_game(write("wheel.lp", WHEEL)), [log]).novelties
    assert 1950 < drift.onset.after.line <= 2001 < drift.onset.by.line < 2050
    assert drift.summary == "spin(red) has weight 4, not 1"


def test_of_two_changes_the_last_is_learned(write):
    log = drawn(spins(5, 1, 1, 500) + spins(1, 1, 3, 800, seed=1))
    (drift,) = diagnose(load_game(write("wheel.lp", WHEEL)), [log]).novelties
    assert drift.summary == "spin(blue) has weight 3, not 1"
    assert abs(drift.onset.by.line - 500) < 40


def test_a_change_that_passed_is_reported_with_no_rule(write):
    log = drawn(spins(5, 1, 1, 400) + spins(1, 1, 1, 800, seed=1))
    found = diagnose(load_game(write("wheel.lp", WHEEL)), [log])
    (drift,) = found.novelties
    assert (drift.rules, drift.settled) == ((), False)
    assert "It probably ended after line" in str(found)


@pytest.mark.parametrize(
    ("weights", "count"), [((3, 1, 1), 400), ((1, 0, 1), 100), ((1, 2, 2), 800)]
)
def test_without_parameters_the_weights_are_written_as_rules(write, weights, count):
    game, log = write("wheel.lp", WHEEL), drawn(spins(*weights, count))
    found = diagnose(load_game(game), [log])
    learned = load_game(game, [write("learned.lp", found.overlay())])
    outcomes = {str(k): v for k, v in Position.of(learned, {}).outcomes().items()}
    assert tuple(outcomes.get(f"spin({x})", 0) for x in ("red", "green", "blue")) == weights
    assert found.novelties[0].rules[0].startswith("retract(chance(spin(")
    assert not diagnose(learned, [log]).novel


def test_weights_that_depend_on_the_state_are_tested_and_multiplied(write):
    game, chooser = load_game(write("urn.lp", URN)), random.Random(0)

    def balls(factor):
        colours = ["ball(red)", "ball(green)", "ball(blue)"]
        weights = ([factor * (1 + 3 * (count % 2)), 2, 2] for count in range(600))
        return drawn([chooser.choices(colours, each)[0] for each in weights])

    assert not diagnose(game, [balls(1)]).novel
    (drift,) = diagnose(game, [balls(3)]).novelties
    assert drift.rules[1] == "chance(ball(red), 3 * Weight) :- was(chance(ball(red), Weight))."


def test_weights_that_still_fail_the_test_are_not_settled(write):
    """Red comes in spells, which no one weight can say."""
    spells = [spins(1 + 9 * (spell % 2), 1, 1, 200, seed=spell) for spell in range(12)]
    log = drawn([spin for spell in spells for spin in spell] + spins(3, 1, 1, 400))
    (drift,) = diagnose(load_game(write("wheel.lp", WHEEL)), [log]).novelties
    assert not drift.settled
    assert "fails the test under these weights too" in str(drift)


def test_draws_are_left_out_while_their_weights_are_in_doubt(write):
    game, tosses = load_game(write("coins.lp", COINS)), ["heads", "tails"] * 50
    assert diagnose(game, [drawn(tosses)]).novel
    # The same tosses are likely enough if the log began with the other coin, as it may have.
    assert not diagnose(game, [drawn(tosses, resumed=True)]).novel


def test_doubt_about_other_fluents_does_not_blind_the_test(write):
    game = load_game(write("wheel.lp", WHEEL + "init(mood, 0)."))
    assert diagnose(game, [drawn(spins(5, 1, 1, 200), resumed=True)]).novel


def test_a_resumed_log_is_tested_once_its_phase_is_known():
    resumed = [
        replace(log, resumed=True)
        for log in logs(world("pig", LOADED), range(8), observed=["pot", "turn"])
    ]
    (drift,) = diagnose(world("pig"), resumed).novelties
    assert drift.summary.startswith("face(6) has weight")


def test_refused_and_impossible_outcomes_are_no_draws():
    lines = played(world("pig"), 0)
    roll = next(i for i, line in enumerate(lines) if "chance" in line.get("does", ()))
    refused = {"does": {"chance": "face(6)"}, "accepted": False}
    odd = [*lines[:roll], refused, {**lines[roll], "does": {"chance": "face(9)"}}]
    assert len(draws_of(world("pig"), [as_log(lines[: roll + 1])])) == 1
    assert len(draws_of(world("pig"), [as_log(odd)])) == 0


def test_a_new_face_is_reported_once_even_if_it_comes_late():
    played_logs = pig("", range(20)) + pig("default(weight(7), 1).", range(20, 26))
    (novelty,) = diagnose(world("pig"), played_logs).novelties
    assert novelty.rules == ("default(weight(7), 1).",)


def test_a_new_outcome_gets_its_weight_in_its_own_rule():
    played_logs = pig("default(weight(7), 4).", range(25))
    found = diagnose(world("pig"), played_logs)
    (novelty,) = found.novelties
    assert novelty.rules == ("default(weight(7), 4).",)
    assert not diagnose(world("pig", found.overlay()), played_logs).novel


def test_a_loaded_die_is_found_beside_a_broken_rule():
    found = diagnose(world("pig"), pig(LOADED + "override(bust_face, 2).", range(30)))
    assert [each.rules for each in found.novelties] == [("override(bust_face, 2).",), (LOADED,)]


def test_the_engines_agree(write):
    game = write("wheel.lp", TABLE + WEIGHTS)
    log = drawn(spins(1, 0, 1, 50))
    reports = [diagnose(load_game(game, (), each), [log]) for each in ("clingo", "native")]
    assert str(reports[0]) == str(reports[1])
    assert reports[0].novelties[0].rules == ("override(weight(green), 0).",)


def test_dice_that_changed_alike_are_one_novelty_and_the_landing_odds_follow():
    odd_only = world("monopoly").with_parameters(
        {parse_term(f"weight({die},{face})"): 0 for die in (1, 2) for face in (2, 4, 6)}
    )
    found = diagnose(world("monopoly"), logs(odd_only, [0], most_steps=900))
    (drift,) = found.novelties
    assert len(drift.rules) == 6

    def chance_of_square_6(game):
        return odds(Position.of(game, {}), "position(player_1)", "6").as_json()["probability"]

    # Of the nine throws of two odd faces, three make six.
    saved = world("monopoly", found.overlay())
    assert chance_of_square_6(saved) == pytest.approx(3 / 9)
    assert chance_of_square_6(world("monopoly")) == pytest.approx(5 / 36)
