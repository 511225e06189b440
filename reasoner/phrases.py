"""Turns of phrase that the reasoner's reports share."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ruleshift.asp.problems import Location


def listed(items: Iterable[object], most: int, separator: str = ", ") -> str:
    """
    >>> listed("abcde", 3)
    'a, b, c and 2 more'
    """
    texts = list(map(str, items))
    first = separator.join(texts[:most])
    return f"{first} and {len(texts) - most} more" if len(texts) > most else first


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "turn"), counted(3, "turn")
    ('1 turn', '3 turns')
    """
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def log_line(place: Location) -> str:
    return f"line {place.line} of {Path(place.file).name}"


def log_line_as_json(place: Location) -> dict[str, object]:
    return {"log": place.file, "line": place.line}
