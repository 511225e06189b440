from dataclasses import replace
from itertools import pairwise

import pytest
from reports.samples import Page, diagnosed, invented, write_log

from ruleshift import load_game, parse_term
from ruleshift.asp.language import vocabulary
from ruleshift.asp.native.analysis.residue import residue_of
from ruleshift.asp.rules import Rules, load_rules
from ruleshift.reports.board_drawing import draw
from ruleshift.reports.boards import board_of
from ruleshift.reports.tournament import tournament_page
from ruleshift.tournaments.plan import Plan
from ruleshift.tournaments.stage import Stage

WALK = """
    player(ann).
    default(stride, 1).
    init(at, 0).
    option(ann, walk).
    add(at, Stride, walked) :- does(ann, walk), param(stride, Stride).
    terminal :- holds(at, Cell), Cell > 8.
    goal(ann, 100).
    board_piece(Cell, ann) :- holds(at, Cell).
"""
MONOPOLIES = ["monopoly", "monopoly-classic"]


def board_at_start(rules):
    return board_of(rules, rules.start)


def test_a_game_need_not_describe_a_board():
    assert board_at_start(load_rules("pig")) is None


@pytest.mark.parametrize("size", [1, 2, 5, 10, 41, 48])
def test_a_ring_keeps_neighbours_side_by_side(write, size):
    rules = load_rules(write("ring.lp", f"{WALK} board_ring(Cell, Cell) :- Cell = 0..{size - 1}."))
    places = list(board_at_start(rules).places.values())
    assert len(set(places)) == size
    steps = pairwise(places)
    assert all(abs(x - across) + abs(y - down) == 1 for (x, y), (across, down) in steps)


def test_a_grid_shows_what_a_line_changes(write, tmp_path):
    game = write("grid.lp", rf"{WALK} board_grid(Cell, Cell \ 3, Cell / 3) :- Cell = 0..8.")
    log = write_log(
        tmp_path / "log.jsonl", {"at": 0}, {"does": {"ann": "walk"}, "changes": {"at": 5}}
    )
    assert board_at_start(load_rules(game)).places[5] == (2, 1)
    page = diagnosed(load_game(game, engine="clingo"), log, plain=True)
    assert (len(page.having("ground")), len(page.having("outline"))) == (9, 2)
    assert "0: ann is here" in page.text


@pytest.mark.parametrize("game", MONOPOLIES)
def test_monopoly_shows_a_state(game):
    rules = load_rules(game)
    facts = {"position(player_2)": 39, "owner(boardwalk)": "player_1", "houses(boardwalk)": 3}
    board = board_of(rules, {**rules.start, **{parse_term(k): v for k, v in facts.items()}})
    assert board.differences(board_at_start(rules)) == {0, 39}
    described = "39: Boardwalk; blue; houses 3; owned by player 1; player 2 is here"
    assert described in draw(board).svg
    assert board.players["player_1"] == ["cash 1500"]


def test_a_tournament_draws_the_board_where_a_novelty_changes_it():
    novelties = ("swap_and_extend", "jail_fine")
    plan = Plan(game="monopoly", players=("adaptive", *["random"] * 3), novelties=novelties)
    page = Page(tournament_page(invented(Stage(plan).heading())))
    assert len(page.having("ground")) == 48 + 40
    assert len(page.having("outline")) == 48 - 14
    assert "several squares. default(square(14), virginia_avenue)." in page.text
    assert page.text.count("It starts on the published board") == 1


@pytest.mark.parametrize("game", MONOPOLIES)
def test_the_board_is_no_part_of_play(game):
    rules = load_rules(game)
    frame, layer = rules.layers
    undrawn = (rule for rule in layer.rules if rule.head.signature not in vocabulary.BOARD)
    bare = Rules([frame, replace(layer, rules=tuple(undrawn))])
    ours, theirs = residue_of(rules), residue_of(bare)
    assert (ours.tunable, ours.facts) == (theirs.tunable, theirs.facts)
    graph = rules.dependencies
    # Nothing reads the board, and it reads nothing that play does not, so no view is hidden by it.
    play = graph.needed_for([vocabulary.NEXT, vocabulary.LEGAL, vocabulary.GOAL])
    assert graph.affected_by(vocabulary.BOARD) == vocabulary.BOARD
    assert graph.needed_for(vocabulary.BOARD) - play == vocabulary.BOARD
