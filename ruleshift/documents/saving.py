"""Where a result may be written. It replaces an earlier one of its kind, and nothing else."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

from ruleshift.asp.files import write_text
from ruleshift.asp.problems import InputError, Location, Problem


@dataclass(frozen=True)
class Format:
    """What such a file is called, how its text begins, and how its name must end, if that matters.

    With no `opening` it is one that users go on to edit, and so it is never replaced.
    """

    noun: str
    opening: str = ""
    suffixes: tuple[str, ...] = ()

    def check(self, path: Path | None, *others: str | Path | None) -> None:
        """Raises InputError unless it could be saved there. `others` are what else the run uses."""
        try:
            cause = path and self._obstacle(path, map(_followed, filter(None, others)))
        except OSError as error:
            cause = f"cannot write it: {error.strerror}"
        if cause:
            remedy = f"Give the {self.noun} another name."
            raise InputError(Problem(str(cause), Location(str(path)), remedy))

    def save(self, path: Path, text: str) -> None:
        self.check(path)
        write_text(path, text)

    def wrote(self, file: Path) -> bool:
        """Whether it is of this kind, or else is empty and so holds nothing to lose."""
        with file.open(encoding="utf-8", errors="replace") as text:
            return text.read(len(self.opening)) in (self.opening, "")

    def _obstacle(self, path: Path, others: Iterable[Path]) -> str | None:
        target = _followed(path)
        if target.is_dir():
            return "cannot write it: it is a folder"
        if os.path.lexists(path) and not self.opening:
            return "this file already exists"
        if os.path.lexists(target) and not (target.is_file() and self.wrote(target)):
            return f"this would overwrite a file that is not ruleshift's own {self.noun}"
        if target.exists() and not target.stat().st_mode & stat.S_IWUSR:
            return "cannot write it: it is read-only"
        if self.suffixes and path.suffix.lower() not in self.suffixes:
            return f"the name must end in {self.suffixes[0]}"
        if any(_is_within(other, target) for other in others):
            return "the run uses the same file for something else"
        # Only trying tells whether a folder takes a file with as long a name as `write_text` needs.
        folder = next(parent for parent in target.parents if os.path.lexists(parent))
        NamedTemporaryFile(dir=folder, prefix=f".{target.name}.", suffix=".partial").close()
        return None


PAGE = Format(
    "report", "<!DOCTYPE html>\n<!-- A report written by ruleshift. -->\n", (".html", ".htm")
)
DRAWING = Format("drawing", "<!-- A drawing made by ruleshift. -->\n", (".svg",))
NETWORK = Format("network", '{"kind":"ruleshift network"', (".json",))


def save_page(path: str | Path, page: str) -> None:
    """Write a web page, unless that would replace a file that is not one of ruleshift's."""
    PAGE.save(Path(path), page)


def _followed(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def _is_within(other: Path, target: Path) -> bool:
    """Some file systems take two spellings for one name."""
    both_exist = os.path.lexists(other) and os.path.lexists(target)
    return other.is_relative_to(target) or (both_exist and other.samefile(target))
