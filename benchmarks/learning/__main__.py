"""Measures how often rules learned from three games predict three fresh ones without a miss.

Trials that the results file holds already are not run again, so a run can be resumed or extended.
Use a new file after changing the learner.
"""

from __future__ import annotations

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context
from pathlib import Path

from ingredients import GAMES
from summary import SIZES, summary
from trials import Result, Trial, run

from ruleshift.reasoner.diagnosis.diagnose import TIME_LIMIT


def main() -> None:
    options = _options()
    counts = {size: getattr(options, name) for size, name in SIZES.items()}
    wanted = [
        Trial(options.seed, game, size, number, options.training)
        for number in range(max(counts.values()))
        for size, count in counts.items()
        for game in dict.fromkeys(options.games)
        if number < count
    ]
    results = _read(options.results)
    pool = ProcessPoolExecutor(options.workers, get_context("spawn"))
    try:
        running = [
            pool.submit(run, trial, options.time_limit, options.keep)
            for trial in wanted
            if trial not in results
        ]
        for done, future in enumerate(as_completed(running), 1):
            result = future.result()
            results[result.trial] = result
            with options.results.open("a") as file:
                file.write(json.dumps(vars(result)) + "\n")
            print(f"{done}/{len(running)} {_verdict(result)}", file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)
    print(summary([results[trial] for trial in wanted]))


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python benchmarks/learning", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    for name, count in zip(SIZES.values(), (100, 50, 20), strict=True):
        about = f"trials for each game (default {count})"
        parser.add_argument(f"--{name}", type=int, default=count, metavar="N", help=about)
    parser.add_argument("--training", type=int, default=3, help="games to learn from (default 3)")
    parser.add_argument("--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep overlays and logs here")
    parser.add_argument(
        "--results", type=Path, required=True, metavar="FILE", help="JSON Lines, one for each trial"
    )
    return parser.parse_args()


def _read(file: Path) -> dict[Trial, Result]:
    file.touch()
    rows = map(json.loads, file.read_text().splitlines())
    results = (Result(**row | {"trial": Trial(*row["trial"])}) for row in rows)
    return {result.trial: result for result in results}


def _verdict(result: Result) -> str:
    outcome = "passed" if result.passed else "crashed" if result.error else "failed"
    verdict = f"{outcome} in {result.seconds:.1f} s" if all(result.showed) else "did not show"
    return f"{result.trial} ({', '.join(result.kinds)}): {verdict}"


if __name__ == "__main__":
    main()
