"""Nothing about how the games are shared out, stopped or resumed changes a result."""

import subprocess
import sys
import time

import pytest

from ruleshift import InputError, Plan, read_results, tournament
from ruleshift.asp.catalogue import KB
from ruleshift.tournaments import playing, running, stage

PLAN = Plan(
    game="pig",
    players=("adaptive", "heuristic"),
    games=4,
    series=2,
    novelties=("low_target",),
    simulations=8,
)


def figures(results):
    return results.as_json() | {"cpu_seconds": None}


@pytest.fixture(scope="module")
def expected():
    return figures(tournament(PLAN))


@pytest.fixture
def game_by_game(monkeypatch):
    """Makes each job a single game, and lists the games that are played."""
    played, play = [], playing._play
    monkeypatch.setattr(running, "_LONGEST_JOB", 0)
    monkeypatch.setattr(playing, "_play", lambda *args: played.append(args) or play(*args))
    return played


def stop_after(games):
    def progress(task, done, total):
        if done >= games:
            raise KeyboardInterrupt

    return progress


def test_a_dask_scheduler(expected):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    options |= {"processes": False, "protocol": "tcp://"}  # Jobs are still sent as bytes.
    with LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster:
        assert figures(tournament(PLAN, scheduler=cluster.scheduler_address)) == expected
        assert cluster.scheduler.n_tasks > 0


@pytest.mark.parametrize("kept", [True, False])
def test_a_stopped_run_plays_only_what_is_left(expected, game_by_game, tmp_path, kept):
    out = tmp_path if kept else None
    with pytest.raises(KeyboardInterrupt):
        tournament(PLAN, out=out, progress=stop_after(10))
    assert figures(tournament(PLAN, out=out)) == expected
    assert len(game_by_game) == PLAN.total


def test_a_torn_line_and_a_lost_memory_cost_only_time(expected, game_by_game, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        tournament(PLAN, out=tmp_path, progress=stop_after(10))
    games = tmp_path / "games.jsonl"
    games.write_bytes(games.read_bytes()[:-20])
    for memory in (tmp_path / "memories").iterdir():
        memory.write_text("[{")
    assert "7 games still to play" in str(read_results(tmp_path))
    assert figures(tournament(PLAN, out=tmp_path)) == expected
    assert len(games.read_text().splitlines()) == PLAN.total


def test_a_command_killed_with_two_workers_resumes_with_one(cli, tmp_path):
    args = ["tournament", "pig", "--players", "mcts,random", "--games", "32", "--json"]
    args += ["--simulations", "8", "--workers", "1"]
    code = "from ruleshift.cli.app import main; main()"
    games, elsewhere = tmp_path / "games.jsonl", ["--out", tmp_path, "--workers", "2"]
    command = [sys.executable, "-c", code, *args, *elsewhere]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as run:
        while run.poll() is None and not (games.exists() and games.stat().st_size):
            time.sleep(0.01)
        run.kill()
        run.communicate(timeout=60)  # The pipe stays open for as long as any worker lives.
    before = games.read_text()
    resumed = cli(*args, "--out", tmp_path).json
    assert 0 < before.count("\n") < 32
    assert games.read_text().startswith(before.rpartition("\n")[0])
    assert resumed["results"] == cli(*args).json["results"]


def test_a_folder_is_never_mixed_with_another_tournament(
    write, game_by_game, tmp_path, monkeypatch
):
    novelty = write("novelty.lp", "override(target, 9).")
    plan = Plan(game="pig", players=("random", "random"), games=4, novelties=(str(novelty),))
    out = tmp_path / "out"
    with pytest.raises(KeyboardInterrupt):
        tournament(plan, out=out, progress=stop_after(2))
    with pytest.raises(InputError, match="`seed` is 0, and not 1"):
        tournament(plan.model_copy(update={"seed": 1}), out=out)
    with monkeypatch.context() as upgraded:
        upgraded.setattr(stage, "release", lambda: "later")
        with pytest.raises(InputError, match="ruleshift has changed"):
            tournament(plan, out=out)
    novelty.write_text("override(target, 8).")
    with pytest.raises(InputError, match="have changed since"):
        tournament(plan, out=out)
    assert read_results(out).games == 2


def test_a_later_release_reads_a_finished_tournament(tmp_path, monkeypatch):
    plan = Plan(game="pig", players=("random", "random"), games=3)
    whole = tournament(plan, out=tmp_path).as_json()
    monkeypatch.setattr(stage, "release", lambda: "later")
    assert tournament(plan, out=tmp_path).as_json() == whole


def test_results_saved_on_windows_read_the_same_and_damage_names_its_line(tmp_path):
    plan = Plan(game="pig", players=("random", "random"), games=3)
    whole = tournament(plan, out=tmp_path).as_json()
    for path in (tmp_path / "tournament.json", games := tmp_path / "games.jsonl"):
        path.write_text(path.read_text() + "\n", encoding="utf-8-sig", newline="\r\n")
    assert read_results(tmp_path).as_json() == whole
    games.write_bytes(games.read_bytes().replace(b'"game":2', b'"game":"two"'))
    with pytest.raises(InputError, match=r"games.jsonl:2: cannot read this as a game: `game`"):
        read_results(tmp_path)
    games.write_bytes(games.read_bytes().replace(b'"game":"two"', b'"game":99'))
    with pytest.raises(InputError, match=r"games.jsonl:2: this is no game of this tournament"):
        read_results(tmp_path)


def test_two_runs_never_write_in_one_folder(tmp_path):
    plan, inner = Plan(game="pig", players=("random", "random"), games=2), []

    def meanwhile(task, done, total):
        inner.append(figures(tournament(plan)))

    assert figures(tournament(plan, progress=meanwhile)) == inner[0]
    with pytest.raises(InputError, match="another run"):
        tournament(plan, out=tmp_path, progress=lambda *_: tournament(plan, out=tmp_path))


def test_a_resumed_run_replaces_no_log_but_its_own(game_by_game, write, tmp_path):
    plan, out = Plan(game="pig", players=("random", "random"), games=3), tmp_path / "out"
    with pytest.raises(KeyboardInterrupt):
        tournament(plan, out=out, record=tmp_path / "own", progress=stop_after(1))
    other, own = (write(f"{name}/seed_0-game_2.jsonl", "old") for name in ("other", "own"))
    with pytest.raises(InputError, match="already exists"):
        tournament(plan, out=out, record=other.parent)
    tournament(plan, out=out, record=own.parent)
    assert (other.read_text(), own.read_text()[0]) == ("old", "{")


@pytest.mark.parametrize("saved", ["{}\r", "\ufeff{}"])
def test_resuming_keeps_the_games_however_they_were_saved(game_by_game, tmp_path, saved):
    plan, games = Plan(game="pig", players=("random", "random"), games=2), tmp_path / "games.jsonl"
    with pytest.raises(KeyboardInterrupt):
        tournament(plan, out=tmp_path, progress=stop_after(1))
    games.write_bytes(saved.format(games.read_text().strip()).encode())
    assert tournament(plan, out=tmp_path).games == 2
    games.write_text("{}", encoding="utf-16")
    with pytest.raises(InputError, match="UTF-8"):
        read_results(tmp_path)


def test_a_finished_tournament_says_that_it_can_record_nothing(tmp_path):
    plan = Plan(game="pig", players=("random", "random"), games=1, max_steps=2, engine="clingo")
    tournament(plan, out=tmp_path / "out")
    with pytest.raises(InputError, match="no game left to record"):
        tournament(plan, out=tmp_path / "out", record=tmp_path / "logs")


def test_an_edit_to_what_a_task_model_knows_is_an_edit_to_the_agent(write):
    model = write("model.yaml", (KB / "models" / "kiln.yaml").read_text() + "with: known.lp\n")
    plan = Plan(game="kiln", players=(model, "random", "random"))
    fingerprints = set()
    for value in (2, 3):
        write("known.lp", f"override(rounds, {value}).")
        fingerprints.add(stage.Stage(plan).heading().fingerprint)
    assert len(fingerprints) == 2
