"""Trees as people save them, trees with typing errors, and trees past a limit."""

import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleshift import InputError, read_tree
from ruleshift.planners.trees.efg import parse_efg
from ruleshift.planners.trees.searches import Searches

HEADER = 'EFG 2 R "" { "Zoé" "no" }\n'
EFG = f"""{HEADER}c "" 1 "" {{ "a" 1/4, "b" 0.75 }} 0
t "" 1 "" {{ 1000, 4 }}
p "" 2 1 "" {{ "x" "y" }} 0
t "" 2 "" {{ 0, 8 }}
t "" 3 "" {{ 4, 0 }}
"""
YAML = """players: [Zoé, no]
level: 1
tree:
  odds: [1/4, 0.75]
  chance:
    a: [1000, 4]
    b: no[(0, 8) (4, 0)]
"""
SAVINGS = {
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", " \t\n\t\n"),
    "tabs": lambda text: text.replace(", ", "\t,\t").replace(": ", ":\t"),
    "numbers": lambda text: text.replace("1000", "1e3").replace("level: 1", "level: 1.0"),
}
PIECES = [*"\"'\\{}[](),:-/. \t\n0#&*é\0", "1e999", "9" * 5000, '"\\ud800"', "A", "chance", "t "]
TYPOS = st.lists(
    st.tuples(st.integers(0, 140), st.integers(0, 3), st.sampled_from(["", *PIECES])),
    min_size=1,
    max_size=3,
)


def mistyped(text, typos):
    for at, length, piece in typos:
        text = text[:at] + piece + text[at + length :]
    return text


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(("name", "text"), [("é.efg", EFG), ("é.yaml", YAML)], ids=["efg", "yaml"])
def test_a_tree_reads_the_same_however_it_was_saved(write, tmp_path, name, text, saving):
    (folder := tmp_path / "my trees [old]").mkdir()
    (folder / name).write_bytes(SAVINGS[saving](text).encode())
    naming = write("naming.yaml", f"tree: {folder.name}\\{name}")
    tree = read_tree(naming).tree
    assert (tree.players, Searches(tree, "first").mh(0).expected) == (("Zoé", "no"), (250, 7))


@settings(max_examples=150)
@given(TYPOS)
def test_a_mistyped_efg_is_solved_or_refused_at_a_line(typos):
    try:
        tree = parse_efg(mistyped(EFG, typos), "game.efg")
    except InputError as error:
        assert error.problems[0].location.line  # noqa: PT017
    else:
        assert len(Searches(tree, "unknown").mh(0).expected) == len(tree.players)


@given(TYPOS)
def test_a_mistyped_yaml_tree_is_solved_or_refused(tmp_path, typos):
    (path := tmp_path / "tree.yaml").write_text(mistyped(YAML, typos), encoding="utf-8")
    with suppress(InputError):
        tree = read_tree(path).tree
        assert len(Searches(tree, "unknown").mh(0).expected) == len(tree.players)


def laughs(first, levels):
    lines = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(levels))
    return "\n".join([f"a0: &a0 {first}", *lines])


CAPPED = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (500 * 10**6,) * 2)
import ruleshift
for path in sys.argv[1:]:
    try:
        ruleshift.read_tree(path).solve()
    except ruleshift.InputError as error:
        print(json.dumps(error.problems[0].cause))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps the memory of a process")
def test_what_is_past_a_limit_is_refused_under_a_cap_on_memory(write):
    toss = 'c "" 1 "" { "a" 1e-60 "b" 1 } 0 t "" 0\n'
    files = {
        "2 MB": ("large.yaml", "#" * 2_000_001),
        "limit of 40": ("deep.yaml", "[" * 10**6),
        "20,000 values": ("aliases.yaml", laughs("x", 30)),
        "2,000,000 characters": ("text.yaml", laughs("x" * 5000, 4)),
        "50 MB": ("large.efg", ""),
        "500,000 names": ("list.efg", HEADER + 'p "" 1 1 "" {' + '"a"' * 5 * 10**6 + "} 0"),
        "500,000 nodes": ("wide.efg", HEADER + 'p "" 1 1 "" {' + '""' * 500_000 + "} 0"),
        "exact odds": ("odds.efg", HEADER + toss * 2500 + 't "" 0'),
    }
    paths = [write(*file) for file in files.values()]
    os.truncate(paths[4], 10**10)
    run = subprocess.run([sys.executable, "-c", CAPPED, *paths], capture_output=True, text=True)
    assert run.stderr == ""
    for limit, cause in zip(files, map(json.loads, run.stdout.splitlines()), strict=True):
        assert limit in cause


def test_a_tree_on_one_line_has_the_same_limit_of_nodes(write, monkeypatch):
    monkeypatch.setattr("ruleshift.planners.trees.brackets.MAX_NODES", 3)
    with pytest.raises(InputError, match=":1: the tree passes the limit of 3 nodes"):
        read_tree(write("tree.yaml", "tree: A[(0,0) (1,1) (2,2)]")).solve()


def test_a_game_with_large_states_is_unrolled_less_far(cli, write, monkeypatch):
    monkeypatch.setattr("ruleshift.planners.trees.unrolling._MAX_CELLS", 50)
    run = cli("solve", "pig", "--depth", 9, "--engine", "clingo")
    assert (run.status, "past the limit of 10 moves" in run.err) == (2, True)
