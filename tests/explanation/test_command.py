from pathlib import Path

import pytest

LOG = """
    {"format": 1, "state": {"pot": 0, "score(ann)": 0, "score(bob)": 0, "turn": "ann"}}
    {"does": {"ann": "bank"}, "accepted": false}
    {"does": {"ann": "roll"}, "changes": {}}
    {"does": {"chance": "face(4)"}, "changes": {"pot": 4}}
    {"does": {"ann": "bank"}, "changes": {"pot": 0, "score(ann)": 4, "turn": "bob"}}
"""


@pytest.mark.parametrize(
    ("line", "query", "holds"),
    [
        (2, "does(ann, bank)", True),
        (2, "legal(ann, bank)", False),
        (4, "holds(pot, 4)", False),
        (4, "next(pot, 4)", True),
        (5, "legal(ann, bank)", True),
        (5, "add(score(ann), 4, banked)", True),
        (5, "score(bob)", False),
    ],
)
def test_a_line_is_about_to_happen(cli, write, line, query, holds):
    run = cli("explain", "pig", query, "--log", write("log.jsonl", LOG), "--line", line, "--json")
    assert (run.status, run.json["holds"], run.json["proof"]["holds"]) == (0, holds, holds)


def test_json_cites_lines_that_hold_the_rule(cli):
    pending = [cli("explain", "pig", "legal(ann, roll)", "--json").json["proof"]]
    cited = 0
    for node in pending:
        pending += node["children"]
        if node["kind"] in ("rule", "fact", "miss"):
            lines = Path(node["file"]).read_text(encoding="utf-8").splitlines()
            assert node["rule"].splitlines()[0] in lines[node["line"] - 1]
            cited += 1
    assert cited > 5


def test_a_value_names_the_line_that_last_changed_it(cli, write):
    ask = ("explain", "pig", "holds(pot, _)", "--log", write("log.jsonl", LOG))
    assert "Line 4 of the log changed it from 0." in cli(*ask, "--line", 5).out
    assert "has not changed it" in cli(*ask, "--line", 4).out
    assert "log" not in cli(*ask, "--line", 5, "--set", "pot=9").out


def test_a_resync_counts_as_a_change(cli, write):
    log = LOG + """    {"resync": {"score(ann)": 9}}"""
    run = cli("explain", "pig", "holds(score(ann), _)", "--log", write("log.jsonl", log))
    assert "Line 6 of the log changed it from 4." in run.out


def test_versus_with_a_query_keeps_the_json_contract(cli):
    run = cli("explain", "pig", "param(target, 50)", "--versus", "low_target", "--json")
    assert (run.json["holds"], run.json["versus"]["holds"]) == (True, False)
    assert run.json["differences"][0]["rules"][0]["rule"] == "override(target, 30)."


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ([], "nothing to explain"),
        (["pot", "--changed", "pot"], "both"),
        (["--changed", "terminal"], "unknown fluent"),
        (["pot", "--move", "bank"], "has no `=`"),
        (["pot", "--move", "ann=bnak"], "Did you mean `bank`?"),
        (["pot", "--move", "anne=bank"], "Did you mean `ann`?"),
        (["--versus", "low_targt"], "Did you mean `low_target`?"),
    ],
)
def test_bad_input_is_refused(cli, args, words):
    run = cli("explain", "pig", *args)
    assert run.status == 2
    assert words in run.err
