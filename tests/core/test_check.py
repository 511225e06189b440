"""`check` finds the faults that loading cannot."""

from dataclasses import replace

import clingo
import pytest

from ruleshift.asp.checks import exploration
from ruleshift.asp.checks.foreseeable import foreseeable_problems
from ruleshift.asp.rules import load_rules

RARE = "holds(score(ann), 47), holds(score(bob), 49), holds(pot, 41)"


@pytest.fixture(autouse=True)
def brief_search(monkeypatch):
    monkeypatch.setattr(exploration, "_FAST", replace(exploration._FAST, near_start=200, rounds=20))
    monkeypatch.setattr(exploration, "_SLOW", replace(exploration._SLOW, near_start=8, rounds=6))
    monkeypatch.setattr(exploration, "_AUDITS", 15)


@pytest.fixture(params=["clingo", "native"])
def engine(request):
    return request.param


@pytest.mark.parametrize(
    ("rule", "cause", "reached"),
    [
        ("set(pot, 0, lost) :- does(chance, face(2)).", "both set and added", "chance: face(2)."),
        ("set(turn, ann, again) :- does(_, bank), holds(pot, P), P > 3.", "two values", ": bank."),
        ("add(pot, 6 / (N - 4), odd) :- does(chance, face(N)), not bust.", "by zero", "face(4)."),
        ("add(score(ann), 2147483647, a) :- does(ann, bank).", "overflow", "ann: bank."),
        ("refused(bob, roll, late) :- holds(turn, bob).", "nobody can move", "face(1)."),
        ("override(target, 5). retract(goal(bob, 0)).", "`bob` has no payoff", "ann: bank."),
        ("override(target, 5). goal(ann, 1) :- winner(bob).", "two payoffs", "bob: bank."),
        ("fault(rich) :- holds(pot, 6).", "flags `rich`", "ann: roll, chance: face(6)."),
        ("worth(ann, a, b, 9 / Pot) :- holds(pot, Pot).", "by zero", "at the start"),
        ("feature(ann, f, 9 / (Pot - 2)) :- holds(pot, Pot).", "by zero", "face(2)."),
        ("prefer(ann, roll, V) :- holds(_, V), holds(pot, 3).", "not a number", "face(3)."),
        ("#show odds/1. odds(9 / Pot) :- holds(pot, Pot).", "by zero", ""),
        ("override(target, (7; 8)) :- holds(phase, rolling).", "two values", ""),
    ],
)
def test_a_fault_in_play_comes_with_the_moves_before_it(rule, cause, reached, cli, write):
    """Compiled code leaves it to clingo to describe a fault, so this tries both engines."""
    run = cli("check", "pig", "--with", write("overlay.lp", rule), "--json")
    problem = run.json["problems"][0]
    assert run.status == 2
    assert cause in problem["cause"]
    assert reached in problem["reached"]
    assert problem["line"]
    assert problem["remedy"]


def test_a_fault_far_from_the_start_is_retraced(engine, cli, write):
    game = write(
        "count.lp",
        """
        player(solo). init(count, 0).
        option(solo, (tick; tock)).
        add(count, 1, more) :- does(solo, _), not terminal.
        set(count, 0, reset) :- does(solo, tock), holds(count, 20..30).
        terminal :- holds(count, 31). goal(solo, 1).
        """,
    )
    problem = cli("check", game, "--engine", engine, "--json").json["problems"][0]
    assert problem["line"] == 4
    assert problem["reached"].endswith("solo: tock.")
    assert "..., " in problem["reached"]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (f"set(pot, (1; 2), odd) :- {RARE}.", "set to two values"),
        (f"set(phase, choosing, odd) :- does(ann, roll), {RARE}.", "set to two values"),
        (f"add(pot, 1, odd) :- turn_over, {RARE}.", "both set and added"),
        (f"add(turn, 1, odd) :- {RARE}.", "never a number"),
        (f"add(pot, lots, odd) :- {RARE}.", "`lots` is not a number"),
        (f"add(pot, P + 1, odd) :- holds(turn, P), {RARE}.", "`P` is never a number"),
        (f"add(pot, P * 2, odd) :- does(P, roll), {RARE}.", "`P` is never a number"),
        (f"default(n, 0). add(pot, 6 / N, odd) :- param(n, N), {RARE}.", "divides by zero"),
        (f"worth(ann, a, b, P) :- player(P), {RARE}.", "not a number"),
        ("terminal :- #sum { P, S : holds(score(P), S) } > 70.", "adds up `P`"),
    ],
)
def test_a_certain_fault_is_found_however_rare(rule, cause, write):
    (problem,) = foreseeable_problems(load_rules("pig", [write("overlay.lp", rule)]))
    assert cause in problem.cause
    assert problem.location.line == 1


@pytest.mark.parametrize(
    "rule",
    [
        "set(pot, (1; 2), odd) :- param(target, 7).",
        "terminal :- #sum { S, P : holds(score(P), S); 1, P : player(P) } > 70.",
        "set(pot, 0, same) :- turn_over, bust.",
        "default(n, 0). add(pot, 6 / N, odd) :- param(n, N), N != 0.",
        "default(n, 0). on :- param(n, N), N > 0, bust. add(pot, 6 / N, a) :- on, param(n, N).",
        "init(x, none). set(x, 1, a) :- bust. terminal :- holds(x, X), X != none, X + 1 > 9.",
    ],
)
def test_what_only_looks_faulty_passes(rule, write):
    assert list(foreseeable_problems(load_rules("pig", [write("overlay.lp", rule)]))) == []


@pytest.mark.parametrize(
    ("ending", "cause"),
    [("goal(a, 1).", "never ends"), ("terminal :- holds(n, 1). goal(a, 1).", "`b` has no payoff")],
)
def test_a_missing_ending_is_found_without_play(ending, cause, write):
    rules = load_rules(write("game.lp", f"player(a; b). init(n, 0). option(a, wait). {ending}"))
    (problem,) = foreseeable_problems(rules)
    assert cause in problem.cause


def test_a_sound_game_has_no_problems_and_says_what_was_explored(engine, cli):
    run = cli("check", "pig", "--engine", engine, "--json")
    assert (run.status, run.json["problems"]) == (0, [])
    assert run.json["explored"]["steps"] > 50
    assert run.json["explored"]["audited"] > 5


def test_effects_need_make_no_sense_once_the_game_is_over(cli, write):
    game = write(
        "countdown.lp",
        """
        player(solo). init(left, 2). init(share(1..2), 0). option(solo, go).
        add(left, -1, tick).
        portion(12 / Left) :- holds(left, Left).
        set(share(Left), Portion, paid) :- holds(left, Left), portion(Portion).
        terminal :- holds(left, 0). goal(solo, 1).
        """,
    )
    assert cli("check", game, "--engine", "clingo", "--json").json["problems"] == []


def test_the_program_runs_in_stock_clingo_without_a_warning(cli):
    said = []
    control = clingo.Control(logger=lambda code, message: said.append(message))
    control.add(cli("check", "pig", "--with", "banking_fee", "--program").out)
    control.ground()
    assert said == []
    assert clingo.parse_term("start(pot, 0)") in {atom.symbol for atom in control.symbolic_atoms}


def test_logs_are_checked_too(cli, write):
    log = write("game.jsonl", '{"format": 1, "state": {}}\n{"does": ')
    run = cli("check", "pig", "--log", log)
    assert run.status == 2
    assert run.err.startswith(f"{log}:2: this is not JSON")
