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

from ruleshift.asp.files import read_text
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.documents.yaml_events import events_in

MAX_BYTES = 2_000_000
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
    source: str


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
    return parse_yaml(read_text(path, MAX_BYTES), str(path))


def parse_yaml(text: str, file: str) -> Data:
    """The one document in the text. Raises InputError if it is not YAML or passes a limit."""
    return _Reader(text, file).document()


class _Reader:
    """Builds the data from the parser's events, counting an alias as all that it stands for."""

    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = text, file
        self._events = events_in(text, file)
        self._anchors: dict[str, tuple[Data, int, int, int]] = {}
        self._values = self._characters = 0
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
        values, characters, deepest = self._values, self._characters, self._deepest
        self._deepest = depth
        self._count(event, 1, len(getattr(event, "value", "")), depth)
        data = self._fresh(event, depth)
        if event.anchor:
            size = self._values - values, self._characters - characters
            self._anchors[event.anchor] = data, *size, self._deepest - depth
        self._deepest = max(deepest, self._deepest)
        return data

    def _fresh(self, event: yaml.NodeEvent, depth: int) -> Data:
        data: Data
        if isinstance(event, yaml.ScalarEvent):
            data = placed(Scalar(event.value), self._at(event, skip=event.style in ("|", ">")))
            data.span = _span(event, event, event.style or "")
            data.source = self._text[data.span.start : data.span.end]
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
        data, values, characters, height = self._anchors[event.anchor]
        self._count(event, values, characters, depth + height)
        return data

    def _count(self, event: yaml.Event, values: int, characters: int, depth: int) -> None:
        self._values += values
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            cause = f"the YAML is nested deeper than the limit of {MAX_DEPTH}"
            raise InputError(Problem(cause, self._at(event), "Check its brackets and aliases."))
        if self._values > MAX_VALUES or self._characters > MAX_BYTES:
            many = self._values > MAX_VALUES
            limit = f"{MAX_VALUES:,} values" if many else f"{MAX_BYTES:,} characters"
            cause = f"the file passes the limit of {limit}, with aliases written out"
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
