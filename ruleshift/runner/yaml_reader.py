"""Reads YAML as text, lists and mappings that each know their line.

YAML's guesses at types are never made, so `no` stays the word that it spells, and nothing is
constructed from a tag.

>>> parse_yaml("moves: [die(1, 3), no]", "example.yaml")
{'moves': ['die(1, 3)', 'no']}
"""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

import yaml

from ruleshift.asp.problems import InputError, Location, Problem, read_text

MAX_DEPTH = 40
MAX_VALUES = 20_000

_MERGE = "<<"


class Span(NamedTuple):
    """Where a value stands in the text. `style` is a scalar's quote or `|`, or a flow bracket."""

    start: int
    end: int
    style: str


class Scalar(str):
    """Its location is the line of its first character, even in a `|` block."""

    location: Location
    span: Span


class Items(list["Data"]):
    location: Location
    span: Span


class Pairs(dict[Scalar, "Data"]):
    location: Location
    span: Span


Data: TypeAlias = Scalar | Items | Pairs
_D = TypeVar("_D", Scalar, Items, Pairs)


def placed(data: _D, location: Location) -> _D:
    data.location = location
    return data


def read_yaml(path: Path) -> Data:
    return parse_yaml(read_text(path), str(path))


def parse_yaml(text: str, file: str) -> Data:
    """The one document in the text. Raises InputError if it is not YAML or passes a limit."""
    try:
        return _Reader(text, file).document()
    except yaml.MarkedYAMLError as error:
        raise InputError(_syntax_problem(error, text, file)) from None
    except yaml.reader.ReaderError as error:
        location = Location(file, text.count("\n", 0, error.position) + 1)
        cause = f"YAML does not allow the character U+{error.character:04X}"
        raise InputError(Problem(cause, location, "Delete it, and save as UTF-8.")) from None


class _Parser(yaml.BaseLoader):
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
        text = self.buffer[first.start_mark.index : last.end_mark.index]
        return yaml.ScalarToken(text, True, first.start_mark, last.end_mark)

    def _scan_piece(self) -> yaml.ScalarToken:
        token: yaml.ScalarToken = super().scan_plain()
        return token


class _Reader:
    """Builds the data from the parser's events, counting an alias as all that it stands for."""

    def __init__(self, text: str, file: str) -> None:
        self._file = file
        self._events = yaml.parse(text, _Parser)
        self._anchors: dict[str, tuple[Data, int, int]] = {}
        self._values = 0
        self._deepest = 0

    def document(self) -> Data:
        documents = []
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (data := self._data(event, 0)) != "":
                documents.append(data)
            if len(documents) > 1:
                remedy = "Remove the `---` above, or move what follows it to another file."
                raise InputError(Problem("a second YAML document", self._at(event), remedy))
        return documents[0] if documents else placed(Scalar(), Location(self._file, 1))

    def _data(self, event: yaml.NodeEvent, depth: int) -> Data:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if tag := getattr(event, "tag", None):
            cause = f"the YAML tag `{tag.replace('tag:yaml.org,2002:', '!!')}` is not allowed"
            remedy = "Remove it. Text that starts with `!` needs quotes."
            raise InputError(Problem(cause, self._at(event), remedy))
        before, deepest, self._deepest = self._values, self._deepest, depth
        self._count(event, 1, depth)
        data = self._fresh(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = data, self._values - before, self._deepest - depth
        self._deepest = max(deepest, self._deepest)
        return data

    def _fresh(self, event: yaml.NodeEvent, depth: int) -> Data:
        data: Data
        if isinstance(event, yaml.ScalarEvent):
            data = placed(Scalar(event.value), self._at(event, skip=event.style in ("|", ">")))
            data.span = _span(event, event, event.style or "")
            return data
        inside = []
        while isinstance(child := next(self._events), yaml.NodeEvent):
            inside.append(self._data(child, depth + 1))
        if isinstance(event, yaml.SequenceStartEvent):
            data, bracket = placed(Items(inside), self._at(event)), "["
        else:
            data, bracket = placed(_pairs(inside[::2], inside[1::2]), self._at(event)), "{"
        data.span = _span(event, child, bracket if getattr(event, "flow_style", False) else "")
        return data

    def _alias(self, event: yaml.AliasEvent, depth: int) -> Data:
        if event.anchor not in self._anchors:
            remedy = f"Mark a value above, and not around it, with `&{event.anchor}`."
            raise InputError(Problem(f"unknown alias `*{event.anchor}`", self._at(event), remedy))
        data, size, height = self._anchors[event.anchor]
        self._count(event, size, depth + height)
        return data

    def _count(self, event: yaml.Event, values: int, depth: int) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            cause = f"the YAML is nested deeper than the limit of {MAX_DEPTH}"
            raise InputError(Problem(cause, self._at(event), "Check its brackets and aliases."))
        if self._values > MAX_VALUES:
            cause = f"the file passes the limit of {MAX_VALUES:,} values, with aliases written out"
            raise InputError(Problem(cause, self._at(event), "Split it, or put moves in a log."))

    def _at(self, event: yaml.Event, *, skip: bool = False) -> Location:
        assert event.start_mark
        return Location(self._file, event.start_mark.line + 1 + skip)


def _span(first: yaml.Event, last: yaml.Event, style: str) -> Span:
    assert first.start_mark
    assert last.end_mark
    return Span(first.start_mark.index, last.end_mark.index, style)


def _pairs(keys: list[Data], values: list[Data]) -> Pairs:
    """Keys that differ only in their spaces are the same key, as they are the same term."""
    own: dict[str, tuple[Scalar, Data]] = {}
    for key, value in zip(keys, values, strict=True):
        if not isinstance(key, Scalar):
            raise InputError(Problem("a key must be text", key.location, "Check the brackets."))
        if (earlier := own.get(_squeezed(key))) is not None:
            cause = f"duplicate key `{key}`: line {earlier[0].location.line} has it too"
            raise InputError(Problem(cause, key.location, "Keep one, or join the two."))
        own[_squeezed(key)] = key, value
    merged: dict[str, tuple[Scalar, Data]] = {}
    if _MERGE in own:
        key, sources = own.pop(_MERGE)
        for source in reversed(sources if isinstance(sources, Items) else [sources]):
            if not isinstance(source, Pairs):
                remedy = "Give the alias of a mapping, as in `<<: *name`."
                raise InputError(Problem("`<<` can only merge mappings", key.location, remedy))
            merged |= {_squeezed(pair[0]): pair for pair in source.items()}
    return Pairs((merged | own).values())


def _squeezed(key: str) -> str:
    return key if '"' in key else "".join(key.split())


def _syntax_problem(error: yaml.MarkedYAMLError, text: str, file: str) -> Problem:
    """The parser notices an unclosed bracket or a missing colon late, so blame where it began."""
    context = error.context or ""
    began_earlier = any(word in context for word in ("flow", "simple key", "quoted"))
    mark = (error.context_mark if began_earlier else None) or error.problem_mark
    lines = text.split("\n")
    line = min(mark.line + 1 if mark else 1, len(lines))
    remedy = "Check the indentation, brackets and colons here and just above."
    if "'\\t'" in str(error.problem):
        remedy = "YAML does not allow a tab here. Use spaces."
    elif "\N{NO-BREAK SPACE}" in text:
        line = text.count("\n", 0, text.index("\N{NO-BREAK SPACE}")) + 1
        remedy = "This line has a no-break space, which YAML takes for a letter. Retype its spaces."
    cause = f"this is not valid YAML: {', '.join(filter(None, [context, error.problem]))}"
    return Problem(cause, Location(file, line), remedy, lines[line - 1].strip()[:200])
