"""Writes games in ruleshift's own log format."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ruleshift.asp.files import write_text
from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language.vocabulary import PUBLIC_PARAMETER
from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.logs.reading import FORMAT
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term, term_to_data


def write_log(path: Path, game: Game, moves: Integers) -> None:
    """Write a new log, whole or not at all. Raises InputError if the file exists."""
    text = log_text(log_of(game, moves))
    refuse_to_replace([path])
    write_text(path, text)


def refuse_to_replace(paths: Iterable[Path]) -> None:
    for path in filter(os.path.lexists, paths):
        remedy = "Record in another folder, or with another --seed."
        raise InputError(Problem("this log already exists", Location(str(path)), remedy))


def header_of(rules: Rules) -> Log:
    """The log of a game that has not begun, with every fluent observed."""
    return Log(f"<{rules.name}>", rules.start, (), public=public_parameters(rules) or None)


def log_of(game: Game, moves: Integers) -> Log:
    """The game that these moves make from the start."""
    return replace(header_of(game.rules), events=list(_events(game, moves)))


def _events(game: Game, moves: Integers) -> Iterator[Event]:
    row = game.start()
    for line, move in enumerate(moves, 2):
        before, row = row, game.step(row[None], move[None]).after[0]
        yield Event(line, (game.decode_move(move),), game.changes(before, row))
    if (last := Position(game, row)).terminal:
        yield Event(len(moves) + 2, goals=last.goals())


def log_text(log: Log) -> str:
    """For a log that began with `header_of`, and whose events are single moves and the end."""
    header = {"format": FORMAT, "state": as_data(log.state)}
    lines = [header | ({"public": as_data(log.public)} if log.public else {})]
    lines += map(_line, log.events)
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def _line(event: Event) -> dict[str, object]:
    if event.goals is not None:
        return {"end": True, "goals": as_data(event.goals)}
    (move,) = event.moves
    if event.accepted:
        return {"does": as_data(move), "changes": as_data(event.changes)}
    return {"does": as_data(move), "accepted": False}


def public_parameters(rules: Rules) -> dict[Term, Term]:
    """The values of the parameters that anyone at the table can see."""
    names = (name for (name,) in rules.setup.rows(PUBLIC_PARAMETER))
    return {name: rules.parameters[name] for name in names if name in rules.parameters}


def as_data(terms: Mapping[Term, Term]) -> dict[str, int | str]:
    return {str(name): term_to_data(value) for name, value in terms.items()}
