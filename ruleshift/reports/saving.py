"""Where a report may be written. It replaces an earlier report, and nothing else."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from tempfile import NamedTemporaryFile

from ruleshift.asp.files import write_text
from ruleshift.asp.problems import InputError, Location, Problem

OPENING = "<!DOCTYPE html>\n<!-- A report written by ruleshift. -->\n"


def check_path(path: Path, taken: Iterable[Path | None] = ()) -> None:
    """Raises InputError unless a report could be saved there. `taken` are other outputs."""
    try:
        cause = _obstacle(path, [_followed(each) for each in taken if each])
    except OSError as error:
        cause = f"cannot write the report there: {error.strerror}"
    if cause:
        raise InputError(Problem(cause, Location(str(path)), "Give the report another name."))


def save(path: Path, page: str) -> None:
    check_path(path)
    write_text(_followed(path), page)


def _followed(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _obstacle(path: Path, taken: Iterable[Path]) -> str | None:
    target = _followed(path)
    if target.is_dir():
        return "this is a folder, and a report is one file"
    if os.path.lexists(target) and not _is_report(target):
        return "the report would overwrite a file that is not a report"
    if path.suffix.lower() not in (".html", ".htm"):
        return "a report's name must end in .html"
    if any(other.is_relative_to(target) for other in taken):
        return "another option writes to the same place"
    # Only trying tells whether a folder takes a file with as long a name as `write_text` needs.
    folder = next(parent for parent in target.parents if os.path.lexists(parent))
    with NamedTemporaryFile(dir=folder, prefix=f".{target.name}.", suffix=".partial"):
        return None


def _is_report(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(len(OPENING)) == OPENING
