"""The memory of a tournament as its games go by, with the solver's process included.

python benchmarks/tournament_memory.py tic-tac-toe --players random,random --games 10000
python benchmarks/tournament_memory.py pig --players adaptive,random --novelty low_target

All the games are played in this process, and a reading is taken after each job.
"""

from __future__ import annotations

import argparse
import time

import psutil

from ruleshift import Plan, tournament
from ruleshift.planners.text_tables import Table


def megabytes() -> float:
    own = psutil.Process()
    return sum(each.memory_info().rss for each in [own, *own.children(recursive=True)]) / 10**6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--players", required=True)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--novelty", action="append", default=[])
    parser.add_argument("--simulations", type=int, default=8)
    options = parser.parse_args()
    plan = Plan(
        game=options.game,
        players=options.players.split(","),
        games=options.games,
        novelties=options.novelty,
        versus=(),
        simulations=options.simulations,
    )
    readings: dict[int, float] = {}
    tournament(plan, progress=lambda task, done, total: readings.update({done: megabytes()}))
    rows = [[f"{done:,}", f"{size:.1f}"] for done, size in readings.items()]
    title = f"Resident memory, over {time.process_time():.0f} CPU seconds:"
    print(Table(title, [["games", "MB"], *rows, ["scored", f"{megabytes():.1f}"]], labels=0))


if __name__ == "__main__":
    main()
