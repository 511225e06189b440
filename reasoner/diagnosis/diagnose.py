"""Finds where logs break a game's rules, and works out what the rules have become.

>>> from ruleshift import load_game, read_log, shipped
>>> found = diagnose(load_game("pig"), [read_log(shipped("logs/pig_banking_fee.jsonl"))])
>>> found.first_violation_lines, found.unexplained
([12], 0)
"""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Log
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.asp.progress import Progress, silent
from ruleshift.reasoner.diagnosis.chance.watching import with_drifts
from ruleshift.reasoner.diagnosis.classes import classify
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, Kind, NoveltyClass
from ruleshift.reasoner.diagnosis.headers import read_off
from ruleshift.reasoner.diagnosis.hypotheses import Trial, put_on_trial
from ruleshift.reasoner.diagnosis.inquiry import Inquiry
from ruleshift.reasoner.diagnosis.language import read_language
from ruleshift.reasoner.diagnosis.novelties import Novelty, Onset, Rival
from ruleshift.reasoner.diagnosis.ranking import posteriors
from ruleshift.reasoner.diagnosis.replay import Replay
from ruleshift.reasoner.diagnosis.report import Diagnosis
from ruleshift.reasoner.diagnosis.search import Search
from ruleshift.reasoner.diagnosis.telling import telling_case

TIME_LIMIT = 60.0
_MOST_RIVALS = 3


class _OutOfTimeError(Exception):
    pass


def diagnose(
    game: Game,
    logs: Sequence[Log],
    progress: Progress = silent,
    *,
    time_limit: float = TIME_LIMIT,
    hypotheses: Iterable[Path] = (),
) -> Diagnosis:
    """The logs are games under the same rules, in order of time, and their evidence is pooled.

    Every line is checked, however long that takes. `time_limit` bounds the seconds then spent on
    finding new rules. `hypotheses` are files that extend the hypothesis language.
    """
    search = Search(read_language(hypotheses))
    if not logs:
        raise InputError(Problem("there is no log to diagnose", remedy="Name at least one."))
    inquiry = given = Inquiry.open(game, logs, progress)
    first_lines = [_first_violation(seen) for seen in inquiry.replays]
    inquiry, novelties = _read_headers(inquiry)
    inquiry, timed_out = replace(inquiry, progress=_until(time_limit, progress)), False
    try:
        while inquiry.misses and (trials := search.next_change(inquiry)):
            inquiry = trials[0].outcome
            novelties = _with(novelties, _novelty(trials, search))
    except _OutOfTimeError:
        timed_out = True
    left = inquiry.unexplained
    novelties += _unexplained(game, left)
    lines = len({each.location for each in left})
    inquiry, novelties = with_drifts(given, replace(inquiry, progress=progress), novelties)
    return Diagnosis(logs, first_lines, novelties, lines, inquiry, timed_out)


def _first_violation(seen: Replay) -> int | None:
    """If the rules fail of themselves before the log departs from them, the fault is theirs."""
    for first in seen.discrepancies[:1]:
        if first.kind == Kind.FAULT:
            verdict = seen.verdict(min(seen.misses))
            for state, move in zip(verdict.states, verdict.event.moves, strict=False):
                seen.game.step(state, seen.game.encode_move(move)[None])
        return first.location.line
    return None


def _read_headers(inquiry: Inquiry) -> tuple[Inquiry, list[Novelty]]:
    novelties = []
    for kind in (Kind.LAYOUT, Kind.UNKNOWN_FLUENT, Kind.START):
        if (reading := read_off(inquiry, kind)) and (trial := put_on_trial(reading[0], inquiry)):
            inquiry = trial.after
            novelties.append(Novelty(reading[1][0].novelty_class, reading[1], reading[0]))
    return inquiry, novelties


def _until(seconds: float, progress: Progress) -> Progress:
    """All long work reports its progress, which is where the time limit can stop it."""
    deadline = time.monotonic() + seconds

    def report(task: str, done: int, total: int) -> None:
        if time.monotonic() >= deadline:
            raise _OutOfTimeError
        progress(task, done, total)

    return report


def _novelty(trials: Sequence[Trial], search: Search) -> Novelty:
    leader = trials[0]
    rivals = []
    for trial in trials[1 : 1 + _MOST_RIVALS]:
        if trial.errors_mended >= leader.errors_mended - 1:
            test = telling_case(leader.after, trial.after)
            # Rules that never differ in play are one rule, said in two ways.
            if test or trial.hypothesis.parameters:
                rivals.append((trial, test))
    ranked = [leader, *(trial for trial, _ in rivals)]
    odds = posteriors([(search.size(trial), -trial.errors_mended) for trial in ranked])
    evidence = list(leader.mended.values())
    return Novelty(
        classify(leader.before.theory.game.rules, evidence),
        evidence,
        leader.hypothesis,
        odds[0],
        [
            Rival(trial.hypothesis, share, test)
            for (trial, test), share in zip(rivals, odds[1:], strict=True)
            if share >= 0.005
        ],
        _onset(leader),
    )


def _onset(trial: Trial) -> Onset | None:
    if trial.onset is None:
        return None
    last_old: Location = trial.after.misses[max(trial.broken)].location
    return Onset(last_old, trial.mended[trial.onset].location)


def _with(novelties: Sequence[Novelty], new: Novelty) -> list[Novelty]:
    """A new rule joins the novelty that it completes, if there is one."""
    for index, old in enumerate(novelties):
        if _completes(new, old):
            return [*novelties[:index], old.joined(new), *novelties[index + 1 :]]
    return [*novelties, new]


def _completes(new: Novelty, old: Novelty) -> bool:
    if any(each.hypothesis and each.hypothesis.parameters for each in (new, old)):
        return False
    if old.evidence[0].kind == Kind.UNKNOWN_FLUENT:
        fluents = {one.name for each in old.evidence for one in each.differences}
        return all(each.errors <= fluents for each in new.evidence)
    ours, theirs = ({each.location for each in novelty.evidence} for novelty in (new, old))
    return ours <= theirs if old.novelty_class == NoveltyClass.NEW_ENTITY else ours == theirs


def _unexplained(game: Game, discrepancies: Sequence[Discrepancy]) -> list[Novelty]:
    """One for each kind of discrepancy, however often it recurs."""
    groups: dict[object, list[Discrepancy]] = {}
    for each in discrepancies:
        groups.setdefault(each.pattern, []).append(each)
    return [Novelty(classify(game.rules, group), group) for group in groups.values()]
