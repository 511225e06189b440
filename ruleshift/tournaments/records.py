"""What is kept of each game, and of the tournament as a whole."""

from __future__ import annotations

from pydantic import BaseModel

from ruleshift.agents.agent import Alarm
from ruleshift.planners.payoff_range import loss_and_win_among
from ruleshift.tournaments.folders import Begun
from ruleshift.tournaments.plan import Plan, Series


class Label(BaseModel):
    """A novelty as the results name it, and the class or level that it is counted under."""

    name: str
    group: str


class Heading(Begun):
    """`release` stands for ruleshift's own code and rules. `payoffs` is their range, if known."""

    plan: Plan
    novelties: dict[str, Label]
    release: str
    payoffs: tuple[int, int] | None = None


class Record(BaseModel):
    """One game, numbered from 1 within its series.

    goals      by entry of the plan's players, or None if the game was cut short
    moved_for  by entry too: the moves that the world made for it
    alarms     the subject's first of each kind, and `learned` what it believed afterwards
    predicts   in the last game of a series: whether that predicts fresh play, if it can be told
    habits     in the last game too: what the subject made of its rivals
    """

    novelty: str | None
    series: int
    agent: str
    game: int
    novel: bool
    goals: list[int] | None
    moved_for: list[int] = []
    lines: int
    first_break: int | None
    skewed: bool
    alarms: list[Alarm]
    learned: str
    habits: list[str] = []
    predicts: bool | None
    cpu_seconds: float

    @property
    def of(self) -> Series:
        return Series(self.novelty, self.series, self.agent)

    def belongs_to(self, plan: Plan) -> bool:
        seats = len(plan.players)
        return (
            self.novelty in (plan.novelties or (None,))
            and self.agent in plan.arms
            and 1 <= self.series <= plan.series
            and 1 <= self.game <= plan.games
            and (self.goals is None or len(self.goals) == seats)
            and len(self.moved_for) in (0, seats)
        )

    def win(self, entry: int, payoffs: tuple[int, int] | None) -> float:
        """Ties share the win, and a game cut short has none.

        A lone player has as much of it as their goal is on the way up the range of `payoffs`.
        """
        if self.goals and len(self.goals) == 1:
            least, most = loss_and_win_among(payoffs)
            return min(max((self.goals[0] - least) / (most - least), 0), 1)
        if self.goals is None or self.goals[entry] < max(self.goals):
            return 0.0
        return 1 / self.goals.count(max(self.goals))
