import numpy as np
import pytest

from ruleshift import Planner, load_game
from ruleshift.asp.catalogue import KB
from ruleshift.asp.game import NO_MOVE
from ruleshift.asp.terms import arguments, compound, functor


@pytest.fixture(scope="module")
def customary():
    """Some games of four who follow common strategy, where a novelty adds an action."""
    game = load_game("monopoly", [KB / "heuristics" / "monopoly.lp", "train_ride"])
    starts = game.starts(12)
    return game, game.playout(starts, np.arange(12), max_steps=10_000, policy="prefer", record=True)


def test_common_strategy_finishes_its_games_and_uses_the_whole_game(customary):
    game, played = customary
    codes = np.unique(np.concatenate(played.moves)[:, :-1])
    used = {functor(game.decode(int(code))) for code in codes if code != NO_MOVE}
    assert played.finished.all()
    assert used >= {"buy", "bid", "offer", "accept_offer", "build_hotel", "mortgage", "ride_to"}


def test_every_listed_offer_and_bid_is_fair():
    game = load_game("monopoly")
    starts = game.starts(200)
    states = game.playout(starts, np.arange(200), max_steps=400).last
    seen = set()

    def price(item):
        return game.rules.parameters.get(compound("price", item), 0)

    for index, mover, code, _ in game.legal(states).tolist():
        if (kind := functor(action := game.decode(code))) in ("offer", "bid"):
            seen.add(kind)
            cash = states[index, game.slots[compound("cash", game.players[mover])]]
            if kind == "bid":
                assert arguments(action)[0] <= cash
            else:
                _, give, take, paid, asked = arguments(action)
                assert price(take) + asked - price(give) <= paid <= cash
    assert seen == {"offer", "bid"}


def test_every_seating_is_planned_by_the_same_compiled_game():
    game = load_game("monopoly")
    seats = {compound("seat", "player_1"): 2, compound("seat", "player_2"): 1}
    usual, swapped = Planner(game).game, Planner(game.with_parameters(seats)).game
    assert (usual.rules.start["turn"], swapped.rules.start["turn"]) == ("player_1", "player_2")
    assert swapped.compiled is usual.compiled
