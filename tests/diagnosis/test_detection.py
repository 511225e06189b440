"""Every way in which a log can break the rules is caught at its line, and only there."""

import pytest
from recording import as_log, logs, played, world

from ruleshift import InputError, diagnose, moment_at, read_log, shipped
from ruleshift.reasoner.diagnosis.discrepancies import Kind
from ruleshift.reasoner.diagnosis.replay import replay

START = {"phase": "choosing", "pot": 0, "score(ann)": 0, "score(bob)": 0, "turn": "ann"}
ROLL = {"does": {"ann": "roll"}, "changes": {"phase": "rolling"}}
FOUR = {"does": {"chance": "face(4)"}, "changes": {"phase": "choosing", "pot": 4}}
BANKED = {"pot": 0, "score(ann)": 4, "turn": "bob"}
WON = {"resync": {"score(ann)": 50}}


def found(*lines, game="pig", **header):
    log = as_log([{"format": 1, "state": START, **header}, *lines])
    return [(each.location.line, each.kind) for each in replay(world(game), log).discrepancies]


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        ([{"does": {"ann": "roll"}, "accepted": False}], Kind.LEGAL_REFUSED),
        ([{"does": {"ann": "bank"}, "changes": {"turn": "bob"}}], Kind.ILLEGAL_ACCEPTED),
        ([{"does": {"bob": "roll"}, "changes": {"phase": "rolling"}}], Kind.ILLEGAL_ACCEPTED),
        ([{"does": {"ann": "steal"}, "changes": {}}], Kind.UNKNOWN_ACTION),
        ([{"does": {"cy": "roll"}, "changes": {}}], Kind.UNKNOWN_PLAYER),
        ([ROLL, {"does": {"chance": "face(7)"}, "changes": {"pot": 7}}], Kind.UNKNOWN_OUTCOME),
        ([ROLL, {"does": {"chance": "face(4)"}, "changes": {"pot": 5}}], Kind.CHANCE_EFFECT),
        ([{"does": {"ann": "roll"}, "changes": {}}], Kind.ACTION_EFFECT),
        ([{"changes": {"pot": 1}}], Kind.NO_ACTION),
        ([{"does": {"ann": "bank"}, "accepted": False, "changes": {"pot": 1}}], Kind.NO_ACTION),
        ([{**ROLL, "changes": {"phase": "rolling", "tokens": 1}}], Kind.UNKNOWN_FLUENT),
        ([WON, ROLL], Kind.PLAYED_ON),
        ([{"end": True, "goals": {"ann": 100, "bob": 0}}], Kind.ENDED_EARLY),
        ([WON, {"end": True, "goals": {"ann": 100, "bob": 1}}], Kind.PAYOFF),
    ],
)
def test_each_kind_is_caught_at_its_line(lines, kind):
    assert found(*lines) == [(len(lines) + 1, kind)]


def test_what_the_rules_predict_raises_no_alarm():
    refused = [{"does": {"ann": action}, "accepted": False} for action in ("bank", "steal")]
    assert found(*refused, ROLL, FOUR, WON, {"end": True, "goals": {"ann": 100}}) == []


def test_one_wrong_line_causes_no_later_alarms():
    wrong = {"does": {"chance": "face(4)"}, "changes": {"phase": "choosing", "pot": 9}}
    bank = {"does": {"ann": "bank"}, "changes": {**BANKED, "score(ann)": 9}}
    assert found(ROLL, wrong, bank) == [(3, Kind.CHANCE_EFFECT)]


def test_a_changed_start_counts_unless_the_log_is_resumed():
    assert found(state={**START, "pot": 3}) == [(1, Kind.START)]
    assert found(state={**START, "pot": 3}, resumed=True) == []


def test_a_set_up_is_no_novelty_but_must_name_a_parameter():
    bust = {"does": {"chance": "face(4)"}, "changes": {"phase": "choosing", "turn": "bob"}}
    assert found(ROLL, bust, setup={"bust_face": 4}) == []
    with pytest.raises(InputError, match=r"game.jsonl:1: .*`targt`.*\n.*`target`"):
        found(setup={"targt": 30})


SCORES = {"score(ann)", "score(bob)"}


def test_the_rules_carry_what_is_not_observed():
    assert replay(world("pig"), as_log(played(world("pig"), 1, observed=SCORES))).misses == {}


@pytest.mark.parametrize(
    "start", [{"turn": "bob"}, {"pot": 17}, {"turn": "bob", "phase": "rolling", "pot": 9}]
)
def test_a_resumed_log_has_its_unobserved_fluents_guessed(start):
    header, *lines = played(world("pig"), 2, observed=SCORES, start=start, most_steps=40)
    assert replay(world("pig"), as_log([{**header, "resumed": True}, *lines])).discrepancies == []


def test_unobserved_fluents_may_have_changed_before_a_resync():
    scores = dict.fromkeys(SCORES, 0)
    gap = {"resync": {"score(ann)": 8}}
    assert found(gap, {"does": {"bob": "roll"}, "changes": {}}, state=scores) == []


def test_no_guess_excuses_a_refusal_that_the_next_move_contradicts():
    refusal, roll = {"does": {"ann": "roll"}, "accepted": False}, {"does": {"ann": "roll"}}
    scores = dict.fromkeys(SCORES, 0)
    assert found(refusal, roll, state=scores, resumed=True) == [(2, Kind.LEGAL_REFUSED)]


RELAY = """
    player(ann; bob). rival(ann, bob; bob, ann). follows(dawn, noon; noon, dusk; dusk, dawn).
    init(baton, (ann, ready)). init(hour, dawn). init(laps, 0).
    option(Player, (Stage, Hour)) :- holds(baton, (Player, Stage)), holds(hour, Hour).
    set(baton, (Player, running), go) :- does(Player, (ready, _)).
    set(baton, (Rival, ready), go) :- does(Player, (running, _)), rival(Player, Rival).
    set(hour, Next, go) :- holds(hour, Hour), follows(Hour, Next).
    add(laps, 1, go) :- does(_, _).
    terminal :- holds(laps, 9).  goal(Player, 50) :- player(Player).
"""


def test_guesses_include_compound_values_and_names_from_tables(write):
    line = {"does": {"bob": "(running,dusk)"}, "changes": {"laps": 4}}
    assert found(line, game=write("relay.lp", RELAY), state={"laps": 3}, resumed=True) == []


def test_an_unknown_action_does_not_derail_unobserved_fluents():
    passing = (
        "option(P, pass) :- option(P, roll), holds(pot, N), N > 3. turn_over :- does(_, pass)."
    )
    lines = played(world("pig", passing), 4, observed=SCORES)
    passes = [
        number for number, line in enumerate(lines, 1) if "pass" in line.get("does", {}).values()
    ]
    alarms = [each.location.line for each in replay(world("pig"), as_log(lines)).discrepancies]
    assert passes
    assert alarms == passes


MATCHING = """
    player(ann; bob). init(rounds, 0).
    option(Player, show(1..3)) :- player(Player).
    refused(Player, show(3), too_high) :- player(Player).
    add(rounds, 1, played) :- does(_, _).
    terminal :- holds(rounds, 9).  goal(Player, 50) :- player(Player).
"""


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ({"does": {"ann": "show(1)", "bob": "show(2)"}, "changes": {"rounds": 1}}, []),
        ({"does": {"ann": "show(1)", "bob": "show(3)"}, "refused": ["bob"]}, []),
        ({"does": {"ann": "show(1)", "bob": "show(3)"}, "accepted": False}, []),
        (
            {"does": {"ann": "show(1)", "bob": "show(3)"}, "refused": ["ann", "bob"]},
            [Kind.LEGAL_REFUSED],
        ),
        (
            {"does": {"ann": "show(3)", "bob": "show(3)"}, "refused": ["bob"]},
            [Kind.ILLEGAL_ACCEPTED],
        ),
        ({"does": {"ann": "show(1)"}, "changes": {"rounds": 1}}, [Kind.LEFT_OUT]),
    ],
)
def test_joint_moves(write, line, kinds):
    game = write("matching.lp", MATCHING)
    assert [kind for _, kind in found(line, game=game, state={"rounds": 0})] == kinds


@pytest.mark.parametrize(
    ("shown", "novelty_class"), [("show(3)", "action_precondition"), ("show(ace)", "new_entity")]
)
def test_an_action_with_an_unknown_thing_is_a_new_entity(write, shown, novelty_class):
    cards = MATCHING + "card(king). option(Player, show(Card)) :- player(Player), card(Card)."
    line = {"does": {"ann": "show(1)", "bob": shown}, "changes": {"rounds": 1}}
    log = as_log([{"format": 1, "state": {"rounds": 0}}, line])
    novelties = diagnose(world(write("cards.lp", cards)), [log], time_limit=0).novelties
    assert [each.novelty_class for each in novelties] == [novelty_class]


def test_an_effect_of_any_move_is_a_state_trigger(write):
    game = write("matching.lp", MATCHING + "init(dust, 0). option((ann; bob), wait).")
    settling = world(game, "add(dust, 1, settles) :- holds(rounds, Rounds), Rounds > 3.")
    novelties = diagnose(world(game), logs(settling, range(3))).novelties
    assert [(each.novelty_class, bool(each.rules)) for each in novelties] == [
        ("state_trigger", True)
    ]


def test_a_price_that_shows_first_in_a_refusal_is_still_an_effect(write):
    shop = """
        player(ann). default(price, 2). init(coins, 2). init(day, 0).
        option(ann, (buy; work)).
        refused(ann, buy, poor) :- holds(coins, Coins), param(price, Price), Coins < Price.
        add(coins, -Price, bought) :- does(ann, buy), param(price, Price).
        add(coins, 9, wage) :- does(ann, work).
        add(day, 1, passes) :- does(_, _).
        terminal :- holds(day, 9).  goal(ann, 0).
    """
    lines = [
        {"format": 1, "state": {"coins": 2}},
        {"does": {"ann": "buy"}, "accepted": False},
        {"does": {"ann": "work"}, "changes": {"coins": 11}},
        {"does": {"ann": "buy"}, "changes": {"coins": 8}},
        {"does": {"ann": "buy"}, "changes": {"coins": 5}},
    ]
    (novelty,) = diagnose(world(write("shop.lp", shop)), [as_log(lines)]).novelties
    assert (novelty.novelty_class, novelty.rules) == ("action_effect", ("override(price, 3).",))


def test_a_fault_in_the_rules_is_an_error_and_no_novelty():
    clash = world("pig", "set(phase, resting, nap) :- does(_, roll).")
    with pytest.raises(InputError, match=r"novelty.lp:1: conflicting effects"):
        diagnose(clash, [as_log([{"format": 1, "state": START}, ROLL])])


def test_the_position_at_a_line_is_the_one_before_it():
    log = read_log(shipped("logs/pig_banking_fee.jsonl"))
    moment = moment_at(world("pig"), log, 12)
    assert (moment.position["pot"], moment.moves) == (10, ({"bob": "bank"},))
    with pytest.raises(InputError, match="no line 999"):
        moment_at(world("pig"), log, 999)
