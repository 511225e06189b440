"""Sets a case up: its rules, its logs and its first position."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from ruleshift.adapters.logs import read_logs
from ruleshift.asp.engines import Engine, game_for
from ruleshift.asp.game import Game
from ruleshift.asp.language.reading import Layer, parse_layer
from ruleshift.asp.logs.events import Log
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.rules import load_rules
from ruleshift.documents.fields import Count, Written, blaming, named_by
from ruleshift.reasoner.diagnosis.moments import Moment, moment_at
from ruleshift.runner.scene import Scene, atom
from ruleshift.runner.schema import Case, Settings

_GAMES_KEPT = 64


class Stage:
    """Loads each distinct set of rules once, so it does not notice later edits to their files."""

    def __init__(self) -> None:
        self._rules = lru_cache(_GAMES_KEPT)(load_rules)
        self._game_for = lru_cache(_GAMES_KEPT)(game_for)

    def opening(self, case: Case) -> Scene:
        setting = case.setting
        assert setting.game
        base, overlays = named_by(setting.game, "game"), tuple(_overlays(case))
        with blaming(setting.game.location):
            game = self._game_for(self._rules(base, overlays), _engine(case))
        logs = read_logs(*(named_by(name, "log") for name in setting.log or ()))
        seen = [*logs[:-1], before_line(logs[-1], setting.line)] if logs else []
        return Scene(game, seen, partial(_first_moment, game, logs, setting))


def _engine(case: Case) -> Engine | None:
    """The reference engine needs no compiling, so it is the quicker for a few moves."""
    in_bulk = case.setting.log or any(
        each.advice or each.worth or each.analysis for each in case.expectations
    )
    return case.setting.engine or (None if in_bulk else "clingo")


def _overlays(case: Case) -> Iterator[str | Layer]:
    """Lowest first: what the top of the file names and writes, and then what the case does."""
    for own in case.settings:
        yield from (named_by(name, "novelty") for name in own.overlays)
        if own.rules:
            yield inline_rules(own.rules)


def inline_rules(rules: Written[str]) -> Layer:
    """Blank lines go first, so that messages and proofs cite the scenario's own lines."""
    place = rules.location
    layer = parse_layer("\n" * ((place.line or 1) - 1) + rules.value, place.file)
    return replace(layer, name=str(place))


def before_line(log: Log, line: Count | None) -> Log:
    if line is None:
        return log
    if not log.first_line < line.value <= log.last_line + 1:
        remedy = f"Choose a line from {log.first_line + 1} to {log.last_line + 1}."
        cause = f"{log.file} has no step on line {line.value}"
        raise InputError(Problem(cause, line.location, remedy))
    return replace(log, events=[event for event in log.events if event.line < line.value])


def _first_moment(game: Game, logs: list[Log], setting: Settings) -> Moment:
    line, start = setting.line.value if setting.line else None, setting.start
    moment = moment_at(game, logs[-1], line) if logs else Moment(Position.start(game))
    untouched = Scene(game, logs, lambda: moment)
    for fluent, value in start.items():
        if fluent.value not in moment.position.state or not isinstance(value.value, int):
            untouched.check_names(atom("holds", fluent.value, value.value), fluent.location)
    values = {fluent.value: value.value for fluent, value in start.items()}
    return replace(moment, position=moment.position.changed(values))
