import pytest

from ruleshift import Position, advise, explain, load_game, moment_at, read_log, shipped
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
ORANGES = {
    f"owner({street})": "player_1"
    for street in ("st_james_place", "tennessee_avenue", "new_york_avenue")
}


def values(advice):
    return {str(each.action): each.value for each in advice.alternatives}


@pytest.fixture(scope="module")
def monopoly():
    return load_game("monopoly")


@pytest.mark.parametrize("engine", ["clingo", "native"])
@pytest.mark.parametrize("pot", [2, 19, 20, 21])
def test_a_value_is_the_mean_over_chance(engine, pot):
    position = Position.start(load_game("pig", (), engine)).changed({"pot": pot, "score(bob)": 7})
    rolled = sum(pot + pips for pips in range(2, 7)) / 6
    assert values(advise(position)) == pytest.approx({"bank": pot - 7, "roll": rolled - 7})


def test_a_win_outweighs_any_worth():
    advice = advise(Position.start(load_game("pig")).changed({"pot": 2, "score(ann)": 48}))
    assert advice.action == "bank"
    assert "ending" in advice.table()


def test_a_sealed_bid_is_weighed_against_the_rivals_policy():
    position = Position.start(load_game("harbour")).changed({"phase": "bidding"})
    # Each rival bids 0 to 6 at random, and the charter is worth 6.
    expected = {f"bid({bid})": 20 + (bid / 7) ** 2 * (6 - bid) for bid in range(7)}
    assert values(advise(position, "ben")) == pytest.approx(expected)


def test_without_worth_an_ending_is_worth_its_goal(write):
    advice = advise(Position.start(load_game(write("gamble.lp", GAMBLE))))
    assert values(advice) == {"settle": 40, "gamble": 25}


def test_without_worth_games_are_played_out_repeatably(request):
    start = Position.start(load_game(request.config.rootpath / "tests/core/games/noughts.lp"))
    advice = advise(start, seed=3)
    assert str(advice.action) == "mark((2,2))"
    assert "playouts" in str(advice)
    assert advise(start, seed=3) == advice != advise(start, seed=4)


def test_terms_come_in_the_order_written_and_add_up(monopoly):
    position = Position.start(monopoly).changed(ORANGES)
    advice = advise(position)
    assert len(advice.alternatives) == len(position.legal()["player_1"])
    for each in advice.alternatives:
        assert list(each.terms) == ["assets", "short_term", "long_term", "monopoly"]
        assert each.value == pytest.approx(sum(each.terms.values()) - each.rivals + each.ending)


def test_an_explanation_of_worth_has_the_forecasts_that_advice_has(monopoly):
    position = Position.start(monopoly).changed(ORANGES)
    (gain,) = worth(position, "player_1")["monopoly"].values()
    query = f"worth(player_1, monopoly, group(orange), {gain})"
    assert explain(position, query).holds
    assert [side.holds for side in contrast(position, "restricted_colour", query).sides] == [
        True,
        False,
    ]


def test_advice_at_a_line_is_for_whoever_acts_there(monopoly):
    log = read_log(shipped("logs/gnome_clean.jsonl.gz"))
    deciding = [e for e in log.events if e.moves and "chance" not in e.moves[0]]
    for line in sorted({event.line for event in deciding})[::150]:
        moment = moment_at(monopoly, log, line)
        if moment.position.legal():
            advice = advise(moment.position)
            assert moment.position.allows(advice.player, advice.action)
            assert all(advice.player in move for move in moment.moves[:1])


def test_json_lists_the_alternatives_best_first(cli):
    found = cli("advise", "pig", "--set", "pot=30", "--json").json
    assert found["action"] == "bank"
    assert [(each["action"], each["value"]) for each in found["alternatives"]] == [
        ("bank", 30),
        ("roll", pytest.approx(85 / 3)),
    ]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--player", "bob"], "It is the move of `ann`."),
        (["--player", "anne"], "Did you mean `ann`?"),
        (["--set", "phase=rolling"], "chance is to move"),
        (["--set", "score(bob)=50"], "the game is over"),
    ],
)
def test_there_must_be_a_decision_to_advise_on(cli, args, words):
    run = cli("advise", "pig", *args)
    assert run.status == 2
    assert words in run.err


def test_the_demo_finds_the_fine_and_stops_advising_to_pay_it(cli):
    found = cli("demo", "--json").json
    (novelty,) = found["diagnosis"]["novelties"]
    assert novelty["rules"] == ["override(jail_fine, 200)."]
    before, after = found["advice"]["before"], found["advice"]["after"]
    assert before["action"] == "pay_jail_fine" != after["action"]


def test_a_player_named_by_a_string_needs_no_quotes(write):
    game = load_game(write("gamble.lp", GAMBLE.replace("solo", '"Ada"')))
    assert str(advise(Position.of(game, {}), "Ada").player) == '"Ada"'
