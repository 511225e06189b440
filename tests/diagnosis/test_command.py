"""`ruleshift diagnose`."""

from ruleshift import load_game, shipped

FEE, CLEAN = shipped("logs/pig_banking_fee.jsonl"), shipped("logs/pig_clean.jsonl")
# Its novelty is read off the header, with no search.
HEAD_START = '{"format": 1, "state": {"score(bob)": 10}}'


def test_a_clean_log_exits_with_0(cli):
    run = cli("diagnose", "pig", CLEAN, "--json")
    assert (run.status, run.json["novel"], run.json["novelties"]) == (0, False, [])
    assert run.json["logs"][0]["first_violation_line"] is None


def test_the_saved_overlay_is_commented_and_clears_the_log(cli, tmp_path):
    saved = tmp_path / "new folder" / "learned.lp"
    run = cli("diagnose", "pig", FEE, "--save", saved, "--json")
    assert (run.status, run.json["logs"][0]["first_violation_line"]) == (1, 12)
    assert "% Evidence: 4 lines (pig_banking_fee.jsonl: 12, 24, 33, 50)" in saved.read_text()
    assert cli("diagnose", "pig", FEE, "--with", saved, "--json").status == 0


def test_an_overlay_saved_from_a_clean_log_loads(cli, tmp_path):
    cli("diagnose", "pig", CLEAN, "--save", tmp_path / "nothing.lp")
    assert cli("diagnose", "pig", CLEAN, "--with", tmp_path / "nothing.lp").status == 0


def test_saving_never_overwrites_a_users_own_file(cli, write, tmp_path):
    own = write("own.lp", "override(target, 30).")
    log, saved = write("log.jsonl", HEAD_START), tmp_path / "learned.lp"
    assert [cli("diagnose", "pig", log, "--save", saved).status for _ in range(2)] == [1, 1]
    for target in (own, saved):
        before = target.read_text()
        run = cli("diagnose", "pig", log, "--with", saved, "--save", target)
        assert (run.status, target.read_text()) == (2, before)


def test_a_logs_name_stays_inside_its_comment(cli, write, tmp_path):
    log, saved = write("a\noverride(target, 1).%*.jsonl", HEAD_START), tmp_path / "learned.lp"
    cli("diagnose", "pig", log, "--save", saved)
    assert "override(target, 1)" in saved.read_text()
    assert load_game("pig", [saved], "clingo").rules.parameters["target"] == 50
