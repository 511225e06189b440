"""Sets a case up: its rules, its logs and its first position."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from ruleshift.adapters.logs import read_log
from ruleshift.asp import catalogue
from ruleshift.asp.engines import Engine, game_for
from ruleshift.asp.game import Game
from ruleshift.asp.language.reading import Layer, parse_layer
from ruleshift.asp.logs.events import Log
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Location, Problem, did_you_mean
from ruleshift.asp.rules import load_rules
from ruleshift.reasoner.diagnosis.moments import Moment, moment_at
from ruleshift.runner.fields import Count, Words
from ruleshift.runner.scene import Scene, atom, blaming
from ruleshift.runner.schema import Case

_GAMES_KEPT = 64


class Stage:
    """Loads each distinct set of rules once, so it does not notice later edits to their files."""

    def __init__(self) -> None:
        self._rules = lru_cache(_GAMES_KEPT)(load_rules)
        self._game_for = lru_cache(_GAMES_KEPT)(game_for)

    def opening(self, case: Case) -> Scene:
        game = self._game(case)
        logs = [read_log(find_file(name, case.folder, {}, "log")) for name in case.logs]
        seen = [*logs[:-1], before_line(logs[-1], case.line)] if logs else []
        return Scene(game, seen, partial(_first_moment, game, logs, case))

    def _game(self, case: Case) -> Game:
        assert case.game
        base = find_file(case.game, case.folder, catalogue.games(), "game")
        shipped = {
            name: path
            for game in [*catalogue.games(), base.stem]
            for name, path in catalogue.overlays(game).items()
        }
        overlays: list[Path | Layer] = []
        for settings in case.settings:
            overlays += [
                find_file(each, case.folder, shipped, "novelty") for each in settings.overlays
            ]
            if settings.rules:
                overlays.append(inline_rules(settings.rules.value, settings.rules.location))
        with blaming(case.game.location):
            return self._game_for(self._rules(base, tuple(overlays)), _engine(case))


def _engine(case: Case) -> Engine | None:
    """The reference engine needs no compiling, so it is the quicker for a few moves."""
    in_bulk = case.logs or any(
        each.advice or each.worth or each.analysis for each in case.expectations
    )
    return case.engine or (None if in_bulk else "clingo")


def find_file(name: Words, folder: Path, shipped: Mapping[str, Path], kind: str) -> Path:
    """A shipped name, or else a path from the scenario's own folder."""
    if name.value in shipped:
        return shipped[name.value]
    path = folder / name.value.replace("\\", "/")
    try:
        if path.exists():
            return path
        beside = [Path(name.value).with_name(each.name) for each in path.parent.glob("*")]
    except (OSError, ValueError):
        beside = []
    cause = f"cannot find the {kind} `{name.value:.200}`"
    advice = "Paths start from the scenario's folder. `ruleshift list` names what is built in."
    remedy = did_you_mean(name.value.lower(), [*shipped, *beside]) or advice
    raise InputError(Problem(cause, name.location, remedy))


def inline_rules(text: str, location: Location) -> Layer:
    """Blank lines go first, so that messages and proofs cite the scenario's own lines."""
    layer = parse_layer("\n" * ((location.line or 1) - 1) + text, location.file)
    return replace(layer, name=str(location))


def before_line(log: Log, line: Count | None) -> Log:
    if line is None:
        return log
    if not log.first_line < line.value <= log.last_line + 1:
        remedy = f"Choose a line from {log.first_line + 1} to {log.last_line + 1}."
        cause = f"{log.file} has no step on line {line.value}"
        raise InputError(Problem(cause, line.location, remedy))
    return replace(log, events=[event for event in log.events if event.line < line.value])


def _first_moment(game: Game, logs: list[Log], case: Case) -> Moment:
    line = case.line.value if case.line else None
    moment = moment_at(game, logs[-1], line) if logs else Moment(Position.start(game))
    untouched = Scene(game, logs, lambda: moment)
    start = {fluent: value for each in case.settings for fluent, value in each.start.items()}
    for fluent, value in start.items():
        if fluent.value not in moment.position.state or not isinstance(value.value, int):
            untouched.check_names(atom("holds", fluent.value, value.value), fluent.location)
    values = {fluent.value: value.value for fluent, value in start.items()}
    return replace(moment, position=moment.position.changed(values))
