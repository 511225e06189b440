import pytest

from ruleshift.runner import staging

PASSES = "game: pig\nexpect: {state: {pot: 0}}\n"
FAILS = "game: pig\nmoves: [roll, face(4)]\nexpect:\n  state:\n    pot: 5\n"
MATCHING = """
    player(odd; even).
    init(result, none).
    option(Player, (heads; tails)) :- player(Player).
    set(result, same, shown) :- does(odd, Side), does(even, Side).
    set(result, different, shown) :- does(odd, Side), not does(even, Side).
    terminal :- not holds(result, none).
    goal(Player, 0) :- player(Player).
"""


def test_a_failure_shows_its_line_both_values_and_the_proof(cli, write):
    path = write("fails.yaml", FAILS)
    run = cli("run", path)
    assert run.status == 1
    assert f"{path}:5: pot\n    expected  5\n    actual    4\n" in run.out
    assert "Any other face grows the pot" in run.out
    assert run.out.endswith("0 passed, 1 failed\n")


def test_json_counts_each_case_of_a_folder_once(cli, write, tmp_path):
    named = write("a.yaml", PASSES)
    write("deep/er/b.YML", FAILS)
    other = write("compose.yaml", "services: {web: {image: nginx}}\n")
    report = cli("run", tmp_path, named, "--json").json
    assert (report["passed"], report["failed"], report["skipped"]) == (1, 1, [str(other)])
    (failure,) = report["cases"][1]["failures"]
    assert (failure["line"], failure["expected"], failure["actual"]) == (5, "5", "4")


def test_the_problems_of_all_files_are_reported_together(cli, write, tmp_path):
    write("a.yaml", PASSES.replace("pot", "pto"))
    write("b.yaml", PASSES.replace("pig", "pug"))
    run = cli("run", tmp_path, "--json")
    assert (run.status, [each["line"] for each in run.json["problems"]]) == (2, [2, 1])


@pytest.mark.parametrize("name", ["no_scenarios", "missing", "no_scenarios/ci.yaml"])
def test_a_path_with_no_scenarios_is_bad_input(cli, write, tmp_path, name):
    write("no_scenarios/ci.yaml", "jobs: {}\n")
    run = cli("run", write("good.yaml", PASSES), tmp_path / name)
    assert run.status == 2
    assert str(tmp_path / name) in run.err


def test_paths_start_from_the_file(cli, write, tmp_path, monkeypatch):
    write("games/matching.lp", MATCHING)
    write("checks/shy.lp", "refused(odd, tails, shy).\n")
    write("shy.lp", "this is not the overlay")
    write(
        "checks/shy.yaml",
        """
        game: ../games/matching.lp
        with: shy.lp
        moves:
          - expect: {to_move: [odd, even], legal: {even: tails}, refused: {odd: {tails: shy}}}
          - {odd: heads, even: heads}
        expect: {state: {result: same}}
        """,
    )
    monkeypatch.chdir(tmp_path)
    assert cli("run", "checks")[:2] == (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize(
    ("move", "status", "message"),
    [("heads", 2, "move at once"), ("odd: heads", 1, "`even` must move too")],
)
def test_a_joint_move_names_everyone(cli, write, move, status, message):
    write("matching.lp", MATCHING)
    path = write("a.yaml", f"game: matching.lp\nmoves: [{move}]\nexpect: {{terminal: true}}\n")
    run = cli("run", path)
    assert run.status == status
    assert message in run.out + run.err


def test_a_fault_in_the_rules_is_bad_input(cli, write):
    run = cli("run", write("a.yaml", f"rules: set(pot, 1, odd) :- does(_, face(_)).\n{FAILS}"))
    assert run.status == 2
    assert "conflicting effects" in run.err


def test_a_file_saved_on_windows_reads_the_same(cli, tmp_path):
    (tmp_path / "a.yaml").write_bytes(FAILS.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "a.yaml:5: pot" in cli("run", tmp_path).out
    (tmp_path / "a.yaml").write_bytes(FAILS.encode("utf-16"))
    assert "not UTF-8" in cli("run", tmp_path).err


def test_each_set_of_rules_is_loaded_once(cli, write, tmp_path, monkeypatch):
    loaded, load = [], staging.load_rules
    monkeypatch.setattr(staging, "load_rules", lambda *args: loaded.append(args) or load(*args))
    for name in "ab":
        write(f"{name}.yaml", PASSES)
        write(f"{name}_fee.yaml", f"{PASSES}with: banking_fee\n")
    assert cli("run", tmp_path, "--json").json["passed"] == 4
    assert len(loaded) == 2
