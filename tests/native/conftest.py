from pathlib import Path

import pytest

from ruleshift.asp.native.game import NativeGame, native_game
from ruleshift.asp.rules import load_rules

GAMES = Path(__file__).with_name("games")


@pytest.fixture
def early_survey(monkeypatch):
    """Queries are compiled together from the second on, which saves four compiles a game."""
    monkeypatch.setattr("ruleshift.asp.native.compiled._QUERIES_BEFORE_SURVEY", 1)


@pytest.fixture
def native(write):
    """Compiles a shipped game, a game in `games/` or the text of one, which must not fall back.

    It gets no circuit, which would answer in place of the compiled rules.
    """

    def load(game, *overlays):
        if "\n" in game:
            game = write("game.lp", game)
        elif game.endswith(".lp"):
            game = GAMES / game
        layers = [
            write(f"overlay{at}.lp", text) if "(" in text else text
            for at, text in enumerate(overlays)
        ]
        compiled = native_game(load_rules(game, layers))
        assert isinstance(compiled, NativeGame)
        return compiled

    return load
