"""A worker's job: play on in one series for a few seconds, and hand back what happened."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from ruleshift.agents.agent import Agent, Briefing, Debriefing
from ruleshift.asp.logs.events import Log
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.terms import Term
from ruleshift.planners.clock import cpu_seconds
from ruleshift.tournaments.plan import Plan, Series, newcomer, watches
from ruleshift.tournaments.records import Record
from ruleshift.tournaments.stage import Stage


@dataclass(frozen=True)
class Stretch:
    """Games of a series that are still to be played. `memories` is JSON, one for each entry."""

    series: Series
    games: Sequence[int]
    memories: str | None = None


@dataclass(frozen=True)
class Order:
    """`token` differs from run to run, so that a worker never uses files that it read earlier."""

    plan: Plan
    folder: Path
    token: str
    recording: bool


@dataclass(frozen=True)
class Outcome:
    """`logs` has one for each record, if they were asked for."""

    records: list[Record]
    logs: list[str]
    rest: Stretch


def play_on(order: Order, stretch: Stretch, seconds: float) -> Outcome:
    """Plays one game at least, and begins no other after so many seconds."""
    records: list[Record] = []
    logs, started = [], time.monotonic()
    # What an agent prints must not end up in the middle of the JSON.
    with redirect_stdout(sys.stderr):
        stage = _stage(order)
        while stretch.games and (not records or time.monotonic() < started + seconds):
            try:
                record, log, memories = _play(stage, stretch, order.recording)
            except InputError as error:
                raise InputError(*(_placed(each, stretch) for each in error.problems)) from error
            records.append(record)
            logs += [log] if order.recording else []
            stretch = replace(stretch, games=stretch.games[1:], memories=memories)
    return Outcome(records, logs, stretch)


def _placed(problem: Problem, stretch: Stretch) -> Problem:
    novelty, number, _ = stretch.series
    place = f"game {stretch.games[0]} of series {number}" + (f" of {novelty}" if novelty else "")
    return replace(problem, reached=f"{problem.reached}\nThis was in {place}.".lstrip())


@lru_cache(maxsize=1)
def _stage(order: Order) -> Stage:
    return Stage(order.plan, order.folder)


def _play(stage: Stage, stretch: Stretch, recording: bool) -> tuple[Record, str, str | None]:
    plan, series, number, started = (
        stage.plan,
        stretch.series,
        stretch.games[0],
        cpu_seconds(time.thread_time),
    )
    novel, names = plan.is_novel(series, number), plan.lineup(series, number)
    novelty = series.novelty if novel and not newcomer(series.novelty) else None
    entrants = [stage.entrants[name] for name in names]
    players = [stage.rules.players[seat] for seat in plan.seats(series, number)]
    memories = json.loads(stretch.memories) if stretch.memories else [None] * len(players)
    if names != plan.lineup(series, number - 1):
        memories[plan.replaced] = None
    entries = {player: entry for entry, player in enumerate(players, 1)}
    agents: dict[Term, Agent] = {}

    def seating(header: Log) -> dict[Term, Agent]:
        for entry, (who, player) in enumerate(zip(entrants, players, strict=True)):
            if who.agent:
                game, seed = stage.told_to(who, novelty), plan.luck(series, "agent", number, entry)
                memory, budget = memories[entry], stage.budget
                briefing = Briefing(game, player, header, budget, seed, memory, dict(entries))
                agents[player] = who.agent(briefing)
        return agents

    played = stage.world(novelty).play(seating, plan.luck(series, "world", number))
    told = [agents[each].finish() if each in agents else Debriefing() for each in players]
    subject, seconds = told[plan.subject], cpu_seconds(time.thread_time) - started + played.seconds
    examined = number == plan.games and watches(series.agent)
    record = Record(
        novelty=series.novelty,
        series=series.number,
        agent=series.agent,
        game=number,
        novel=novel,
        goals=None if played.goals is None else [played.goals.get(each, 0) for each in players],
        moved_for=[played.moved_for.get(each, 0) for each in players],
        lines=played.lines,
        first_break=played.first_break,
        skewed=played.skewed,
        alarms=list(subject.alarms),
        learned=subject.learned,
        habits=list(subject.habits) if examined else [],
        predicts=stage.predicts(novelty, subject.learned) if novelty and examined else None,
        cpu_seconds=round(seconds, 4),
    )
    kept = json.dumps([each.memory for each in told]) if stage.remembers(series) else None
    return record, played.recording() if recording else "", kept
