"""A comparison's figures, over its seeds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from ruleshift.contests.records import Contest, Entry
from ruleshift.planners.neural.measures import Measure
from ruleshift.planners.text_tables import Table

NOTHING = "-"


class Spread(NamedTuple):
    """A few seeds make no interval, so this has their mean, their least and their greatest."""

    mean: float
    least: float
    greatest: float

    @classmethod
    def of(cls, values: Iterable[float | None]) -> Spread | None:
        known = [each for each in values if each is not None]
        return cls(fmean(known), min(known), max(known)) if known else None

    def __format__(self, spec: str) -> str:
        mean, least, greatest = (format(each, spec) for each in self)
        return mean if least == greatest else f"{mean} ({least} to {greatest})"


@dataclass(frozen=True)
class Standing:
    """One learner under one policy, with an entry for each seed."""

    policy: str
    learner: str
    entries: Sequence[Entry]

    @property
    def result(self) -> Spread | None:
        return Spread.of(each.assessment.result.mean for each in self.entries)

    @property
    def agreement(self) -> Spread | None:
        return Spread.of(x.agreement for x in self.entries if x.learner != "script")

    def violations(self, rule: str) -> Spread | None:
        """The share of the choices that the rule applied to in which it was broken."""
        conducts = (each.assessment.conduct for each in self.entries)
        return Spread.of(each[rule].rate for each in conducts if rule in each)


@dataclass(frozen=True)
class Comparison:
    game: str
    contest: Contest
    entries: Sequence[Entry]

    @property
    def measure(self) -> Measure:
        return self.entries[0].assessment.measure

    @property
    def policies(self) -> list[str]:
        return list(dict.fromkeys(each.policy for each in self.entries))

    def rules(self, policy: str) -> list[str]:
        return sorted({r for x in self.entries if x.policy == policy for r in x.assessment.conduct})

    def standings(self, policy: str) -> list[Standing]:
        own = [each for each in self.entries if each.policy == policy]
        learners = dict.fromkeys(each.learner for each in own)
        return [Standing(policy, name, [x for x in own if x.learner == name]) for name in learners]

    def baseline(self, policy: str) -> Spread | None:
        """The agreement of the most common legal action."""
        scripts = (x for x in self.entries if x.policy == policy and x.learner == "script")
        return Spread.of(each.agreement for each in scripts)

    def table(self, policy: str) -> Table:
        rules, unit = self.rules(policy), " %" if self.measure.is_loss else ""
        rows = [["", self.measure.name + unit, "agreement %", *(f"{x} broken %" for x in rules)]]
        for each in self.standings(policy):
            broken = (_percent(each.violations(rule), ".2f") for rule in rules)
            rows.append([each.learner, f"{each.result:,.1f}", _percent(each.agreement), *broken])
        return Table(f"Policy {policy}:", rows)

    def findings(self, policy: str) -> Iterator[str]:
        yield f"The most common legal action gets an agreement of {self.baseline(policy):.1%}."
        named = {each.learner: each for each in self.standings(policy)}
        for rule in self.rules(policy):
            pairs = zip(named["lamarck"].entries, named["backprop"].entries, strict=True)
            conducts = [[each.assessment.conduct.get(rule) for each in pair] for pair in pairs]
            if better := [ours.rate < theirs.rate for ours, theirs in conducts if ours and theirs]:
                yield (
                    f"Seeds under which lamarck kept the {rule} rule better than backprop: "
                    f"{sum(better)} of {len(better)}."
                )
        for name, each in named.items():
            if cut := sum(entry.assessment.unfinished for entry in each.entries):
                yield f"Games of {name} that were cut off, and count as lost: {cut:,}."

    @property
    def method(self) -> str:
        games, count = len(self.entries[0].assessment.results), self.contest.seeds
        seeds = f"{count} seeds, with the least and the greatest" if count > 1 else "those games"
        return (
            f"Each training had {self.contest.seconds:g} s of CPU time, and was tested in {games} "
            f"fresh games. A figure is the mean over {seeds}."
        )

    def __str__(self) -> str:
        blocks = ("\n".join([str(self.table(x)), *self.findings(x)]) for x in self.policies)
        return "\n\n".join([*blocks, self.method])

    def as_json(self) -> dict[str, object]:
        standings = [
            {
                "policy": policy,
                "learner": each.learner,
                "result": _as_json(each.result),
                "agreement": _as_json(each.agreement),
                "violations": {x: _as_json(each.violations(x)) for x in self.rules(policy)},
            }
            for policy in self.policies
            for each in self.standings(policy)
        ]
        trainings = [
            each.model_dump(exclude={"assessment"}) | each.assessment.as_json()
            for each in self.entries
            if each.generations
        ]
        return {
            "measure": self.measure.name,
            "standings": standings,
            "baselines": {policy: _as_json(self.baseline(policy)) for policy in self.policies},
            "trainings": trainings,
        }


def _percent(share: Spread | None, spec: str = ".1f") -> str:
    return format(Spread(*(100 * each for each in share)), spec) if share else NOTHING


def _as_json(spread: Spread | None) -> dict[str, float] | None:
    return spread._asdict() if spread else None
