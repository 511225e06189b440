"""The page of a tournament."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from ruleshift.asp.problems import InputError
from ruleshift.reports.board_drawing import Drawing, draw
from ruleshift.reports.lessons import MOST_LESSONS, Examiner, Lesson, Overlay
from ruleshift.reports.pages import render
from ruleshift.reports.plots import Dot, intervals, share_axis
from ruleshift.reports.series import Course, Timelines, course, timelines
from ruleshift.reports.svg import Style
from ruleshift.tournaments.records import Heading, Label
from ruleshift.tournaments.results import Results
from ruleshift.tournaments.scores import Scores
from ruleshift.tournaments.stage import Stage
from ruleshift.tournaments.tables import notes, tables
from ruleshift.tournaments.trials import by_belief


@dataclass(frozen=True)
class _Section:
    """One novelty's series or, with no label, those of a tournament that has none."""

    number: int
    label: Label | None
    scores: Scores
    timelines: Timelines
    truth: Overlay | None
    lessons: Sequence[Lesson]
    more_lessons: int
    board: Drawing | None


def tournament_page(results: Results) -> str:
    """Rules are quoted from the files that the plan names. Raises InputError if they are gone."""
    plan = results.heading.plan
    arms = {agent: Style.of_series(index) for index, agent in enumerate(plan.arms)}
    even = 1 / len(plan.players)

    def rates(scores: Scores, *, after: bool) -> Markup:
        shares = {arm.agent: arm.after if after else arm.before for arm in scores.arms}
        return intervals([Dot(agent, arms[agent], shares[agent]) for agent in arms], even)

    examiner, plain = Examiner(plan), Style("circle", "neutral")
    return render(
        "tournament.html",
        results=results,
        plan=plan,
        rules=examiner.rules,
        outdated=_outdated(results.heading),
        arms=arms,
        rates=rates,
        share_axis=share_axis(),
        standings=[
            (each, intervals([Dot(each.agent, plain, each.win_rate)], even))
            for each in results.standings
        ],
        courses=dict(_courses(results, arms)),
        sections=list(_sections(results, examiner)),
        board=examiner.board and draw(examiner.board),
        tables=list(tables(results)),
        notes=list(notes(results)),
    )


def _outdated(heading: Heading) -> bool:
    """A finished tournament can be reported again after its files have changed."""
    try:
        return Stage(heading.plan).heading() != heading
    except InputError:
        return True


def _courses(results: Results, arms: Mapping[str, Style]) -> Iterator[tuple[str | None, Course]]:
    """For all the series, and then for each class if there are several."""
    labels = results.heading.novelties
    classes = [each.name for each in results.by_class] if len(results.by_class) > 1 else []
    for group in (None, *classes):
        members = [name for name in labels if group in (None, labels[name].group)]
        if found := course(results.trials_of(members), arms):
            yield group, found


def _sections(results: Results, examiner: Examiner) -> Iterator[_Section]:
    plan, labels = results.heading.plan, results.heading.novelties
    by_class = sorted(labels, key=lambda name: labels[name].group)
    for number, novelty in enumerate(by_class or (None,), 1):
        trials = [trial for trial in results.trials if trial.series.novelty == novelty]
        truth, beliefs = examiner.truth(novelty), by_belief(trials)
        lessons = [Lesson(examiner.learned(text), alike) for text, alike in beliefs[:MOST_LESSONS]]
        known = truth or (lessons[0].overlay if lessons else None)
        yield _Section(
            number,
            labels[novelty] if novelty else None,
            results.by_novelty[novelty] if novelty else results.overall,
            timelines(trials, plan.games, plan.arms),
            truth,
            lessons,
            len(beliefs) - len(lessons),
            examiner.changed_board(known) if known else None,
        )
