"""A tournament's results as tables of text, which the terminal and the HTML page both show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import TYPE_CHECKING

from ruleshift.planners.estimates import Estimate
from ruleshift.planners.text_tables import Table
from ruleshift.reasoner.phrases import counted
from ruleshift.tournaments.scores import Scores
from ruleshift.tournaments.trials import by_belief

if TYPE_CHECKING:
    from ruleshift.tournaments.results import Results

# Past this many novelties, what each one taught is left to --json and --report.
_MOST_QUOTED = 3


def as_text(results: Results) -> str:
    blocks = [*map(str, tables(results)), *_learned(results), *_habits(results)]
    return "\n\n".join([*blocks, "\n".join(notes(results))])


def tables(results: Results) -> Iterator[Table]:
    standings = [
        [each.agent, _shown(each.win_rate, ".1%"), _shown(each.goal, ".1f")]
        for each in results.standings
    ]
    games = counted(results.games, "game")
    title = f"{games} of {results.heading.plan.game}, with 95% intervals"
    yield Table(title, [["player", "wins", "mean goal"], *standings])
    groups = _groups(results)
    if results.heading.novelties and any(arm.detection for arm in results.overall.arms):
        yield Table("Detection", list(_detection(groups)), labels=2)
    if results.heading.novelties:
        yield Table("Wins before and after the novelty", list(_reaction(groups)), labels=2)
    subject, *others = results.overall.arms
    if others:
        leads = _leads(groups, novel=bool(results.heading.novelties))
        yield Table(f"The lead of {subject.agent} in wins, on the same seeds", list(leads), 2)
    if any(arm.lead and arm.lead.games_sooner for arm in others):
        yield Table(f"How much sooner {subject.agent} raised the alarm", list(_races(groups)), 2)


def notes(results: Results) -> Iterator[str]:
    if (left := results.heading.plan.total - results.played) > 0:
        yield f"The tournament is unfinished, with {counted(left, 'game')} still to play."
    if results.cut_short:
        yield f"Cut short, and so won by nobody: {results.cut_short:,} of {results.games:,} games."
    for agent, count in results.moved_for.items():
        yield f"{agent} named no legal action {count:,} times, so the world moved for it."
    for arm in results.overall.arms:
        if found := arm.detection:
            caught = f"caught {found.caught_on_the_step} of {found.broke_a_rule} first breaches"
            false = f"{found.false_rule_alarms} of rules, {found.false_chance_alarms} of chance"
            false += f" and {found.false_habit_alarms} of habits"
            middle = f" {caught} on the step, with" if found.broke_a_rule else " raised"
            yield f"{arm.agent}{middle} these false alarms: {false}."
    yield f"A game took {results.cpu_seconds / max(1, results.games):.2f} CPU seconds."


def _groups(results: Results) -> list[Scores]:
    """No row repeats another: a class of one novelty is left out, and so is a lone class."""
    sizes = Counter(label.group for label in results.heading.novelties.values())
    classes = [each for each in results.by_class if 1 < sizes[each.name] < sizes.total()]
    overall = [results.overall] if sizes.total() != 1 else []
    return [*results.by_novelty.values(), *classes, *overall]


def _detection(groups: Sequence[Scores]) -> Iterator[list[str]]:
    yield ["novelty", "agent", "series", "unseen", "CDT", "recall", "delay", "predicts"]
    for group in groups:
        for arm in group.arms:
            if found := arm.detection:
                counts = [str(found.series), str(found.never_showed)]
                shares = [_shown(found.cdt, ".0%"), _shown(found.recall, ".0%")]
                rest = [_shown(found.delay, ".2f"), _shown(found.predicts, ".0%")]
                yield [group.name, arm.agent, *counts, *shares, *rest]


def _reaction(groups: Sequence[Scores]) -> Iterator[list[str]]:
    yield ["novelty", "agent", "before", "after", "NRP"]
    for group in groups:
        for arm in group.arms:
            rates = [_shown(arm.before, ".1%"), _shown(arm.after, ".1%")]
            yield [group.name, arm.agent, *rates, _shown(arm.nrp, ".2f")]


def _leads(groups: Sequence[Scores], *, novel: bool) -> Iterator[list[str]]:
    yield ["novelty", "over", "in all", "before", "after"] if novel else ["games", "over", "lead"]
    for group in groups:
        for arm in group.arms:
            if lead := arm.lead:
                gaps = (lead.overall, lead.before, lead.after) if novel else (lead.overall,)
                yield [group.name, arm.agent, *(_shown(each, "+.1%") for each in gaps)]


def _races(groups: Sequence[Scores]) -> Iterator[list[str]]:
    yield ["novelty", "than", "games", "lines"]
    for group in groups:
        for arm in group.arms:
            if (lead := arm.lead) and lead.games_sooner:
                sooner = [_shown(lead.games_sooner, "+.2f"), _shown(lead.lines_sooner, "+.0f")]
                yield [group.name, arm.agent, *sooner]


def _learned(results: Results) -> Iterator[str]:
    subject = results.overall.arms[0].agent
    for name, scores in (
        results.by_novelty.items() if len(results.by_novelty) <= _MOST_QUOTED else ()
    ):
        own = [each for each in results.trials_of([name]) if each.series.agent == subject]
        for overlay, alike in by_belief(own)[:1]:
            where = f"{len(alike)} of {len(own)} series of {scores.name}"
            yield f"What {subject} believed at the end of {where}:\n" + indent(
                overlay.rstrip(), "  "
            )


def _habits(results: Results) -> Iterator[str]:
    """Of the first series in which no rule changes. --json has them all."""
    for trial in results.trials:
        if trial.habits and (trial.changed or not trial.series.novelty):
            alarms = (f"Game {at.game}: {x.summary}." for at, x in trial.alarms if x.rival)
            title = f"What {trial.series.agent} made of its rivals in series {trial.series.number}:"
            yield "\n  ".join([title, *alarms, *trial.habits])
            return


def _shown(estimate: Estimate | None, spec: str) -> str:
    return "-" if estimate is None else format(estimate, spec)
