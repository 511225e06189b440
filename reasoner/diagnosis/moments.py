"""The position at a line of a log."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Log
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.asp.rules import Move
from ruleshift.reasoner.diagnosis.replay import replay


@dataclass(frozen=True)
class Moment:
    """A position, and the moves that are about to be made or tried from it, in order."""

    position: Position
    moves: tuple[Move, ...] = ()


def moment_at(game: Game, log: Log, line: int | None = None) -> Moment:
    """The state after the line before `line`, with `line` about to happen; by default, the last.

    The position's game has the log's own set-up and layout.
    """
    line = log.last_line + 1 if line is None else line
    if not 1 <= line <= log.last_line + 1:
        remedy = f"Choose a line from {log.first_line + 1} to {log.last_line + 1}."
        raise InputError(Problem(f"the log has no line {line}", Location(log.file), remedy))
    events = [event for event in log.events if event.line <= line]
    seen = replay(game, replace(log, events=events))
    if not events or events[-1].line < line:
        return Moment(Position(seen.game, seen.states[-1]))
    verdict = seen.verdict(len(events) - 1)
    row = verdict.states[0][0] if verdict.event.moves else seen.states[-2]
    return Moment(Position(seen.game, row), verdict.event.moves)
