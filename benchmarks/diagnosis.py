"""Measures `ruleshift diagnose` on Monopoly: how it scales with a log, and on given recordings.

Each figure is for the whole command, with a warm cache: the CPU time of all its processes, and
the peak memory of the largest.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

_RULESHIFT = Path(sys.executable).with_name("ruleshift")
_SHORT, _LONG = 1_500, 15_000
# Few games last that long, so here everyone starts too rich to lose, and no fortune wins.
_ENDLESS = "override(starting_cash, 1000000).  override(cash_limit, 2000000000).\n"
_BYTES_A_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    finding: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB ({self.finding})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", nargs="*", type=Path, help="logs of Monopoly to time too")
    parser.add_argument("--novelty", default="jail_fine", help="what the changed games play under")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        endless = Path(scratch, "endless.lp")
        endless.write_text(_ENDLESS)
        known = ["--with", endless]
        for name, change in [("clean", []), (options.novelty, ["--with", options.novelty])]:
            logs = [_record(lines, [*known, *change], scratch) for lines in (_SHORT, _LONG)]
            short, long = (_warm_cost([log, *known]) for log in logs)
            print(f"{name}, {_SHORT:,} lines: {short}")
            print(f"{name}, {_LONG:,} lines: {long}; ratio {long.seconds / short.seconds:.1f}")
    for recording in options.recordings:
        print(f"{recording.name}: {_warm_cost([recording])}")


def _record(lines: int, overlays: list[str | Path], scratch: str) -> Path:
    folder = tempfile.mkdtemp(dir=scratch)
    options = ["--games", "1", "--max-steps", str(lines - 1), "--record", folder]
    subprocess.run(
        [_RULESHIFT, "simulate", "monopoly", *overlays, *options],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    (log,) = Path(folder).iterdir()
    if len(log.read_text().splitlines()) < lines:
        sys.exit(f"The game ended before line {lines:,}.")
    return log


def _warm_cost(arguments: list[str | Path]) -> Cost:
    _cost(arguments)
    return _cost(arguments)


def _cost(arguments: list[str | Path]) -> Cost:
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            [_RULESHIFT, "diagnose", "monopoly", *arguments, "--json"], stdout=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            sys.exit(process.returncode)
        output.seek(0)
        report = json.load(output)
    finding = f"novelties: {len(report['novelties'])}, unexplained: {report['unexplained']}"
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _BYTES_A_UNIT / 1e6, finding)


if __name__ == "__main__":
    main()
