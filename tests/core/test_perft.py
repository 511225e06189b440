from pathlib import Path

import pytest

from ruleshift.asp import perft as module
from ruleshift.asp.engines import load_game
from ruleshift.asp.perft import perft

PIG_COUNTS = [1, 1, 6, 11, 41, 96, 301, 781, 2286]
GAMES = Path(__file__).parent / "games"


@pytest.mark.parametrize(("engine", "depth"), [("clingo", 5), ("native", 8)])
def test_pig(engine, depth, cli):
    assert cli("perft", "pig", depth, "--engine", engine, "--json").json == {
        "counts": PIG_COUNTS[: depth + 1]
    }


def test_noughts_and_crosses_has_its_known_counts():
    counts = [1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0]
    assert perft(load_game(GAMES / "noughts.lp"), 10) == counts


def test_little_memory_changes_no_count(monkeypatch):
    monkeypatch.setattr(module, "_STATES_A_BATCH", 2)
    monkeypatch.setattr(module, "_MOVES_A_BATCH", 5)
    assert perft(load_game("pig"), 6, memory=2000) == PIG_COUNTS[:7]


def test_joint_moves_multiply_past_64_bits(write):
    game = write(
        "all.lp",
        """
        player(a; b; idle). init(round, 0).
        option(a, say(1..2)). option(b, say(1..3)).
        add(round, 1, next) :- does(a, _).
        terminal :- holds(round, 26). goal(P, 0) :- player(P).
        """,
    )
    assert perft(load_game(game), 28) == [*(6**depth for depth in range(27)), 0, 0]


def test_each_joint_move_is_made_once(write):
    game = write(
        "match.lp",
        """
        player(a; b). init(same, no).
        option(a, say(1..2)). option(b, say(1..3)).
        set(same, yes, met) :- does(a, say(N)), does(b, say(N)).
        terminal :- holds(same, yes). goal(P, 0) :- player(P).
        """,
    )
    assert perft(load_game(game), 3) == [1, 6, 24, 96]


def test_depth_zero_and_a_negative_one(cli):
    assert cli("perft", "pig", 0, "--json").json == {"counts": [1]}
    assert cli("perft", "pig", "--", -1).status == 2
