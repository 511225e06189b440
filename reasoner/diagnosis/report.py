"""The result of a diagnosis, for people, for programs and as an overlay."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Log
from ruleshift.reasoner.diagnosis.coverage.claims import Coverage
from ruleshift.reasoner.diagnosis.coverage.confirming import coverage_of
from ruleshift.reasoner.diagnosis.inquiry import Inquiry
from ruleshift.reasoner.diagnosis.novelties import Novelty

HEADING = "Learned by `ruleshift diagnose`"
_COMMENT_WIDTH = 96
_MOST_UNEXPLAINED = 6


@dataclass(frozen=True)
class Diagnosis:
    """What some logs say of the rules.

    first_violation_lines  for each log, the first line that the rules as given cannot account for
    unexplained            how many lines the learned rules still get wrong
    inquiry                the logs, replayed under the learned rules
    timed_out              the search was stopped at its time limit
    """

    logs: Sequence[Log]
    first_violation_lines: Sequence[int | None]
    novelties: Sequence[Novelty]
    unexplained: int
    inquiry: Inquiry = field(repr=False)
    timed_out: bool = False

    @property
    def novel(self) -> bool:
        return bool(self.novelties)

    @property
    def game(self) -> Game:
        """The game under the learned rules."""
        return self.inquiry.theory.game

    @cached_property
    def coverage(self) -> Coverage | None:
        """What the logs confirm of those rules. It is None on the clingo engine."""
        return coverage_of(self.inquiry)

    def overlay(self) -> str:
        """What was learned, as the text of an overlay that is commented with its evidence."""
        learned = [novelty for novelty in self.novelties if novelty.rules]
        # Where a parameter changed twice, the overlay describes the rules as they stand now.
        superseded: tuple[str, ...] = ()
        blocks = []
        for novelty in reversed(learned):
            changes = novelty.hypothesis.parameters if novelty.hypothesis else {}
            rules = [f"% {rule}" if rule.startswith(superseded) else rule for rule in novelty.rules]
            superseded += tuple(f"override({name}," for name in changes)
            doubt = "" if novelty.settled else ", not settled"
            title = f"{novelty.summary} ({novelty.novelty_class}{doubt})"
            # `explain` quotes the comment above a rule, so the evidence goes below.
            evidence = "\n".join(map(_comment, novelty.notes()))
            blocks.append("\n".join([_comment(title), *rules, "", evidence]))
        heading = HEADING + ("." if learned else ": no rule.")
        if self.unexplained:
            heading += f" {self._left_over()}"
        return "\n\n".join([_comment(heading), *reversed(blocks)]) + "\n"

    def __str__(self) -> str:
        """Finding nothing means little without what was never tested, so that is added."""
        if self.novel or self.coverage is None:
            return self._findings()
        return f"{self._findings()}\n\n{self.coverage}"

    def with_coverage(self) -> str:
        """The report, with everything that the logs leave unconfirmed."""
        listing = self.coverage.listing() if self.coverage else "Coverage needs the native engine."
        return f"{self._findings()}\n\n{listing}"

    def _findings(self) -> str:
        verdicts = map(_verdict, self.logs, self.first_violation_lines)
        explained = [novelty for novelty in self.novelties if novelty.hypothesis]
        unexplained = [novelty for novelty in self.novelties if not novelty.hypothesis]
        parts = [
            "\n".join(verdicts),
            *map(str, explained),
            *map(str, unexplained[:_MOST_UNEXPLAINED]),
        ]
        if self.unexplained:
            parts.append(self._left_over())
        elif explained and not unexplained:
            parts.append("These rules account for every line.")
        return "\n\n".join(parts)

    def _left_over(self) -> str:
        lines = "1 line stays" if self.unexplained == 1 else f"{self.unexplained} lines stay"
        why = ": the search reached its time limit" if self.timed_out else ""
        return f"{lines} unexplained{why}."

    def as_json(self, *, with_coverage: bool = False) -> dict[str, object]:
        """Coverage is long and takes a compile of its own, so it has to be asked for."""
        coverage = self.coverage if with_coverage else None
        return {
            "novel": self.novel,
            "logs": [
                {"log": log.file, "lines": log.last_line, "first_violation_line": line}
                for log, line in zip(self.logs, self.first_violation_lines, strict=True)
            ],
            "novelties": [novelty.as_json() for novelty in self.novelties],
            "unexplained": self.unexplained,
            "timed_out": self.timed_out,
            "coverage": coverage and coverage.as_json(),
        }


def _verdict(log: Log, first_violation: int | None) -> str:
    if first_violation:
        return f"{log.file}: line {first_violation} is the first to break the rules"
    return f"{log.file}: no rule is broken in {log.last_line} line{'s' * (log.last_line > 1)}"


def _comment(text: str) -> str:
    """Text from a log stays inside the comment, whatever line breaks it holds."""
    indent = "% " + " " * (len(text) - len(text.lstrip()))
    words = " ".join(text.encode(errors="replace").decode().split())
    return textwrap.fill(
        words,
        _COMMENT_WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + "  ",
        break_long_words=False,
        break_on_hyphens=False,
    )
