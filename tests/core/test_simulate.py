import numpy as np
import pytest

from ruleshift.adapters.logs import read_log
from ruleshift.asp.engines import load_game
from ruleshift.asp.position import Position
from ruleshift.asp.solver import process
from ruleshift.planners import balance, simulation
from ruleshift.planners.estimates import Sums
from ruleshift.planners.simulation import Plan

# Heads has weight 3, and pays `a`. Under random play `a` folds half the time, which is a tie.
TOSS = """
player(a; b). init(stage, start). default(heads, 3).
option(a, (toss(high); fold)) :- holds(stage, start).
prefer(a, fold, 1).
chance(heads, W) :- holds(stage, toss(_)), param(heads, W).
chance(tails, 1) :- holds(stage, toss(_)).
set(stage, Action, done) :- does(_, Action).
terminal :- holds(stage, (heads; tails; fold)).
goal(a, 10) :- holds(stage, heads).
goal(b, 10) :- holds(stage, tails).
goal(a, 0) :- not holds(stage, heads).
goal(b, 0) :- not holds(stage, tails).
"""


@pytest.fixture
def toss(write):
    return write("toss.lp", TOSS)


def covers(estimate, truth):
    """Within twice the interval, so that the test does not hang on one seed."""
    low, high = estimate["interval"]
    return abs(estimate["mean"] - truth) < high - low < 0.25 * max(1, abs(truth))


def without_time(report):
    return {name: value for name, value in report.items() if name != "play_seconds"}


def test_the_balance_matches_the_exact_odds(toss, cli):
    report = cli("simulate", toss, "--games", 2000, "--json").json
    found = report["balance"]
    assert (report["games"], report["cut_off"], report["actions_counted_in"]) == (2000, 0, 500)
    assert report["steps"] == round(2000 * found["length"]["mean"])
    assert report["mean_goals"]["a"] == found["goal"]["a"]["mean"]
    assert covers(found["goal"]["a"], 3.75)
    assert covers(found["win_share"]["a"], 0.25 + 0.375)
    assert covers(found["length"], 1.5)
    assert covers(found["actions"]["toss"], 0.5)
    assert set(found["actions"]) == {"toss", "fold"}


def test_an_overlay_is_compared_on_the_same_seeds(toss, write, cli):
    fair = write("fair.lp", "override(heads, 1).")
    report = cli("simulate", toss, "--games", 5000, "--versus", fair, "--json").json
    versus = report.pop("versus")
    assert without_time(report) == without_time(
        cli("simulate", toss, "--games", 5000, "--json").json
    )
    under = cli("simulate", toss, "--games", 5000, "--with", fair, "--json").json
    assert versus["balance"] == under["balance"]
    assert covers(versus["difference"]["win_share"]["a"], -0.125)
    assert versus["difference"]["length"] == {"mean": 0, "interval": [0, 0]}


def test_an_overlay_may_add_a_player_and_an_action(toss, write, cli):
    third = write("third.lp", "player(c). goal(c, 1). retract(option(a, fold)).")
    rows = cli("simulate", toss, "--games", 20, "--versus", third).out.splitlines()
    assert next(row for row in rows if row.startswith("payoff of c")).split()[3::5] == ["-", "-"]


@pytest.mark.parametrize("engine", ["clingo", "native"])
def test_workers_and_batches_change_nothing(engine, toss, cli, monkeypatch):
    command = ("simulate", toss, "--games", 30, "--engine", engine, "--json")
    first = without_time(cli(*command).json)
    monkeypatch.setattr(simulation, "_BATCH_BYTES", 300)
    assert without_time(cli(*command, "--workers", 2).json) == first
    assert without_time(cli(*command, "--seed", 1).json) != first
    assert first["engine"] == engine


def test_games_that_are_cut_off_pay_nothing(cli):
    report = cli("simulate", "pig", "--games", 2, "--max-steps", 3, "--json").json
    assert (report["steps"], report["cut_off"]) == (6, 2)
    assert report["mean_goals"] == {"ann": 0, "bob": 0}
    assert report["balance"]["win_share"]["ann"]["mean"] == 0


def test_the_games_own_policy_is_followed(toss, write, cli):
    assert cli("simulate", toss, "--games", 9, "--policy", "prefer", "--json").json["steps"] == 9
    bare = write("bare.lp", TOSS.replace("prefer(a, fold, 1).", ""))
    assert "no policy" in cli("simulate", bare, "--policy", "prefer").err


def test_play_time_includes_the_solvers_process(toss, monkeypatch):
    monkeypatch.setattr(simulation.time, "thread_time", lambda: 0)
    before = process.seconds_used()
    (played,) = balance.simulate(load_game(toss, engine="clingo"), Plan(5)).balances
    assert played.play_seconds > 0
    assert process.seconds_used() > before


def test_recorded_logs_replay_and_are_never_replaced(toss, tmp_path, cli):
    command = ("simulate", toss, "--games", 3, "--record", tmp_path / "my logs", "--json")
    report = cli(*command).json
    logs = [read_log(path) for path in sorted((tmp_path / "my logs").iterdir())]
    assert sum(len(log.events) - 1 for log in logs) == report["steps"]
    for log in logs:
        position, state = Position.start(load_game(toss)), dict(log.state)
        for event in log.events[:-1]:
            position, state = position.after(*event.moves), state | event.changes
        assert (position.state, position.goals()) == (state, log.events[-1].goals)
    (last := max((tmp_path / "my logs").iterdir())).write_text("mine")
    assert (cli(*command).status, last.read_text()) == (2, "mine")


def test_a_fault_in_play_is_bad_input(toss, write, cli):
    run = cli("simulate", toss, "--with", write("o.lp", "goal(a, 5)."), "--workers", 2)
    assert (run.status, "two payoffs" in run.err) == (2, True)


def test_intervals_agree_with_the_textbook():
    sums = Sums()
    sums.add(np.array([1] * 3 + [0] * 7))
    assert sums.share(10).interval == pytest.approx((0.1078, 0.6032), abs=1e-4)
    margin = 2.2622 * np.std([1] * 3 + [0] * 7, ddof=1) / 10**0.5
    assert sums.mean(10).interval == pytest.approx((0.3 - margin, 0.3 + margin), abs=1e-4)
