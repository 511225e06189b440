"""What an edit did in paired games, and whether that is more than luck."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean, stdev
from typing import Literal, NamedTuple, TypeAlias

from ruleshift.planners.estimates import Estimate, mean_of
from ruleshift.planners.tasks.series import Played

Verdict: TypeAlias = Literal["helps", "undecided", "no help", "no change", "not due to the change"]

# In standard errors. The bar is high, as each edit is looked at several times and is one of many.
_SURE_EARLY, _SURE_AT_LAST = 3.0, 2.4
_CLEAR = 2.0
_HOPEFUL = (0.3, 1.3, 1.6)
_MORE_UNFINISHED = 0.1

_MEASURES: dict[str, Callable[[Played], float]] = {
    "score": lambda game: game.score,
    "refused": lambda game: game.tally.refused.total(),
    "stalls": lambda game: game.tally.stalls,
    "moves": lambda game: game.moves,
    "unfinished": lambda game: not game.finished,
}


def certainty(differences: Sequence[float]) -> float:
    """The mean, in standard errors."""
    mean = fmean(differences)
    spread = stdev(differences) if len(differences) > 1 else 0
    if not spread:
        return math.copysign(math.inf, mean) if mean else 0
    return mean / spread * math.sqrt(len(differences))


def met(game: Played, task: str) -> bool:
    return task in game.tally.begun and not game.tally.missed[task]


@dataclass(frozen=True)
class Change:
    """One measure in each game, before and after."""

    before: Sequence[float]
    after: Sequence[float]

    @cached_property
    def differences(self) -> list[float]:
        return [new - old for old, new in zip(self.before, self.after, strict=True)]

    @property
    def gain(self) -> Estimate:
        return mean_of(self.differences) or Estimate(0)

    @property
    def fell(self) -> bool:
        """A count that is lower in some games and higher in none is not lower by luck."""
        is_steady = min(self.differences) < 0 and max(self.differences) <= 0
        return is_steady or certainty(self.differences) <= -_SURE_EARLY

    def as_json(self) -> dict[str, object]:
        return {"before": fmean(self.before), "after": fmean(self.after), **self.gain.as_json()}


class Aim(NamedTuple):
    """What counts beside the score: that a task meets its `goal`, or that less is done for it."""

    goal: str | None = None
    fewer_moves: bool = False


@dataclass(frozen=True)
class Effect:
    """The same games by two models."""

    before: Sequence[Played]
    after: Sequence[Played]
    aim: Aim = field(default_factory=Aim)

    def toward(self, aim: Aim) -> Effect:
        return replace(self, aim=aim)

    def loses(self, task: str) -> bool:
        return certainty(self.toward(Aim(task)).changes["goal_met"].differences) <= -_SURE_EARLY

    def outdoes(self, other: Effect) -> bool:
        """Whether it surely gains more, in the games that both have played."""
        return self._lead(other) >= _SURE_EARLY

    def exceeds(self, control: Effect) -> bool:
        """Whether this owes something to the rules, given the same edit under the old ones.

        An edit that only saves moves must have cost points there.
        """
        if not self.scores_more:
            return certainty(control.score.differences) <= -_CLEAR
        extra = self._lead(control)
        return extra >= _CLEAR or (extra > 0 and 2 * control.score.gain.mean < self.score.gain.mean)

    def _lead(self, other: Effect) -> float:
        pairs = zip(self.score.differences, other.score.differences, strict=False)
        return certainty([own - theirs for own, theirs in pairs])

    @cached_property
    def changes(self) -> dict[str, Change]:
        measures = dict(_MEASURES)
        if goal := self.aim.goal:
            measures["goal_met"] = lambda game: met(game, goal)
        return {
            name: Change([float(of(e)) for e in self.before], [float(of(e)) for e in self.after])
            for name, of in measures.items()
        }

    @property
    def score(self) -> Change:
        return self.changes["score"]

    @property
    def is_none(self) -> bool:
        return not any(any(change.differences) for change in self.changes.values())

    @property
    def scores_more(self) -> bool:
        return certainty(self.score.differences) >= _SURE_AT_LAST

    @property
    def mends(self) -> bool:
        """Fewer actions are refused, the model is less often at a loss, or the goal is met more."""
        changes = self.changes
        goal = changes["goal_met"].differences if self.aim.goal else [0]
        return changes["refused"].fell or changes["stalls"].fell or certainty(goal) >= _SURE_EARLY

    @property
    def merit(self) -> tuple[float, float]:
        goal = self.changes["goal_met"].gain.mean if self.aim.goal else 0
        return self.score.gain.mean, goal - self.changes["refused"].gain.mean

    def verdict(self, look: int, *, last: bool) -> Verdict:
        """`look` counts the earlier verdicts on fewer of the same games."""
        if self.is_none:
            return "no change"
        sure = certainty(self.score.differences)
        # To leave decisions to the world, or games unfinished, is no design.
        stalls_more = certainty(self.changes["stalls"].differences) >= _SURE_EARLY
        if stalls_more or self.changes["unfinished"].gain.mean > _MORE_UNFINISHED:
            return "no help"
        if sure >= (_SURE_AT_LAST if last else _SURE_EARLY):
            return "helps"
        spares = self.mends or (self.aim.fewer_moves and self.changes["moves"].fell)
        if spares and sure >= 0 and (last or not any(self.score.differences)):
            return "helps"
        hopeful = -1 if spares else _HOPEFUL[min(look, len(_HOPEFUL) - 1)]
        return "undecided" if sure >= hopeful else "no help"

    def __str__(self) -> str:
        score = self.score
        lines = [f"score {fmean(score.before):.1f} -> {fmean(score.after):.1f}, {score.gain:+.1f}"]
        words = {
            "refused": "refused actions a game {:.1f} -> {:.1f}",
            "stalls": "decisions with no action {:.1f} -> {:.1f}",
            "unfinished": "unfinished {:.0%} -> {:.0%}",
        }
        for name, change in self.changes.items():
            means = fmean(change.before), fmean(change.after)
            if name == "goal_met":
                lines.append(f"goal of `{self.aim.goal}` met {means[0]:.0%} -> {means[1]:.0%}")
            elif name == "moves" and self.aim.fewer_moves:
                lines.append(f"moves a game {means[0]:.1f} -> {means[1]:.1f}")
            elif name in words and any(means):
                lines.append(words[name].format(*means))
        return f"{len(self.before):,} paired games: " + "; ".join(lines)

    def as_json(self) -> dict[str, object]:
        changes = {name: change.as_json() for name, change in self.changes.items()}
        return {"games": len(self.before), **changes}
