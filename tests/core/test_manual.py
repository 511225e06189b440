"""The examples of the rule reference are real."""

import re
from pathlib import Path

from ruleshift.asp.engines import load_game
from ruleshift.asp.perft import perft
from ruleshift.asp.position import Position

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
GAME, OVERLAY = re.findall(r"```prolog\n(.*?)```", PAGE, re.DOTALL)


def test_the_game_plays(write):
    assert perft(load_game(write("stones.lp", GAME), engine="clingo"), 3) == [1, 3, 9, 23]


def test_the_overlay_loads_over_pig(write):
    start = Position.start(load_game("pig", [write("overlay.lp", OVERLAY)], "clingo"))
    assert start.changed({"score(ann)": 30}).goals() == {"ann": 0, "bob": 100}
