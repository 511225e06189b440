import os

import pytest

from ruleshift import shipped
from ruleshift.documents.saving import PAGE

DIAGNOSE = ("diagnose", "pig", shipped("logs/pig_banking_fee.jsonl"), "--seconds", 0)
TOURNAMENT = ("tournament", "pig", "--players", "random,random", "--games", 2, "--workers", 1)
# Had any work begun, these would fail for want of their game.
UNSTARTABLE = [
    ("diagnose", "absent.lp", "absent.jsonl"),
    ("tournament", "absent.lp", "--players=a"),
]


@pytest.mark.parametrize(
    ("command", "status", "field"), [(DIAGNOSE, 1, "novel"), (TOURNAMENT, 0, "results")]
)
def test_a_report_replaces_a_report_and_leaves_the_json_alone(
    cli, tmp_path, command, status, field
):
    report = tmp_path / "new folder" / "é.html"
    assert cli(*command, "--report", report).status == status
    written = report.read_text(encoding="utf-8")
    report.write_text(PAGE.opening + "stale")
    run = cli(*command, "--report", report, "--json")
    assert (run.status, field in run.json) == (status, True)
    assert "Saved the report" in run.err
    assert written.endswith("</html>")
    assert report.read_text(encoding="utf-8").endswith("</html>")


@pytest.mark.parametrize("command", UNSTARTABLE)
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mine.html", "own report"),
        ("link.html", "own report"),
        ("pipe.html", "own report"),
        ("folder.html", "a folder"),
        ("mine.html/inside.html", "cannot write"),
        ("long" * 62 + ".html", "cannot write"),
        ("report.pdf", "must end in .html"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_path_is_refused_before_any_work(cli, write, tmp_path, command, name, cause):
    mine = write("mine.html", "<!DOCTYPE html>\n<p>My own page.")
    (tmp_path / "link.html").symlink_to(mine)
    (tmp_path / "folder.html").mkdir()
    os.mkfifo(tmp_path / "pipe.html")
    before = sorted(tmp_path.iterdir())
    run = cli(*command, "--report", tmp_path / name, "--json")
    assert (run.status, len(run.json["problems"])) == (2, 1)
    assert cause in run.err
    assert (sorted(tmp_path.iterdir()), mine.read_text()[-12:]) == (before, "My own page.")


@pytest.mark.parametrize(
    ("command", "option"), [*zip(UNSTARTABLE, ["--save", "--out"], strict=True)]
)
def test_two_outputs_cannot_share_a_path(cli, tmp_path, command, option):
    run = cli(*command, "--report", tmp_path / "both.html", option, tmp_path / "both.html")
    assert (run.status, "the same file" in run.err) == (2, True)


def test_a_file_that_appears_meanwhile_is_kept_and_so_is_the_result(cli, write, tmp_path):
    report = tmp_path / "report.html"
    agent = f"""
        from pathlib import Path
        from ruleshift.agents.agent import Agent

        class Writer(Agent):
            def act(self, request):
                Path({str(report)!r}).write_text("mine")
    """
    players = f"--players={write('writer.py', agent)}:Writer,random"
    run = cli(
        "tournament", "pig", players, "--games=1", "--workers=1", "--json", "--report", report
    )
    assert (run.status, run.json["games"], report.read_text()) == (2, 1, "mine")


def test_a_log_whose_name_is_not_unicode(cli, tmp_path):
    log = tmp_path / os.fsdecode(b"caf\xe9.jsonl")
    log.write_bytes(DIAGNOSE[2].read_bytes())
    run = cli("diagnose", "pig", log, "--seconds=0", "--json", "--report", tmp_path / "r.html")
    assert run.status == 1
    assert "caf?.jsonl" in (tmp_path / "r.html").read_text(encoding="utf-8")
