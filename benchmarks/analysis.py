"""Counts the states that symmetries and factors save a full search, and times canonical forms.

python benchmarks/analysis.py tic-tac-toe:9 connect-four:6 double-tic-tac-toe:4
"""

import argparse
import time

import numpy as np

from ruleshift import analyze, load_game
from ruleshift.asp.branches import Branches


def distinct(rows):
    return np.array(list({row.tobytes(): row for row in rows}.values()))


def measure(name, depth):
    game = load_game(name)
    analysis = analyze(game)
    factoring = analysis.factoring
    shared = [game.slots[fluent] for fluent in factoring.shared]
    levels = [game.starts(1)]
    while len(levels) <= depth and (batches := list(Branches(game, levels[-1]).batches(10**6))):
        after = [game.step(levels[-1][parents], moves).after for parents, moves in batches]
        levels.append(distinct(np.concatenate(after)))
    states = distinct(np.concatenate(levels))
    started = time.process_time()
    canonical = analysis.symmetries.canonical(states).states
    rate = len(states) / (time.process_time() - started)
    factored = sum(len(distinct(states[:, [*slots, *shared]])) for slots in factoring.slots)
    counts = (depth, analysis.symmetries.order, len(states), len(distinct(canonical)), factored)
    return [name, *(f"{each:,}" for each in (*counts, int(round(rate, -3))))]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("searches", nargs="+", metavar="GAME:DEPTH")
    print(
        "Game | Depth | Symmetries | States | Up to symmetry | By factor | Canonical forms a second"
    )
    for search in parser.parse_args().searches:
        name, _, depth = search.rpartition(":")
        print(" | ".join(measure(name, int(depth))))
