"""One series, as it is marked: when the rules changed, when that showed, and who noticed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ruleshift.agents.agent import Alarm
from ruleshift.tournaments.plan import Plan, Series, newcomer
from ruleshift.tournaments.records import Record


class Moment(NamedTuple):
    game: int
    line: int


@dataclass
class Trial:
    """Takes the series' records in any order.

    marked   the world can tell which line broke the rules
    changed  the rival, numbered from 1, whose place another agent takes; then no rule changes
    wins     the subject's share of the win, by game
    lines    the length of each game's log
    onset    the first game under the novelty
    skewed   the first game in which chance drew at other odds
    """

    series: Series
    marked: bool
    wins: dict[int, float] = field(default_factory=dict)
    lines: dict[int, int] = field(default_factory=dict)
    onset: int | None = None
    first_break: Moment | None = None
    skewed: int | None = None
    alarms: list[tuple[Moment, Alarm]] = field(default_factory=list)
    learned: str = ""
    predicts: bool | None = None
    last: int = 0
    changed: int | None = None
    habits: Sequence[str] = ()

    @classmethod
    def of(cls, plan: Plan, series: Series) -> Trial:
        changed = plan.replaced + 1 if newcomer(series.novelty) else None
        return cls(series, marked=not plan.gnome, changed=changed)

    def add(self, record: Record, win: float) -> None:
        game = record.game
        self.wins[game], self.lines[game] = win, record.lines
        if record.novel:
            self.onset = min(game, self.onset or game)
        if record.skewed:
            self.skewed = min(game, self.skewed or game)
        if record.first_break:
            broken = Moment(game, record.first_break)
            self.first_break = min(broken, self.first_break or broken)
        if record.alarms:
            self.alarms += [(Moment(game, alarm.line), alarm) for alarm in record.alarms]
            self.alarms.sort(key=lambda each: each[0])
        if game > self.last:
            self.last, self.learned, self.predicts = game, record.learned, record.predicts
            self.habits = record.habits

    def is_novel(self, game: int) -> bool:
        return self.onset is not None and game >= self.onset

    def is_true(self, moment: Moment, alarm: Alarm) -> bool:
        """An alarm is true once the novelty has shown or, where nobody can tell, has begun.

        One about habits is true only of a rival who has been replaced.
        """
        if self.changed or alarm.rival:
            return alarm.rival == self.changed and self.is_novel(moment.game)
        if not self.marked:
            return self.is_novel(moment.game)
        if alarm.statistical and self.skewed and moment.game >= self.skewed:
            return True
        return self.first_break is not None and moment >= self.first_break

    def is_false(self, moment: Moment, alarm: Alarm) -> bool:
        """New rules may well change a rival's habits, so an alarm about that counts neither way."""
        excused = alarm.rival and not self.changed and self.is_novel(moment.game)
        return not (excused or self.is_true(moment, alarm))

    @property
    def showed(self) -> bool:
        """False only if it is known that no agent could have noticed anything."""
        if self.changed or not self.marked:
            return self.onset is not None
        return bool(self.first_break or self.skewed)

    @property
    def detected(self) -> Moment | None:
        return next((moment for moment, alarm in self.alarms if self.is_true(moment, alarm)), None)

    @property
    def false_alarms(self) -> list[Alarm]:
        return [alarm for moment, alarm in self.alarms if self.is_false(moment, alarm)]

    @property
    def on_the_step(self) -> bool:
        return any(at == self.first_break and alarm.kind == "rule" for at, alarm in self.alarms)

    @property
    def wait(self) -> int:
        """The games from the onset to the alarm or, with none, to the end of the series."""
        return (self.detected.game if self.detected else self.last + 1) - (self.onset or 0)

    @property
    def lines_waited(self) -> int:
        """The same in lines of play, which tells apart two alarms in one game."""
        end = self.detected or Moment(self.last + 1, 0)
        whole = (self.lines.get(game, 0) for game in range(self.onset or 1, end.game))
        return sum(whole) + end.line

    def as_json(self) -> dict[str, object]:
        return {
            "series": self.series.number,
            "agent": self.series.agent,
            "onset": self.onset,
            "first_break": self.first_break and self.first_break._asdict(),
            "detected": self.detected and self.detected._asdict(),
            "false_alarms": [alarm.summary for alarm in self.false_alarms],
            "changed_habits": [alarm.summary for _, alarm in self.alarms if alarm.rival],
            "learned": self.learned,
            "habits": list(self.habits),
            "predicts": self.predicts,
        }


def by_belief(trials: Iterable[Trial]) -> list[tuple[str, list[Trial]]]:
    """Each overlay that was learned, with the series that ended on its rules, commonest first.

    Comments may differ from series to series. The fullest are shown, so that no doubt is hidden.
    """
    groups: dict[object, list[Trial]] = {}
    for trial in trials:
        if text := trial.learned.strip():
            rules = tuple(line for line in text.splitlines() if not line.startswith("%"))
            groups.setdefault(rules or text, []).append(trial)
    ranked = sorted(groups.values(), key=len, reverse=True)
    return [(max((each.learned for each in group), key=len), group) for group in ranked]
