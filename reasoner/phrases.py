"""Turns of phrase that reports and messages share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain, count, filterfalse
from pathlib import Path
from textwrap import TextWrapper

from ruleshift.asp.problems import Location

WIDTH = 100


def listed(items: Iterable[object], most: int, separator: str = ", ") -> str:
    """
    >>> listed("abcde", 3)
    'a, b, c and 2 more'
    """
    texts = list(map(str, items))
    first = separator.join(texts[:most])
    return f"{first} and {len(texts) - most} more" if len(texts) > most else first


def counted(number: int, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "turn"), counted(3000, "turn"), counted(2, "entry", "entries")
    ('1 turn', '3,000 turns', '2 entries')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def wrapped(text: str, opening: str = "", hanging: str = "") -> str:
    """Broken only at spaces. The lines after the first start with `hanging`."""
    return TextWrapper(
        WIDTH, opening, hanging, break_long_words=False, break_on_hyphens=False
    ).fill(text)


def free_name(stem: str, is_taken: Callable[[str], bool], joint: str = "_") -> str:
    """
    >>> free_name("plan", {"plan", "plan_2"}.__contains__)
    'plan_3'
    """
    return next(filterfalse(is_taken, chain([stem], (f"{stem}{joint}{n}" for n in count(2)))))


def log_line(place: Location) -> str:
    return f"line {place.line} of {Path(place.file).name}"


def log_line_as_json(place: Location) -> dict[str, object]:
    return {"log": place.file, "line": place.line}
