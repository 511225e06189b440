"""Where a report may be written. It replaces an earlier report, and nothing else."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterable
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from ruleshift.asp.files import write_text
from ruleshift.asp.problems import InputError, Location, Problem

OPENING = "<!DOCTYPE html>\n<!-- A report written by ruleshift. -->\n"


class Format(NamedTuple):
    """How such a report's text begins, how its name may end, and what it is called."""

    opening: str
    suffixes: tuple[str, ...]
    noun: str = "report"


PAGE = Format(OPENING, (".html", ".htm"))
DRAWING = Format("<!-- A drawing made by ruleshift. -->\n", (".svg",))


def check_path(path: Path, taken: Iterable[Path | None] = (), form: Format = PAGE) -> None:
    """Raises InputError unless a report could be saved there. `taken` are other outputs."""
    try:
        cause = _obstacle(path, [_followed(each) for each in taken if each], form)
    except OSError as error:
        cause = f"cannot write the {form.noun} there: {error.strerror}"
    if cause:
        raise InputError(Problem(cause, Location(str(path)), f"Give the {form.noun} another name."))


def check_writable(path: Path) -> None:
    """Raises InputError if `write_text` would, and leaves nothing behind."""
    try:
        if path.exists() and not path.is_file():
            raise OSError(errno.EINVAL, "it is a folder or a device, not a file")
        _try_beside(_followed(path))
    except OSError as error:
        cause = f"cannot write it: {error.strerror}"
        raise InputError(Problem(cause, Location(str(path)), "Choose another path.")) from None


def save(path: Path, page: str, form: Format = PAGE) -> None:
    check_path(path, form=form)
    write_text(_followed(path), page)


def save_page(path: str | Path, page: str) -> None:
    """Write a web page, unless that would replace a file that is not one of ruleshift's."""
    save(Path(path), page)


def _followed(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _obstacle(path: Path, taken: Iterable[Path], form: Format) -> str | None:
    target = _followed(path)
    if target.is_dir():
        return f"this is a folder, and a {form.noun} is one file"
    if os.path.lexists(target) and not _is_report(target, form.opening):
        return f"the {form.noun} would overwrite a file that is not a {form.noun}"
    if path.suffix.lower() not in form.suffixes:
        return f"a {form.noun}'s name must end in {form.suffixes[0]}"
    if any(other.is_relative_to(target) for other in taken):
        return "another option writes to the same place"
    _try_beside(target)
    return None


def _try_beside(target: Path) -> None:
    """Only trying tells whether a folder takes a file with as long a name as `write_text` needs."""
    folder = next(parent for parent in target.parents if os.path.lexists(parent))
    NamedTemporaryFile(dir=folder, prefix=f".{target.name}.", suffix=".partial").close()


def _is_report(path: Path, opening: str) -> bool:
    if not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(len(opening)) == opening
