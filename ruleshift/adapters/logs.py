"""Opens a log in any format that ruleshift knows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from ruleshift.adapters.gnome.reader import parse_recording
from ruleshift.asp.logs.events import Log
from ruleshift.asp.logs.lines import read_lines
from ruleshift.asp.logs.reading import parse_log
from ruleshift.asp.problems import InputError, Location, Problem

_SUFFIXES = (".jsonl", ".jsonl.gz")


def read_log(path: str | Path) -> Log:
    """Read one game, in ruleshift's format or as recorded from GNOME-p3, plain or gzipped."""
    first = next(rest := read_lines(Path(path)))
    parse = parse_recording if "event" in first[1] else parse_log
    return parse(chain([first], rest), str(path))


def read_logs(*paths: str | Path) -> list[Log]:
    """Read the games in some files and folders."""
    return list(map(read_log, log_files(paths)))


def log_files(paths: Iterable[str | Path]) -> Iterator[Path]:
    """A folder stands for the logs directly inside it, by name, with `game9` before `game10`."""
    for path in map(Path, paths):
        if not path.is_dir():
            yield path
        elif inside := [x for x in path.glob("[!.~]*") if x.name.lower().endswith(_SUFFIXES)]:
            yield from sorted(inside, key=_padded)
        else:
            remedy = "A log's name ends in .jsonl or .jsonl.gz."
            raise InputError(Problem("the folder has no logs", Location(str(path)), remedy))


def _padded(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name)
