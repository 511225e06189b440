"""Reads ruleshift's own log format, which `docs/logs.md` describes."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.logs.lines import Line, LineError, blaming
from ruleshift.asp.problems import did_you_mean
from ruleshift.asp.terms import Term, term_from_data

FORMAT = 1

_HEADER_KEYS = ("format", "state", "setup", "public", "resumed")
_STEP_KEYS = ("does", "changes", "accepted", "refused")
_END_KEYS = ("end", "goals")
_EXAMPLE_HEADER = 'The first line looks like {"format": 1, "state": {"pot": 0}}.'


def parse_log(lines: Iterable[Line], file: str) -> Log:
    first, header = next(rest := iter(lines))
    events: list[Event] = []
    with blaming(file, first):
        _check_header(header)
        state, setup = _terms(header, "state"), _terms(header, "setup")
        public = _terms(header, "public") if "public" in header else None
        resumed = _flag(header, "resumed", default=False)
    for number, data in rest:
        with blaming(file, number):
            if "format" in data or (events and events[-1].goals is not None):
                raise LineError("the game is over, or a new one starts", "Keep one game a file.")
            events.append(_event(number, data))
    return Log(file, state, events, setup, public, resumed, first_line=first)


def _check_header(header: Mapping[str, Any]) -> None:
    if not isinstance(header.get("format", FORMAT), int | float):
        raise LineError("`format` is not a number", f'Write "format": {FORMAT}, with no quotes.')
    if "format" in header and header["format"] != FORMAT:
        raise LineError(
            f"the log's format is {header['format']!r}, and this release reads format {FORMAT}",
            "Upgrade ruleshift if a later release wrote it.",
        )
    if header.keys().isdisjoint(_HEADER_KEYS):
        raise LineError("the log does not start with a header", _EXAMPLE_HEADER)
    _only(header, _HEADER_KEYS)
    for key in ("format", "state"):
        if key not in header:
            raise LineError(f"the header has no `{key}`", _EXAMPLE_HEADER)


def _event(line: int, data: Mapping[str, Any]) -> Event:
    if "resync" in data:
        _only(data, ["resync"])
        return Event(line, given=_terms(data, "resync"))
    if "end" in data:
        _only(data, _END_KEYS)
        if not _flag(data, "end", default=True):
            raise LineError("`end` can only be true", "Leave the line out if the game went on.")
        return Event(line, goals=_terms(data, "goals"))
    _only(data, _STEP_KEYS, also=["resync", "end"])
    move, refused = _terms(data, "does"), _players(data, "refused")
    accepted = _flag(data, "accepted", default=not refused)
    if refused - move.keys() or (refused and accepted) or not (accepted or move):
        raise LineError(
            "`accepted`, `refused` and `does` contradict each other",
            "A move that was turned down names in `does` everyone who is in `refused`.",
        )
    moves = (move,) if move else ()
    return Event(line, moves, _terms(data, "changes"), accepted=accepted, refused=refused)


def _only(data: Mapping[str, Any], keys: Sequence[str], also: Sequence[str] = ()) -> None:
    for key in data:
        if key not in keys:
            remedy = did_you_mean(key, [*keys, *also]) or f"This line may have {', '.join(keys)}."
            raise LineError(f"unknown field `{key}`", remedy)


def _flag(data: Mapping[str, Any], key: str, *, default: bool) -> bool:
    value = data.get(key, default)
    if not isinstance(value, bool):
        raise LineError(f"`{key}` is {value!r}", "Write true or false, with no quotes.")
    return value


def _terms(data: Mapping[str, Any], key: str) -> dict[Term, Term]:
    pairs = data.get(key, {})
    if not isinstance(pairs, dict):
        raise LineError(f"`{key}` is not an object", f'Write it as "{key}": {{"name": value}}.')
    terms = {_term(name, key): _term(value, key) for name, value in pairs.items()}
    if len(terms) < len(pairs):
        raise LineError(f"`{key}` names the same term twice, spaced differently", "Keep one.")
    return terms


def _players(data: Mapping[str, Any], key: str) -> frozenset[Term]:
    names = data.get(key, [])
    if not isinstance(names, list):
        raise LineError(f"`{key}` is not a list", f'Write it as "{key}": ["ann"].')
    return frozenset(_term(name, key) for name in names)


def _term(value: object, key: str) -> Term:
    try:
        return term_from_data(value)
    except ValueError as error:
        remedy = "Write a whole number, or a ground term such as `ann` or `face(4)`."
        written = json.dumps(value, ensure_ascii=False)
        raise LineError(f"cannot read {written:.60} in `{key}`: {error}", remedy) from None
