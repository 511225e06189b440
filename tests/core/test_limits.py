"""Input past a limit of `docs/limits.md` is refused in little time and memory."""

import gzip
import subprocess
import sys

import pytest

from ruleshift.asp.files import MAX_FILE_BYTES
from ruleshift.asp.gdl.kif import MOST_SYMBOLS
from ruleshift.asp.logs.lines import MAX_LINE_BYTES
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import load_rules
from ruleshift.asp.solver import process
from ruleshift.asp.solver.messages import Limits

# The system ends this process if it uses 20 CPU seconds, and denies it more than 600 MB.
CAPPED = """\
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (600_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from ruleshift.adapters.logs import read_log
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import load_rules
for path in map(Path, sys.argv[1:]):
    try:
        (read_log if ".jsonl" in path.name else load_rules)(path)
    except InputError as error:
        print(path.name, error.problems[0].cause)
"""


def bomb(byte, megabytes):
    return gzip.compress(byte * 1_000_000) * megabytes


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_every_reader_refuses_it_under_a_cap(tmp_path):
    lists = gzip.compress(b'{"a": [' + b"[]," * 300_000 + b"0]}\n")
    cases = {
        "large.lp": (b" " * (MAX_FILE_BYTES + 1), "limit of 10 MB"),
        "deep.lp": (b"p(" * 4_000_000, "more than 100 deep"),
        "pools.lp": (b"p :- " + b"q(1; 2), " * 60 + b"r.", "10,000 rules"),
        "large.kif": (b" " * (MAX_FILE_BYTES + 1), "limit of 10 MB"),
        "deep.kif": (b"(p " * 3_000_000, "more than 50 deep"),
        "wide.kif": (b"(p" + b" a" * MOST_SYMBOLS + b")", "500,000 symbols"),
        "cases.kif": (b"(<= p " + b"(or a b) " * 60 + b")", "10,000 cases"),
        "large.jsonl.gz": (bomb(b" ", 5000), "limit of 100 MB"),
        "long.jsonl.gz": (bomb(b"\n", 99), "1,000,000 lines"),
        "many.jsonl.gz": (gzip.compress(b"{}\n") + lists * 100, "not start with a header"),
        "wide.jsonl": (b"[" + b"0," * MAX_LINE_BYTES + b"0]", "limit of 1 MB"),
        "deep.jsonl": (b"[" * 900_000, "nested too deeply"),
    }
    for name, (data, _) in cases.items():
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-P", "-c", CAPPED, *cases]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    said = dict(line.split(" ", 1) for line in run.stdout.splitlines())
    assert run.stderr == ""
    assert [name for name, (_, words) in cases.items() if words not in said.get(name, "")] == []


def test_grounding_is_stopped_at_its_limit_of_memory(write, monkeypatch):
    limits = Limits(seconds=60, megabytes=60)
    monkeypatch.setattr(process, "DEFAULT_LIMITS", limits)
    monkeypatch.setattr("ruleshift.asp.solver.program._BLAME_LIMITS", limits)
    monkeypatch.setattr(process._current, "worker", None, raising=False)
    with pytest.raises(InputError, match=r"huge\.lp:1: grounding passed the limit of 60 MB"):
        load_rules(write("huge.lp", "player(ann). init(1..2000000000, 0)."))
