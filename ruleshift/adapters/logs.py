"""Opens a log in any format that ruleshift knows."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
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


def log_files(paths: Iterable[str | Path]) -> list[Path]:
    """Each once, since a game that counted twice would pass for twice the evidence."""
    files: dict[str, Path] = {}
    for file in chain.from_iterable(_logs_at(Path(path)) for path in paths):
        files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def _logs_at(path: Path) -> list[Path]:
    """A folder stands for the logs directly inside it, by name, with `game9` before `game10`."""
    if not path.is_dir():
        return [path]
    if inside := [each for each in path.glob("[!.~]*") if each.name.lower().endswith(_SUFFIXES)]:
        return sorted(inside, key=_padded)
    remedy = "A log's name ends in .jsonl or .jsonl.gz."
    raise InputError(Problem("the folder has no logs", Location(str(path)), remedy))


def _padded(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name)
