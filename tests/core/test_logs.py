import gzip

import pytest

from ruleshift import shipped
from ruleshift.adapters.logs import read_log
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Compound

HEADER = '{"format": 1, "state": {"pot": 0, "turn": "ann"}, "setup": {"target": 9}}\n'
LOG = (
    HEADER
    + """\
{"does": {"ann": "bank"}, "accepted": false}
{"does": {"ann": "roll", "bob": "roll"}, "refused": ["bob"]}
{"does": {"chance": "face(4)"}, "changes": {"pot": 4}}
{"changes": {"pot": 5}}
{"resync": {"pot": 6}}
{"end": true, "goals": {"ann": 100}}
"""
)


@pytest.fixture
def read(tmp_path):
    def read(data):
        (path := tmp_path / "a game.jsonl").write_bytes(data)
        return read_log(path)

    return read


def problem_in(read, data):
    with pytest.raises(InputError) as caught:
        read(data)
    (problem,) = caught.value.problems
    assert problem.remedy
    return problem


def test_every_kind_of_line_is_read(read):
    log = read(LOG.encode())
    refused, joint, rolled, drifted, resync, end = log.events
    assert (log.state, log.setup) == ({"pot": 0, "turn": "ann"}, {"target": 9})
    assert (refused.line, refused.accepted, joint.refused) == (2, False, {"bob"})
    assert (rolled.moves, rolled.changes) == (({"chance": Compound("face", (4,))},), {"pot": 4})
    assert (drifted.moves, resync.given, end.goals) == ((), {"pot": 6}, {"ann": 100})


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(LOG.encode(), mtime=0),
        LOG.encode("utf-8-sig"),
        LOG.replace("\n", "\r\n").encode(),
        LOG.rstrip().encode(),
        (LOG + "\n  \n").encode(),
        LOG.replace(": 4}", ": 4.0}").replace("face(4)", "face( 4.0 )").encode(),
    ],
    ids=range(6),
)
def test_a_log_as_programs_save_it_reads_as_a_clean_one(data, read):
    assert read(data) == read(LOG.encode())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"does": {"ann": "ro', "cut off"),
        ("[1]", "not a JSON object"),
        ('{"dose": {}}', "Did you mean `does`?"),
        ("{“does”: {}}", "straight quotes"),
        ('{"does": {"zoë": "roll"}}', "ASCII letters"),
        ('{"does": "roll"}', "not an object"),
        ('{"does": {"Ann": "roll"}}', "lower-case"),
        ('{"does": {"ann": "roll). terminal. a(b"}}', "cannot read"),
        ('{"changes": {"pot": 1, "pot": 2}}', "given twice"),
        ('{"changes": {"f(1)": 1, "f( 1)": 2}}', "same term twice"),
        ('{"changes": {"pot": 1.5}}', "whole number"),
        ('{"changes": {"pot": NaN}}', "NaN"),
        ('{"changes": {"pot": 1e999}}', "whole number"),
        ('{"changes": {"pot": null}}', "whole number"),
        ('{"changes": {"pot": 4294967296}}', "32 bits"),
        ('{"changes": {"pot": ' + "9" * 5000 + "}}", "huge number"),
        ('{"does": {"ann": "roll"}, "accepted": "false"}', "no quotes"),
        ('{"does": {"ann": "roll"}, "refused": ["bob"]}', "contradict"),
        ('{"does": {"ann": "roll"}, "refused": "ann"}', "not a list"),
        ('{"end": false}', "only be true"),
        (HEADER, "one game a file"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named(line, words, read):
    problem = problem_in(read, (HEADER + line).encode())
    assert (problem.location.line, words in str(problem)) == (2, True)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b'{"does": {"ann": "roll"}}', "does not start with a header"),
        (b'{"format": 2, "state": {}}', "reads format 1"),
        (b'{"format": "1", "state": {}}', "no quotes"),
        (b'{"format": 1}', "no `state`"),
        (LOG.encode("utf-16"), "UTF-8"),
    ],
    ids=range(6),
)
def test_a_bad_start_is_named(data, words, read):
    problem = problem_in(read, data)
    assert (problem.location.line, words in str(problem)) == (1, True)


def test_a_gzipped_log_cut_off_anywhere_is_refused(read):
    data = gzip.compress(LOG.encode())
    assert all("cut off" in problem_in(read, data[:size]).cause for size in range(2, len(data), 7))


@pytest.mark.parametrize(
    "command", [["check", "--log"], ["diagnose"], ["advise", "--log"]], ids=lambda words: words[0]
)
def test_a_log_of_another_game_is_refused(command, cli):
    name, *option = command
    run = cli(name, "harbour", *option, shipped("logs/pig_clean.jsonl"))
    assert run.status == 2
    assert "pig_clean.jsonl:1: this is not a log of `harbour`" in run.err
