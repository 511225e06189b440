import random

import pytest

import ruleshift
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.terms import arguments, compound

AUCTION = """
    player(ann; bob).
    init(coins(Player), 40) :- player(Player).
    init(round, 1).  init(prize, 0).
    chance(prize(5..30), 1) :- holds(prize, 0).
    set(prize, Prize, drawn) :- does(chance, prize(Prize)).
    option(Player, bid(0..3)) :- player(Player).
    open(Player, bid(Bid)) :- does(Player, bid(Bid)), player(Player), Bid <= 25.
    add(coins(Player), Prize - Bid, won) :-
        does(Player, bid(Bid)), does(_, bid(Other)), Bid > Other, holds(prize, Prize).
    set(prize, 0, sold) :- does(ann, _).
    add(round, 1, sold) :- does(ann, _).
    terminal :- holds(round, 9).
    goal(Player, Coins) :- holds(coins(Player), Coins).
"""
COUNTING = """
    (role solo) (init (step 0)) (legal solo left) (legal solo right)
    (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 6) (succ 6 7) (succ 7 8)
    (<= (next (step ?m)) (true (step ?n)) (succ ?n ?m))
    (<= terminal (true (step 8))) (goal solo 100)
"""


@pytest.fixture(scope="module")
def auction():
    return ruleshift.load_game(parse_layer(AUCTION, "auction.lp"))


def rules_of(imitation):
    return [each["rule"] for each in imitation.as_json()["rules"]]


@pytest.mark.parametrize("limit", [13, 20])
def test_a_threshold_is_recovered_from_fifty_games(pig, banking, limit):
    found = ruleshift.imitate(pig, banking(lambda state: state["pot"] >= limit, 50), ["ann"])
    assert rules_of(found) == [f"bank if pot is at least {limit}", "roll"]
    assert found.held_out_agreement == 1
    assert found.scores.baseline < 0.9


def test_a_sum_gets_a_rule_of_its_own_and_the_overlay_suits_either_seat(pig, banking):
    logs = banking(lambda state: state["pot"] >= min(20, 50 - state["score(ann)"]), 40)
    found = ruleshift.imitate(pig, logs, ["ann"])
    assert "bank if score(Player) + pot is at least 50" in rules_of(found)
    game = ruleshift.load_game("pig", [parse_layer(found.model.text, "learned.lp")], "clingo")
    bobs = ruleshift.Position.start(game).changed({"turn": "bob", "pot": 6})
    assert list(bobs.changed({"score(bob)": 44}).query(("prefer", 3))) == [("bob", "bank", 1)]
    assert list(bobs.changed({"score(ann)": 44}).query(("prefer", 3))) == [("bob", "roll", 1)]


def test_slips_get_no_rules_and_nor_does_a_player_who_tosses_a_coin(pig, banking):
    luck = random.Random(1)
    slipping = banking(lambda state: (state["pot"] >= 17) != (luck.random() < 0.05), 40)
    assert rules_of(ruleshift.imitate(pig, slipping, ["ann"])) == [
        "bank if pot is at least 17",
        "roll",
    ]
    tossing = ruleshift.imitate(pig, slipping, ["bob"])
    assert rules_of(tossing) == []
    assert tossing.held_out_agreement == 0.5


def test_one_log_is_enough(pig, banking):
    found = ruleshift.imitate(pig, banking(lambda state: state["pot"] >= 10, 1, seed=1), ["ann"])
    assert len(rules_of(found)) == 2
    assert "of the one game" in str(found)


def test_features_that_hide_what_mattered_are_reported(banking):
    blind = parse_layer("feature(Player, pot, Pot) :- holds(pot, Pot), player(Player).", "pot.lp")
    game = ruleshift.load_game("pig", [blind])
    logs = banking(lambda state: state["pot"] >= (8 if state["score(ann)"] else 25), 20)
    found = ruleshift.imitate(game, logs, ["ann"])
    assert found.aliasing.ceiling < 0.95
    assert all("score(ann)" in map(str, pair.hidden) for pair in found.aliasing.pairs)
    assert all({*pair.actions} == {"bank", "roll"} for pair in found.aliasing.pairs)
    assert "feature(Player, pot, Pot) :- " in found.model.text


def test_an_amount_that_is_not_listed_is_worked_out_within_what_the_game_allows(auction, scripted):
    logs = scripted(auction, lambda state, _: compound("bid", state["prize"] * 3 // 4), 8)
    found = ruleshift.imitate(auction, logs, ["ann"])
    assert rules_of(found) == ["bid(Number) if Number is 3 * prize / 4"]
    assert (found.held_out_agreement, found.scores.kinds[0].same_action) == (1, 1)
    rules = auction.rules.with_overlays(parse_layer(found.model.text, "learned.lp"))

    def highest(prize):
        legal = rules.model({**rules.start, "prize": prize}).rows(("legal", 2))
        return max(arguments(action)[0] for _, action in legal)

    assert (highest(32), highest(36)) == (24, 3)


def test_an_amount_that_follows_no_formula_counts_against_the_model(auction, scripted):
    luck = random.Random(0)
    logs = scripted(auction, lambda *_: compound("bid", luck.randint(10, 25)), 8)
    found = ruleshift.imitate(auction, logs, ["ann"])
    assert rules_of(found) == ["bid(3)"]
    assert found.held_out_agreement == found.as_json()["rules"][0]["agreement"] == 0


def test_an_order_of_preference_is_learned_as_one(scripted):
    game, favourites = ruleshift.load_game("tic-tac-toe"), [(2, 2), (1, 1), (3, 3), (1, 3), (3, 1)]

    def script(_, actions):
        return min(actions, key=lambda x: [*favourites, arguments(x)].index(arguments(x)))

    found = ruleshift.imitate(game, scripted(game, script, 40), game.players[:1])
    assert rules_of(found)[:3] == ["mark(2,2)", "mark(1,1)", "mark(3,3)"]


def test_a_counter_in_gdl_has_thresholds(scripted, write):
    game = ruleshift.load_game(write("counting.kif", COUNTING), engine="clingo")

    def script(state, _):
        return "left" if any(state[f"step({n})"] == "true" for n in range(5)) else "right"

    found = ruleshift.imitate(game, scripted(game, script, 4))
    assert rules_of(found) == ["left if step(_) is below 5", "right"]
    assert found.held_out_agreement == 1


def test_the_saved_rules_need_nothing_more_of_an_overlay_with_features(banking):
    own = """
        #const step = 4.
        default(margin, 3).  override(target, 50).
        init(rolls, 0).  rolled :- does(_, roll).  add(rolls, 1, counted) :- rolled.
        feature(P, risk, Pot * step + Margin) :- holds(pot, Pot), param(margin, Margin), player(P).
        feature(P, rolls, Rolls) :- holds(rolls, Rolls), player(P).
    """
    seeing = ruleshift.load_game("pig", [parse_layer(own, "own.lp")], "clingo")
    text = ruleshift.imitate(seeing, banking(lambda x: x["pot"] >= 9, 4), ["ann"]).model.text
    alone = ruleshift.load_game("pig", [parse_layer(text, "learned.lp")], "clingo")
    position = ruleshift.Position.start(alone).changed({"pot": 20})
    assert {("ann", "risk", 83), ("ann", "rolls", 0)} <= set(position.query(("feature", 3)))
    assert list(position.query(("prefer", 3))) == [("ann", "bank", 1)]
    assert "rolled :- does(_, roll)." in text
    assert "target" not in text


def test_a_formula_is_found_although_it_mostly_passes_the_highest_amount(auction, scripted):
    logs = scripted(auction, lambda state, _: compound("bid", min(3, state["prize"] // 6)), 24)
    found = ruleshift.imitate(auction, logs, ["ann"])
    assert "bid(Number) if Number is prize / 6" in rules_of(found)
    assert found.held_out_agreement == 1


def test_a_rule_that_is_never_right_is_dropped(scripted):
    haggling = """
        player(ann).  init(round, 0).  add(round, 1, passed) :- does(ann, _).
        option(ann, (wait; offer(wool, 1))).  open(ann, offer(wool, 7)).
        terminal :- holds(round, 8).  goal(ann, 0).
    """
    game = ruleshift.load_game(parse_layer(haggling, "haggling.lp"), engine="clingo")
    offer = compound("offer", "wool", 7)
    logs = scripted(game, lambda state, _: offer if state["round"] < 3 else "wait", 4)
    found = ruleshift.imitate(game, logs)
    assert all(each.startswith("wait") for each in rules_of(found))
    assert found.scores.recall["wait"] == 1


CARDS = """
    init(round, 0).  init(card, 0).
    chance(card(1..9), 1) :- holds(card, 0).
    set(card, Card, drawn) :- does(chance, card(Card)).
    set(card, 0, played) :- does(ann, _).
    add(round, 1, played) :- does(ann, _).
    terminal :- holds(round, 30).
    goal(Player, 0) :- player(Player).
"""


@pytest.mark.parametrize(
    ("options", "script"),
    [
        (
            "player(ann). option(ann, (1..Card; pass)) :- holds(card, Card).",
            lambda state, _: "pass" if state["card"] == 4 else state["card"],
        ),
        (
            "player(ann). option(ann, (1..9; pass)).",
            lambda state, _: "pass" if state["card"] < 4 else state["card"],
        ),
        (
            "player(ann; bob; cy). option(ann, (bob; cy)).",
            lambda state, _: "bob" if state["card"] < 4 else "cy",
        ),
    ],
    ids=["the highest number", "a number in a sum", "a player"],
)
def test_an_action_may_be_a_bare_number_among_others_or_a_player(scripted, options, script):
    game = ruleshift.load_game(parse_layer(CARDS + options, "cards.lp"))
    assert ruleshift.imitate(game, scripted(game, script, 4), ["ann"]).held_out_agreement == 1
