"""The plans found for puzzles, and the states that each kind of insight saves.

    python benchmarks/puzzles.py eightPuzzle.kif peg.kif --seeds 3

Each figure is the median over the seeds. A search that missed the top goal counts as endless.
"""

import argparse
import math
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from ruleshift import Position, find_plan, load_game, study

LEFT_OUT = {
    "Without factors": ["factoring"],
    "Without symmetry": ["symmetries"],
    "Without either": ["factoring", "symmetries"],
    "Without heuristics": ["heuristics", "distance"],
}


def states(plans):
    count = median(plan.states if plan.status == "solved" else math.inf for plan in plans)
    return "not solved" if count == math.inf else f"{count:,.0f}"


def measure(name, seeds):
    start = Position.start(load_game(name))
    insight, started = study(start.game), time.process_time()
    plans = [find_plan(start, seed=seed, insight=insight) for seed in seeds]
    seconds = (time.process_time() - started) / len(seeds)
    cells = [f"{sum(plan.status == 'solved' for plan in plans)} of {len(seeds)}", f"{seconds:.2f}"]
    cells.append(states(plans))
    for parts in LEFT_OUT.values():
        less = replace(insight, **dict.fromkeys(parts))
        has_all = any if "distance" in parts else all
        known = has_all(getattr(insight, part) for part in parts)
        cells.append(
            states([find_plan(start, seed=x, insight=less) for x in seeds]) if known else ""
        )
    return [Path(name).stem, *cells]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="+", metavar="GAME")
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()
    print("Puzzle", "Top goal", "CPU seconds", "States", *LEFT_OUT, sep=" | ")
    for name in args.names:
        print(*measure(name, range(args.seeds)), sep=" | ", flush=True)
