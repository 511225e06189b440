"""Whole matches against the real server."""

import re

from match_manager import AVAILABLE, BUSY, LONG, STICKS, Match, eventually

# Zed comes first in a joint move, though not in the alphabet.
BIDS = """
(role zed) (role amy) (init open) (size low) (size high)
(<= (legal ?p (bid ?s)) (role ?p) (size ?s))
(<= (next (made ?p ?s)) (does ?p (bid ?s)))
(<= terminal (not (true open)))
(<= (goal ?p 100) (true (made ?p high)))
(<= (goal ?p 0) (true (made ?p low)))
"""
# Its symbols would be directives, calls and strings, if they reached clingo as they are.
LOCK = """
(role #script) (init (at 0)) (key 0 #include 1) (key 1 @open 2)
(button #include) (button @open) (button "/etc/passwd".)
(<= (legal #script (press ?b)) (button ?b))
(<= (next (at ?m)) (true (at ?n)) (does #script (press ?b)) (key ?n ?b ?m))
(<= stuck (not (true (at 0))) (not (true (at 1))))
(<= terminal stuck)
(<= (goal #script 100) (true (at 2)))
(<= (goal #script 0) (not (true (at 2))))
"""


def test_taking_turns_in_upper_case_with_scrambled_names(server):
    names = {"sticks": "Blorf", "take": "zz-top", "noop": "x1", "white": "noop", "++": "cell"}
    rules = re.sub(r"[^\s()]+", lambda word: names.get(word[0].lower(), word[0]), STICKS).upper()
    match = Match(server, rules.replace("\n", "\r\n"), "noop")
    assert match.finish() == 100
    assert match.replies == ["(ZZ-TOP 2)", "X1", "(ZZ-TOP 2)"]


def test_moving_at_the_same_time(server):
    match = Match(server, BIDS, "zed")
    match.finish()
    assert re.search(r"turn 1: \(bid \w+\) \(searched\)", server.log)


def test_a_puzzle_whose_symbols_look_like_code(server):
    match = Match(server, LOCK, "#script")
    assert match.finish() == 100
    assert match.replies == ["(press #include)", "(press @open)"]


def test_a_match_is_undisturbed_by_messages_that_do_not_belong(server):
    match = Match(server, STICKS, "White")
    assert server.say("(INFO)") == BUSY
    for message in [
        f"(START other robot ({BIDS}) 5 5)",
        f"(START m.1 White ({STICKS}) 5 5)",
        f"(PREVIEW ({BIDS}) 5)",
        "(PLAY other NIL)",
        "(STOP other NIL)",
        "(ABORT other)",
    ]:
        assert server.say(message) == "busy"
    for moves, cause in [
        ("((take 2))", "a move for each of 2 roles, not 1"),
        ("(noop (take 2))", "`White` cannot play `noop` here"),
        ("((grab 2) noop)", "no symbol `grab`"),
        ("(" * 60 + ")" * 60, "nested more than 50"),
    ]:
        reply = server.request(f"(PLAY m.1 {moves})")
        assert (reply.status, cause in reply.text) == (400, True), reply.text
    match.turn(instead="(take 1)")  # As a manager does with a move that comes late.
    match.turn()
    match.turn(instead="(take 2)")
    assert match.finish() == 0
    assert server.say("(PLAY m.1 NIL)") == "busy"


def test_rules_that_cannot_be_played_are_refused_and_free_the_server(server):
    for role, rules, cause in [
        ("ann", "(role ann)\n(<= (legal ann ?x) (role ann))", "<rules>:2: unsafe variable `?x`"),
        ("open", BIDS, "`open` is not a role"),
    ]:
        reply = server.request(f"(START m.1 {role} ({rules}) {LONG} 5)")
        assert (reply.status, cause in reply.text) == (400, True), reply.text
        assert server.say("(INFO)") == AVAILABLE


def test_a_fault_that_the_search_meets_leaves_a_legal_move(server):
    Match(server, BIDS + "(<= (goal ?p 50) (true (made ?p low)))", "amy")
    assert server.say("(PLAY m.1 NIL)") in ("(bid low)", "(bid high)")
    assert eventually(lambda: "The search failed" in server.log)


def test_a_published_game(server, reference):
    rules = (reference / "data" / "gdl" / "ticTacToe.kif").read_text(encoding="utf-8")
    assert Match(server, rules, "xplayer").finish() >= 50
