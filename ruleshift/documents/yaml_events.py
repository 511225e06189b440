"""PyYAML's parser, taught about terms, tabs and odd spaces, and with its errors as problems."""

from __future__ import annotations

import re
from collections.abc import Iterator

import yaml

from ruleshift.asp.problems import InputError, Location, Problem

_INDENTATION_OR_TAB = re.compile(r"^[ \t]++(?=[^#\r\n])|(\t)", re.MULTILINE)
_ODD_SPACE = re.compile(r"[\xa0\u2000-\u200a\u202f\u3000]")
_BACKSLASH = "In double quotes a `\\` starts an escape. Use single quotes, or `/` in a path."


def events_in(text: str, file: str) -> Iterator[yaml.Event]:
    """Raises InputError on coming to text that is not YAML."""
    try:
        yield from yaml.parse(text, _Parser)
    except yaml.MarkedYAMLError as error:
        raise InputError(_syntax_problem(error, text, file)) from None
    except yaml.reader.ReaderError as error:
        location = Location(file, text.count("\n", 0, error.position) + 1)
        cause = f"YAML does not allow the character U+{error.character:04X}"
        raise InputError(Problem(cause, location, "Delete it, and save as UTF-8.")) from None


class _Parser(yaml.BaseLoader):
    """YAML lets a tab separate words, and PyYAML does not. So it scans spaces in their place.

    So too for the no-break spaces that come with pasted text.
    """

    def __init__(self, text: str) -> None:
        plain = _ODD_SPACE.sub(" ", text)
        super().__init__(_INDENTATION_OR_TAB.sub(lambda tab: " " if tab[1] else tab[0], plain))
        self._text = text + "\0"

    def prefix(self, length: int = 1) -> str:
        """Values are taken from here, and so keep their tabs."""
        return self._text[self.pointer : self.pointer + length]

    def fetch_more_tokens(self) -> None:
        try:
            super().fetch_more_tokens()
        except (ValueError, OverflowError):  # PyYAML trusts the digits of an escape or a version.
            mark = self.get_mark()
            raise yaml.MarkedYAMLError(None, None, "found a bad escape or number", mark) from None

    def scan_flow_scalar(self, style: str) -> yaml.ScalarToken:
        """JSON writes a rare character as two escapes. Half of one is no text, nor is a NUL."""
        token: yaml.ScalarToken = super().scan_flow_scalar(style)
        token.value = token.value.encode("utf-16", "surrogatepass").decode("utf-16")
        if "\0" in token.value:
            raise ValueError
        return token

    def scan_plain(self) -> yaml.ScalarToken:
        """Inside `[...]` or `{...}`, a comma between a term's brackets does not end the term."""
        first = last = self._scan_piece()
        unclosed = 0
        while (unclosed := unclosed + last.value.count("(") - last.value.count(")")) > 0:
            if not (self.flow_level and self.peek() == ","):
                break
            self.forward()
            self.scan_to_next_token()
            last = self._scan_piece()
        if last is first:
            return first
        assert first.start_mark
        assert last.end_mark
        text = self.buffer[first.start_mark.index : last.end_mark.index]
        return yaml.ScalarToken(text, True, first.start_mark, last.end_mark)

    def _scan_piece(self) -> yaml.ScalarToken:
        token: yaml.ScalarToken = super().scan_plain()
        return token


def _syntax_problem(error: yaml.MarkedYAMLError, text: str, file: str) -> Problem:
    """The parser notices an unclosed bracket or a missing colon late, so blame where it began."""
    context = error.context or ""
    began_earlier = any(word in context for word in ("flow", "simple key", "quoted"))
    mark = (error.context_mark if began_earlier else None) or error.problem_mark
    lines = text.split("\n")
    line = min(mark.line + 1 if mark else 1, len(lines))
    remedy = "Check the indentation, brackets and colons here and just above."
    if "'\\t'" in str(error.problem):
        remedy = "YAML does not allow a tab in indentation. Use spaces."
    elif "escape" in str(error.problem):
        remedy = _BACKSLASH
    cause = f"this is not valid YAML: {', '.join(filter(None, [context, error.problem]))}"
    return Problem(cause, Location(file, line), remedy, lines[line - 1].strip()[:200])
