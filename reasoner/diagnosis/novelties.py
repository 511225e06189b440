"""One change to the rules, as a diagnosis reports it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from textwrap import indent

from ruleshift.asp.problems import Location
from ruleshift.asp.terms import functor, term_to_data
from ruleshift.reasoner.diagnosis.classes import needs_no_action
from ruleshift.reasoner.diagnosis.discrepancies import EFFECTS, Discrepancy, NoveltyClass
from ruleshift.reasoner.diagnosis.hypotheses import Hypothesis
from ruleshift.reasoner.phrases import counted, log_line, log_line_as_json

SETTLED_ABOVE = 0.95
# How many rivals a report names, and the least probability that is worth naming.
MOST_RIVALS = 3
LEAST_SHOWN = 0.005
_ENOUGH_STEPS = 3
_MOST_LINES = 8
_MOST_EXAMPLES = 3


@dataclass(frozen=True)
class Rival:
    """Another hypothesis that fits. `test` is an observation that would tell it from the leader."""

    hypothesis: Hypothesis
    probability: float
    test: str | None

    def as_json(self) -> dict[str, object]:
        return {
            "summary": self.hypothesis.summary,
            "rules": list(self.hypothesis.rules),
            "probability": self.probability,
            "test": self.test,
        }


@dataclass(frozen=True)
class Onset:
    """Play last went by the old rule at `after`, and first by the new one at `by`."""

    after: Location
    by: Location

    def as_json(self) -> dict[str, object]:
        return {"after": log_line_as_json(self.after), "by": log_line_as_json(self.by)}


@dataclass(frozen=True)
class Novelty:
    """With no hypothesis it is unexplained. `probability` is its share among those that fit.

    A `patch` mends some of a kind of wrong effect, of which the rest is in doubt.
    """

    shown_as: NoveltyClass
    evidence: Sequence[Discrepancy]
    hypothesis: Hypothesis | None = None
    probability: float = 1.0
    rivals: Sequence[Rival] = ()
    onset: Onset | None = None
    patch: bool = False

    @cached_property
    def novelty_class(self) -> NoveltyClass:
        """An effect that follows any move is a trigger, whichever move showed it first."""
        if self.shown_as == NoveltyClass.ACTION_EFFECT and needs_no_action(self.rules):
            return NoveltyClass.STATE_TRIGGER
        return self.shown_as

    @property
    def summary(self) -> str:
        if self.hypothesis is None:
            return f"unexplained: {self.evidence[0].headline}"
        return self.hypothesis.summary

    @property
    def rules(self) -> tuple[str, ...]:
        return self.hypothesis.rules if self.hypothesis else ()

    @property
    def settled(self) -> bool:
        """False for a guess: one with a serious rival, a loose number or little evidence."""
        if self.hypothesis is None or self.probability < SETTLED_ABOVE or self.hypothesis.bounds:
            return False
        tested = len(self.evidence) >= _ENOUGH_STEPS and not self.hypothesis.presumed
        return self.is_plain or (tested and not self.patch)

    @property
    def is_plain(self) -> bool:
        """It was read off a header or changes a parameter, and so needed no new rule."""
        hypothesis = self.hypothesis
        return hypothesis is not None and (hypothesis.size == 0 or bool(hypothesis.parameters))

    @property
    def symptoms(self) -> set[object]:
        """Which kinds of fluent went wrong, after which kinds of move."""
        effects = (each for each in self.evidence if each.kind in EFFECTS)
        return {(each.pattern, functor(name)) for each in effects for name in each.errors}

    def joined(self, other: Novelty) -> Novelty:
        """This novelty with another part of the same change, such as a new action's effects."""
        assert self.hypothesis
        assert other.hypothesis
        known = {each.location for each in self.evidence}
        further = (each for each in other.evidence if each.location not in known)
        return replace(
            self,
            evidence=[*self.evidence, *further],
            hypothesis=self.hypothesis.joined(other.hypothesis),
            probability=self.probability * other.probability,
            rivals=[*self.rivals, *other.rivals],
        )

    def __str__(self) -> str:
        if self.hypothesis is None:
            heading = f"Unexplained ({self.novelty_class}): {self.evidence[0].headline}"
        else:
            doubt = "" if self.settled else ", not settled"
            heading = f"Novelty{doubt} ({self.novelty_class}): {self.summary}"
        rules = ["", *(indent(rule, "    ") for rule in self.rules), ""] if self.rules else []
        return "\n".join([heading, *rules, *(f"  {note}" for note in self.notes())])

    def notes(self) -> Iterator[str]:
        """The evidence, and how far it goes."""
        yield f"Evidence: {counted(len(self.evidence), 'line')} ({_lines(self.evidence)})"
        for each in self.evidence[: 1 if self.hypothesis else _MOST_EXAMPLES]:
            yield f"  line {each.location.line}: {each}"
        if self.onset:
            yield f"It began after {log_line(self.onset.after)}, and by {log_line(self.onset.by)}."
        for bounds in self.hypothesis.bounds if self.hypothesis else ():
            yield f"The evidence shows only that {bounds}."
        if self.hypothesis and self.hypothesis.presumed:
            presumed = ", ".join(self.hypothesis.presumed)
            yield f"`{presumed}` is presumed, as it held at every use. A try without it would tell."
        if self.patch:
            yield "Effects of the same kind are in doubt, so this may be part of a wider rule."
        if self.rivals:
            yield f"Of the hypotheses that fit, this is {self.probability:.0%} likely. The others:"
        for rival in self.rivals:
            yield f"  {rival.probability:.0%}: {rival.hypothesis.summary}"
            if rival.test:
                yield f"    To tell the two apart, watch for {rival.test}."

    def as_json(self) -> dict[str, object]:
        changes = self.hypothesis.parameters if self.hypothesis else {}
        bounds = self.hypothesis.bounds if self.hypothesis else ()
        return {
            "class": self.novelty_class.value,
            "summary": self.summary,
            "rules": list(self.rules),
            "explained": self.hypothesis is not None,
            "settled": self.settled,
            "probability": self.probability if self.hypothesis else None,
            "parameters": [
                {"name": str(name), "old": term_to_data(old), "new": term_to_data(new)}
                for name, (old, new) in changes.items()
            ],
            "bounds": [each.as_json() for each in bounds],
            "presumed": list(self.hypothesis.presumed if self.hypothesis else ()),
            "onset": self.onset and self.onset.as_json(),
            "alternatives": [rival.as_json() for rival in self.rivals],
            "evidence": [each.as_json() for each in self.evidence],
        }


def with_patches_marked(novelties: Sequence[Novelty]) -> Iterator[Novelty]:
    """A change that the language cannot say whole is learned in pieces, and one may look sure."""
    doubtful = [each.symptoms for each in novelties if not (each.settled or each.is_plain)]
    for each in novelties:
        learned = each.settled and not each.is_plain
        yield replace(each, patch=learned and any(each.symptoms & other for other in doubtful))


def _lines(evidence: Sequence[Discrepancy]) -> str:
    by_log: dict[str, list[str]] = {}
    for each in evidence[:_MOST_LINES]:
        by_log.setdefault(each.location.file, []).append(str(each.location.line))
    places = "; ".join(f"{Path(log).name}: {', '.join(lines)}" for log, lines in by_log.items())
    return places + (", ..." if len(evidence) > _MOST_LINES else "")
