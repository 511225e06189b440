"""Shares a tournament's games among workers, and keeps each result as it comes."""

from __future__ import annotations

import time
import uuid
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path

import joblib

from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.asp.progress import Progress, silent
from ruleshift.tournaments import folders
from ruleshift.tournaments.journal import GAMES, NOUN, RECORDED, Journal
from ruleshift.tournaments.plan import Plan, Series
from ruleshift.tournaments.playing import Order, Stretch, play_on
from ruleshift.tournaments.recording import Recorder
from ruleshift.tournaments.results import Results
from ruleshift.tournaments.stage import Stage, spelled_out
from ruleshift.tournaments.workers import pool

_JOBS_A_WORKER = 4
# A short job loses little if the run is killed, and a long one spends less on loading rules.
_SHORTEST_JOB, _LONGEST_JOB, _SHARE_AT_RISK = 3.0, 30.0, 0.2


def tournament(
    plan: Plan,
    *,
    out: str | Path | None = None,
    record: str | Path | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Results:
    """Plays whichever of the plan's games `out` does not hold yet, and scores them all.

    Without `out` they are kept in the cache until the last is played, so a run that was stopped
    goes on when it is started again. `record` gets each game's log, and any task model's trace.
    Neither `workers` nor the dask `scheduler` changes a result.
    """
    stage = Stage(spelled_out(plan))
    heading = stage.heading()
    recorder = Recorder(Path(record), stage, heading) if record else None
    label = str(record and Path(record).resolve())
    with folders.opened(out, NOUN, heading, [GAMES, RECORDED], label) as (folder, stored):
        journal = Journal(folder)
        done = _games_in(journal)
        if sum(map(len, done.values())) < stage.plan.total:
            if stored.release != heading.release:
                cause = "ruleshift has changed since this tournament began"
                remedy = "Use another folder. `ruleshift.read_results` still scores this one."
                raise InputError(Problem(cause, Location(str(folder)), remedy))
            if recorder and not journal.records_in(recorder.folder):
                recorder.refuse_to_replace(done)
                journal.record_in(recorder.folder)
            journal.mend()
            with pool(workers, scheduler) as parallel:
                _play(stage, journal, done, recorder, parallel, progress)
        elif recorder and not recorder.folder.exists():
            cause = "this tournament is finished, so there is no game left to record"
            remedy = "Leave --record out, or play it again with another --out."
            raise InputError(Problem(cause, Location(str(folder)), remedy))
        return Results.of(stored, journal.records())


def read_results(folder: str | Path) -> Results:
    """The scores of the games in a tournament's folder, whether or not it is finished."""
    journal = Journal(Path(folder))
    return Results.of(journal.heading(), journal.records())


def _play(
    stage: Stage,
    journal: Journal,
    done: dict[Series, set[int]],
    recorder: Recorder | None,
    parallel: joblib.Parallel,
    progress: Progress,
) -> None:
    plan = stage.plan
    order = Order(plan, Path.cwd(), uuid.uuid4().hex, recorder is not None)
    share = -(-plan.total // (_JOBS_A_WORKER * joblib.effective_n_jobs(parallel.n_jobs)))
    waiting = list(_stretches(stage, journal, done, share))
    played = sum(map(len, done.values()))
    place = {series: index for index, series in enumerate(plan.every_series())}
    started = time.monotonic()
    while waiting:
        progress("Playing", played, plan.total)
        jobs = (joblib.delayed(play_on)(order, each, _job_seconds(started)) for each in waiting)
        waiting = []
        for outcome in parallel(jobs):
            series = outcome.rest.series
            for each, text in zip(outcome.records, outcome.logs, strict=False):
                assert recorder
                if each.game not in done[series]:
                    recorder.write(series, each.game, text)
            new = [each for each in outcome.records if each.game not in done[series]]
            journal.add(outcome, new)
            played += len(new)
            progress("Playing", played, plan.total)
            waiting += [outcome.rest] if outcome.rest.games else []
        # Series under one novelty follow each other, so a worker has their rules at hand.
        waiting.sort(key=lambda stretch: place[stretch.series])


def _job_seconds(started: float) -> float:
    return min(_LONGEST_JOB, max(_SHORTEST_JOB, _SHARE_AT_RISK * (time.monotonic() - started)))


def _games_in(journal: Journal) -> dict[Series, set[int]]:
    done: dict[Series, set[int]] = defaultdict(set)
    for record in journal.records():
        done[record.of].add(record.game)
    return done


def _stretches(
    stage: Stage, journal: Journal, done: Mapping[Series, set[int]], share: int
) -> Iterator[Stretch]:
    """Games that no memory links can be played in any order, `share` of them to a job."""
    plan = stage.plan
    for series in plan.every_series():
        missing = [game for game in range(1, plan.games + 1) if game not in done[series]]
        if missing and stage.remembers(series):
            memories = journal.memory(series, missing[0])
            yield Stretch(series, range(missing[0] if memories else 1, missing[-1] + 1), memories)
            continue
        for _, games in groupby(missing, key=lambda game: (game - 1) // share):
            yield Stretch(series, list(games))
