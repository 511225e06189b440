"""The measures of Thai et al. (2022) for some series, each with its 95% interval."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from math import inf

from ruleshift.planners.estimates import Estimate, mean_of, ratio_of, share_of
from ruleshift.tournaments.plan import watches
from ruleshift.tournaments.trials import Trial


@dataclass(frozen=True)
class Detection:
    """docs/tournament.md defines each measure. One with nothing to measure is None."""

    series: int
    never_showed: int
    broke_a_rule: int
    caught_on_the_step: int
    false_rule_alarms: int
    false_chance_alarms: int
    false_habit_alarms: int
    cdt: Estimate | None
    recall: Estimate | None
    delay: Estimate | None
    wait: Estimate | None
    lines_waited: Estimate | None
    predicts: Estimate | None

    @property
    def false_alarms(self) -> int:
        return self.false_rule_alarms + self.false_chance_alarms + self.false_habit_alarms

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> Detection:
        novel = [each for each in trials if each.onset]
        shown = [each for each in novel if each.showed]
        false = Counter(alarm.kind for each in trials for alarm in each.false_alarms)
        return cls(
            series=len(trials),
            never_showed=len(novel) - len(shown),
            broke_a_rule=sum(each.first_break is not None for each in novel),
            caught_on_the_step=sum(each.on_the_step for each in novel),
            false_rule_alarms=false["rule"],
            false_chance_alarms=false["chance"],
            false_habit_alarms=false["habit"],
            cdt=share_of([bool(each.detected and not each.false_alarms) for each in shown]),
            recall=share_of([bool(each.detected) for each in novel]),
            delay=_count([each.wait for each in novel if each.detected]),
            wait=_count([each.wait for each in novel]),
            lines_waited=_count([each.lines_waited for each in novel]),
            predicts=share_of([x.predicts for x in shown if x.predicts is not None]),
        )


@dataclass(frozen=True)
class Lead:
    """How far the subject is ahead of another agent on the same seeds: in wins, and in alarms."""

    before: Estimate | None
    after: Estimate | None
    overall: Estimate | None
    games_sooner: Estimate | None
    lines_sooner: Estimate | None

    @classmethod
    def of(cls, ours: Sequence[Trial], theirs: Sequence[Trial], *, watching: bool) -> Lead:
        others = {each.series[:2]: each for each in theirs}
        pairs = [(each, others[each.series[:2]]) for each in ours if each.series[:2] in others]
        before, after = (list(_gaps(pairs, novel=novel)) for novel in (False, True))
        raced = [(own, other) for own, other in pairs if watching and own.onset and other.onset]
        return cls(
            _lead(before),
            _lead(after),
            _lead(before + after),
            mean_of([other.wait - own.wait for own, other in raced]),
            mean_of([other.lines_waited - own.lines_waited for own, other in raced]),
        )


@dataclass(frozen=True)
class Arm:
    """One agent in the subject's part. Its win rates are before and after the onset."""

    agent: str
    games_before: int
    games_after: int
    before: Estimate | None
    after: Estimate | None
    nrp: Estimate | None
    detection: Detection | None
    lead: Lead | None


@dataclass(frozen=True)
class Scores:
    """For one novelty, a class of them, or all. The first arm is the subject's own."""

    name: str
    arms: Sequence[Arm]

    @classmethod
    def of(cls, name: str, trials: Sequence[Trial], agents: Sequence[str]) -> Scores:
        by_agent = {agent: [x for x in trials if x.series.agent == agent] for agent in agents}
        arms: list[Arm] = []
        for agent, own in by_agent.items():
            before, after = (_wins(own, novel=novel) for novel in (False, True))
            both = watches(agent) and watches(agents[0])
            lead = Lead.of(by_agent[agents[0]], own, watching=both) if arms else None
            rates = (share_of(before), share_of(after), ratio_of(after, before))
            detection = Detection.of(own) if watches(agent) else None
            arms.append(Arm(agent, len(before), len(after), *rates, detection, lead))
        return cls(name, arms)

    def as_json(self) -> dict[str, object]:
        return {"name": self.name, "agents": [_as_json(arm) for arm in self.arms]}


def _wins(trials: Sequence[Trial], *, novel: bool) -> list[float]:
    return [
        win for x in trials for game, win in sorted(x.wins.items()) if x.is_novel(game) == novel
    ]


def _gaps(pairs: Sequence[tuple[Trial, Trial]], *, novel: bool) -> Iterator[float]:
    for own, other in pairs:
        for game in own.wins.keys() & other.wins.keys():
            if own.is_novel(game) == novel:
                yield own.wins[game] - other.wins[game]


def _lead(gaps: Sequence[float]) -> Estimate | None:
    """Nobody is ahead or behind by more than the whole win."""
    found = mean_of(gaps)
    return found and found.within((-1, 1))


def _count(counts: Sequence[int]) -> Estimate | None:
    """A count's interval does not reach below 0."""
    found = mean_of(counts)
    return found and found.within((0, inf))


def _as_json(value: object) -> object:
    if isinstance(value, Arm | Detection | Lead):
        return {each.name: _as_json(getattr(value, each.name)) for each in fields(value)}
    return value.as_json() if isinstance(value, Estimate) else value
