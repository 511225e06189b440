import textwrap

import pytest

from ruleshift.asp.engines import load_game
from ruleshift.asp.position import Position

IDLE = """
player(solo). init(clock, 0). option(solo, wait).
add(clock, 1, tick) :- does(solo, wait).
terminal :- holds(clock, 3). goal(solo, 0).
"""


@pytest.fixture(scope="session")
def pig():
    return Position.start(load_game("pig", engine="clingo"))


@pytest.fixture(scope="session")
def monopoly():
    return Position.start(load_game("monopoly", engine="clingo"))


@pytest.fixture
def start_of(write):
    """The start of a game in which one player waits, with these rules at the top of its file."""

    def start_of(rules, *overlays):
        game = write("game.lp", textwrap.dedent(rules) + IDLE)
        laid = [write(f"overlay{n}.lp", text) for n, text in enumerate(overlays, 1)]
        return Position.start(load_game(game, laid, engine="clingo"))

    return start_of
