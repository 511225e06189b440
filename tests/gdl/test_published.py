"""Some published games, against another reasoner's results. `benchmarks/gdl.py` runs them all."""

import json
import re
import runpy
from pathlib import Path
from random import Random

import pytest

from ruleshift.asp.engines import load_game
from ruleshift.asp.gdl.description import parse_description
from ruleshift.asp.gdl.writing import rule_file
from ruleshift.asp.perft import perft

check = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "gdl.py"))["check"]
KEYWORDS = {"role", "init", "true", "next", "legal", "does", "goal", "terminal"}
KEYWORDS |= {"<=", "not", "or", "distinct", "base", "input"}


@pytest.fixture(scope="module")
def folder(reference):
    return reference / "data" / "gdl"


@pytest.fixture(scope="module")
def expected(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "name", ["blocker", "cittaceot", "hanoi", "nonogram_5x5_1", "pentago", "smallest_4player"]
)
def test_perft_and_matches_natively(folder, expected, name):
    assert check(folder / f"{name}.kif", expected[name], ["native"]) == ("circuit", [])


@pytest.mark.parametrize("name", ["coins", "switches", "ticTacToe"])
def test_matches_on_clingo(folder, expected, name):
    assert check(folder / f"{name}.kif", expected[name], ["clingo"]) == ("clingo", [])


def scrambled(text):
    chooser, names = Random(0), {}

    def renamed(token):
        word = token[0].lower()
        if word in KEYWORDS or word.isdigit() or word[0] == ";":
            return token[0]
        stem = chooser.choice(["Set", "x-", "+", "_", "0", "é"])
        return names.setdefault(word, f"{'?' * (word[0] == '?')}{stem}{len(names)}")

    return re.sub(r";.*|[^\s();]+", renamed, text)


@pytest.mark.parametrize("name", ["asteroids", "conn4"])
def test_scrambled_and_converted(folder, expected, write, name):
    description = parse_description(scrambled((folder / f"{name}.kif").read_text("utf-8")), name)
    counts = expected[name]["perft"][:6]
    for game in (description, write("converted.lp", rule_file(description))):
        assert perft(load_game(game), 5) == counts
