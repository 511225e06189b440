"""Where heuristics help or hurt: one search against itself, with them and without.

    python benchmarks/heuristics.py breakthrough othello+counted race --games 100 --simulations 200

`+counted` adds a count of the moves, which changes no play but leaves the game without a circuit.
Each seed is played from both seats. Heuristics are blended in however many playouts a leaf has.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from ruleshift import Budget, Planner, Position, load_game, study
from ruleshift.asp.language.reading import parse_layer
from ruleshift.planners.estimates import share_of
from ruleshift.planners.mcts.settings import Settings

SEARCHES = {
    "plain": Settings(solver=False, transpositions=False, rave=0, playouts=1),
    "default": Settings(),
}
COUNTED = "init(moves_made, 0). add(moves_made, 1, counted) :- does(_, _)."


def loaded(name):
    game, _, counted = name.partition("+")
    return load_game(game, [parse_layer(COUNTED, "counted")] if counted else [])


def match(planners, budget, seed, seat, seconds):
    """The first planner's share of the win, from that seat. The second has all the others."""
    game, random = planners[0].game, np.random.default_rng(seed)
    position = Position.start(game)
    while not position.terminal:
        move = {}
        for player in position.legal():
            side, started = int(player != game.players[seat]), time.process_time()
            move[player] = (
                planners[side].search(position, player, budget, random.integers(2**63)).action
            )
            seconds[side] += time.process_time() - started
        position = position.after(move)
    goals = np.array([position.goals()[player] for player in game.players])
    return (goals[seat] == goals.max()) / (goals == goals.max()).sum()


def compared(game, insight, settings, args):
    blended = replace(insight.heuristics, enough=settings.playouts + 1)
    sides = [replace(insight, heuristics=each) for each in (blended, None)]
    planners = [Planner(game, settings, insight=each) for each in sides]
    budget, seats, seconds = Budget(args.simulations), len(game.players), [0, 0]
    match(planners, budget, 0, 0, [0, 0])  # Compiles what is needed.
    games = (divmod(args.first_seed * seats + index, seats) for index in range(args.games))
    scores = [match(planners, budget, seed, seat, seconds) for seed, seat in games]
    return f"{share_of(scores):.0%} | {seconds[0] * (seats - 1) / seconds[1]:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="+", metavar="GAME")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--simulations", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--search", choices=SEARCHES, action="append")
    args = parser.parse_args()
    searches = args.search or list(SEARCHES)
    print("Game | Weighted | Explained", *(f"{each}: score | time" for each in searches), sep=" | ")
    for name in args.names:
        game = loaded(name)
        game.expect_playouts("prefer")
        insight, cells = study(game), ["none"]
        if found := insight.heuristics:
            names = ", ".join(merit.name for merit in found.merits if merit.weight)
            results = [compared(game, insight, SEARCHES[each], args) for each in searches]
            cells = [names, f"{found.explains:.0%}", *results]
        print(Path(name).stem, *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
