"""The one way to report bad input: where it is, what is wrong, and how to mend it."""

from __future__ import annotations

import io
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

MAX_FILE_BYTES = 10_000_000


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a file. Lines start at 1; no line means the file as a whole."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


@dataclass(frozen=True, slots=True)
class Problem:
    """`excerpt` quotes the input, and `reached` tells how play came to a fault."""

    cause: str
    location: Location | None = None
    remedy: str = ""
    excerpt: str = ""
    reached: str = ""

    def __str__(self) -> str:
        headline = f"{self.location}: {self.cause}" if self.location else self.cause
        quoted = [f"    {line}" for line in self.excerpt.splitlines()]
        return "\n".join([headline, *quoted, *filter(None, [self.reached, self.remedy])])

    def as_json(self) -> dict[str, object]:
        return {
            "file": self.location.file if self.location else None,
            "line": self.location.line if self.location else None,
            "cause": self.cause,
            "remedy": self.remedy,
            **({"reached": self.reached} if self.reached else {}),
        }


class InputError(Exception):
    """Something the user gave cannot be used. Holds every problem that was found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = tuple(dict.fromkeys(problems))

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.problems))


def refuse(problems: Iterable[Problem]) -> None:
    """Raise the problems together, if there are any."""
    if found := tuple(problems):
        raise InputError(*found)


def did_you_mean(word: object, known: Iterable[object]) -> str:
    """A sentence that names the closest known word, or nothing if none is close."""
    close = get_close_matches(str(word), sorted(set(map(str, known))), n=1, cutoff=0.6)
    return f"Did you mean `{close[0]}`?" if close else ""


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a UTF-8 file, whatever its line endings and with or without a byte-order mark."""
    whole = Location(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            cause = f"the file is larger than the limit of {limit // 10**6} MB"
            raise InputError(Problem(cause, whole, "Split it, or check that it is the right file."))
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except OSError as error:
        raise InputError(unreadable(path, error)) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(not_utf8(Location(str(path), line))) from None


def unreadable(path: Path, error: OSError) -> Problem:
    return Problem(f"cannot read it: {error.strerror}", Location(str(path)), "Check the path.")


def not_utf8(location: Location) -> Problem:
    return Problem("this is not UTF-8 text", location, "Save the file again as UTF-8.")
