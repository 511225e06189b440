import re

import pytest

from ruleshift.asp.problems import InputError
from ruleshift.reasoner.explanation.contrast import contrast
from ruleshift.reasoner.explanation.explain import explain
from ruleshift.reasoner.explanation.typed_moves import typed_moves

ROLL = [{"chance": "die(1,1)"}, {"chance": "die(2,3)"}]
TWO_THROWS = [{"ann": "roll"}, {"chance": "face(3)"}, {"ann": "roll"}, {"chance": "face(4)"}]


def flat(result):
    return " ".join(str(result).split())


@pytest.mark.parametrize(
    ("state", "query", "words"),
    [
        ({}, "legal(ann, bank).", "There must be something to bank."),
        ({}, "legal(bob, roll)", "but turn is ann, not bob"),
        ({"phase": "rolling"}, "legal(ann, roll)", "as chance is to move"),
        ({"score(bob)": 60}, "legal(ann, roll)", "as the game is over. The first to reach"),
        ({}, "legal(ann, face(3))", "No rule offers that action."),
        ({}, "holds(turn, bob)", "turn is ann, not bob"),
        ({"score(bob)": 45}, "terminal", "Score >= Target fails (45 >= 50)"),
        ({}, "rival(Same, Same)", "there is no rival(Same,Same)"),
        ({}, "bust", "No move is being made here."),
    ],
)
def test_why_not(pig, state, query, words):
    answer = explain(pig.changed(state), query)
    assert not answer.holds
    assert words in flat(answer)


def test_variables_explain_every_instance(pig):
    answer = explain(pig.changed({"pot": 3}), "legal(Player, _)")
    assert [each.claim for each in answer.proof.children] == ["legal(ann,bank)", "legal(ann,roll)"]
    assert explain(pig, "refused(ann, bank, Why)").proof.claim == "refused(ann,bank,empty_pot)"


def test_what_is_legal_for_chance_is_an_outcome(pig):
    assert explain(pig.changed({"phase": "rolling"}), "legal(chance, face(3))").holds


def test_an_open_action_is_judged_as_tried(monopoly):
    auction = monopoly.changed({"phase": "auction", "standing_bid": 5})
    assert explain(auction, "legal(player_1, bid(7))").holds
    assert explain(auction, "legal(Who, bid(7))").proof.claim == "legal(player_1,bid(7))"
    assert "Amount <= Standing (3 <= 5)" in flat(explain(auction, "legal(player_1, bid(3))"))
    assert "may name any amount" in flat(explain(auction, "legal(player_2, bid(7))"))


def test_a_refusal_gives_its_values(monopoly):
    state = {"phase": "after_roll", "position(player_1)": 3, "may_buy(player_1)": "true"}
    position = monopoly.changed({**state, "cash(player_1)": 40})
    text = str(explain(position, "legal(player_1, buy(baltic_avenue))"))
    assert "Nobody may choose to spend more than they have." in text
    assert "Cash < Cost (40 < 60)" in text
    assert len(text.splitlines()) <= 4


def test_a_roll_explains_salary_and_rent_together(monopoly):
    state = {"phase": "rolling", "position(player_1)": 39, "owner(baltic_avenue)": "player_2"}
    position = monopoly.changed(state)
    answer = explain(position, "cash(player_1)", ROLL)
    assert answer.verdict == "cash(player_1) goes from 1500 to 1696."
    for words in ("cash(player_1) +200", "go_salary is 200", "cash(player_1) -4", "pays the owner"):
        assert words in flat(answer)
    assert "frame.lp" not in str(answer)
    assert explain(position, "lands_on(player_1, baltic_avenue)", ROLL).holds
    assert explain(position, "holds(next_die, 1)", ROLL).holds
    assert not explain(position, "next(cash(player_1), 1500)", ROLL).holds


def test_a_predicate_comes_before_a_fluent_of_its_name(monopoly):
    position = monopoly.changed({"owner(boardwalk)": "player_1"})
    moves = [{"player_1": "mortgage(boardwalk)"}]
    assert "For the fluent" in str(explain(position, "mortgaged(boardwalk)", moves))
    assert explain(position, "mortgaged(boardwalk)", moves, changed=True).holds


def test_a_change_covers_every_step(pig):
    for query in ("pot", "next(pot, 7)", "next(pot, 5)"):
        text = str(explain(pig, query, TWO_THROWS))
        assert "pot +4" in text
        assert "pot +3" in text
    assert explain(pig, "next(pot, 3)", TWO_THROWS).holds
    assert "pot +3" in str(explain(pig, "next(pot, 3)", TWO_THROWS[:3]))


def test_a_fluent_that_stays_has_its_nearest_rules(pig):
    answer = explain(pig, "score(ann)", [{"ann": "roll"}])
    assert not answer.holds
    assert "but ann plays roll, not bank" in str(answer)
    assert not explain(pig, "score(_)", [{"ann": "roll"}]).holds


def test_an_illegal_move_is_pointed_out(pig):
    assert "do not allow the move (bob plays bank)" in str(explain(pig, "turn", [{"bob": "bank"}]))


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("legl(ann, bank)", "legal/2"),
        ("legal(ann)", "legal/2"),
        ("legal(an, bank)", "ann"),
        ("option(ann, bnak)", "bank"),
        ("scor(ann)", "score/1"),
        ("score(anne)", "score(ann)"),
        ("next(pott, 1)", "pot"),
        ("holds(turn, bobb)", "bob"),
        ("param(targt, _)", "target"),
        ("refused(ann, bank, empty_pott)", "empty_pot"),
    ],
)
def test_a_misspelling_is_no_false_atom(pig, query, meant):
    with pytest.raises(InputError) as raised:
        explain(pig, query)
    assert f"Did you mean `{meant}`?" in str(raised.value)


@pytest.mark.parametrize(
    "query",
    [
        "",
        "legal(ann",
        "not terminal",
        "terminal, bust",
        "terminal. bust",
        "terminal. #const a = 1",
        'terminal. #include "other.lp"',
        "winner(ann; bob)",
        "holds(pot, 1..9)",
        "holds(pot, 1 / 0)",
        "holds(pot, @call())",
        "Pot",
    ],
)
def test_a_query_is_exactly_one_atom(pig, query):
    with pytest.raises(InputError, match="query"):
        explain(pig, query)


def test_an_open_action_may_bring_in_a_name(start_of):
    position = start_of("open(solo, say(Word)) :- does(solo, say(Word)).")
    assert explain(position, "legal(solo, say(hello))").holds


def test_typed_actions_make_a_joint_move_only_where_both_are_to_move(start_of):
    position = start_of("player(mate). option(mate, wait). goal(mate, 0).")
    typed = [("solo", "wait"), ("mate", "wait"), ("mate", "wait")]
    assert typed_moves(position, typed) == [{"solo": "wait", "mate": "wait"}, {"mate": "wait"}]


def test_typed_actions_take_turns_where_the_turn_passes_by_itself(start_of):
    position = start_of("""
        player(ann; bob). init(turn, ann). goal((ann; bob), 0).
        option(Player, go) :- holds(turn, Player).
        set(turn, bob, passes) :- holds(turn, ann).
    """)
    assert typed_moves(position, [("ann", "go"), ("bob", "go")]) == [{"ann": "go"}, {"bob": "go"}]


def test_a_denial_names_the_value_that_was_asked_about(pig):
    answer = explain(pig.changed({"pot": 3}), "set(pot, 5, _)", [{"ann": "bank"}])
    assert answer.verdict == "No: pot becomes 0, not 5."


def test_a_variable_that_is_repeated_in_a_fluent_has_one_value(start_of):
    position = start_of("init(cell(1..2, 1..2), 0). add(cell(1, 2), 1, grows) :- does(_, wait).")
    assert not explain(position, "cell(X, X)", [{"solo": "wait"}]).holds


def differences(result):
    return {each.subject: (each.without, each.under) for each in result.differences}


def test_a_contrast_names_the_rule_that_makes_the_difference(pig):
    result = contrast(pig.changed({"pot": 3}), "minimum_pot", "legal(ann, bank)")
    assert [side.holds for side in result.sides] == [True, False]
    assert [rule.comment for rule in result.differences[0].rules] == ["The player must roll on."]
    assert not contrast(pig.changed({"pot": 9}), "minimum_pot", "legal(ann, bank)").differences


def test_a_contrast_may_ask_about_the_overlays_own_names(pig):
    result = contrast(pig, "minimum_pot", "param(minimum_pot, 8)")
    assert [side.holds for side in result.sides] == [False, True]


def test_a_contrast_without_a_query_lists_what_differs(pig, write):
    assert differences(contrast(pig.changed({"pot": 3}), "minimum_pot")) == {
        "minimum_pot": (None, 8),
        "bank by ann": ("legal", "illegal"),
    }
    assert differences(contrast(pig.changed({"score(bob)": 31}), "low_target"))["the game"] == (
        "going on",
        "over",
    )
    rolling = pig.changed({"pot": 5, "phase": "rolling"})
    assert differences(contrast(rolling, "inherited_pot")) == {
        "pot after chance picks face(1)": (0, 5)
    }
    loaded = write("loaded.lp", "override(weight(6), 4).")
    assert differences(contrast(rolling, loaded))["weight of face(6)"] == (1, 4)
    assert str(contrast(pig, "banking_fee")) == "Nothing differs here under banking_fee."


def test_a_cause_far_beneath_a_why_not_is_still_named(start_of, write):
    chain = " ".join(f"link{n} :- link{n + 1}." for n in range(20))
    position = start_of(f"{chain} link20 :- holds(clock, 0).")
    result = contrast(position, write("cut.lp", "retract(link20)."), "link0")
    assert [rule.text for rule in result.differences[0].rules] == ["retract(link20)."]


def test_each_effect_stands_under_its_own_rule(start_of):
    position = start_of("""
        init(cash, 9).
        % Waiting buys a lot.
        buys(3) :- does(solo, wait), not sold_out.
        sold_out :- holds(clock, 2).
        % There is a duty.
        add(cash, -2, duty) :- buys(_), holds(clock, 0).
        % The buyer pays the bid.
        add(cash, -Bid, price) :- buys(Bid).
    """)
    text = flat(explain(position, "cash", [{"solo": "wait"}]))
    assert re.search(r"There is a duty\. \S+ cash -2", text)
    assert re.search(r"The buyer pays the bid\. \S+ cash -3", text)


def test_a_joint_move_with_someone_missing_says_so(start_of):
    position = start_of("player(duo). option(duo, wait). goal(duo, 0).")
    assert "taken to do nothing: duo." in flat(explain(position, "clock", [{"solo": "wait"}]))
    assert "nothing" not in flat(explain(position, "clock", [{"solo": "wait", "duo": "wait"}]))


def test_a_parameter_and_a_fluent_are_told_apart(pig):
    for query, remedy in {"holds(target, 9)": "a parameter", "param(pot, 9)": "a fluent"}.items():
        with pytest.raises(InputError, match=f"It is {remedy}"):
            explain(pig, query)
