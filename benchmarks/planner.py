"""How fast the planner searches, and how often it wins.

    python benchmarks/planner.py monopoly --games 100 --simulations 256

The planner takes each seat in turn, against players who follow a policy. Each game is also played
with the policy in the planner's seat, on the same dice, and the gain is the paired difference.
"""

import argparse
import time

import numpy as np

from ruleshift import Budget, Planner, Position, load_game
from ruleshift.asp.game import NO_MOVE, Pairing
from ruleshift.planners.estimates import Sums
from ruleshift.planners.mcts.settings import Settings

MOST_MOVES = 20_000


class Searcher:
    def __init__(self, planner, budget):
        self.planner, self.budget = planner, budget
        self.simulations = self.searches = self.seconds = 0

    def action(self, row, seat, seed):
        game, started = self.planner.game, time.process_time()
        decision = self.planner.search(Position(game, row), game.players[seat], self.budget, seed)
        self.seconds += time.process_time() - started
        self.simulations += decision.simulations
        self.searches += decision.simulations > 0
        return game.encode(decision.action)


def share_won(game, policy, seed, seat, searcher=None):
    """The seat's share of the win. A game that does not end is lost."""
    row, draws = game.starts(1), 0
    random = np.random.default_rng(seed)

    def drawn(luck):
        pairing = Pairing(np.array([draws]))
        return game.playout(
            row, np.array([luck]), max_steps=1, policy=policy, record=True, pairing=pairing
        )

    for _ in range(MOST_MOVES):
        played = drawn(random.integers(2**63))
        (move,) = played.moves
        if not len(move):
            winners = played.goals[0] == played.goals.max()
            return winners[seat] / winners.sum()
        if move[0, -1] != NO_MOVE:
            row, draws = drawn(seed).last, draws + 1
        elif searcher and move[0, seat] != NO_MOVE:
            move[0, seat] = searcher.action(row[0], seat, random.integers(2**63))
            row = game.step(row, move).after
        else:
            row = played.last
    return 0.0


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game")
    parser.add_argument("--with", dest="overlays", action="append", default=[])
    parser.add_argument("--against", choices=["prefer", "random"], default="prefer")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--simulations", type=int, default=256)
    parser.add_argument("--horizon", type=int)
    parser.add_argument("--first-seed", type=int, default=100_000)
    args = parser.parse_args()

    planner = Planner(load_game(args.game, args.overlays), Settings(horizon=args.horizon))
    game, budget, seats = planner.game, Budget(args.simulations), len(planner.game.players)
    game.expect_playouts("prefer")
    share_won(game, args.against, 0, 0, Searcher(planner, budget))  # Compiles the rest.
    searcher = Searcher(planner, budget)
    matches = [(args.first_seed + index, index % seats) for index in range(args.games)]
    planned = np.array([share_won(game, args.against, *match, searcher) for match in matches])
    plain = np.array([share_won(game, args.against, *match) for match in matches])

    def sums(sample):
        found = Sums()
        found.add(sample)
        return found

    print(f"{args.game}: {args.games} games against {args.against}, with 95% intervals")
    print(f"  the planner wins     {sums(planned).share(args.games):.1%}")
    print(f"  the policy wins      {sums(plain).share(args.games):.1%}")
    print(f"  paired gain          {sums(planned - plain).mean(args.games):.1%}")
    print(f"  searches a game      {searcher.searches / args.games:.0f}")
    print(f"  CPU seconds a game   {searcher.seconds / args.games:.2f}")
    print(f"  simulations a second {searcher.simulations / searcher.seconds:,.0f}")


if __name__ == "__main__":
    main()
