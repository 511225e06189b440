"""A look at a rule file's text before clingo sees it.

clingo opens included files itself, wraps large numbers in silence, and garbles its messages on
stray characters. It also drops comments, which explanations quote.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, islice

from ruleshift.asp.problems import MOST_PROBLEMS, Location, Problem, refuse
from ruleshift.asp.terms import MAX_DEPTH, MAX_INTEGER

_LEXEME = re.compile(
    r"""(?P<block>%\*) | (?P<comment>(?:%|\#!)[^\n]*)
      | "(?:[^"\\\n\0]|\\["\\n])*" | (?P<quote>")
      | \#include\s*"(?P<include>[^"\n\0]*)"\s*\. | (?P<directive>\#script|\#include)
      | [A-Za-z_][A-Za-z0-9_']* | (?P<decimal>[0-9]+\.0*[1-9][0-9]*)
      | (?P<number>0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+|[0-9]+(?:\.0+)?)
      | (?P<bracket>[()]) | (?P<space>[^\S\x20\t\r\n]|\ufeff) | (?P<stray>[^\x20-\x7e\t\r\n])""",
    re.VERBOSE,
)
_INSIDE_BLOCK = re.compile(r"%\*|\*%|%[^\n]*")
_TITLE_REACH = 12


@dataclass(frozen=True)
class Screened:
    """A file's code, with `5` for `05.0`. Comments and includes are blanked, so lines agree."""

    code: str
    includes: tuple[tuple[int, str], ...]
    comments: tuple[tuple[int, str], ...]

    @cached_property
    def code_lines(self) -> list[str]:
        return self.code.split("\n")

    def between(self, begin: tuple[int, int], end: tuple[int, int]) -> str:
        """The code from one of clingo's positions to another: a line, and a column in bytes."""
        first, last = (self._line_starts[line - 1] + column - 1 for line, column in (begin, end))
        return self._encoded[first:last].decode()

    @cached_property
    def _encoded(self) -> bytes:
        return self.code.encode()

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self._encoded.split(b"\n")), initial=0))

    @cached_property
    def _paragraph_comments(self) -> list[str]:
        """For each line, the comment above it, which runs on until a blank line or a new one."""
        found, current, in_comment, is_title = [], "", False, True
        for number, code in enumerate(self.code_lines, 1):
            remark = self._line_comments.get(number)
            if not code.strip():
                current = "" if remark is None else f"{current} {remark}" if in_comment else remark
                is_title &= remark is not None and (in_comment or number == 1)
            elif is_title and number > _TITLE_REACH:
                current = ""  # A title may caption a file's first few rules, but not a long run.
            in_comment = remark is not None and not code.strip()
            found.append(current.strip())
        return found

    @cached_property
    def _line_comments(self) -> dict[int, str]:
        return dict(self.comments)

    def comment_for(self, first: int, last: int) -> str:
        """The comment beside a one-line rule, or else the one above it."""
        beside = self._line_comments.get(first, "") if first == last else ""
        return beside or self._paragraph_comments[first - 1]


@dataclass
class _Screen:
    text: str
    file: str
    line: int = 1
    depth: int = 0
    code: list[str] = field(default_factory=list)
    includes: list[tuple[int, str]] = field(default_factory=list)
    comments: list[tuple[int, str]] = field(default_factory=list)

    def problems(self) -> Iterator[Problem]:
        position = 0
        while lexeme := _LEXEME.search(self.text, position):
            self._keep(self.text[position : lexeme.start()])
            position = _block_end(self.text, lexeme.start()) if lexeme["block"] else lexeme.end()
            if objection := self._objection(lexeme, closed=position >= 0):
                yield Problem(objection[0], Location(self.file, self.line), objection[1])
                if lexeme.lastgroup in ("block", "directive", "bracket", "quote"):
                    return
            self._take(lexeme, self.text[lexeme.start() : position])
        self._keep(self.text[position:])

    def _take(self, lexeme: re.Match[str], written: str) -> None:
        if lexeme.lastgroup in ("block", "comment"):
            for offset, remark in enumerate(written.split("\n")):
                self.comments.append((self.line + offset, remark.strip("%* \t\r")))
        elif lexeme.lastgroup == "include":
            self.includes.append((self.line, lexeme["include"]))
        elif lexeme.lastgroup != "space":
            self._keep(_plain(written) if lexeme["number"] else written)
            return
        self._keep(re.sub(r"[^\n]", " ", written))

    def _keep(self, code: str) -> None:
        self.code.append(code)
        self.line += code.count("\n")

    def _objection(self, lexeme: re.Match[str], *, closed: bool) -> tuple[str, str] | None:
        written = lexeme.group()
        negative = self.text.endswith("-", 0, lexeme.start())
        match lexeme.lastgroup:
            case "block" if not closed:
                return (
                    "this comment is never closed",
                    "End it with `*%`, with no `%` before that on its line.",
                )
            case "quote":
                return (
                    "this string is not closed",
                    'End it with `"`. Escapes are \\", \\\\ and \\n.',
                )
            case "directive" if written == "#script":
                return "#script would run code", "Rule files run no code. Write it as rules."
            case "directive":
                return "this #include names no file", 'Write it as `#include "other.lp".`'
            case "decimal":
                return (
                    f"{written[:40]} is not a whole number",
                    "Use a smaller unit, such as per cent.",
                )
            case "number" if len(written) > 40 or int(_plain(written), 0) > MAX_INTEGER + negative:
                return f"{written[:40]} is too large", f"Numbers go up to {MAX_INTEGER}."
            case "stray":
                remedy = (
                    "Outside comments and strings, use plain ASCII letters and straight quotes."
                )
                return f"the character {written!r} cannot be used here", remedy
            case "bracket":
                self.depth = max(0, self.depth + (1 if written == "(" else -1))
                if self.depth > MAX_DEPTH:
                    return f"brackets are nested more than {MAX_DEPTH} deep", "Flatten the term."
        return None


@lru_cache(maxsize=256)
def screen(text: str, file: str) -> Screened:
    """Separate code from comments and includes, or raise InputError."""
    scan = _Screen(text, file)
    refuse(islice(scan.problems(), MOST_PROBLEMS))
    return Screened("".join(scan.code), tuple(scan.includes), tuple(scan.comments))


def _plain(number: str) -> str:
    return re.sub(r"\A0+(?=[0-9])|\.0+", "", number)


def _block_end(text: str, start: int) -> int:
    """Where the block comment that opens at `start` ends, or -1.

    As in clingo, block comments nest, and a `%` inside one hides the rest of its line.
    """
    depth = 0
    for mark in _INSIDE_BLOCK.finditer(text, start):
        depth += {"%*": 1, "*%": -1}.get(mark.group(), 0)
        if depth == 0:
            return mark.end()
    return -1
