"""Logs that start in mid-game, leave fluents out or hold no move."""

import pytest
from recording import as_log, logs, played, world

from ruleshift import diagnose, parse_term
from ruleshift.reasoner.diagnosis.replay import replay

SHOP = """
    player(me). default(floor, 0). default(days, 40). default(wage, 3). default(purse, 10).
    init((cash; safe), Purse) :- param(purse, Purse).  init(day, 0).  init(shift, early).
    option(me, (work; spend(2); spend(7))).
    open(me, spend(Sum)) :- does(me, spend(Sum)).
    refused(me, spend(Sum), broke) :-
        option(me, spend(Sum)), holds(cash, Cash), param(floor, Floor), Cash - Sum < Floor.
    refused(me, spend(Sum), shut) :- option(me, spend(Sum)), holds(shift, early).
    add(cash, -Sum, spent) :- does(me, spend(Sum)).
    add(cash, Wage, paid) :- does(me, work), param(wage, Wage).
    set(shift, late, tired) :- does(me, work).
    add(day, 1, passes).
    terminal :- holds(day, Day), param(days, Day).
    goal(me, Cash) :- holds(cash, Cash).
"""
LATE = {"day": 30, "cash": 200, "shift": "late"}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    path = tmp_path_factory.mktemp("partial") / "shop.lp"
    path.write_text(SHOP, encoding="utf-8")
    return path


def resumed(game, observed, start=LATE, seed=1):
    header, *lines = played(game, seed, observed=observed, start=start)
    return [{**header, "resumed": True}, *lines]


def rules(found):
    assert found.unexplained == 0
    return [rule for novelty in found.novelties for rule in novelty.rules]


@pytest.mark.parametrize("observed", [{"cash"}, {"day"}, set()])
def test_an_ending_that_reads_what_was_never_seen_raises_no_alarm(shop, observed):
    assert replay(world(shop), as_log(resumed(world(shop), observed))).discrepancies == []


def test_nor_does_a_win_by_a_score_that_was_never_seen():
    lines = resumed(world("pig"), {"pot", "turn"}, {parse_term("score(ann)"): 40})
    assert replay(world("pig"), as_log(lines)).discrepancies == []


def test_a_name_that_is_set_from_one_in_doubt_stays_in_doubt_until_play_shows_it():
    header = {"format": 1, "state": {"pot": 0}, "resumed": True}
    bust = {"does": {"chance": "face(1)"}}
    ann, bob = ({"does": {player: "roll"}} for player in ("ann", "bob"))
    seen = replay(world("pig"), as_log([header, bust, ann, bust, bob, bust, bob]))
    assert [each.location.line for each in seen.discrepancies] == [7]


def test_a_player_may_be_guessed_for_a_fluent_that_starts_as_none(write):
    game = write(
        "crown.lp",
        """
        player(ann; bob). init(king, none). init(day, 0). goal(Player, 0) :- player(Player).
        option(ann, seize). option(Player, decree) :- holds(king, Player), player(Player).
        set(king, Player, seized) :- does(Player, seize).
        add(day, 1, passes). terminal :- holds(day, 9).
        """,
    )
    header = {"format": 1, "state": {"day": 3}, "resumed": True}
    decree = {"does": {"ann": "decree"}, "changes": {"day": 4}}
    assert replay(world(game, engine="clingo"), as_log([header, decree])).discrepancies == []


def test_a_payoff_is_still_judged_if_it_reads_only_what_was_seen(shop):
    *lines, _ = resumed(world(shop), {"cash"})
    seen = replay(world(shop), as_log([*lines, {"end": True, "goals": {"me": -1}}]))
    assert [each.location.line for each in seen.discrepancies] == [len(lines) + 1]


def test_a_number_that_was_never_seen_may_be_far_from_its_start(shop):
    header = {"format": 1, "state": {"day": 3, "shift": "late"}, "resumed": True}
    spree = {"does": {"me": "spend(900)"}, "changes": {"day": 4}}
    assert replay(world(shop), as_log([header, spree])).discrepancies == []


def test_a_number_that_was_never_seen_confirms_nothing(shop):
    lines = resumed(world(shop), {"day", "shift"})
    claims = diagnose(world(shop), [as_log(lines)]).coverage.parameters
    assert not [each for each in claims if each.name in ("floor", "wage") and each.confirmed_at]


def test_a_parameter_is_found_after_a_guess(shop):
    lines = [
        {"format": 1, "state": {"cash": 20, "day": 5}, "resumed": True},
        {"does": {"me": "spend(21)"}, "accepted": False},
        {"does": {"me": "spend(2)"}, "changes": {"cash": 18, "day": 6}},
        {"does": {"me": "work"}, "changes": {"cash": 23, "day": 7}},
    ]
    assert rules(diagnose(world(shop), [as_log(lines)], plain=True)) == ["override(wage, 5)."]


def test_a_limit_of_zero_may_become_negative(shop):
    overdrawn = logs(world(shop, "override(floor, -20)."), [1, 2], tries=["spend(7)"])
    assert rules(diagnose(world(shop), overdrawn, plain=True)) == ["override(floor, -20)."]


@pytest.mark.parametrize("first", [None, {"cash"}])
def test_a_starting_parameter_is_found_from_some_of_its_fluents(shop, first):
    rich = world(shop, "override(purse, 30).")
    seen = [*logs(rich, [1], observed=first), *logs(rich, [2], observed={"cash"})]
    assert rules(diagnose(world(shop), seen, plain=True)) == ["override(purse, 30)."]


def test_rivals_are_weighed_when_the_last_log_has_no_move(shop):
    header = {"format": 1, "state": {"cash": 10, "day": 0, "safe": 10, "shift": "early"}}
    seen = logs(world(shop, "add(cash, 1, tip) :- does(me, work), holds(day, N), N > 34."), [1])
    assert diagnose(world(shop), [*seen, as_log([header], "empty.jsonl")]).unexplained == 0
