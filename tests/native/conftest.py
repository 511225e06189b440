from pathlib import Path

import pytest

from ruleshift.asp.engines import load_game
from ruleshift.asp.native.game import NativeGame

GAMES = Path(__file__).with_name("games")


@pytest.fixture
def native(write):
    """Compiles a shipped game, a game in `games/` or the text of one, which must not fall back."""

    def load(game, *overlays):
        if "\n" in game:
            game = write("game.lp", game)
        elif game.endswith(".lp"):
            game = GAMES / game
        layers = [
            write(f"overlay{at}.lp", text) if "(" in text else text
            for at, text in enumerate(overlays)
        ]
        compiled = load_game(game, layers, "native")
        assert isinstance(compiled, NativeGame)
        return compiled

    return load
