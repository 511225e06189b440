"""The page of a diagnosis."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from ruleshift.asp.logs.events import Log
from ruleshift.reasoner.diagnosis.chance.betting import FALSE_ALARM_RATE
from ruleshift.reasoner.diagnosis.chance.drifts import Drift
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, Kind
from ruleshift.reasoner.diagnosis.novelties import Novelty
from ruleshift.reasoner.diagnosis.report import Diagnosis
from ruleshift.reports.exhibits import Exhibit
from ruleshift.reports.pages import render
from ruleshift.reports.plots import Mark, Span, axis, lane
from ruleshift.reports.svg import Scale, Style, ink

MOST_UNEXPLAINED = 6


@dataclass(frozen=True)
class _Finding:
    number: int
    novelty: Novelty
    exhibit: Exhibit

    @property
    def drift(self) -> Drift | None:
        return self.novelty if isinstance(self.novelty, Drift) else None

    @property
    def breaches(self) -> list[Discrepancy]:
        return _breaches(self.novelty)

    @property
    def ink(self) -> str:
        return ink(self.number - 1)


@dataclass(frozen=True)
class _Lane:
    """With no finding, it has the unexplained lines that have no section of their own."""

    finding: _Finding | None
    svg: Markup
    lines: Sequence[int]


@dataclass(frozen=True)
class _Timeline:
    log: Log
    first_violation: int | None
    lanes: Sequence[_Lane]
    axis: Markup


def diagnosis_page(diagnosis: Diagnosis) -> str:
    explained = [each for each in diagnosis.novelties if each.hypothesis]
    unexplained = [each for each in diagnosis.novelties if not each.hypothesis]
    findings = [
        _Finding(number, novelty, Exhibit.of(diagnosis, novelty))
        for number, novelty in enumerate([*explained, *unexplained[:MOST_UNEXPLAINED]], 1)
    ]
    others = unexplained[MOST_UNEXPLAINED:]
    return render(
        "diagnosis.html",
        diagnosis=diagnosis,
        rules=diagnosis.inquiry.theory.base.rules,
        findings=findings,
        explained=explained,
        others=others,
        broken=len({line.location for each in diagnosis.novelties for line in _breaches(each)}),
        timelines=[
            _timeline(log, first, findings, others)
            for log, first in zip(diagnosis.logs, diagnosis.first_violation_lines, strict=True)
        ],
        coverage=None if diagnosis.novel else diagnosis.coverage,
        false_alarm_rate=FALSE_ALARM_RATE,
        runs=_runs,
    )


def _timeline(
    log: Log, first: int | None, findings: Sequence[_Finding], others: Sequence[Novelty]
) -> _Timeline:
    scale = Scale(log.first_line, log.last_line)
    lanes = [_lane(log, scale, finding, [finding.novelty]) for finding in findings]
    lanes.append(_lane(log, scale, None, others))
    return _Timeline(log, first, list(filter(None, lanes)), axis(scale))


def _lane(
    log: Log, scale: Scale, finding: _Finding | None, novelties: Sequence[Novelty]
) -> _Lane | None:
    colour = finding.ink if finding else "neutral"
    breaches = (line for each in novelties for line in _breaches(each))
    here = {x.location.line or 1: x for x in breaches if x.location.file == log.file}
    tick, alarm = Style("tick", colour), Style("triangle", colour)
    marks = [Mark(line, tick, f"line {line}: {here[line].headline}") for line in sorted(here)]
    marks += (
        Mark(each.alarm.line or 1, alarm, f"line {each.alarm.line}: the test of chance objected")
        for each in novelties
        if isinstance(each, Drift) and each.alarm.file == log.file
    )
    spans = [span for each in novelties for span in _onset(each, log)]
    if not (marks or spans):
        return None
    label = marks[0].hint if marks else spans[0].hint
    return _Lane(finding, lane(scale, marks, spans, label=label), sorted(here))


def _onset(novelty: Novelty, log: Log) -> Iterator[Span]:
    """The part of this log in which the rules changed."""
    if (onset := novelty.onset) and log.file in (onset.after.file, onset.by.file):
        start = onset.after.line if onset.after.file == log.file else None
        end = onset.by.line if onset.by.file == log.file else None
        yield Span(start or log.first_line, end or log.last_line, "the change came in here")


def _breaches(novelty: Novelty) -> list[Discrepancy]:
    """A drift's alarm is evidence too, but breaks no rule."""
    return [each for each in novelty.evidence if each.kind is not Kind.DRIFT]


def _runs(lines: Sequence[int]) -> list[str]:
    """
    >>> _runs([3, 4, 5, 9])
    ['3 to 5', '9']
    """
    groups = groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0])
    runs = ([line for _, line in group] for _, group in groups)
    return [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
