"""The public names, and the two reference pages that must leave nothing out."""

import gzip
import pickle
import re
from pathlib import Path

import pytest
import typer

import ruleshift
from ruleshift.cli.app import COMMANDS, _app_for

DOCS = Path(__file__).resolve().parents[1] / "docs"


def rows(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return [line.split(" | ") for line in text.splitlines() if line.startswith("| `")]


def test_the_api_page_has_every_public_name_and_no_other():
    listed = [name for row in rows("api.md") for name in re.findall(r"`(\w+)", row[0])]
    assert sorted(listed) == sorted(ruleshift.__all__) == dir(ruleshift)


def test_the_commands_page_has_every_command_and_option_and_no_other():
    names = [name for topic in COMMANDS.values() for name in topic]
    commands = typer.main.get_command(_app_for(names)).commands
    firsts = {re.match(r"\| `([\w-]+)", row[0])[1]: row for row in rows("commands.md")}
    shared = {first for first in firsts if first.startswith("--")}
    assert [first for first in firsts if re.fullmatch("[a-z]+", first)] == names
    for name in names:
        taken = {each.opts[0] for each in commands[name].params if each.opts[0].startswith("--")}
        listed = set(re.findall(r"--[\w-]+", " ".join(firsts[name])))
        assert taken - shared <= listed <= taken, name


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(ruleshift, "diagnoze")


def test_a_folder_stands_for_its_logs_in_order_of_their_numbers(tmp_path, cli):
    text = ruleshift.shipped("logs/pig_clean.jsonl").read_bytes()
    folder = tmp_path / "my games [1]"
    folder.mkdir()
    assert "the folder has no logs" in cli("diagnose", "pig", folder).err
    (folder / "game10.jsonl").write_bytes(text)
    (folder / "game9.jsonl.gz").write_bytes(gzip.compress(text))
    (folder / "._game9.jsonl").write_bytes(b"\0")
    (folder / "notes.txt").write_bytes(b"Ann cheats.")
    found = cli("diagnose", "pig", folder, "--json").json["logs"]
    assert [Path(each["log"]).name for each in found] == ["game9.jsonl.gz", "game10.jsonl"]


def test_a_name_or_a_path_stands_for_what_it_would_load():
    path = ruleshift.shipped("logs/pig_clean.jsonl")
    game, log = ruleshift.load_game("pig"), ruleshift.read_log(path)
    expected = ruleshift.capture(game, [log], ["ann"]).taken.tolist()
    for logs in (path, log, iter([str(path)])):
        assert ruleshift.capture("pig", logs, "ann").taken.tolist() == expected
    assert ruleshift.moment_at("pig", path, 2).position["pot"] == 0
    assert ruleshift.explain(game, "legal(ann, roll)").holds
    assert pickle.loads(pickle.dumps(ruleshift.explain)) is ruleshift.explain
    with pytest.raises(TypeError, match="`plan` must be a Plan, and not the str 'pig'"):
        ruleshift.tournament("pig")


def test_a_plan_takes_paths_and_none_passes_for_a_built_in_name():
    plan = ruleshift.Plan(game=Path("pig"), players=[Path("ann.lp"), "random"])
    assert (plan.game, plan.players) == ("./pig", ("ann.lp", "random"))
    assert ruleshift.Plan(game="pig", players="random", novelties="all").novelties == ("all",)


def test_a_wrong_option_is_a_problem_in_json_too(cli):
    run = cli("simulate", "pig", "--games", "many", "--json")
    assert (run.status, "--games" in run.json["problems"][0]["cause"]) == (2, True)


def test_a_planner_takes_a_name():
    assert ruleshift.Planner("pig").game.players == ("ann", "bob")


def test_a_word_that_is_not_among_the_choices_is_bad_input():
    with pytest.raises(ruleshift.InputError, match="Name clingo or native"):
        ruleshift.load_game("pig", engine="Clingo")
    with pytest.raises(ruleshift.InputError, match="The players are ann, bob"):
        ruleshift.advise("pig", "careful.yaml")


def test_the_demo_as_json(cli, monkeypatch):
    """The README runs the real one, which takes far longer."""
    small = {"GAME": "pig", "RECORDING": "pig_banking_fee.jsonl", "LINES": 12}
    for name, value in small.items():
        monkeypatch.setattr(f"ruleshift.cli.demonstration.{name}", value)
    found = cli("demo", "--json").json
    assert (found["diagnosis"]["logs"][0]["first_violation_line"], found["advice"]) == (12, None)


def test_one_overlay_needs_no_list():
    assert repr(ruleshift.load_game("pig", "low_target", "clingo")) == "<Game pig with low_target>"


@pytest.mark.parametrize("options", [{"games": 0}, {"policy": "best"}, {"policy": "prefer"}])
def test_a_simulation_that_cannot_be_played_is_bad_input(options):
    with pytest.raises(ruleshift.InputError):
        ruleshift.simulate(ruleshift.load_game("pig", engine="clingo"), **options)


def test_a_game_is_named_after_its_folder_and_a_missing_suffix_is_suggested(tmp_path, monkeypatch):
    (tmp_path / "solo.lp").write_text("player(ann). terminal. goal(ann, 1).", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert ruleshift.load_game(".", engine="clingo").rules.name == tmp_path.name
    with pytest.raises(ruleshift.InputError, match=r"Did you mean `solo\.lp`"):
        ruleshift.load_game("solo")


def test_check_says_when_a_game_is_over_at_once(write):
    game = write("solo.lp", "player(ann). terminal. goal(ann, 1).")
    assert "over before any move" in str(ruleshift.check(ruleshift.load_game(game, (), "clingo")))


def test_check_names_the_moves_that_no_state_allowed(write):
    rules = """
        player(ann). init(steps, 0).
        option(ann, (walk; fly(1..2))).
        refused(ann, fly(1..2), no_wings).
        chance(gust, 1) :- holds(steps, 9).
        add(steps, 1, walked) :- does(ann, walk).
        terminal :- holds(steps, 2).
        goal(ann, 100).
    """
    found = ruleshift.check(ruleshift.load_game(write("walk.lp", rules), engine="clingo"))
    assert "Never possible in the states tried: fly, gust." in str(found)


def test_a_number_of_any_type_is_that_number():
    start = ruleshift.Position.start("pig")
    for three in (3.0, start.row.dtype.type(3)):
        assert not start.changed({"score(ann)": three}).terminal
    with pytest.raises(ruleshift.InputError):
        start.changed({"pot": 2.5})


def test_an_ending_cannot_read_the_move(write):
    with pytest.raises(ruleshift.InputError, match="judged between moves"):
        ruleshift.load_game("pig", write("end.lp", "terminal :- bust."))
