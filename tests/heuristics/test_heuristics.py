"""What each heuristic says, which earn a weight, and what the search makes of them."""

import re
from functools import cache

import numpy as np
import pytest
from analysed import GAMES, analysed

from ruleshift import Budget, Planner, Position, load_game, parse_term, study
from ruleshift.asp.gdl.description import parse_description
from ruleshift.asp.language.reading import parse_layer
from ruleshift.planners.heuristics.distance import TRUTH, goal_distance
from ruleshift.planners.heuristics.fitting import Judge
from ruleshift.planners.heuristics.trials import Trials
from ruleshift.planners.insight import Insight, heuristics_of
from ruleshift.planners.mcts.leaves import Evaluator
from ruleshift.planners.mcts.settings import Settings

SMALL = Budget(simulations=1000)
# The order of the lanes is not that of their names.
TRACK = """
(role white) (init (lane white a))
(after a b) (after b z) (after z d) (after d e)
(legal white stay) (legal white go)
(<= (next (lane white ?y)) (does white go) (true (lane white ?x)) (after ?x ?y))
(<= (next (lane white ?x)) (does white stay) (true (lane white ?x)))
(<= terminal (true (lane white e)))
(<= (goal white 100) (true (lane white e))) (<= (goal white 0) (not (true (lane white e))))
"""
# Points add up, so there is no circuit, and a playout is long.
HOARD = """
player(ann; bob). init(score(P), 0) :- player(P). init(moves, 0).
option(P, take(0..2)) :- player(P).
add(score(P), N, taken) :- does(P, take(N)). add(moves, 1, made) :- does(ann, _).
terminal :- holds(moves, 50).
goal(P, N) :- holds(score(P), N), terminal.
"""


def degrees(rules, states, *, metric):
    analysis = analysed(rules)
    game = analysis.symmetries.game
    rows = [game.encode_state({parse_term(k): v for k, v in each.items()}) for each in states]
    return 1 / (1 + np.exp(goal_distance(game, analysis, metric=metric)(np.array(rows))))


@cache
def hoard():
    game = load_game(parse_layer(HOARD, "hoard"))
    return game, study(game, SMALL)


def test_the_centre_is_nearer_a_line_than_a_corner_and_that_than_an_edge():
    marks = [{f"cell({cell})": "x"} for cell in ["2,2", "1,1", "3,1", "1,2"]]
    centre, corner, other_corner, edge = degrees("tic-tac-toe", marks, metric=False)[:, 1]
    assert centre > corner > edge
    assert corner == pytest.approx(other_corner)


@pytest.mark.parametrize("names", [{}, {"after": "cell", "lane": "succ"}])
def test_a_false_literal_is_less_false_nearer_along_the_track(names):
    rules = re.sub(r"\w+", lambda word: names.get(word[0], word[0]), TRACK)
    lane = names.get("lane", "lane")
    states = [{f"{lane}(white,a)": "false", f"{lane}(white,{at})": "true"} for at in "abzde"]
    false = 1 - TRUTH
    assert degrees(rules, states, metric=False)[:, 0] == pytest.approx([false] * 4 + [TRUTH], 1e-4)
    expected = [*(false - false * steps / 5 for steps in (4, 3, 2, 1)), TRUTH]
    assert degrees(rules, states, metric=True)[:, 0] == pytest.approx(expected, 1e-4)


def test_each_stage_of_a_race_brings_the_win_nearer():
    found = degrees("race", [{"stage(ann)": stage} for stage in (1, 2, 3)], metric=True)
    assert found[0, 0] == pytest.approx(found[0, 1])
    assert found[0, 0] < found[1, 0] < found[2, 0]
    assert found[0, 1] > found[1, 1] > found[2, 1]


def test_a_count_is_nearer_its_bound_with_each_part():
    states = [{f"left({at})": "true" for at in range(1, count + 1)} for count in range(5)]
    none, one, two, three, four = degrees(GAMES["tally"], states, metric=False)[:, 0]
    assert none < one < two < three > four


def test_a_goal_that_is_recursive():
    rules = """(role me) (link 1 2) (link 2 3) (link 3 4) (link 3 2) (link 4 3)
        (<= (legal me (pave ?y)) (link ?x ?y))
        (<= (next (paved ?y)) (or (does me (pave ?y)) (true (paved ?y))))
        (reach 1) (<= (reach ?y) (reach ?x) (link ?x ?y) (true (paved ?y)))
        (<= terminal (reach 4)) (<= (goal me 100) (reach 4)) (<= (goal me 0) (not (reach 4)))"""
    states = [{f"paved({at})": "true" for at in range(2, last)} for last in range(2, 6)]
    assert (np.diff(degrees(rules, states, metric=False)[:, 0]) > 0).all()


def test_only_what_predicts_held_back_games_gets_a_weight():
    random = np.random.default_rng(0)
    value = random.normal(size=(400, 1))
    columns = {"noise": random.normal(size=(400, 60)), "true": value, "flat": np.ones((400, 1))}
    columns["blurred"] = value + random.normal(size=(400, 1))
    judge = Judge(Trials(columns, value[:, None] + random.normal(size=(400, 4, 1)), 10))
    assert judge.chosen() == ["true"]
    assert judge.share(["noise"]) == 0
    assert 0.3 < judge.share(["blurred"]) < 0.7 < 0.9 < judge.share(["true"])


@pytest.mark.parametrize(("wanted", "name"), [("few", "inverse mobility"), ("many", "mobility")])
def test_the_game_decides_whether_mobility_is_good(wanted, name):
    rules = f"""(role me) (init open) (size few) (size many)
        (door few 1) (door many 1) (door many 2)
        (<= (legal me (pick ?s)) (true open) (size ?s)) (<= (next (in ?s)) (does me (pick ?s)))
        (<= (legal me (go ?d)) (true (in ?s)) (door ?s ?d)) (<= (next (out ?s)) (true (in ?s)))
        (<= terminal (true (out ?s))) (<= won (true (out {wanted})))
        (<= (goal me 100) won) (<= (goal me 0) (not won))"""
    game = load_game(parse_description(rules, "doors"))
    weighted = [each for each in study(game, SMALL).heuristics.merits if each.weight]
    assert [(each.name, each.explains > 0.99) for each in weighted] == [(name, True)]


def test_a_study_repeats_from_its_seed():
    analysis = analysed("race")
    one, other = (heuristics_of(analysis.symmetries.game, analysis, seed=3) for _ in range(2))
    assert one.merits == other.merits
    assert one.explains > 0.8


def test_long_playouts_without_a_circuit_are_cut_short_and_endings_stay_exact():
    game, insight = hoard()
    evaluator, scores = Evaluator(game, Settings(), insight.heuristics), {"score(ann)": 20}
    states = [Position.start(game).changed({**scores, "moves": at}).row for at in (10, 50)]
    leaves = evaluator.leaves(np.array(states), np.arange(2), np.zeros(2, np.int64))
    early, over = evaluator.means(np.array(states), leaves)
    assert leaves.steps.tolist() == [insight.heuristics.depth, 0]
    assert early == pytest.approx([60, 40], abs=5)
    assert over.tolist() == [20, 0]


@pytest.mark.parametrize(("playouts", "blended"), [(1, True), (16, False)])
def test_a_guess_is_blended_with_few_playouts_only(playouts, blended):
    analysis = analysed("race")
    game = analysis.symmetries.game
    heuristics, start = heuristics_of(game, analysis), Position.start(game).row[None]
    evaluator = Evaluator(game, Settings(playouts=playouts), heuristics)
    leaves = evaluator.leaves(start, np.array([5]), np.array([0]))
    played, guess = leaves.values[:, 0].mean(), heuristics.estimates(start)[0, 0]
    share = (evaluator.means(start, leaves)[0, 0] - played) / (guess - played)
    assert 0.5 < share < 1 if blended else share == 0


def test_heuristics_see_what_few_playouts_cannot():
    game, insight = hoard()
    planner, start = Planner(game, insight=insight), Position.start(game)
    decision = planner.search(start, "ann", Budget(300))
    assert str(max(decision.candidates, key=lambda each: each.value).action) == "take(2)"


def test_nothing_is_studied_where_there_is_chance():
    assert study(load_game("pig")) == Insight()


def test_analyze_reports_what_predicts(cli):
    merits = cli("analyze", "race", "--json").json["heuristics"]
    shares = {each["name"]: each["explains"] for each in merits}
    assert shares["goal distance by metric"] > 0.5 > shares["novelty"]
    assert merits[0]["weight"] > 0 == merits[-1]["weight"]
