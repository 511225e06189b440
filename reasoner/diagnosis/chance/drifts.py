"""A change in chance's weights, as a diagnosis reports it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ruleshift.asp.problems import Location
from ruleshift.asp.terms import Term, arguments, compound, functor
from ruleshift.reasoner.diagnosis.chance.betting import FALSE_ALARM_RATE
from ruleshift.reasoner.diagnosis.chance.fitting import Fit
from ruleshift.reasoner.diagnosis.chance.weights import Weights
from ruleshift.reasoner.diagnosis.novelties import SETTLED_ABOVE, Novelty
from ruleshift.reasoner.phrases import counted, listed, log_line, log_line_as_json

_MOST_NAMED = 4


@dataclass(frozen=True)
class Estimate:
    """One outcome's new weight, with its 95% interval, and the counts that it rests on."""

    outcome: Term
    weight: int
    low: float
    high: float
    seen: int
    expected: float

    def __str__(self) -> str:
        return (
            f"{self.outcome} came up {counted(self.seen, 'time')}, where the rules "
            f"expect {self.expected:.0f}. Its weight is {self.low:.2f} to {self.high:.2f}, "
            "with 95% confidence."
        )

    def as_json(self) -> dict[str, object]:
        return {
            "outcome": str(self.outcome),
            "weight": self.weight,
            "low": self.low,
            "high": self.high if math.isfinite(self.high) else None,
            "seen": self.seen,
            "expected": self.expected,
        }


@dataclass(frozen=True, kw_only=True)
class Drift(Novelty):
    """New weights for a source of chance.

    alarm      the line at which the test objected, though it broke no rule
    draws      how many the estimates rest on
    caveat     why the weights cannot be the whole story, if they cannot
    completes  the novelty that brought in these outcomes, and that this one includes
    """

    alarm: Location
    draws: int = 0
    estimates: Sequence[Estimate] = ()
    caveat: str | None = None
    completes: Novelty | None = None

    @property
    def settled(self) -> bool:
        if self.caveat or (self.completes and not self.completes.settled):
            return False
        return self.probability >= SETTLED_ABOVE

    def including(self, other: Novelty) -> Drift:
        """A new die and its weights are one novelty."""
        assert self.hypothesis
        assert other.hypothesis
        whole = other.hypothesis.joined(self.hypothesis)
        return replace(self, evidence=other.evidence, hypothesis=whole, completes=other)

    def notes(self) -> Iterator[str]:
        yield from self.completes.notes() if self.completes else ()
        yield (
            f"Evidence: the test of chance objected at {log_line(self.alarm)}. "
            f"Its false-alarm rate is at most {FALSE_ALARM_RATE:.1%}."
        )
        if self.estimates:
            yield f"In {self.draws} draws{' since the change' if self.onset else ''}:"
        yield from (f"  {estimate}" for estimate in self.estimates)
        if self.onset:
            span = f"after {log_line(self.onset.after)}, and by {log_line(self.onset.by)}"
            yield f"It probably {'began' if self.estimates else 'ended'} {span}."
        if self.caveat:
            yield self.caveat
        if self.rivals:
            yield f"Of the weights that fit, these are {self.probability:.0%} likely. Next come:"
        yield from (f"  {each.probability:.0%}: {each.hypothesis.summary}" for each in self.rivals)

    def as_json(self) -> dict[str, object]:
        chance = {
            "false_alarm_rate": FALSE_ALARM_RATE,
            "alarm": log_line_as_json(self.alarm),
            "draws": self.draws,
            "weights": [estimate.as_json() for estimate in self.estimates],
            "caveat": self.caveat,
        }
        return {**super().as_json(), "chance": chance}


def estimates(fit: Fit) -> list[Estimate]:
    """One for each weight that changed."""
    tally, weights = fit.tally, fit.weights
    expected, changed = tally.exposure(tally.units) * tally.units, tally.changed(weights)
    return [
        Estimate(
            kind,
            weights.values[column],
            *tally.interval(weights, column),
            int(tally.counts[column]),
            float(expected[column]),
        )
        for column, kind in enumerate(fit.kinds)
        if changed[column]
    ]


def summary(fit: Fit, weights: Weights) -> str:
    changed = fit.tally.changed(weights)
    parts = [
        _change(kind, weights.values[column], int(fit.tally.units[column]), fit.steady[column])
        for column, kind in enumerate(fit.kinds)
        if changed[column] and weights.values[column]
    ]
    if gone := [str(kind) for kind, new in zip(fit.kinds, weights.values, strict=True) if not new]:
        parts.insert(0, f"chance never picks {listed(gone, _MOST_NAMED)}")
    if len(parts) > _MOST_NAMED:
        parts[_MOST_NAMED - 1 :] = [f"{len(parts) - _MOST_NAMED + 1} more weights differ"]
    if weights.scale > 1:
        parts.append(f"the other weights are multiplied by {weights.scale}")
    return "; ".join(parts) or "the weights are as they were"


def source_name(fit: Fit) -> Term:
    """What the source's outcomes have in common, such as `die(1,_)`."""
    first, *others = fit.kinds
    alike = [arguments(each) for each in fit.kinds if functor(each) == functor(first)]
    if len(alike) <= len(others) or not arguments(first):
        return first
    shared = (column[0] if len(set(column)) == 1 else "_" for column in zip(*alike, strict=False))
    return compound(functor(first), *shared)


def _change(kind: Term, new: int, old: int, steady: bool) -> str:
    if not steady:
        return f"the weight of {kind} is multiplied by {new}"
    return f"{kind} has weight {new}" + f", not {old}" * (new != old)
