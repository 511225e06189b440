"""Plans for puzzles, and those who follow them."""

from dataclasses import replace
from functools import cache
from time import monotonic

import pytest
from analysed import DIALS, GAMES, published

from ruleshift import Budget, InputError, Position, advise, find_plan, load_game, study
from ruleshift.agents import searching
from ruleshift.agents.agent import Briefing
from ruleshift.asp.gdl.description import parse_description
from ruleshift.asp.language.reading import parse_layer
from ruleshift.planners.insight import Insight
from ruleshift.serving import searching as serving
from ruleshift.tournaments.referee import RuleWorld

# Twenty switches must be thrown in order, and a mistake resets them. Random play never wins.
LOCK = """
player(me). init(at, 0). init(moves, 0).
option(me, press(0..5)).
right :- does(me, press(Key)), holds(at, At), Key = At * At \\ 6.
set(at, At + 1, right) :- right, holds(at, At), At < 20.
set(at, 0, wrong) :- does(me, _), not right.
set(moves, N + 1, made) :- holds(moves, N), N < 22.
terminal :- holds(at, 20). terminal :- holds(moves, 22).
goal(me, 100) :- holds(at, 20). goal(me, 0) :- not holds(at, 20).
"""
# Numbers that are added to leave it without a circuit.
JUGS = """
player(me). init(water, 0). default(wanted, 1).
option(me, pour(Much)) :- holds(water, Now), Much = (6; -10), Now + Much >= 0, Now + Much <= 20.
add(water, Much, poured) :- does(me, pour(Much)).
terminal :- holds(water, Wanted), param(wanted, Wanted).
goal(me, 7).
"""


@cache
def studied(rules):
    game = load_game(
        parse_description(rules, "puzzle") if "(role" in rules else parse_layer(rules, "puzzle")
    )
    return Position.start(game), study(game, Budget(simulations=200))


def planned(rules, **options):
    start, insight = studied(rules)
    return find_plan(start, **{"insight": insight} | options)


def payoff_of(position, actions):
    for action in actions:
        position = position.after({position.game.players[0]: action})
    assert position.terminal
    return position.goals()[position.game.players[0]]


@pytest.mark.parametrize("name", ["good", "bad", "either", "tally"])
def test_a_plan_gets_the_top_goal(name):
    plan = planned(GAMES[name])
    assert (plan.status, plan.payoff) == ("solved", 100)
    assert payoff_of(studied(GAMES[name])[0], plan.actions) == 100


def test_a_goal_out_of_reach_is_proved_so():
    plan = planned(DIALS + "(<= won (true (at p b)) (true (at p c)))")
    assert (plan.status, plan.payoff, len(plan.actions)) == ("best", 0, 4)


def test_a_puzzle_without_a_circuit_may_go_round_in_circles():
    start, insight = studied(JUGS)
    assert find_plan(start, insight=insight).status == "impossible"
    plan = find_plan(Position.start(start.game.with_parameters({"wanted": 2})), insight=Insight())
    assert (plan.status, plan.payoff) == ("best", 7)
    assert list(map(str, plan.actions)) == ["pour(6)", "pour(6)", "pour(-10)"]


def test_a_search_that_gives_up_says_so_and_keeps_what_was_known():
    short = Budget(simulations=30)
    assert planned(LOCK, budget=short).status == "out_of_budget"
    unproved = replace(planned(LOCK), status="out_of_budget")
    rest = find_plan(unproved.course[5], short, insight=Insight(), known=unproved)
    assert (rest.status, rest.actions) == ("solved", unproved.actions[5:])


def test_a_search_that_had_to_drop_states_proves_nothing():
    rules = DIALS + "(<= won (true (at p b)) (true (at p c)))"
    plan = planned(rules, budget=Budget(simulations=300), memory=1000)
    assert (plan.status, plan.payoff) == ("out_of_budget", 0)


def test_factors_and_symmetries_save_states():
    dials = " ".join(f"(dial {name})" for name in "rs")
    rules = (
        DIALS + dials + "(<= won (true (at p b)) (true (at q b)) (true (at r b)) (true (at s b)))"
    )
    _, insight = studied(rules)
    insights = [insight, Insight(symmetries=insight.symmetries), Insight()]
    plans = [planned(rules, insight=each) for each in insights]
    assert [plan.status for plan in plans] == ["solved"] * 3
    assert plans[0].states < plans[1].states < plans[2].states


@pytest.mark.parametrize("name", ["incredible", "nonogram_5x5_1"])
def test_published_puzzles(reference, name):
    assert planned(published(reference, name)).payoff == 100


def test_only_a_puzzle_has_a_plan():
    with pytest.raises(InputError, match="one player and no chance"):
        find_plan(Position.start(load_game("pig")))


def test_advice_gives_the_plan_and_says_what_is_proved():
    advice = advise(studied(LOCK)[0], budget=Budget(50))
    data = advice.as_json()
    assert (data["plan"]["status"], data["plan"]["actions"][0]) == ("solved", data["action"])
    assert [(each["value"], each["proved"]) for each in data["alternatives"][:2]] == [
        (100, True),
        (0, False),
    ]
    assert "moves gets 100, the most that the rules give" in str(advice)


def test_an_agent_follows_a_plan_and_studies_the_rules_once(monkeypatch):
    game, studies = studied(LOCK)[0].game, []
    monkeypatch.setattr(searching, "_remembered", {})
    monkeypatch.setattr(searching, "study", lambda game: studies.append(game) or Insight())
    # In the second game the first press is lost, which takes the agent off its plan.
    late = parse_layer("retract(right) :- holds(moves, 0).", "late")
    for world in (game, load_game(parse_layer(LOCK, "puzzle"), [late])):
        played = RuleWorld(world, game, 100).play(
            lambda header: {"me": searching.Searcher(Briefing(game, "me", header, Budget(8), 0))}, 0
        )
        assert '"goals": {"me": 100}' in played.recording()
    assert len(studies) == 1


def test_the_server_plays_a_plan_though_its_start_clock_ran_out(monkeypatch):
    monkeypatch.setattr(serving, "study", lambda game, budget: Insight())
    strategy = serving.TreeSearch(studied(LOCK)[0].game.rules, "me")
    strategy.prepare(monotonic() - 1)
    position = Position.start(strategy.game)
    while not position.terminal:
        *_, action = strategy.moves(position, monotonic() + 2)
        position = position.after({"me": action})
    assert position.goals() == {"me": 100}


def test_a_narrow_puzzle_with_no_last_state_is_searched_to_the_limit_only_once(monkeypatch):
    monkeypatch.setattr("ruleshift.planners.puzzles.beam.MAX_PLAYOUT_MOVES", 20)
    rules = """
        player(me).  init(at, 0).  init(moves, 0).
        option(me, (idle; run)).
        add(at, 1, ran) :- does(me, run).
        add(moves, 1, moved) :- does(me, _).
        terminal :- holds(at, 3).
        goal(me, -Moves) :- holds(moves, Moves).
    """
    start = Position.start(load_game(parse_layer(rules, "dash.lp")))
    plan = find_plan(start, Budget(moves=2000), insight=Insight())
    assert (plan.actions, plan.payoff) == (("run",) * 3, -3)
    assert plan.states < 200
