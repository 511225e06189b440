import io
import json

import pytest

HEAP = """
    player(ann).
    init(heap, 13).
    option(ann, (1; 12; quit)).
    refused(ann, 1, odd).
    add(heap, -12, taken) :- does(ann, 12).
    add(heap, -1, taken) :- does(ann, quit).
    terminal :- holds(heap, Left), Left <= 0.
    goal(ann, 100).
"""


@pytest.fixture
def play(cli, monkeypatch):
    def run(typed, *args):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        return cli("play", *args, "--seed", 1)

    return run


def moves(log, player):
    lines = map(json.loads, log.read_text(encoding="utf-8").splitlines())
    return [line["does"][player] for line in lines if player in line.get("does", {})]


def test_a_whole_game_is_recorded_and_diagnoses_as_clean(play, cli, tmp_path):
    run = play(["roll", "bank"] * 200, "pig", "--against", "random", "--record", tmp_path, "--json")
    assert (run.status, sorted(run.json["goals"].values())) == (0, [0, 100])
    assert cli("diagnose", "pig", run.json["log"]).status == 0


def test_an_action_may_be_typed_in_several_ways(play, tmp_path):
    log = tmp_path / "a game.jsonl"
    typed = ["mark(1,1)", " Mark 2 2\r", "1", "mark(2,3", "mark 1, 3"]
    run = play(typed, "tic-tac-toe", "--player", "x", "--player", "o", "--record", log)
    assert moves(log, "x") == ["mark(1,1)", "mark(1,2)", "mark(1,3)"]
    assert moves(log, "o") == ["mark(2,2)", "mark(2,3)"]
    assert ["2", "blank", "o", "o"] in map(str.split, run.out.splitlines())
    assert "goals: o 0, x 100" in run.out


def test_questions_and_mistakes_are_answered_and_leave_no_trace_in_the_log(play, tmp_path):
    log = tmp_path / "game.jsonl"
    answers = {
        "bank": "There must be something to bank",
        "why not bank?": "refused for empty_pot",
        "why pot": "pot has been 0 since the start",
        "why terminal": "the game is not over",
        "why (((": "cannot read the query",
        "advise": "ann should play roll",
        "state scor": "Did you mean `score`?",
        "rool": "Did you mean `roll`?",
        "7": "Choose from 1 to 1",
        "help": "why FLUENT",
    }
    replies = play(answers, "pig", "--simulations", 8, "--record", log).out.split("ann> ")[1:-1]
    for answer, reply in zip(answers.values(), replies, strict=True):
        assert answer in reply
    assert moves(log, "ann") == []


def test_why_a_fluent_changed_is_told_from_the_move_that_changed_it(play, write):
    assert "heap goes from 13 to 1" in play(["12", "why heap"], write("heap.lp", HEAP)).out


def test_actions_that_look_like_numbers_or_commands_are_actions(play, write, tmp_path):
    log = tmp_path / "game.jsonl"
    run = play(["1", "quit", "/quit", "12"], write("heap.lp", HEAP), "--record", log)
    assert "refused for odd" in run.out
    assert moves(log, "ann") == ["quit"]


def test_capitals_inside_an_action_hinder_no_short_form(play, write, tmp_path):
    rules = """
        player(ann). init(round, 0).
        option(ann, (dropPiece(1, 2); takeBack)).
        add(round, 1, played) :- does(ann, _).
        terminal :- holds(round, 2).
        goal(ann, 0).
    """
    game, log = write("pieces.lp", rules), tmp_path / "game.jsonl"
    play(["dropPiece 1 2", "takeB"], game, "--record", log, "--engine", "clingo")
    assert moves(log, "ann") == ["dropPiece(1,2)", "takeBack"]


def test_a_bare_number_is_the_amount_and_not_a_place_in_the_menu(play, write, tmp_path):
    rules = """
        player(ann). init(round, 0).
        option(ann, (pass; bid(0..4))).
        option(ann, ask(4..5)) :- holds(round, 1).
        add(round, 1, played) :- does(ann, _).
        terminal :- holds(round, 2).
        goal(ann, 0).
    """
    game, log = write("bids.lp", rules), tmp_path / "game.jsonl"
    run = play(["9", "3", "4", "5"], game, "--record", log, "--engine", "clingo")
    assert moves(log, "ann") == ["bid(3)", "ask(5)"]
    assert "ann may not play bid(9)" in run.out
    assert "Which one? ask(4), bid(4)" in run.out


def test_an_interrupted_game_keeps_its_log_and_replaces_none(play, cli, monkeypatch, tmp_path):
    play([""], "pig", "--record", tmp_path)
    answers = iter(["roll"])

    def interrupted(prompt):
        if (answer := next(answers, None)) is None:
            raise KeyboardInterrupt
        return answer

    monkeypatch.setattr("builtins.input", interrupted)
    assert cli("play", "pig", "--record", tmp_path, "--json").json["goals"] is None
    first, second = sorted(tmp_path.glob("*.jsonl"))
    assert moves(first, "ann") == moves(second, "ann") == ["roll"]
    refused = cli("play", "pig", "--record", first)
    assert (refused.status, "already exists" in refused.err) == (2, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--player", "anne"], "Did you mean `ann`?"),
        (["--against", "mcts,mcts"], "names 2 agents"),
        (["--against", "background"], "GNOME-p3"),
    ],
)
def test_bad_seating_is_refused_before_play(play, options, cause):
    run = play([], "pig", *options)
    assert (run.status, cause in run.err, run.out) == (2, True, "")
