"""Writes Python expressions as a formatter would. Text only ever becomes an escaped literal.

>>> print(*Group("Step(", [literal('say "hi"'), ("mode=", literal("try"))], ")").lines())
Step('say "hi"', mode="try")
"""

from __future__ import annotations

import builtins
import keyword
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ruleshift.reasoner.phrases import free_name

WIDTH = 100
INDENT = "    "

_PIECE = 60


@dataclass(frozen=True)
class Group:
    """Items between brackets, each with what stands before it. A long string is a group too."""

    opening: str
    items: Sequence[Item]
    closing: str
    whole: str = ""

    def __str__(self) -> str:
        inside = ", ".join("".join(map(str, _parts(item))) for item in self.items)
        comma = "," * (self.opening == "(" and len(self.items) == 1)
        return self.whole or f"{self.opening}{inside}{comma}{self.closing}"

    def lines(self, indent: str = "", before: str = "", after: str = "") -> list[str]:
        if len(line := f"{indent}{before}{self}{after}") <= WIDTH:
            return [line]
        inner, comma = indent + INDENT, "" if self.whole else ","
        fits = self.whole and len(inner + self.whole) <= WIDTH
        parts = map(_parts, [self.whole] if fits else self.items)
        body = [line for name, code in parts for line in code_lines(code, inner, name, comma)]
        return [f"{indent}{before}{self.opening}", *body, f"{indent}{self.closing}{after}"]


Code: TypeAlias = str | Group
Item: TypeAlias = Code | tuple[str, Code]


def code_lines(code: Code, indent: str = "", before: str = "", after: str = "") -> list[str]:
    return (
        [f"{indent}{before}{code}{after}"]
        if isinstance(code, str)
        else code.lines(indent, before, after)
    )


def call(name: str, *args: Code, **keywords: Code | None) -> Group:
    named = [(f"{key}=", value) for key, value in keywords.items() if value]
    return Group(f"{name}(", [*args, *named], ")")


def row(items: Iterable[Code]) -> Group | None:
    """A tuple, or None for an empty one."""
    return Group("(", found, ")") if (found := list(items)) else None


def literal(text: str) -> Code:
    pieces = [
        piece
        for line in text.splitlines(keepends=True)
        for piece in textwrap.wrap(
            line, _PIECE, expand_tabs=False, replace_whitespace=False, drop_whitespace=False
        )
    ]
    whole = _quoted(text)
    return Group("(", list(map(_quoted, pieces)), ")", whole) if len(pieces) > 1 else whole


def docstring(text: str, indent: str) -> list[str]:
    words = (word.encode("unicode_escape").decode().replace('"', "'") for word in text.split())
    # A word that is cut short could end in half an escape.
    lines = textwrap.wrap(
        " ".join(words), WIDTH - len(indent) - 6, break_long_words=False, break_on_hyphens=False
    )
    if len(lines) == 1:
        return [f'{indent}"""{lines[0]}"""']
    return (
        [f'{indent}"""{lines[0]}', *(indent + e for e in lines[1:]), f'{indent}"""']
        if lines
        else []
    )


class Namer:
    """Gives out identifiers that are plain, distinct, and none of Python's own."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = {*taken, *keyword.kwlist, *keyword.softkwlist, *dir(builtins)}

    def name(self, *words: str, upper: bool = False) -> str:
        stem = "_".join(re.findall("[a-z0-9]+", " ".join(words).lower()))[:40].strip("_")
        stem = stem if re.match("[a-z].", stem) else f"task_{stem}".strip("_")
        stem = stem.upper() if upper else stem
        self._taken.add(name := free_name(stem, self._taken.__contains__))
        return name


def _parts(item: Item) -> tuple[str, Code]:
    return item if isinstance(item, tuple) else ("", item)


def _quoted(text: str) -> str:
    spelt = ascii(text)
    return spelt if '"' in text else f'"{spelt[1:-1]}"'
