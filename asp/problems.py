"""The one way to report bad input: where it is, what is wrong, and how to mend it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

# After so many, a reader stops looking for more.
MOST_PROBLEMS = 20
_LONGEST_QUOTED_LINE = 300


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
        # What is pasted from a document may be at fault for a character that does not show.
        cause = "".join(x if x.isprintable() or x == "\n" else ascii(x)[1:-1] for x in self.cause)
        headline = f"{self.location}: {cause}" if self.location else cause
        quoted = [f"    {line[:_LONGEST_QUOTED_LINE]}" for line in self.excerpt.splitlines()]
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
