"""A tournament over time: what happened in each series, and the wins around the onset."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from ruleshift.planners.estimates import Estimate, share_of
from ruleshift.reasoner.phrases import counted
from ruleshift.reports.plots import Curve, Mark, Span, axis, curves, lane
from ruleshift.reports.svg import Scale, Style
from ruleshift.tournaments.plan import watches
from ruleshift.tournaments.trials import Trial

MOST_LANES = 60
_MOST_POINTS = 20
_THINNEST = 0.2

_BREACH, _SKEW = Style("frame", "hollow"), Style("box", "hollow")
_TRUE, _FALSE = Style("circle", "ink0"), Style("cross", "bad")
_MOOT = Style("circle", "hollow")
_LEGEND = {
    _BREACH: "first breach of a rule",
    _SKEW: "first draw at other odds",
    _TRUE: "true alarm",
    _FALSE: "false alarm",
    _MOOT: "change of habits under new rules, counted neither way",
}


@dataclass(frozen=True)
class Timelines:
    """A lane has a trial, its drawing and its outcome in words. `left_out` counts those without."""

    lanes: Sequence[tuple[Trial, Markup, str]]
    axis: Markup
    legend: Mapping[Style, str]
    left_out: int


@dataclass(frozen=True)
class Course:
    """Each point of the curves pools `pooled` games of every series."""

    svg: Markup
    axis: Markup
    pooled: int


def timelines(trials: Sequence[Trial], games: int, arms: Sequence[str]) -> Timelines:
    """Where there are too many, those with a false alarm are the last to be left out."""
    scale = Scale(0.5, games + 0.5)
    by_arm = sorted(trials, key=lambda x: (arms.index(x.series.agent), x.series.number))
    kept = {x.series for x in sorted(by_arm, key=lambda x: not x.false_alarms)[:MOST_LANES]}
    lanes, used = [], set()
    for trial in (each for each in by_arm if each.series in kept):
        marks, outcome = list(_marks(trial)), _outcome(trial)
        hint = f"the novelty is in force from game {trial.onset}"
        spans = [Span(trial.onset - 0.5, trial.last + 0.5, hint)] if trial.onset else []
        label = "; ".join([*(span.hint for span in spans), outcome])
        lanes.append((trial, lane(scale, marks, spans, label=label), outcome))
        used |= {mark.style for mark in marks}
    legend = {style: meaning for style, meaning in _LEGEND.items() if style in used}
    return Timelines(lanes, axis(scale), legend, len(trials) - len(lanes))


def course(trials: Sequence[Trial], arms: Mapping[str, Style]) -> Course | None:
    """The win rate by games since the onset. No point mixes games before it and after."""
    games = [
        (trial.series.agent, game - trial.onset, win)
        for trial in trials
        if trial.onset
        for game, win in trial.wins.items()
    ]
    if not games:
        return None
    first, last = min(since for _, since, _ in games), max(since for _, since, _ in games)
    pooled = math.ceil((last - first + 1) / _MOST_POINTS)
    wins: dict[str, dict[float, list[float]]] = {agent: {} for agent in arms}
    for agent, since, win in games:
        start = since // pooled * pooled
        middle = (max(first, start) + min(last, start + pooled - 1)) / 2
        wins[agent].setdefault(middle, []).append(win)
    # Few series reach either end, and a point that rests on them would be mostly noise.
    enough = _THINNEST * max(len(won) for points in wins.values() for won in points.values())
    lines = [
        Curve(agent, style, dict(_shares(wins[agent], enough))) for agent, style in arms.items()
    ]
    drawn = [x for line in lines for x in line.shares]
    scale = Scale(min(0, *drawn) - pooled / 2, max(0, *drawn) + pooled / 2)
    novel = Span(-0.5, scale.high, "under the novelty")
    svg = curves(lines, scale, novel, "Win rate by games since the onset")
    return Course(svg, axis(scale, scale.ticks(10)), pooled)


def _shares(wins: Mapping[float, list[float]], enough: float) -> Iterator[tuple[float, Estimate]]:
    for since, won in sorted(wins.items()):
        if len(won) >= enough and (share := share_of(won)):
            yield since, share


def _marks(trial: Trial) -> Iterator[Mark]:
    if breach := trial.first_break:
        yield Mark(breach.game, _BREACH, f"game {breach.game}, line {breach.line}: first breach")
    if trial.skewed:
        yield Mark(trial.skewed, _SKEW, f"game {trial.skewed}: first draw at other odds")
    for at, alarm in trial.alarms:
        style = (
            _FALSE if trial.is_false(at, alarm) else _TRUE if trial.is_true(at, alarm) else _MOOT
        )
        yield Mark(at.game, style, f"game {at.game}, line {at.line}: {alarm.summary}")


def _outcome(trial: Trial) -> str:
    count = len(trial.false_alarms)
    false = counted(count, "false alarm") if count else ""
    return ", ".join(filter(None, [_detection(trial), false])) or "no alarm"


def _detection(trial: Trial) -> str:
    if not watches(trial.series.agent):
        return "does not watch"
    if not trial.onset:
        return ""
    if not trial.detected:
        return "missed" if trial.showed else "never showed"
    if trial.on_the_step:
        return "caught on the step"
    return f"caught in game {trial.detected.game}"
