import pytest

from ruleshift import Budget, Position, advise, explain, load_game, moment_at, read_log, shipped
from ruleshift.planners.worth import worth
from ruleshift.reasoner.explanation.contrast import contrast

# No worth/4: a sure 40, or one chance in four of 100.
GAMBLE = """
    player(solo).
    init(prize, none).
    option(solo, (settle; gamble)) :- holds(prize, none).
    set(prize, 40, settled) :- does(solo, settle).
    set(prize, pending, gambled) :- does(solo, gamble).
    chance(pays(100), 1; pays(0), 3) :- holds(prize, pending).
    set(prize, Prize, drawn) :- does(chance, pays(Prize)).
    terminal :- holds(prize, (0; 40; 100)).
    goal(solo, Prize) :- terminal, holds(prize, Prize).
"""


def values(advice):
    return {str(each.action): each.value for each in advice.alternatives}


def worths(advice):
    return {str(each.action): each.worth.total for each in advice.alternatives}


@pytest.mark.parametrize(
    ("engine", "pot"), [("clingo", 19), ("native", 2), ("native", 20), ("native", 21)]
)
def test_worth_is_the_mean_over_chance(engine, pot):
    position = Position.start(load_game("pig", (), engine)).changed({"pot": pot, "score(bob)": 7})
    rolled = sum(pot + pips for pips in range(2, 7)) / 6
    advice = advise(position, budget=Budget(4))
    assert worths(advice) == pytest.approx({"bank": pot - 7, "roll": rolled - 7})


def test_a_win_outweighs_any_worth():
    advice = advise(Position.start(load_game("pig")).changed({"pot": 2, "score(ann)": 48}))
    assert advice.action == "bank"
    assert "ending" in advice.table()


def test_a_sealed_bid_is_weighed_against_the_rivals_policy():
    position = Position.start(load_game("harbour")).changed({"phase": "bidding"})
    # Each rival bids 0 to 6 at random, and the charter is worth 6.
    expected = {f"bid({bid})": 20 + (bid / 7) ** 2 * (6 - bid) for bid in range(7)}
    advice = advise(position, "ben", budget=Budget(500))
    assert worths(advice) == pytest.approx(expected)
    assert sum(each.odds for each in advice.alternatives) == pytest.approx(1, abs=1e-4)


def test_the_search_overrules_worth_where_it_is_sure():
    # One more roll loses points on average, but Bob is about to win.
    advice = advise(Position.start(load_game("pig")).changed({"pot": 25, "score(bob)": 48}))
    assert worths(advice)["bank"] > worths(advice)["roll"]
    assert advice.action == "roll"
    assert "above bank" in str(advice)


def test_worth_decides_where_the_search_is_not():
    position = Position.start(load_game("pig")).changed({"pot": 12})
    found = [advise(position, seed=seed, budget=Budget(6)) for seed in range(12)]
    assert {advice.action for advice in found} == {"roll"}
    assert any("may be luck" in str(advice) for advice in found)
    assert all(values(advice)["roll"] >= values(advice)["bank"] for advice in found)


def test_an_unwise_action_is_valued_and_never_advised(write):
    game = load_game(write("gamble.lp", GAMBLE + "unwise(solo, settle)."))
    advice = advise(Position.start(game))
    gamble, settle = advice.alternatives
    assert (gamble.action, settle.measured, settle.value) == ("gamble", 40, gamble.value)
    heading, _, row = (line.split() for line in advice.table().splitlines())
    assert (heading[2], row[:2], row[3]) == ("measured", ["settle", "*"], "40.0")


def test_a_worth_that_needs_clingo_gets_a_small_search(write):
    slow = write("slow.lp", "worth(ann, odd, X, Y) :- holds(pot, _), 0 < X, 0 < Y, X + Y < 4.")
    advice = advise(Position.start(load_game("pig", [slow])).changed({"pot": 5}))
    assert (advice.action, advice.simulations < 400) == ("roll", True)


def test_without_worth_games_are_played_out_repeatably(write):
    start = Position.start(load_game(write("gamble.lp", GAMBLE)))
    advice = advise(start, seed=3)
    assert values(advice) == {"settle": 40, "gamble": pytest.approx(25, abs=1.5)}
    assert "mean goal" in str(advice)
    assert advise(start, seed=3) == advice != advise(start, seed=4)


def test_terms_come_in_the_order_written_and_add_up(write):
    cautious = "worth(Player, risk, pot, -Pot / 2) :- holds(turn, Player), holds(pot, Pot)."
    game = load_game("pig", [write("cautious.lp", cautious)], "clingo")
    position = Position.start(game).changed({"pot": 9, "score(ann)": 45, "score(bob)": 7})
    advice = advise(position, budget=Budget(1))
    assert len(advice.alternatives) == len(position.legal()["ann"])
    for each in advice.alternatives:
        shown = each.as_json()
        assert list(shown["terms"]) == ["assets", "short_term", "risk"]
        parts = sum(shown["terms"].values()) - shown["rivals"] + shown["ending"]
        assert shown["worth"] == pytest.approx(parts)


def test_an_explanation_of_worth_has_the_forecasts_that_advice_has(write):
    hopeful = """
        forecast_question(next_turn(start, prize)).
        worth(solo, hope, jackpot, Odds) :- forecast_answer(next_turn(start, prize), 100, Odds).
    """
    position = Position.start(load_game(write("gamble.lp", GAMBLE + hopeful), (), "clingo"))
    assert worth(position, "solo")["hope"] == {"jackpot": 1250}
    query = "worth(solo, hope, jackpot, 1250)"
    assert explain(position, query).holds
    rigged = write("rigged.lp", "retract(chance(pays(100), _)).")
    assert [side.holds for side in contrast(position, rigged, query).sides] == [True, False]


def test_advice_at_a_line_is_for_whoever_acts_there():
    game, log = load_game("pig"), read_log(shipped("logs/pig_clean.jsonl"))
    moments = [moment_at(game, log, event.line) for event in log.events[::3]]
    deciding = [moment for moment in moments if moment.position.legal()]
    advised = [advise(moment.position, budget=Budget(8)).player for moment in deciding]
    assert advised == [mover for moment in deciding for mover in moment.moves[0]]
    assert set(advised) == {"ann", "bob"}


def test_json_lists_the_alternatives_best_first(cli):
    found = cli("advise", "pig", "--set", "pot=30", "--simulations", 5000, "--json").json
    assert found["action"] == "bank"
    bank, roll = found["alternatives"]
    assert (bank["worth"], roll["worth"]) == (30, pytest.approx(85 / 3))
    assert bank["value"] > roll["value"]
    assert bank["visits"] + roll["visits"] == found["simulations"] == 5000


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--player", "bob"], "It is the move of `ann`."),
        (["--player", "anne"], "Did you mean `ann`?"),
        (["--set", "phase=rolling"], "chance is to move"),
        (["--set", "score(bob)=50"], "the game is over"),
        (["--seconds", "nan"], "Invalid value for '--seconds'"),
    ],
)
def test_there_must_be_a_decision_to_advise_on(cli, args, words):
    run = cli("advise", "pig", *args)
    assert run.status == 2
    assert words in run.err


def test_a_player_named_by_a_string_needs_no_quotes(write):
    game = load_game(write("gamble.lp", GAMBLE.replace("solo", '"Ada"')))
    assert str(advise(Position.of(game, {}), "Ada").player) == '"Ada"'


@pytest.mark.parametrize(("sure", "low", "high"), [(150, 0, 1000), (-50, -20, -10)])
def test_a_lone_player_with_worth_plays_for_a_score_of_any_size(write, sure, low, high):
    rules = GAMBLE.replace("pays(100), 1; pays(0), 3", f"pays({low}; {high}), 1")
    rules = rules.replace("0; 40; 100", f"40; {low}; {high}").replace("40", str(sure))
    game = load_game(write("gamble.lp", rules + "worth(solo, hope, any, 1)."), engine="clingo")
    advice = advise(Position.start(game), budget=Budget(20))
    assert advice.action == "gamble"
    assert worths(advice) == {"settle": sure, "gamble": (low + high) / 2}
    assert values(advice)["settle"] == sure
    assert "mean goal" in str(advice)


@pytest.mark.parametrize(("players", "loss"), [("ann", 0), ("ann; bob", 50)])
def test_a_win_that_pays_one_is_the_whole_win(write, players, loss):
    rules = f"""
        player({players}).  init(at, start).
        option(ann, (lose; win)).
        set(at, Way, went) :- does(ann, Way).
        terminal :- not holds(at, start).
        goal(Player, 1) :- player(Player), holds(at, win).
        goal(Player, 0) :- player(Player), holds(at, lose).
        worth(Player, hope, any, 1) :- player(Player).
    """
    game = load_game(write("g.lp", rules), engine="clingo")
    assert values(advise(Position.start(game), budget=Budget(8))) == {"win": 100, "lose": loss}


def test_a_position_that_play_cannot_reach_may_pay_more_than_any_that_it_can(write):
    rules = """
        player(solo).  init(bonus, 0).  init(taken, 0).
        option(solo, 1..2).
        set(taken, Number, took) :- does(solo, Number).
        terminal :- not holds(taken, 0).
        goal(solo, Number + Bonus) :- holds(taken, Number), holds(bonus, Bonus).
    """
    position = Position.start(load_game(write("g.lp", rules), engine="clingo"))
    assert values(advise(position.changed({"bonus": 50}))) == {"2": 52, "1": 51}
