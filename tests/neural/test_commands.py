import json

import pytest

import ruleshift


@pytest.fixture
def logs(cli, catch_file, tmp_path):
    cli("simulate", catch_file, "--games", 20, "--policy", "prefer", "--record", tmp_path / "logs")
    return sorted((tmp_path / "logs").iterdir())


def test_an_imitated_network_plays_in_a_tournament_as_the_script_does(cli, catch_file, logs):
    saved = logs[0].with_name("lazy keeper.json")
    options = ["--learner", "backprop", "--generations", 20, "--save", saved, "--json"]
    learned = cli("imitate", catch_file, *logs, *options).json
    assert (learned["learner"], learned["held_out_agreement"]) == ("backprop", 1)
    goals = [
        cli("tournament", catch_file, "--players", x, "--workers", 1, "--json").json["results"][0]
        for x in (saved, "heuristic")
    ]
    assert goals[0]["mean_goal"] == goals[1]["mean_goal"]


def test_train_saves_what_it_tested(cli, catch, catch_file, logs, tmp_path):
    saved, page = tmp_path / "keeper.json", tmp_path / "keeper.html"
    options = ["--generations", 2, "--population", 4, "--save", saved, "--report", page, "--json"]
    run = cli("train", catch_file, *logs, *options).json
    assert (run["learner"], run["generations"], run["measure"]) == ("lamarck", 2, "misses")
    again = ruleshift.assess(catch, ruleshift.read_network(saved))
    assert json.loads(json.dumps(again.as_json())) == run["fresh"]
    assert "2 generations of lamarck" in page.read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--learner", "lamarck"], "`lamarck` needs examples"),
        (["--player", "keeper"], "none is named"),
        (["--seconds", "nan"], "--seconds"),
        (["--save", "network.lp"], "must end in .json"),
        (["--save", "notes.json"], "own network"),
        (["--checkpoint", "notes.json"], "notes.json: cannot read this as a checkpoint"),
        (["--save", "a.json", "--checkpoint", "a.json"], "the same file"),
    ],
)
def test_train_refuses_before_it_loses_anything(
    cli, catch_file, write, monkeypatch, options, message
):
    notes = write("notes.json", '{"mine": 1}')
    monkeypatch.chdir(notes.parent)
    run = cli("train", catch_file, *options)
    assert (run.status, message in run.err) == (2, True), run.err
    assert [each.read_text() for each in notes.parent.iterdir()] == ['{"mine": 1}']


def test_a_network_reads_back_however_it_is_saved(evolved, tmp_path):
    text = json.dumps(json.loads(evolved.network.text), indent=1).replace("\n", "\r\n")
    (path := tmp_path / "é.json").write_bytes(text.encode("utf-8-sig"))
    assert ruleshift.read_network(path).text == evolved.network.text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format":1', '"format":2', "not in format 1"),
        ('"kind"', '"sort"', "some other JSON"),
        ('"biases":[', '"biases":[1,', "do not fit"),
        ('"biases":[', '"biases":[NaN,', "weights.biases.0"),
        ('"step(0)"', '"step(0"', "cannot read this as a network"),
        ("}}", "", "line 2"),
    ],
)
def test_a_damaged_network_is_refused(evolved, write, old, new, message):
    with pytest.raises(ruleshift.InputError, match=f"keeper.json: .*{message}"):
        ruleshift.read_network(write("keeper.json", evolved.network.text.replace(old, new)))


def test_a_network_for_another_game_is_refused(cli, evolved, write):
    saved = write("keeper.json", evolved.network.text)
    run = cli("tournament", "pig", "--players", f"{saved},random", "--workers", 1)
    assert (run.status, "plays `catch`, and not `pig`" in run.err) == (2, True)


def test_a_comparison_resumes_from_its_folder(cli, catch_file, tmp_path):
    out, page = tmp_path / "runs", tmp_path / "learners.html"
    command = ["compare", catch_file, "--seeds", 1, "--workers", 1, "--out", out, "--seconds"]
    first = cli(*command, 0.1, "--json", "--report", page).json
    standings = {each["learner"]: each for each in first["standings"]}
    assert list(standings) == ["backprop", "esp", "lamarck", "script", "random"]
    assert standings["script"]["violations"]["never_left"]["mean"] == 0
    assert standings["random"]["violations"]["never_left"]["mean"] > 0.25
    assert standings["backprop"]["agreement"]["mean"] == 1 > first["baselines"]["own"]["mean"]
    assert all(each["cpu_seconds"] >= 0.1 for each in first["trainings"])
    assert page.read_text().count("<polyline") == 6
    assert len(list(map(ruleshift.read_network, (out / "networks").iterdir()))) == 3

    (out / "results/own-random-0.json").unlink()
    assert cli(*command, 0.1, "--json").json == first
    assert "`seconds` is 0.1, and not 1.0" in cli(*command, 1).err


def test_a_comparison_needs_a_policy(cli):
    run = cli("compare", "pig")
    assert (run.status, "nothing to imitate" in run.err) == (2, True)


def test_a_lone_player_has_a_payoff_and_no_wins(cli, catch_file):
    shown = cli("simulate", catch_file, "--games", 2).out
    assert "payoff of keeper" in shown
    assert "win" not in shown


def test_the_shipped_policies_are_listed(cli):
    assert cli("list", "--json").json["policies"] == {"legion": ["l0", "l1"]}
    assert "a garrison never leaves its city" in cli("list").out
