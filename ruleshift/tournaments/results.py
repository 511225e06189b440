"""A tournament's results, gathered from its records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ruleshift.planners.estimates import Estimate, mean_of, share_of
from ruleshift.tournaments.records import Heading, Record
from ruleshift.tournaments.scores import Scores
from ruleshift.tournaments.trials import Trial


@dataclass(frozen=True)
class Standing:
    """An entry of the plan's players, over all the games of that line-up."""

    agent: str
    win_rate: Estimate
    goal: Estimate

    def as_json(self) -> dict[str, object]:
        return {
            "player": self.agent,
            "win_rate": self.win_rate.mean,
            "win_rate_interval": self.win_rate.interval,
            "mean_goal": self.goal.mean,
            "mean_goal_interval": self.goal.interval,
        }


@dataclass(frozen=True)
class Results:
    """`games`, `cut_short` and `cpu_seconds` are of the line-up as named; `played` counts all."""

    heading: Heading
    standings: Sequence[Standing]
    trials: Sequence[Trial]
    games: int
    cut_short: int
    cpu_seconds: float
    played: int
    moved_for: Mapping[str, int]

    @classmethod
    def of(cls, heading: Heading, records: Iterable[Record]) -> Results:
        """The order of the records changes nothing, and one that is repeated counts once."""
        plan = heading.plan
        trials = {series: Trial.of(plan, series) for series in plan.every_series()}
        wins: list[list[float]] = [[] for _ in plan.players]
        goals: list[list[int]] = [[] for _ in plan.players]
        cut_short, seconds = 0, 0.0
        moved_for: Counter[str] = Counter()
        for record in records:
            if record.game in trials[record.of].wins:
                continue
            lineup = plan.lineup(record.of, record.game)
            for agent, count in zip(lineup, record.moved_for, strict=False):
                moved_for[agent] += count
            trials[record.of].add(record, record.win(plan.subject, heading.payoffs))
            if record.agent == plan.arms[0]:
                cut_short, seconds = cut_short + (not record.goals), seconds + record.cpu_seconds
                for entry in range(len(plan.players)):
                    wins[entry].append(record.win(entry, heading.payoffs))
                    goals[entry].append(record.goals[entry] if record.goals else 0)
        standings = [
            Standing(agent, win_rate, goal.within(heading.payoffs))
            for agent, won, paid in zip(plan.players, wins, goals, strict=True)
            if (win_rate := share_of(won)) and (goal := mean_of(paid))
        ]
        begun = [trial for trial in trials.values() if trial.wins]
        played = sum(len(trial.wins) for trial in begun)
        return cls(
            heading,
            standings,
            begun,
            len(wins[0]),
            cut_short,
            seconds,
            played,
            dict(sorted((+moved_for).items())),
        )

    @cached_property
    def overall(self) -> Scores:
        return Scores.of("all", self.trials, self.heading.plan.arms)

    @cached_property
    def by_class(self) -> list[Scores]:
        labels = self.heading.novelties
        groups = sorted({label.group for label in labels.values()})
        return [
            self._scores(group, [name for name in labels if labels[name].group == group])
            for group in groups
        ]

    @cached_property
    def by_novelty(self) -> dict[str, Scores]:
        """By the novelty as the plan names it."""
        labels = self.heading.novelties
        return {name: self._scores(label.name, [name]) for name, label in labels.items()}

    def trials_of(self, novelties: Sequence[str]) -> list[Trial]:
        return [trial for trial in self.trials if trial.series.novelty in novelties]

    def _scores(self, name: str, novelties: Sequence[str]) -> Scores:
        return Scores.of(name, self.trials_of(novelties), self.heading.plan.arms)

    def __str__(self) -> str:
        from ruleshift.tournaments.tables import as_text

        return as_text(self)

    def as_json(self) -> dict[str, object]:
        novelties = [
            scores.as_json()
            | {"class": self.heading.novelties[name].group}
            | {"series": [trial.as_json() for trial in self.trials_of([name])]}
            for name, scores in self.by_novelty.items()
        ]
        return {
            "results": [standing.as_json() for standing in self.standings],
            "games": self.games,
            "cut_short": self.cut_short,
            "moved_for": self.moved_for,
            "cpu_seconds": round(self.cpu_seconds, 2),
            "overall": self.overall.as_json(),
            "classes": [scores.as_json() for scores in self.by_class],
            "novelties": novelties,
            "series": [trial.as_json() for trial in self.trials if not trial.series.novelty],
        }
