"""Random playouts a second, side by side with OpenSpiel's hand-written C++.

It needs the `open_spiel` package, which ruleshift does not depend on. Both sides play whole games
from the start in native code, on one thread, and take turns so that both meet the same load.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from statistics import geometric_mean, median

import numpy as np
import pyspiel

from ruleshift.asp.engines import load_game
from ruleshift.asp.game import Game
from ruleshift.asp.perft import perft

# Our name, OpenSpiel's, who moves first, and the depth to which both must count alike.
GAMES = [
    ("tic-tac-toe", "tic_tac_toe", "x", 6),
    ("connect-four", "connect_four", "red", 5),
    ("breakthrough", "breakthrough", "black", 3),
    ("othello", "othello", "black", 6),
]
BATCH = 16_384
THEIR_BATCH = 500
MOST_STEPS = 1000


class Contestant:
    """`play` takes a new seed, and gives the number of games and the first player's mean goal."""

    def __init__(self, play: Callable[[int], tuple[int, float]]) -> None:
        self._play = play
        self._seed = self.games = 0
        self._goals = 0.0
        self.rates: list[float] = []

    def run(self, seconds: float) -> None:
        before, started = self.games, time.thread_time()
        while (used := time.thread_time() - started) < seconds:
            self._seed += 1
            games, goal = self._play(self._seed)
            self.games += games
            self._goals += games * goal
        self.rates.append((self.games - before) / used)

    @property
    def mean_goal(self) -> float:
        return self._goals / self.games


def ours(game: Game, first: str, batch: int, *, distinct: bool = False) -> Contestant:
    """If `distinct`, each game has a row of its own to read, as in a search."""
    game.expect_playouts("random")
    start = game.encode_state(game.rules.start)
    states = np.broadcast_to(start, (batch, len(start)))
    states, seat = states.copy() if distinct else states, game.players.index(first)

    def play(seed: int) -> tuple[int, float]:
        seeds = np.arange(seed * batch, (seed + 1) * batch)
        goals = game.playout(states, seeds, max_steps=MOST_STEPS).goals
        return batch, int(goals[:, seat].sum()) / batch

    return Contestant(play)


def theirs(game: pyspiel.Game) -> Contestant:
    """A search of one simulation is the way to its C++ rollouts: it evaluates the root, once."""
    start = game.new_initial_state()

    def play(seed: int) -> tuple[int, float]:
        rollouts = pyspiel.RandomRolloutEvaluator(THEIR_BATCH, seed)
        root = pyspiel.MCTSBot(game, rollouts, 1.0, 1, 100, False, seed, False).mcts_search(start)
        return THEIR_BATCH, 50 + 50 * root.total_reward

    return Contestant(play)


def their_perft(state: pyspiel.State, depth: int) -> int:
    actions = state.legal_actions()
    if depth == 1:
        return len(actions)
    return sum(their_perft(state.child(action), depth - 1) for action in actions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.3, help="of each turn")
    parser.add_argument("--turns", type=int, default=5, help="the median rate is reported")
    parser.add_argument("--batch", type=int, default=BATCH, help="our games in one call")
    args = parser.parse_args()
    print(
        f"{'game':<14}{'OpenSpiel':>10}{'one start':>13}{'ratio':>7}{'a row each':>13}{'ratio':>7}"
    )
    ratios = []
    for name, their_name, first, depth in GAMES:
        game, rival = load_game(name), pyspiel.load_game(their_name)
        if perft(game, depth)[-1] != their_perft(rival.new_initial_state(), depth):
            raise SystemExit(f"The rules of {name} differ from OpenSpiel's.")
        sides = [theirs(rival), *(ours(game, first, args.batch, distinct=d) for d in (False, True))]
        for side in sides * args.turns:
            side.run(args.seconds)
        base, shared, apart = (median(side.rates) for side in sides)
        ratios.append((shared / base, apart / base))
        print(
            f"{name:<14}{base:>10,.0f}{shared:>13,.0f}{shared / base:>7,.0f}"
            f"{apart:>13,.0f}{apart / base:>7,.0f}   mean goal {sides[1].mean_goal:.3f} in "
            f"{sides[1].games:,} games; theirs {sides[0].mean_goal:.2f} in {sides[0].games:,}"
        )
    shared, apart = map(geometric_mean, zip(*ratios, strict=True))
    print(f"{'geometric mean':<37}{shared:>7,.0f}{apart:>20,.0f}   ({game.lanes} lanes)")


if __name__ == "__main__":
    main()
