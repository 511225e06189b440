"""Finds where logs break a game's rules, and works out what the rules have become.

>>> from ruleshift import load_game, read_log, shipped
>>> found = diagnose(load_game("pig"), [read_log(shipped("logs/pig_banking_fee.jsonl"))])
>>> found.first_violation_lines, found.unexplained
([12], 0)
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Log
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress, silent
from ruleshift.reasoner.diagnosis.chance.watching import with_drifts
from ruleshift.reasoner.diagnosis.classes import classify
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, Kind
from ruleshift.reasoner.diagnosis.effort import Effort, SpentError
from ruleshift.reasoner.diagnosis.findings import Findings
from ruleshift.reasoner.diagnosis.headers import read_off
from ruleshift.reasoner.diagnosis.hindsight import with_hindsight
from ruleshift.reasoner.diagnosis.hypotheses import put_on_trial
from ruleshift.reasoner.diagnosis.inquiry import Inquiry
from ruleshift.reasoner.diagnosis.language import Language, read_language
from ruleshift.reasoner.diagnosis.novelties import Novelty, with_patches_marked
from ruleshift.reasoner.diagnosis.replay import Replay
from ruleshift.reasoner.diagnosis.report import Diagnosis

TIME_LIMIT = 60.0


def diagnose(
    game: Game,
    logs: Sequence[Log],
    progress: Progress = silent,
    *,
    time_limit: float = TIME_LIMIT,
    effort: float = math.inf,
    plain: bool = False,
    hypotheses: Iterable[Path] = (),
) -> Diagnosis:
    """The logs are games under the same rules, in order of time, and their evidence is pooled.

    Every line is checked, however long that takes. `time_limit` bounds the seconds then spent on
    finding new rules, and `effort` does so by a count of the work, the same on any machine.
    A `plain` diagnosis is quick: it changes parameters, and learns no rule. `hypotheses` are files
    that extend the hypothesis language.
    """
    language = read_language(hypotheses)
    if not logs:
        raise InputError(Problem("there is no log to diagnose", remedy="Name at least one."))
    given = Inquiry.open(game, logs, progress)
    first_lines = [_first_violation(seen) for seen in given.replays]
    inquiry, novelties = _read_headers(given)
    start = Findings(_limited(inquiry, Effort(time_limit, effort)), tuple(novelties))
    found, timed_out = start, False
    try:
        for better in _learning(start, language, plain):
            found = better
    except SpentError:
        timed_out = True
    left = found.inquiry.unexplained
    novelties = list(with_patches_marked([*found.novelties, *_unexplained(game, left)]))
    lines = len({each.location for each in left})
    unlimited = replace(found.inquiry, progress=progress, effort=Effort())
    inquiry, novelties = with_drifts(given, unlimited, novelties)
    return Diagnosis(logs, first_lines, novelties, lines, inquiry, timed_out)


def _learning(start: Findings, language: Language, plain: bool) -> Iterator[Findings]:
    """Ever better findings. A second search blames the fluents that nobody saw, if it can."""
    found = start
    for found in start.extended(language, plain=plain):
        yield found
    simple = not found.inquiry.misses and all(each.is_plain for each in found.novelties)
    if not (plain or simple) and (amended := with_hindsight(start.inquiry)):
        for other in replace(start, inquiry=amended).extended(language):
            checked = replace(other, inquiry=other.inquiry.about(start.inquiry.logs))
            if checked.shortfall < found.shortfall:
                yield (found := checked)


def _first_violation(seen: Replay) -> int | None:
    """If the rules fail of themselves before the log departs from them, the fault is theirs."""
    if not seen.discrepancies:
        return None
    first = seen.discrepancies[0]
    if first.kind == Kind.FAULT:
        # A strict step raises the fault, with the rule that causes it.
        verdict = seen.verdict(min(seen.misses))
        for state, move in zip(verdict.states, verdict.event.moves, strict=False):
            seen.game.step(state, seen.game.encode_move(move)[None])
    return first.location.line


def _read_headers(inquiry: Inquiry) -> tuple[Inquiry, list[Novelty]]:
    novelties = []
    for kind in (Kind.LAYOUT, Kind.UNKNOWN_FLUENT, Kind.START):
        if (reading := read_off(inquiry, kind)) and (trial := put_on_trial(reading[0], inquiry)):
            inquiry = trial.after
            hypothesis, evidence = reading
            novelties.append(Novelty(evidence[0].novelty_class, evidence, hypothesis))
    return inquiry, novelties


def _limited(inquiry: Inquiry, effort: Effort) -> Inquiry:
    """All long work reports its progress, which is where a limit can stop it."""

    def report(task: str, done: int, total: int) -> None:
        effort.spend()
        inquiry.progress(task, done, total)

    return replace(inquiry, progress=report, effort=effort)


def _unexplained(game: Game, discrepancies: Sequence[Discrepancy]) -> list[Novelty]:
    """One for each kind of discrepancy, however often it recurs."""
    groups: dict[object, list[Discrepancy]] = {}
    for each in discrepancies:
        groups.setdefault(each.pattern, []).append(each)
    return [Novelty(classify(game.rules, group), group) for group in groups.values()]
