"""A log as one string, with all that its events hold, so that an agent can remember it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.logs.writing import as_data
from ruleshift.asp.terms import Term, parse_term, term_from_data


def packed(log: Log) -> str:
    public = None if log.public is None else as_data(log.public)
    header = [log.file, as_data(log.state), as_data(log.setup), public]
    flags = [log.resumed, log.steered, log.first_line]
    return json.dumps([header, flags, list(map(_event_data, log.events))], separators=(",", ":"))


def unpacked(text: str) -> Log:
    (file, state, setup, public), flags, events = json.loads(text)
    shown = None if public is None else _terms(public)
    return Log(file, _terms(state), list(map(_event, events)), _terms(setup), shown, *flags)


def _terms(data: Mapping[str, object]) -> dict[Term, Term]:
    return {parse_term(name): term_from_data(value) for name, value in data.items()}


def _event_data(event: Event) -> list[object]:
    return [
        event.line,
        list(map(as_data, event.moves)),
        as_data(event.changes),
        as_data(event.given),
        event.accepted,
        sorted(map(str, event.refused)),
        None if event.goals is None else as_data(event.goals),
        {str(name): ends for name, ends in event.leeway.items()},
        sorted(map(str, event.unjudged)),
        event.otherwise and _event_data(event.otherwise),
    ]


def _event(data: list[Any]) -> Event:
    line, moves, changes, given, accepted, refused, goals, leeway, unjudged, otherwise = data
    return Event(
        line,
        tuple(map(_terms, moves)),
        _terms(changes),
        _terms(given),
        accepted,
        frozenset(map(parse_term, refused)),
        None if goals is None else _terms(goals),
        {parse_term(name): (low, high) for name, (low, high) in leeway.items()},
        frozenset(map(parse_term, unjudged)),
        otherwise and _event(otherwise),
    )
