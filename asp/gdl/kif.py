"""Reads KIF, the bracketed syntax in which GDL is written.

>>> [each.form for each in sentences("(role Ann) (<= (over) (true ?x))", "a.kif")]
[('role', 'Ann'), ('<=', ('over',), ('true', '?x'))]
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from ruleshift.asp.files import MAX_FILE_BYTES
from ruleshift.asp.language.syntax import Source
from ruleshift.asp.problems import InputError, Location, Problem

# A symbol, or the forms between a pair of brackets.
Form: TypeAlias = "str | tuple[Form, ...]"

MOST_LEVELS = 50
MOST_SYMBOLS = 500_000
IMPLIES = "<="

_TOKEN = re.compile(r";[^\n]*|[()]|[^\s();]+")
_BALANCE = "Check the brackets of this sentence. A `;` hides the rest of its line."


@dataclass(frozen=True, slots=True)
class Sentence:
    """A fact or a rule, with its place, its text and the comment above or beside it."""

    form: Form
    source: Source


def sentences(text: str, file: str) -> list[Sentence]:
    """Raises InputError for brackets that do not match, and for text that passes a limit."""
    if len(text) > MAX_FILE_BYTES:
        cause = f"the rules are longer than the limit of {MAX_FILE_BYTES // 10**6} MB"
        raise InputError(Problem(cause, Location(file)))
    # An accent may be saved as part of its letter or after it, and means the same.
    plain = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text).replace("\ufeff", " "))
    return list(_Reader(plain, file).read())


def text_of(form: Form) -> str:
    return form if isinstance(form, str) else f"({' '.join(map(text_of, form))})"


def symbols(form: Form) -> Iterator[str]:
    """Those inside the form, variables too, in written order."""
    if isinstance(form, str):
        yield form
    else:
        for part in form:
            yield from symbols(part)


def is_variable(form: Form) -> bool:
    return isinstance(form, str) and form.startswith("?")


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = text, file
        self._lines = text.split("\n")
        self._remarks = list(map(_remark, self._lines))
        self._counted, self._line = 0, 1
        self._comments: dict[tuple[int, int], str] = {}

    def read(self) -> Iterator[Sentence]:
        unclosed: list[list[Form]] = []
        start = 0
        for token in self._tokens():
            start = start if unclosed else token.start()
            form: Form = token[0]
            if form == "(":
                unclosed.append([])
                if len(unclosed) > MOST_LEVELS:
                    cause = f"brackets are nested more than {MOST_LEVELS} deep"
                    raise self._error(start, cause, _BALANCE)
                continue
            if form == IMPLIES and len(unclosed) > 1 and not unclosed[-1]:
                raise self._error(start, "a `)` is missing before the next rule", _BALANCE)
            if form == ")":
                if not unclosed:
                    raise self._error(start, "this `)` closes nothing", _BALANCE)
                form = tuple(unclosed.pop())
            if unclosed:
                unclosed[-1].append(form)
            else:
                yield Sentence(form, self._source(start, token.end()))
        if unclosed:
            raise self._error(start, "this `(` is never closed", _BALANCE)

    def _tokens(self) -> Iterator[re.Match[str]]:
        count = 0
        for token in _TOKEN.finditer(self._text):
            if token[0][0] == ";":
                continue
            count += token[0] != ")"
            if count > MOST_SYMBOLS:
                cause = f"the rules have more than {MOST_SYMBOLS:,} symbols and lists"
                raise self._error(token.start(), cause, "Derive large tables with rules.")
            if not token[0].isprintable():
                hidden = next(each for each in token[0] if not each.isprintable())
                cause = f"a symbol holds the invisible character U+{ord(hidden):04X}"
                raise self._error(token.start(), cause, "Delete it, and save the file as UTF-8.")
            yield token

    def _line_of(self, position: int) -> int:
        """Positions must be asked for in order."""
        self._line += self._text.count("\n", self._counted, position)
        self._counted = position
        return self._line

    def _source(self, start: int, end: int) -> Source:
        first, last = self._line_of(start), self._line_of(end)
        written = (line.partition(";")[0].rstrip() for line in self._text[start:end].split("\n"))
        text = "\n".join(filter(None, written))
        if (first, last) not in self._comments:  # A whole game may stand on one line.
            self._comments[first, last] = self._comment(first, last)
        return Source(Location(self._file, first), text, self._comments[first, last])

    def _comment(self, first: int, last: int) -> str:
        top = first - 1
        while top and self._lines[top - 1].lstrip().startswith(";"):
            top -= 1
        above, beside = self._remarks[top : first - 1], self._remarks[first - 1 : last]
        return " ".join(filter(None, above if any(above) else beside))

    def _error(self, position: int, cause: str, remedy: str) -> InputError:
        line = self._line_of(position)
        excerpt = "".join(filter(str.isprintable, self._lines[line - 1].strip()[:100]))
        return InputError(Problem(cause, Location(self._file, line), remedy, excerpt))


def _remark(line: str) -> str:
    """The line's comment, unless that is a banner or a rule that is commented out."""
    comment = line.partition(";")[2].strip("; \t")
    return comment if re.search(r"\w", comment) and comment[0] != "(" else ""
