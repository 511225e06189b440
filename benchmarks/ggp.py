"""Random playouts a second, side by side with OpenSpiel's hand-written C++.

It needs the `open_spiel` package, which ruleshift does not depend on. Both sides play whole games
from the start in native code, on one thread, and take turns so that both meet the same load.
"""

from __future__ import annotations

import argparse
import time
from collections import defaultdict
from collections.abc import Callable
from statistics import geometric_mean, median

import numpy as np
import pyspiel

from ruleshift.asp.engines import load_game
from ruleshift.asp.game import Game
from ruleshift.asp.native.game import native_game
from ruleshift.asp.perft import perft

# Our name, OpenSpiel's, who moves first, and the depth to which both must count alike.
GAMES = [
    ("tic-tac-toe", "tic_tac_toe", "x", 6),
    ("connect-four", "connect_four", "red", 5),
    ("breakthrough", "breakthrough", "black", 3),
    ("othello", "othello", "black", 6),
]
BATCH = 16_384
SMALL_BATCH = 500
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


def ours(
    game: Game, first: str, batch: int, *, distinct: bool = False, record: bool = False
) -> Contestant:
    """If `distinct`, each game has a row of its own to read, as in a search."""
    game.expect_playouts("random")
    start = game.start()
    states = np.broadcast_to(start, (batch, len(start)))
    states, seat = states.copy() if distinct else states, game.players.index(first)

    def play(seed: int) -> tuple[int, float]:
        seeds = np.arange(seed * batch, (seed + 1) * batch)
        played = game.playout(states, seeds, max_steps=MOST_STEPS, record=record)
        assert (played.all_moves is not None) == record
        return batch, int(played.goals[:, seat].sum()) / batch

    return Contestant(play)


def theirs(game: pyspiel.Game) -> Contestant:
    """A search of one simulation is the way to its C++ rollouts: it evaluates the root, once."""
    start = game.new_initial_state()

    def play(seed: int) -> tuple[int, float]:
        rollouts = pyspiel.RandomRolloutEvaluator(SMALL_BATCH, seed)
        root = pyspiel.MCTSBot(game, rollouts, 1.0, 1, 100, False, seed, False).mcts_search(start)
        return SMALL_BATCH, 50 + 50 * root.total_reward

    return Contestant(play)


def their_perft(state: pyspiel.State, depth: int) -> int:
    actions = state.legal_actions()
    if depth == 1:
        return len(actions)
    return sum(their_perft(state.child(action), depth - 1) for action in actions)


def contestants(game: Game, rival: pyspiel.Game, first: str, batch: int) -> dict[str, Contestant]:
    return {
        "OpenSpiel": theirs(rival),
        "circuit, one start": ours(game, first, batch),
        "circuit, a row each": ours(game, first, batch, distinct=True),
        "and reading all_moves": ours(game, first, batch, distinct=True, record=True),
        "compiled rules": ours(native_game(game.rules), first, SMALL_BATCH),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.3, help="of each turn")
    parser.add_argument("--turns", type=int, default=5, help="the median rate is reported")
    parser.add_argument("--batch", type=int, default=BATCH, help="the circuit's games in one call")
    args = parser.parse_args()
    ratios = defaultdict(list)
    for name, their_name, first, depth in GAMES:
        game, rival = load_game(name), pyspiel.load_game(their_name)
        if perft(game, depth)[-1] != their_perft(rival.new_initial_state(), depth):
            raise SystemExit(f"The rules of {name} differ from OpenSpiel's.")
        sides = contestants(game, rival, first, args.batch)
        for side in [*sides.values()] * args.turns:
            side.run(args.seconds)
        print(f"{name:<24}{'a second':>12}{'ratio':>9}{'mean goal':>11}{'games':>13}")
        for label, side in sides.items():
            rate = median(side.rates)
            ratios[label].append(ratio := rate / median(sides["OpenSpiel"].rates))
            print(
                f"  {label:<22}{rate:>12,.0f}{ratio:>9,.1f}{side.mean_goal:>11.3f}{side.games:>13,}"
            )
    print(f"geometric mean, at {game.lanes} lanes")
    for label, found in ratios.items():
        print(f"  {label:<34}{geometric_mean(found):>9,.1f}")


if __name__ == "__main__":
    main()
