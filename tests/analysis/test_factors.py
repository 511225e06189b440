"""Each factoring that is claimed is checked against the engine, on random play."""

import numpy as np
import pytest
from analysed import GAMES, analysed, published, sampled

from ruleshift import analyze, load_game, parse_term
from ruleshift.asp.game import NO_MOVE
from ruleshift.asp.language.vocabulary import GOAL
from ruleshift.reasoner.analysis import independence
from ruleshift.reasoner.analysis.plans import joined_plan


def assert_function(keys, values):
    seen = {}
    for key, value in zip(keys, values, strict=True):
        assert seen.setdefault(key.tobytes(), value) == value
    assert len(seen) < len(keys)


def assert_independent(factoring):
    game, play = factoring.game, sampled(factoring.game)
    shared = [game.slots[fluent] for fluent in factoring.shared]
    assert_function(play.times, play.after[:, shared].tolist())
    owners = factoring.factor_of(np.arange(len(game.movers)), play.moves)
    legal = game.legal(play.before)
    for at, slots in enumerate(factoring.slots):
        view = play.before[:, [*slots, *shared]]
        made = np.where(owners == at, play.moves, NO_MOVE)
        assert_function(np.hstack([view, made]), play.after[:, slots].tolist())
        own = legal[factoring.factor_of(legal[:, 1], legal[:, 2]) == at]
        assert_function(view, [own[own[:, 0] == row, 1:].tolist() for row in range(len(view))])
    goals = set(map(tuple, game.query(GOAL, play.after).tolist()))
    for player in game.players:
        if (best := factoring.best(player)).timed:
            continue
        top = max(payoff for each, payoff in factoring.payoffs if each == player)
        met = getattr(factoring.satisfied(best, play.after), best.kind)(axis=1)
        assert met.tolist() == [(row, game.encode(player), top) in goals for row in range(len(met))]


@pytest.mark.parametrize(
    ("name", "count", "combination", "best"),
    [
        ("double-tic-tac-toe", 2, "interleave", "all"),
        ("good", 2, "append", "all"),
        ("either", 2, "append", "any"),
        ("lamps", 12, "append", "any"),
        ("levers", 2, "parallel", "all"),
    ],
)
def test_our_games(name, count, combination, best):
    factoring = analysed(GAMES.get(name, name)).factoring
    assert (len(factoring.factors), factoring.combination) == (count, combination)
    assert factoring.best(factoring.game.players[0]).kind == best
    assert_independent(factoring)


@pytest.mark.parametrize(
    ("name", "count", "combination"),
    [
        ("double_tictactoe_dengji", 2, "interleave"),
        ("doubletictactoe", 2, "parallel"),
        ("incredible", 2, "append"),
        ("lightsOnParallel", 4, "interleave"),
    ],
)
def test_published_games(reference, name, count, combination):
    factoring = analysed(published(reference, name)).factoring
    assert (len(factoring.factors), factoring.combination) == (count, combination)
    assert_independent(factoring)


def test_two_boards_share_only_the_turn(reference):
    factoring = analysed(published(reference, "double_tictactoe_dengji")).factoring
    assert list(map(str, factoring.shared)) == ["control(oplayer)", "control(xplayer)"]
    names = [{each.name for each in factor.fluents} for factor in factoring.factors]
    assert names == [{"cell1"}, {"cell2"}]


def test_a_move_that_marks_both_boards_joins_them(reference):
    factoring = analysed(published(reference, "ticTacToeParallel")).factoring
    assert len(factoring.factors) == len(factoring.behavioural) == 1


def test_a_forced_move_belongs_to_the_factor_that_it_changes(reference):
    factors = analysed(published(reference, "hodgepodge")).factoring.factors
    assert [{player for player, _ in factor.moves} for factor in factors] == [{"black"}, {"white"}]
    assert ("black", "move") in factors[0].moves


@pytest.mark.parametrize(("name", "parts"), [("bad", 2), ("tic-tac-toe", 9), ("connect-four", 7)])
def test_a_lossy_join_merges_behavioural_factors(name, parts):
    factoring = analysed(GAMES.get(name, name)).factoring
    assert (len(factoring.behavioural), len(factoring.factors)) == (parts, 1)


def test_the_proof_finds_a_link_that_random_play_misses():
    factoring = analysed(GAMES["secret"]).factoring
    dials = {parse_term("at(p, c)"), parse_term("at(q, c)")}
    assert any(dials <= set(factor.fluents) for factor in factoring.behavioural)
    assert [factor.matters for factor in factoring.factors] == [True] + [False] * 9


def test_no_proof_means_no_claim(monkeypatch):
    def stopped(*_):
        raise independence.process.SolverStoppedError("10 CPU seconds", 0)

    monkeypatch.setattr(independence.Prover, "refutation", stopped)
    analysis = analyze(load_game("double-tic-tac-toe"))
    assert len(analysis.factoring.factors) == 1
    assert "took too long" in analysis.gaps[0]


def joined(factoring, *plans):
    """Each step of a plan is `player:action`."""
    game = factoring.game
    steps = [[step.split(":") for step in plan.split()] for plan in plans]
    rows = [np.array([game.encode_move({who: parse_term(it)}) for who, it in at]) for at in steps]
    whole = joined_plan(factoring, game.start(), rows)
    if whole is None:
        return None
    return " ".join("+".join(map(str, game.decode_move(move).values())) for move in whole)


def test_plans_are_appended():
    factoring = analysed(GAMES["good"]).factoring
    assert joined(factoring, "me:turn(p)", "me:turn(q) me:turn(q)") == "turn(p) turn(q) turn(q)"
    assert joined(factoring, "me:turn(p) " * 3, "me:turn(q) " * 2) is None


def test_plans_are_interleaved_by_the_turn():
    factoring = analysed("double-tic-tac-toe").factoring
    whole = joined(factoring, "x:mark(left,1,1) x:mark(left,2,2)", "o:mark(right,3,3)")
    assert whole == "mark(left,1,1) mark(right,3,3) mark(left,2,2)"


def test_plans_run_in_parallel_and_the_idle_pass():
    factoring = analysed(GAMES["levers"]).factoring
    assert joined(factoring, "ann:pull ann:pull", "bob:pull") == "pull+pull pull+rest"


def test_the_plan_that_ends_the_game_goes_last(reference):
    factoring = analysed(published(reference, "incredible")).factoring
    maze = "robot:move robot:move robot:grab robot:move robot:move robot:drop"
    assert joined(factoring, maze, "robot:u(c,a)").endswith("u(c,a) drop")
