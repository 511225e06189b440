"""A diagnosis under way: the rules believed so far, and what the logs hold against them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Log
from ruleshift.asp.progress import Progress
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy
from ruleshift.reasoner.diagnosis.effort import Effort, Work
from ruleshift.reasoner.diagnosis.replay import Replay, replay
from ruleshift.reasoner.diagnosis.theory import Theory


class Point(NamedTuple):
    """An event, by the index of its log and its own. Logs are taken to be in order of time."""

    log: int
    event: int


_BEGINNING = Point(0, 0)


@dataclass(frozen=True)
class Inquiry:
    """Once a rule is found to have changed in mid-log, only events `since` then test the rules.

    `earlier` keeps what was still unexplained before that.
    """

    theory: Theory
    replays: tuple[Replay, ...]
    progress: Progress
    since: Point = _BEGINNING
    earlier: tuple[Discrepancy, ...] = ()
    effort: Effort = field(default_factory=Effort)

    @classmethod
    def open(cls, game: Game, logs: Sequence[Log], progress: Progress) -> Inquiry:
        return cls(Theory(game), tuple(replay(game, log, progress) for log in logs), progress)

    def begin(self, work: Work, task: str, done: int, total: int) -> None:
        """Reports a piece of the search, and counts it."""
        self.effort.spend(work)
        self.progress(task, done, total)

    def under(self, theory: Theory) -> Inquiry:
        """The same logs under other rules."""
        replays = (
            replay(theory.game, each.log, self.progress, earlier=each) for each in self.replays
        )
        return replace(self, theory=theory, replays=tuple(replays))

    def about(self, logs: Sequence[Log]) -> Inquiry:
        """The same rules, with other accounts of the same events."""
        replays = (replay(self.theory.game, log, self.progress) for log in logs)
        return replace(self, replays=tuple(replays))

    def starting_at(self, onset: Point, before: Inquiry) -> Inquiry:
        """These rules from `onset` on, and those of `before` until then."""
        left = (miss for point, miss in before.misses.items() if point < onset)
        return replace(self, since=onset, earlier=(*before.earlier, *left))

    @cached_property
    def misses(self) -> dict[Point, Discrepancy]:
        return {
            point: miss
            for log, each in enumerate(self.replays)
            for event, miss in each.misses.items()
            if (point := Point(log, event)) >= self.since
        }

    @property
    def logs(self) -> list[Log]:
        return [each.log for each in self.replays]

    @property
    def opening(self) -> list[Discrepancy]:
        return [discrepancy for each in self.replays for discrepancy in each.opening]

    @property
    def unexplained(self) -> list[Discrepancy]:
        return [*self.opening, *self.earlier, *self.misses.values()]

    def worse_than(self, other: Inquiry) -> list[Point]:
        """The events at which these rules get something wrong that the other's get right."""
        return [
            point
            for point, miss in self.misses.items()
            if point not in other.misses or miss.errors - other.misses[point].errors
        ]
