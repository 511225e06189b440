"""Paths and files as users have them: nothing is lost or passed over, and nothing crashes."""

import os
import sys

import pytest

from ruleshift import InputError, shipped
from ruleshift.adapters.logs import log_files
from ruleshift.asp.files import write_text
from ruleshift.asp.problems import Problem
from ruleshift.documents.saving import PAGE
from ruleshift.planners.trees.efg import parse_efg
from ruleshift.reasoner.diagnosis.report import HEADING


@pytest.mark.parametrize("reached_by", ["rules", "rules/all.lp"])
def test_a_result_never_replaces_rules_that_the_run_reads(cli, write, tmp_path, reached_by):
    learned = write("rules/learned.lp", text := f"% {HEADING}.\noverride(target, 9).")
    write("rules/all.lp", '#include "learned.lp".')
    options = ["--with", tmp_path / reached_by, "--save", learned, "--engine", "clingo"]
    run = cli("diagnose", "pig", shipped("logs/pig_clean.jsonl"), *options)
    assert (run.status, "the same file" in run.err, learned.read_text()) == (2, True, text)


def test_a_result_that_was_made_read_only_is_kept(write):
    (page := write("report.html", PAGE.opening)).chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        PAGE.save(page, "new")


def test_a_folder_has_all_its_logs_whatever_their_case(write, tmp_path):
    paths = [write(name, "") for name in ("A.JSONL", "B.jsonl.GZ", "c.jsonl", "._c.jsonl")]
    assert log_files([tmp_path]) == paths[:3]
    assert log_files([paths[1], tmp_path, tmp_path / ".." / tmp_path.name]) == [
        paths[1],
        paths[0],
        paths[2],
    ]


@pytest.mark.parametrize("command", [["run"], ["diagnose", "pig"]])
def test_a_path_that_the_system_refuses_is_bad_input(cli, command):
    assert cli(*command, "x" * 5000).status == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be any bytes")
def test_a_name_in_latin_1_crashes_nothing(cli, write):
    game = write(name := os.fsdecode(b"caf\xe9.lp"), "override(target, 9).")
    options = ["--players", "random,random", "--with", game, "--engine", "clingo"]
    assert "not in UTF-8" in cli("tournament", "pig", *options).err
    write_text(game, name)
    assert game.read_text() == r"caf\udce9.lp"


@pytest.mark.parametrize("rules", [">\n  a. % one\n  b.", "a. % one\n  b."])
def test_rules_are_not_folded_into_a_comment(cli, write, rules):
    run = cli("run", write("a.yaml", f"game: pig\nrules: {rules}\nexpect: {{state: {{pot: 0}}}}"))
    assert (run.status, "YAML joins these lines" in run.err) == (2, True)


def test_a_message_names_what_was_pasted():
    assert str(Problem("unknown `a\u200b` in Zoé")) == r"unknown `a\u200b` in Zoé"
    with pytest.raises(InputError, match="curly"):
        parse_efg("EFG 2 R “game” { “A” }", "a.efg")


def test_recording_has_a_limit(cli, tmp_path):
    run = cli("simulate", "pig", "--games", 10**30, "--record", tmp_path, "--engine", "clingo")
    assert (run.status, "limit is 1,000,000" in run.err) == (2, True)
