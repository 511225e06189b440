"""Rules are learned in games with fortunes, strings for names, and bare numbers for actions."""

import pytest
from recording import logs, world

from ruleshift import diagnose
from ruleshift.asp.position import Position
from ruleshift.asp.terms import Text

FUND = """
    player(ann).
    init(cash, 900000007). init(price, none). init(day, 0).
    option(ann, ("wait"; "sell"; 130000; 250000; 470000; 810000)).
    refused(ann, "sell", "too dear") :- holds(price, N), N > 300000.
    refused(ann, "sell", "too late") :- holds(day, Day), Day > 14.
    set(price, none, "gone") :- does(ann, ("wait"; "sell")).
    set(price, N, "asked") :- does(ann, N), N < 1000000.
    add(day, 1, "tick") :- does(_, _).
    terminal :- holds(day, 16).  goal(ann, N) :- holds(cash, N).
"""
ALL_AT_ONCE = """
    player(ann; bob). init(round, 0).
    option(P, bid(1..2)) :- player(P).
    add(round, 1, tick) :- does(_, _).
    terminal :- holds(round, 8).  goal(P, 0) :- player(P).
"""


@pytest.fixture
def learned(write):
    def learned(novelty, rules=FUND):
        game = write("game.lp", rules)
        found = diagnose(world(game), logs(world(game, novelty), range(3)))
        assert (found.novel, found.unexplained) == (True, 0), str(found)
        return found

    return learned


def test_a_threshold_is_bounded_by_the_evidence_and_passed_by_no_name(learned):
    found = learned("add(cash, 5, x) :- does(_, _), holds(price, N), N > 300000, N != none.")
    (novelty,) = found.novelties
    assert [(each.low, each.high) for each in novelty.hypothesis.bounds] == [(250001, 470000)]
    assert "!= none" in found.overlay()


def test_a_share_of_a_fortune_does_not_overflow(learned):
    found = learned('add(cash, N / 10, x) :- does(_, "wait"), holds(cash, N).')
    assert "N / 10," in found.overlay()


def test_lifting_one_reason_that_is_a_string_leaves_the_others(learned):
    found = learned('retract(refused(_, _, "too dear")).')
    assert Position.start(found.game).allows("ann", Text("sell"))
    assert not Position.of(found.game, {"day": 15}).allows("ann", Text("sell"))


def test_a_new_bare_number_does_not_allow_any_action_at_all(learned):
    start = Position.start(learned("option(ann, 7).").game)
    assert [start.allows("ann", each) for each in (7, 8, "cheat")] == [True, False, False]


def test_a_new_action_is_not_confused_with_those_made_at_the_same_time(learned):
    assert "= (7)" in learned("option(P, bid(7)) :- player(P).", ALL_AT_ONCE).overlay()


def test_an_amount_is_not_taken_from_a_name(learned):
    assert (
        "!= none" in learned("add(cash, N, x) :- does(_, _), holds(price, N), N != none.").overlay()
    )
