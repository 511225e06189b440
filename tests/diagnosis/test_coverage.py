"""What a diagnosis says that the logs have confirmed."""

import json
from dataclasses import replace

import pytest
from recording import as_log, logs, world

from ruleshift import diagnose, load_game, shipped
from ruleshift.asp.engines import game_for
from ruleshift.asp.rules import Rules
from ruleshift.reasoner.diagnosis.replay import replay

START = {"format": 1, "state": {"pot": 0, "score(ann)": 0, "score(bob)": 0, "turn": "ann"}}
HEAD_START = {"format": 1, "state": {"score(bob)": 10}}
ROLL = {"does": {"ann": "roll"}, "changes": {}}
FOUR = {"does": {"chance": "face(4)"}, "changes": {"pot": 4}}
REFUSED = {"does": {"ann": "bank"}, "accepted": False}


def coverage(*lines, overlay=""):
    return diagnose(world("pig", overlay), [as_log([START, *lines])]).coverage


def rule(found, start):
    (claim,) = [each for each in found.rules if each.source.text.startswith(start)]
    return claim


def parameter(found, name):
    return next(each for each in found.parameters if str(each.name) == name)


def test_an_empty_log_confirms_no_rule_and_strategy_is_left_out():
    found = coverage()
    assert not any(claim.confirmed_at for claim in found.rules)
    assert {claim.place.split(":")[0] for claim in found.rules} == {"pig.lp"}


def test_a_rule_is_confirmed_at_the_line_where_it_mattered():
    found = coverage(ROLL, FOUR)
    assert rule(found, "add(pot").confirmed_at.line == 3
    assert not rule(found, "add(score").confirmed_at


def test_a_rule_that_fired_to_no_effect_is_not_confirmed():
    bust = {"does": {"chance": "face(1)"}, "changes": {"turn": "bob"}}
    assert not rule(coverage(ROLL, bust), "set(pot, 0").confirmed_at
    lost = {**bust, "changes": {"turn": "bob", "pot": 0}}
    assert rule(coverage(ROLL, FOUR, ROLL, lost), "set(pot, 0").confirmed_at


def test_an_unobserved_effect_is_confirmed_only_by_what_follows():
    assert not rule(coverage(ROLL), "set(phase, rolling").confirmed_at
    assert rule(coverage(ROLL, FOUR), "set(phase, rolling").confirmed_at.line == 2


def test_a_precondition_is_confirmed_only_by_a_refused_attempt():
    assert not rule(coverage(ROLL, FOUR), "refused").confirmed_at
    assert rule(coverage(REFUSED), "refused").confirmed_at.line == 2


def test_a_refusal_with_two_reasons_confirms_neither():
    found = coverage(REFUSED, overlay="refused(Player, bank, shy) :- holds(score(Player), 0).")
    assert [claim.confirmed_at for claim in found.rules if claim.precondition] == [None, None]


def test_a_step_that_went_otherwise_confirms_nothing():
    odd = {**FOUR, "changes": {"pot": 9}}
    found = diagnose(world("pig"), [as_log([START, ROLL, odd])], time_limit=0)
    assert not rule(found.coverage, "add(pot").confirmed_at


def test_a_parameter_is_confirmed_and_may_be_exact():
    found = diagnose(world("pig"), logs(world("pig"), [0])).coverage
    assert parameter(found, "bust_face").exact
    assert parameter(found, "weight(4)").confirmed_at
    assert not parameter(found, "weight(4)").exact
    assert not parameter(coverage(ROLL, FOUR), "weight(5)").confirmed_at


def test_a_learned_value_is_the_one_that_is_confirmed():
    found = diagnose(world("pig"), logs(world("pig", "override(bust_face, 2)."), [0])).coverage
    assert (parameter(found, "bust_face").value, parameter(found, "bust_face").exact) == (2, True)


def test_names_starting_values_and_retractions_are_covered(write):
    game = write(
        "walk.lp",
        """
        player(ann).
        default(purse, 7). default(home, cave). default(inn, tavern).
        init(coins, Coins) :- param(purse, Coins).
        init(place, road).
        option(ann, (rest; drink)) :- holds(place, road).
        set(place, Home, rest) :- does(ann, rest), param(home, Home).
        set(place, Inn, drink) :- does(ann, drink), param(inn, Inn).
        add(coins, -1, toll) :- does(ann, _).
        terminal :- not holds(place, road).
        goal(ann, 0).
        """,
    )
    free = write("free.lp", "retract(add(coins, _, toll)) :- does(ann, rest).")
    header = {"format": 1, "state": {"coins": 7, "place": "road"}}
    log = as_log([header, {"does": {"ann": "rest"}, "changes": {"place": "cave"}}])
    found = diagnose(load_game(game, [free]), [log]).coverage
    lines = {str(x.name): x.confirmed_at and x.confirmed_at.line for x in found.parameters}
    assert lines == {"purse": 1, "home": 2, "inn": None}
    assert rule(found, "retract").confirmed_at


def test_a_rule_is_confirmed_just_when_the_log_breaks_the_rules_without_it():
    game = world("pig")
    (log,) = logs(game, [3], tries=["bank"], most_steps=25)
    for claim in diagnose(game, [log]).coverage.rules:
        layers = [
            replace(layer, rules=tuple(x for x in layer.rules if x.source != claim.source))
            for layer in game.rules.layers
        ]
        broken = replay(game_for(Rules(layers), "clingo"), log).misses
        assert bool(broken) == bool(claim.confirmed_at), claim


def test_an_ending_is_confirmed_by_the_last_line():
    (log,) = logs(world("pig"), [0])
    found = diagnose(world("pig"), [log]).coverage
    assert rule(found, "terminal").confirmed_at.line == log.last_line


@pytest.mark.parametrize(("leeway", "exact"), [({}, True), ({"coins": (1, 3)}, False)])
def test_a_price_that_is_seen_only_roughly_is_not_exact(write, leeway, exact):
    shop = """
        player(ann). default(price, 5). init(coins, 7). option(ann, buy).
        add(coins, -Price, bought) :- does(ann, buy), param(price, Price).
        terminal :- holds(coins, 0).  goal(ann, 0).
    """
    bought = {"does": {"ann": "buy"}, "changes": {"coins": 2}}
    log = as_log([{"format": 1, "state": {"coins": 7}}, bought])
    log = replace(log, events=[replace(log.events[0], leeway=leeway)])
    price = parameter(diagnose(load_game(write("shop.lp", shop)), [log]).coverage, "price")
    assert (price.confirmed_at.line, price.exact) == (2, exact)


def test_the_command_reports_coverage(cli, write):
    clean, novel = shipped("logs/pig_clean.jsonl"), write("novel.jsonl", json.dumps(HEAD_START))
    assert "Rules never confirmed: pig.lp:45" in cli("diagnose", "pig", clean).out
    assert "pig.lp:46: terminal :- winner(_)." in cli("diagnose", "pig", clean, "--coverage").out
    rules = cli("diagnose", "pig", clean, "--json", "--coverage").json["coverage"]["rules"]
    assert [each["line"] for each in rules if not each["confirmed"]] == [45, 46, 47, 48]
    assert cli("diagnose", "pig", novel, "--json").json["coverage"] is None
    assert cli("diagnose", "pig", novel, "--json", "--coverage").json["coverage"]["parameters"]
    on_clingo = cli("diagnose", "pig", novel, "--coverage", "--engine", "clingo")
    assert (on_clingo.status, "needs the native engine" in on_clingo.out) == (1, True)
