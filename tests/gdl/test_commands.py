"""Every command takes a game in GDL."""

from pathlib import Path

import pytest

GAME = Path(__file__).with_name("match-sticks.kif")
TEXT = GAME.read_text(encoding="utf-8")
COUNTS = [1, 2, 4, 7, 5, 1, 0]
MISERE = "retract(goal(_, _)). goal(Player, 100 - Old) :- was(goal(Player, Old))."


def perft(cli, game, *options):
    return cli("perft", game, 6, "--json", *options).json["counts"]


@pytest.mark.parametrize("engine", ["clingo", "native"])
def test_perft(cli, engine):
    assert perft(cli, GAME, "--engine", engine) == COUNTS


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode(),
        TEXT.upper().replace(" ", "\u00a0\t").encode(),
    ],
    ids=["windows", "old-mac", "pasted"],
)
def test_a_file_as_an_editor_saves_it(cli, tmp_path, saved):
    (game := tmp_path / "STICKS.KIF").write_bytes(saved)
    assert perft(cli, game, "--engine", "clingo") == COUNTS
    assert "STICKS.KIF:15" in cli("explain", game, "legal(white, take(1))").out


def test_check_passes_a_sound_game_and_finds_a_role_with_no_move(cli, write):
    assert cli("check", GAME, "--json").json["problems"] == []
    stuck = cli("check", write("stuck.kif", TEXT.replace("(legal ?p noop)", "(idle ?p)")))
    assert (stuck.status, "no_legal_move(black)" in stuck.err) == (2, True)


def test_explain_quotes_the_comment_and_the_line(cli):
    text = cli("explain", GAME, "legal(white, take(2))").out
    assert "no more sticks than there are" in text
    assert "match-sticks.kif:15" in text


def test_advice_goes_to_the_player_with_a_choice(cli):
    assert cli("advise", GAME, "--json").json["action"] == "take(2)"


def test_an_overlay_applies_and_is_learned_from_its_logs(cli, write, tmp_path):
    overlay, logs = write("misere.lp", MISERE), tmp_path / "logs"
    usual = cli("simulate", GAME, "--games", 6, "--json").json["mean_goals"]
    changed = cli("simulate", GAME, "--games", 6, "--json", "--with", overlay, "--record", logs)
    assert changed.json["mean_goals"] == {"white": usual["black"], "black": usual["white"]}
    found = cli("diagnose", GAME, *sorted(logs.iterdir()), "--json").json
    assert (found["novel"], found["unexplained"]) == (True, 0)


def test_an_overlay_is_still_checked_for_slips(cli, write):
    slip = write("slip.lp", "refused(white, take(1), few) :- holds(stiks(1), true).")
    run = cli("perft", GAME, 1, "--with", slip)
    assert (run.status, "Did you mean `sticks`?" in run.err) == (2, True)


def test_a_converted_game_plays_the_same_games(cli, tmp_path):
    saved = tmp_path / "sticks.lp"
    assert cli("convert", GAME, "--save", saved).status == 0
    text = saved.read_text(encoding="utf-8")
    assert "% A player takes no more sticks than there are.\noption(P, take(K)) :-" in text
    assert "fluent(sticks(0..5))." in text
    assert cli("convert", GAME).out == text
    assert perft(cli, saved) == COUNTS
    one, other = (cli("simulate", game, "--games", 19, "--json").json for game in (GAME, saved))
    assert (one["steps"], one["mean_goals"]) == (other["steps"], other["mean_goals"])


def test_convert_replaces_no_file(cli, write):
    edited = write("edited.lp", "mine.")
    assert (cli("convert", GAME, "--save", edited).status, edited.read_text()) == (2, "mine.")


@pytest.mark.parametrize("text", ["", "; nothing yet\n"])
def test_a_file_with_no_game_is_refused(cli, write, text):
    run = cli("check", write("empty.kif", text))
    assert (run.status, "empty.kif:1: the game has no roles" in run.err) == (2, True)


def test_an_ending_with_no_goal_value_is_a_fault_unless_forgiven(cli, write):
    game = write("sticks.kif", TEXT.replace("(<= (goal ?p 0) (true (to-move ?p)))", ""))
    assert cli("simulate", game, "--games", 4).status == 2
    goals = cli("simulate", game, "--games", 4, "--with", "unscored", "--json").json["mean_goals"]
    assert sum(goals.values()) == 100
