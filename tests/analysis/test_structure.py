"""Relations, boards, the command, and that names and the order of the rules play no part."""

import re
from random import Random

import numpy as np
import pytest
from analysed import GAMES, analysed, published

KEYWORDS = {"role", "init", "true", "next", "legal", "does", "goal", "terminal"}
KEYWORDS |= {"<=", "not", "or", "distinct", "base", "input", "0", "25", "50", "75", "100"}

ROOK = """
(role me) (init (cell a 1 rook)) (init (cell b 2 pawn)) (init (cell c 2 pawn))
(file a b) (file b c) (rank 1 2) (rank 2 3) (shade a dark) (shade b light)
(<= (below ?x ?y) (rank ?x ?y)) (<= (below ?x ?z) (rank ?x ?y) (below ?y ?z))
(<= (beside ?x ?y) (or (file ?x ?y) (file ?y ?x)))
(beats p q) (beats q r) (beats r s) (beats s p)
(<= (legal me up) (true (cell a ?y rook)))
(<= (next (cell a ?z rook)) (true (cell a ?y rook)) (rank ?y ?z))
(<= (next (cell ?x ?y pawn)) (true (cell ?x ?y pawn)))
(<= terminal (true (cell a 3 rook))) (goal me 100)
"""


def scrambled(text):
    """The game with new names, its sentences and their conditions shuffled, and the old names."""
    chooser, names, stack = Random(0), {}, [[]]
    for token in re.findall(r"[()]|[^\s()]+", re.sub(r";.*", "", text).lower()):
        if token == "(":
            stack.append([])
        elif token == ")":
            form = stack.pop()
            if form[0] == "<=":
                form[2:] = chooser.sample(form[2:], len(form) - 2)
            stack[-1].append(f"({' '.join(form)})")
        else:
            new = "?" * (token[0] == "?") + f"w{chooser.randrange(10**9)}"
            stack[-1].append(token if token in KEYWORDS else names.setdefault(token, new))
    chooser.shuffle(stack[0])
    return "\n".join(stack[0]), {new: old for old, new in names.items()}


def unordered(data, names):
    if isinstance(data, dict):
        return {key: unordered(value, names) for key, value in data.items() if key != "generators"}
    if isinstance(data, list | tuple):
        return sorted((unordered(each, names) for each in data), key=str)
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), str(data)).lower()


def assert_names_play_no_part(text):
    other, names = scrambled(text)
    assert unordered(analysed(other).as_json(), names) == unordered(analysed(text).as_json(), {})


@pytest.mark.parametrize("name", ["good", "bad", "tally", "levers", "rook"])
def test_our_games_scrambled(name):
    assert_names_play_no_part(GAMES.get(name, ROOK))


@pytest.mark.parametrize(
    "name", ["ticTacToe", "connectFour", "double_tictactoe_dengji", "ticTacToeParallel"]
)
def test_published_games_scrambled(reference, name):
    assert_names_play_no_part(published(reference, name))


def test_successors_and_orders():
    analysis = analysed(ROOK)
    assert [(each.name, each.chains, each.rings) for each in analysis.successors] == [
        ("beats", (), (("p", "q", "r", "s"),)),
        ("file", (("a", "b", "c"),), ()),
        ("rank", ((1, 2, 3),), ()),
    ]
    assert [vars(each) for each in analysis.orders] == [
        {"name": "below", "elements": (1, 2, 3), "strict": True, "total": True}
    ]


def test_metrics():
    analysis = analysed(ROOK)
    game = analysis.factoring.game
    ring, files, _ = (each.metric(game) for each in analysis.successors)

    def codes(words):
        return np.array([game.encode(word) for word in words])

    assert ring(codes("p"), codes("pqrsa")).tolist() == [0, 1, 2, 1, np.inf]
    assert files(codes("ac")[:, None], codes("abc")).tolist() == [[0, 1, 2], [2, 1, 0]]


def test_boards_markers_and_pieces():
    (board,) = analysed(ROOK).boards
    assert [(axis.argument, axis.successors) for axis in board.axes] == [
        (0, ("file",)),
        (1, ("rank",)),
    ]
    assert (board.output, board.markers, board.pieces) == (2, ("pawn", "rook"), ("rook",))


def test_a_board_whose_markers_are_values():
    (board,) = analysed("connect-four").boards
    assert [len(axis.values) for axis in board.axes] == [7, 6]
    assert (board.markers, board.pieces) == (("none", "red", "yellow"), ())


def test_the_command(cli):
    run = cli("analyze", "double-tic-tac-toe", "--json")
    assert (run.status, run.json["symmetries"], run.json["shared"]) == (0, 128, ["turn"])
    assert [len(factor["actions"]) for factor in run.json["factors"]] == [9, 9]
    assert cli("analyze", "no-such-game").status == 2


def test_a_game_with_no_circuit_says_what_is_missing(cli):
    found = cli("analyze", "pig", "--json").json
    assert (found["symmetries"], len(found["factors"])) == (1, 1)
    assert "chance moves" in found["gaps"][0]


def test_a_game_that_is_over_at_the_start():
    analysis = analysed("(role me) (init p) (<= terminal (true p)) (goal me 100)")
    assert (analysis.symmetries.order, len(analysis.factoring.factors)) == (1, 1)


def test_a_mistake_in_the_rules_is_reported_and_the_rest_is_done():
    analysis = analysed(ROOK.replace("(goal me 100)", ""))
    assert "mistake in the rules" in analysis.gaps[0]
    assert len(analysis.boards) == 1
