"""Writes games in ruleshift's own log format."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ruleshift.asp.files import write_text
from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language.vocabulary import PUBLIC_PARAMETER
from ruleshift.asp.logs.reading import FORMAT
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term, term_to_data


def write_log(path: Path, game: Game, moves: Integers) -> None:
    """Write a new log, whole or not at all. Raises InputError if the file exists."""
    text = log_text(game, moves)
    refuse_to_replace([path])
    write_text(path, text)


def refuse_to_replace(paths: Iterable[Path]) -> None:
    for path in filter(os.path.lexists, paths):
        remedy = "Record in another folder, or with another --seed."
        raise InputError(Problem("this log already exists", Location(str(path)), remedy))


def log_text(game: Game, moves: Integers) -> str:
    """The log of the game that these moves make from the start, with every fluent observed."""
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in _lines(game, moves))


def _lines(game: Game, moves: Integers) -> Iterator[dict[str, object]]:
    public = public_parameters(game.rules)
    header = {"format": FORMAT, "state": as_data(game.rules.start)}
    yield header | ({"public": as_data(public)} if public else {})
    row = game.encode_state(game.rules.start)
    for move in moves:
        before, row = row, game.step(row[None], move[None]).after[0]
        yield {
            "does": as_data(game.decode_move(move)),
            "changes": as_data(game.changes(before, row)),
        }
    if (last := Position(game, row)).terminal:
        yield {"end": True, "goals": as_data(last.goals())}


def public_parameters(rules: Rules) -> dict[Term, Term]:
    """The values of the parameters that anyone at the table can see."""
    names = (name for (name,) in rules.setup.rows(PUBLIC_PARAMETER))
    return {name: rules.parameters[name] for name in names if name in rules.parameters}


def as_data(terms: Mapping[Term, Term]) -> dict[str, int | str]:
    return {str(name): term_to_data(value) for name, value in terms.items()}
