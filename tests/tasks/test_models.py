"""Reading task models, and what they do in play."""

import json

import pytest

import ruleshift
from ruleshift.asp.problems import InputError

LADDER = """
    player(solo).
    init(rung, 0).  init(moves, 0).
    option(solo, (climb(1..3); rest)).
    add(rung, Rungs, climbed) :- does(solo, climb(Rungs)).
    add(moves, 1, moved) :- does(solo, _).
    terminal :- holds(moves, 6).
    goal(solo, Rung) :- holds(rung, Rung).
"""
ORDERS = """
      rest: {do: rest}
      hop: {do: climb(1)}
      leap: {do: climb(Rungs), most: Rungs}
"""


@pytest.fixture
def model(write):
    write("ladder.lp", LADDER)

    def model(tasks, top=""):
        return write("climber.yaml", f"    game: ladder.lp\n    {top}\n    tasks:{tasks}{ORDERS}")

    return model


def played(path, overlays=()):
    return ruleshift.play_model(path, overlays, engine="clingo")


def actions(showing):
    return [entry.detail for entry in showing.trace.entries if entry.kind == "act"]


def failures(showing):
    return [(e.task, e.detail) for e in showing.trace.entries if e.kind == "failed"]


def test_a_machine_resumes_after_each_move_and_follows_its_first_true_transition(model):
    path = model("""
      climb:
        states:
          low:
            steps: hop
            next: ["high if holds(rung, 2)", low]
          high: {steps: [leap, repeat rest]}""")
    assert actions(played(path)) == ["climb(1)", "climb(1)", "climb(3)", "rest", "rest", "rest"]


def test_a_loop_ends_with_its_goal_and_the_game_judges_what_is_left(model):
    path = model(
        """
      climb: {steps: [start, finish]}
      start: {makes: [holds(rung, Rung), Rung >= low], loop: leap}
      finish: {makes: holds(rung, 99), loop: hop}""",
        "constants: {low: 5.0}",
    )
    showing = played(path)
    assert actions(showing) == ["climb(3)"] * 2 + ["climb(1)"] * 4
    assert failures(showing) == [("finish", "the game ended before its goal was met")]
    assert showing.as_json()["score"] == 10


def test_a_method_that_fails_gives_way_to_the_next(model):
    path = model("""
      climb:
        methods:
          never: {requires: holds(rung, 50), steps: leap}
          stumble: {steps: [hop, stuck]}
          idle: {steps: repeat rest}
      stuck: {given: holds(rung, 50), do: rest}""")
    showing = played(path)
    assert actions(showing) == ["climb(1)"] + ["rest"] * 5
    assert [e.detail for e in showing.trace.entries if e.kind == "method"] == ["stumble", "idle"]


def test_outputs_of_one_task_are_inputs_of_the_next(model):
    path = model("""
      climb: {steps: [pick(Size), go(Size), go(1), repeat rest]}
      pick: {outputs: Rungs, given: Rungs != 3, do: climb(Rungs), most: Rungs}
      go: {inputs: Rungs, do: climb(Rungs)}""")
    assert actions(played(path))[:4] == ["climb(2)", "climb(2)", "climb(1)", "rest"]


def test_a_refused_action_gives_way_to_the_next_best(model, write):
    ban = write("ban.lp", "refused(solo, climb(3), steep).")
    showing = played(model("\n      climb: {loop: leap}"), [ban])
    assert actions(showing)[:4] == ["climb(3)", "climb(2)"] * 2
    assert showing.as_json()["played"]["leap"]["refused"] == 6


def test_a_model_that_goes_round_without_acting_is_moved_for(model):
    showing = played(model("\n      climb: {steps: climb}"))
    assert showing.as_json()["stalls"] == 6
    assert failures(showing)[0] == ("climb", "it went on and on without acting")


def test_a_novelty_may_reuse_the_name_of_a_models_own_predicate(model, write):
    write("low.lp", "low :- holds(rung, 99). add(rung, 1, lift) :- low, does(_, rest).")
    top = "with: low.lp\n    knowledge: 'low :- holds(rung, 0).'"
    path = model("\n      climb: {loop: [hop if low, rest]}", top)
    assert actions(played(path))[:2] == ["climb(1)", "rest"]


def test_a_game_that_does_not_end_is_reported(model, monkeypatch):
    monkeypatch.setattr("ruleshift.asp.rules._USUAL_MOST_STEPS", 3)
    showing = played(model("\n      go: {loop: [hop]}"))
    assert (showing.as_json()["cut_short"], "1 game did not end" in str(showing)) == (1, True)


def test_no_games_is_bad_input():
    with pytest.raises(InputError, match="no game to play"):
        ruleshift.play_model("kiln", games=0)


def test_all_problems_come_together_with_their_lines(model):
    path = model(
        """
      climb:
        steps: [hopp, go]
      go: {inputs: Rungs, do: climb(Rungs)}
      odd: {given: holds(rung, do: rest}
      lost: {given: hold(rung, 1), do: rest}""".replace("rung, do", "rung 1), do")
    )
    with pytest.raises(InputError) as raised:
        ruleshift.read_model(path)
    found = [(problem.location.line, str(problem)) for problem in raised.value.problems]
    assert [line for line, _ in found] == [5, 5, 7, 8]
    for (_, text), piece in zip(
        found, ["`hop`?", "takes Rungs", "cannot read", "hold/2"], strict=True
    ):
        assert piece in text


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ("{do: rst}", "rst"),
        ("{do: rest, given: Rung > 1}", "unsafe variable `Rung`"),
        ("{do: rest, given: does(Me, rest)}", "only while a move is being made"),
        ("{do: rest, given: 'holds(rung, 1). goal(solo, 9)'}", "goes on after a full stop"),
        ("{do: rest, loop: hop}", "both `loop` and `do`"),
        ("{loop: try hop}", "`try` has no meaning"),
        ("{states: {one: {steps: hop, next: two}}}", "unknown state `two`"),
        ("{states: {one: {steps: hop}, two: {steps: hop}}}", "no transition leads to"),
        ("{step: hop}", "Did you mean `steps`?"),
    ],
)
def test_a_mistake_is_named_at_its_line(model, cli, task, cause):
    run = cli("tasks", model(f"\n      climb: {task}"))
    assert run.status == 2
    assert "climber.yaml:4: " in run.err
    assert cause in run.err


def test_a_trace_reads_back_and_a_damaged_one_is_refused(model, cli, tmp_path):
    path, trace = model("\n      climb: {loop: hop}"), tmp_path / "one game.jsonl"
    assert cli("tasks", path, "--trace", trace, "--engine", "clingo").status == 0
    lines = trace.read_text().splitlines()
    assert json.loads(lines[0]) == {"format": 1, "trace": "climber", "player": "solo"}
    trace.write_bytes(b"\xef\xbb\xbf" + "\r\n\r\n".join(lines).encode())
    assert ruleshift.read_trace(trace).entries == played(path).trace.entries
    trace.write_text("\n".join([*lines[:3], lines[3][:-9]]))
    with pytest.raises(InputError, match=r"jsonl:4: this is not JSON"):
        ruleshift.read_trace(trace)


def test_an_argument_may_hold_a_constant_or_start_with_an_underscore(model):
    tasks = """
      climb: {steps: [take(climb(far)), take(_Any) if _Any = rest]}
      take: {inputs: Action, do: Action}"""
    assert actions(played(model(tasks, "constants: {far: 2}")))[:2] == ["climb(2)", "rest"]
    with pytest.raises(InputError, match="nothing gives `_` a value"):
        played(model(tasks.replace("climb(far)", "_")))


def test_a_game_that_ends_on_the_last_step_allowed_is_not_cut_off(model):
    path = model("\n      climb: {loop: hop}")
    assert ruleshift.adapt(path, games=2, max_steps=6).score_before == 6
