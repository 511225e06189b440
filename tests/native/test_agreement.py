"""The native engine answers as clingo does. `benchmarks/differential.py` is the long version."""

from itertools import cycle, groupby
from pathlib import Path
from random import Random

import pytest

from ruleshift.asp import catalogue
from ruleshift.asp.native.verifying import Verifier, play, varied_sample
from ruleshift.asp.perft import perft

OUTSIDERS = sorted(path.name for path in Path(__file__).with_name("games").glob("*.lp"))
MOST_STACKED = 18


def stacks():
    """Every novelty, several at a time. The variants of a game take turns with its novelties."""
    for family, variants in groupby(catalogue.games(), lambda game: game.partition("-")[0]):
        names = list(catalogue.novelties(family))
        count = -(-len(names) // MOST_STACKED)
        # The classic bank buys no land, so this one must be in the first stack.
        names.sort(key=lambda name: name != "sell_percentage")
        for first, game in zip(range(count), cycle(variants)):
            yield pytest.param(game, names[first::count], id=f"{game}-{names[first]}")


def mismatches(game, steps):
    verifier = Verifier(game)
    return [mismatch for step in steps for mismatch in verifier.played(step)]


@pytest.mark.parametrize(("name", "novelties"), list(stacks()))
def test_shipped_games_under_their_novelties(native, name, novelties):
    game = native(name, *novelties)
    steps = play(game, 0, 400, "random")
    assert mismatches(game, varied_sample(steps, 8, Random(0))) == []


def test_monopoly_played_by_its_policy_to_the_end(native):
    game = native("monopoly")
    steps = play(game, 1, 10_000, "prefer")
    assert mismatches(game, [*varied_sample(steps, 8, Random(0)), steps[-1]]) == []
    verifier, (state, move, _) = Verifier(game), steps[len(steps) // 2]
    for predicate in [("worth", 4), ("refused", 3)]:
        assert list(verifier.query(predicate, state, move)) == []


@pytest.mark.parametrize("name", OUTSIDERS)
def test_games_in_other_styles(native, name, early_survey):
    game = native(name)
    steps = play(game, 0, 100, "prefer")
    assert mismatches(game, varied_sample(steps, 5, Random(0))) == []
    verifier, (state, move, _) = Verifier(game), steps[len(steps) // 2]
    for predicate in sorted(game.rules.dependencies.dynamic):
        if not predicate[0].startswith("_"):
            assert list(verifier.query(predicate, state, move)) == []


def test_reversi_has_its_published_perft(native):
    game = native("reversi.lp", "#const n = 8. % (full size)")
    assert perft(game, 6)[1:] == [4, 12, 56, 244, 1396, 8200]


def test_both_tiers_play_the_same_games(native):
    game = native("hex.lp")
    quick = [play(game, seed, 100, "prefer") for seed in range(5)]
    game.expect_playouts("prefer")
    assert [play(game, seed, 100, "prefer") for seed in range(5)] == quick
