"""A proposed change to the rules, and how it fared against the logs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy
from ruleshift.reasoner.diagnosis.effort import Work
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point

_SHORTEST_EPISODE = 3


@dataclass(frozen=True)
class Bounds:
    """What the evidence says of a number that it does not fix. None is no bound at all."""

    subject: str
    low: int | None
    high: int | None

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.subject} is {self.low} or more"
        if self.low is None:
            return f"{self.subject} is {self.high} or less"
        return f"{self.subject} is between {self.low} and {self.high}"

    def as_json(self) -> dict[str, object]:
        return {"subject": self.subject, "low": self.low, "high": self.high}


@dataclass(frozen=True)
class Hypothesis:
    """An overlay, as `rules`. Each bit of its `size` halves its odds before any evidence.

    If it only changes parameters, `parameters` gives their old and new values. It makes a
    `new_kind` of thing if it adds a member to a relation, or gives some a view of their own.
    Its `presumed` conditions held whenever an action was taken, but no refusal shows the need.
    """

    summary: str
    rules: tuple[str, ...]
    size: float
    parameters: Mapping[Term, tuple[Term, Term]] = field(default_factory=dict)
    bounds: tuple[Bounds, ...] = ()
    new_kind: bool = False
    presumed: tuple[str, ...] = ()

    def joined(self, other: Hypothesis) -> Hypothesis:
        """The two as parts of one change."""
        return Hypothesis(
            f"{self.summary}; {other.summary}",
            self.rules + other.rules,
            self.size + other.size,
            {**self.parameters, **other.parameters},
            self.bounds + other.bounds,
            self.new_kind or other.new_kind,
            self.presumed + other.presumed,
        )


def parameter_change(name: Term, old: Term, new: Term, size: float) -> Hypothesis:
    summary = f"{name} is {new}, not {old}"
    return Hypothesis(summary, (f"override({name}, {new}).",), size, {name: (old, new)})


@dataclass(frozen=True)
class Trial:
    """The logs, replayed under a hypothesis.

    mended   the discrepancies that it explains, wholly or in part
    broken   the events that it gets wrong and the old rules got right
    """

    hypothesis: Hypothesis
    before: Inquiry
    after: Inquiry
    mended: Mapping[Point, Discrepancy]
    broken: list[Point]

    @cached_property
    def earlier(self) -> list[Point]:
        """The broken events before the first that it mends."""
        first = min(self.mended, default=None)
        return [point for point in self.broken if first and point < first]

    @cached_property
    def later(self) -> list[Point]:
        """Those after the last. A parameter may have changed back; a few lines cannot show it."""
        if not self.hypothesis.parameters or len(self.mended) < _SHORTEST_EPISODE:
            return []
        last = max(self.mended)
        later = [point for point in self.broken if point > last]
        return later if len(later) >= _SHORTEST_EPISODE else []

    @property
    def onset(self) -> Point | None:
        """Where it shows first, if play went by the old rules until then."""
        return min(self.mended) if self.earlier else None

    @cached_property
    def errors_mended(self) -> frozenset[tuple[Point, Term]]:
        left = self.after.misses
        return frozenset(
            (point, error)
            for point, miss in self.mended.items()
            for error in miss.errors
            if point not in left or error not in left[point].errors
        )

    @property
    def sound(self) -> bool:
        """It mends something, and spoils nothing for as long as it is in force."""
        return bool(self.mended) and len(self.broken) == len(self.earlier) + len(self.later)

    @property
    def outcome(self) -> Inquiry:
        return self.after.starting_at(self.onset, self.before) if self.onset else self.after


def put_on_trial(hypothesis: Hypothesis, inquiry: Inquiry) -> Trial | None:
    """None if the hypothesis does not even make a game."""
    inquiry.effort.spend(0 if hypothesis.parameters else Work.COMPILATION)
    try:
        after = inquiry.under(inquiry.theory.plus(hypothesis.rules, hypothesis.parameters))
    except InputError:
        return None
    mended = {point: inquiry.misses[point] for point in inquiry.worse_than(after)}
    return Trial(hypothesis, inquiry, after, mended, after.worse_than(inquiry))
