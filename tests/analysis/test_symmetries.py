"""Each symmetry that is claimed is checked against the engine, on random play."""

import numpy as np
import pytest
from analysed import GAMES, analysed, published, sampled

from ruleshift.asp.game import NO_MOVE
from ruleshift.asp.language.vocabulary import GOAL
from ruleshift.reasoner.analysis.automorphisms import automorphisms


def rows(array):
    return set(map(tuple, array.tolist()))


def assert_symmetric(analysis):
    symmetries, game = analysis.symmetries, analysis.symmetries.game
    play = sampled(game)
    images = symmetries.images(play.before, np.random.default_rng(1))
    moves = images.forward(play.moves)
    assert (images.backward(moves) == play.moves).all()
    assert symmetries.order == 1 or (images.states != play.before).any()

    legal = game.legal(play.before)
    alone = np.full((len(legal), len(game.movers)), NO_MOVE)
    alone[np.arange(len(legal)), legal[:, 1]] = legal[:, 2]
    legal[:, 2] = images.forward(alone, legal[:, 0])[np.arange(len(legal)), legal[:, 1]]
    assert rows(legal) == rows(game.legal(images.states))

    # The same seed draws the same symmetries again.
    after = symmetries.images(play.after, np.random.default_rng(1)).states
    assert (game.step(images.states, moves).after == after).all()
    assert set(game.legal(after)[:, 0]) == set(game.legal(play.after)[:, 0])
    assert rows(game.query(GOAL, after)) == rows(game.query(GOAL, play.after))

    canonical = symmetries.canonical(play.before)
    assert (symmetries.canonical(images.states).states == canonical.states).all()
    assert game.step(canonical.states, canonical.forward(play.moves)).allowed.all()


@pytest.mark.parametrize(
    ("name", "order", "at_start"),
    [
        ("tic-tac-toe", 8, 8),
        ("connect-four", 2, 2),
        ("double-tic-tac-toe", 128, 128),
        ("race", 4, 4),
        ("lamps", 479_001_600, 479_001_600),
        ("tally", 8, 2),
    ],
)
def test_our_games(name, order, at_start):
    analysis = analysed(GAMES.get(name, name))
    assert (analysis.symmetries.order, analysis.symmetries.order_at_start) == (order, at_start)
    assert_symmetric(analysis)


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("ticTacToe", 8),
        ("connectFour", 2),
        ("double_tictactoe_dengji", 128),
        ("ticTacToeParallel", 128),
        ("lightsOnParallel", 24**5),
        ("incredible", 1),
    ],
)
def test_published_games(reference, name, order):
    analysis = analysed(published(reference, name))
    assert analysis.symmetries.order == order
    assert_symmetric(analysis)


def test_canonical_forms_leave_the_known_765_positions():
    from ruleshift.asp.branches import Branches

    symmetries = analysed("tic-tac-toe").symmetries
    game = symmetries.game
    states, count = game.starts(1), 1
    while batches := list(Branches(game, states).batches(10_000)):
        ((parents, moves),) = batches
        states = np.unique(
            symmetries.canonical(game.step(states[parents], moves).after).states, axis=0
        )
        count += len(states)
    assert count == 765


def test_a_state_that_play_cannot_reach_is_left_alone():
    symmetries = analysed("tic-tac-toe").symmetries
    game = symmetries.game
    states = np.array([game.encode_state({cell: "smudge"}) for cell in game.fluents])
    assert (symmetries.canonical(states).states == states).all()
    assert symmetries.canonical(states[:0]).states.shape == (0, len(game.fluents))


def test_one_odd_rule_breaks_symmetries(write):
    from ruleshift import analyze, load_game

    overlay = write("corner.lp", "refused(o, mark(1, 1), banned) :- option(o, mark(1, 1)).")
    analysis = analyze(load_game("tic-tac-toe", [overlay]))
    assert analysis.symmetries.order == 2
    assert_symmetric(analysis)


def test_idle_fluents_add_no_symmetries():
    spare = " ".join(f"(init (spare {at}))" for at in range(9))
    kept = "(<= (next (spare ?x)) (true (spare ?x)) (does me ?move))"
    assert analysed(GAMES["tally"] + spare + kept).symmetries.order == 8


def undirected(pairs):
    return np.array([(*edge, 0) for one, other in pairs for edge in [(one, other), (other, one)]])


def test_graphs_that_refinement_cannot_tell_apart():
    rings = [(at, (at + 1) % 6) for at in range(6)]
    rings += [(first + at, first + (at + 1) % 3) for first in (6, 9) for at in range(3)]
    assert automorphisms(np.zeros(12, int), undirected(rings), np.arange(12)).order == 12 * 72
    petersen = [
        edge
        for at in range(5)
        for edge in [(at, (at + 1) % 5), (at, at + 5), (at + 5, (at + 2) % 5 + 5)]
    ]
    assert automorphisms(np.zeros(10, int), undirected(petersen), np.arange(10)).order == 120


def test_a_search_that_is_cut_short_gives_a_subgroup():
    star = undirected((at, 8) for at in range(8))
    chain = automorphisms(np.arange(9) // 8, star, np.arange(8), work=200_000)
    assert not chain.complete
    assert chain.order in (2, 6, 24, 120, 720, 5040)
