"""The position that a command is asked about: the start or a line of a log, with any changes."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ruleshift.adapters.logs import read_log
from ruleshift.asp.game import Game
from ruleshift.asp.language.syntax import expression_of
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.moments import Moment, moment_at
from ruleshift.reasoner.explanation.queries import Names


def chosen_moment(
    game: Game, log: Path | None, line: int | None, settings: Iterable[str] | None
) -> Moment:
    if log is None and line is not None:
        raise InputError(Problem("--line needs a log", remedy="Name one with --log."))
    moment = moment_at(game, read_log(log), line) if log else Moment(Position.start(game))
    values = pairs(settings, "--set")
    position = moment.position.changed(values)
    if named := [position[fluent] for fluent in values if not isinstance(position[fluent], int)]:
        names = Names([position.game.rules], moment.position.state, moment.moves)
        for value in named:
            names.check("value", expression_of(value))
    return Moment(position, moment.moves)


def pairs(texts: Iterable[str] | None, option: str) -> dict[Term, Term]:
    """The `NAME=VALUE` values of a repeatable option, still as text."""
    found: dict[Term, Term] = {}
    for text in texts or ():
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(Problem(f"`{option} {text}` has no `=`", remedy="Write NAME=VALUE."))
        found[name] = value
    return found
