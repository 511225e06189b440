"""Keeps odds on disk, for as long as the code that worked them out stays the same."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar

from ruleshift.asp import cache as disk
from ruleshift.asp.catalogue import KB
from ruleshift.reasoner import probabilities

_Value = TypeVar("_Value")


def remembered(given: Iterable[object], compute: Callable[[], _Value]) -> _Value:
    """The result of `compute`, which must follow from the text of what is `given`."""
    return disk.remembered(disk.key(_version(), *map(str, given)), compute)


@cache
def _version() -> str:
    code = [Path(probabilities.__file__), *sorted(Path(__file__).parent.glob("*.py"))]
    sources = [*sorted((KB / "reasoner").glob("*.pl")), *code]
    return disk.key(*(source.read_text(encoding="utf-8") for source in sources))
