"""The rules and parameters of a game, each with the line that confirmed it, if any did."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import Source
from ruleshift.asp.problems import Location
from ruleshift.asp.terms import Signature, Term, functor, term_to_data
from ruleshift.reasoner.phrases import log_line_as_json

_MOST_NAMED = 5
_WIDTH = 98


@dataclass(frozen=True)
class RuleClaim:
    """A rule is confirmed by a step that went as predicted, and would not have without it."""

    source: Source
    head: Signature
    confirmed_at: Location | None

    @property
    def precondition(self) -> bool:
        return self.head == vocabulary.REFUSED

    @property
    def place(self) -> str:
        return f"{Path(self.source.location.file).name}:{self.source.location.line}"

    def __str__(self) -> str:
        return shorten(f"{self.place}: {self.source.text}", _WIDTH, placeholder=" ...")

    def as_json(self) -> dict[str, object]:
        return {
            "file": self.source.location.file,
            "line": self.source.location.line,
            "rule": self.source.text,
            "precondition": self.precondition,
            **_confirmation(self.confirmed_at),
        }


@dataclass(frozen=True)
class ParameterClaim:
    """A number is confirmed if zero or its double is contradicted, and a name if its absence is.

    It is `exact` if one more and one less are both contradicted, or the log shows it outright.
    It is not `testable` if it is compiled into the game's fixed tables, unless a log showed it.
    """

    name: Term
    value: Term
    confirmed_at: Location | None
    exact: bool
    testable: bool

    def __str__(self) -> str:
        return f"{self.name} = {self.value}"

    def as_json(self) -> dict[str, object]:
        return {
            "name": str(self.name),
            "value": term_to_data(self.value),
            "testable": self.testable,
            "exact": self.exact,
            **_confirmation(self.confirmed_at),
        }


Claim = RuleClaim | ParameterClaim


@dataclass(frozen=True)
class Coverage:
    """What some logs confirm. `str()` gives a few lines, and `listing()` all that is left open."""

    rules: Sequence[RuleClaim]
    parameters: Sequence[ParameterClaim]

    def __str__(self) -> str:
        preconditions, rules, parameters = self._open()
        lines = [self._headline()]
        if rules:
            lines.append(f"  Rules never confirmed: {_by_file(rules)}.")
        if preconditions:
            lines.append(f"  Preconditions never seen to refuse a move: {_by_file(preconditions)}.")
        if parameters:
            names = [(functor(claim.name), str(claim.name)) for claim in parameters]
            lines.append(f"  Parameters never confirmed: {_grouped(names)}.")
        return "\n".join(lines)

    def listing(self) -> str:
        return "\n".join([self._headline(), *self._sections()])

    def as_json(self) -> dict[str, object]:
        return {
            "rules": [claim.as_json() for claim in self.rules],
            "parameters": [claim.as_json() for claim in self.parameters],
        }

    def _open(self) -> tuple[list[RuleClaim], list[RuleClaim], list[ParameterClaim]]:
        rules = [claim for claim in self.rules if not claim.confirmed_at]
        return (
            [claim for claim in rules if claim.precondition],
            [claim for claim in rules if not claim.precondition],
            [claim for claim in self.parameters if claim.testable and not claim.confirmed_at],
        )

    def _headline(self) -> str:
        testable = [claim for claim in self.parameters if claim.testable]
        rules, parameters = (
            f"{sum(bool(claim.confirmed_at) for claim in claims)} of {len(claims)}"
            for claims in (self.rules, testable)
        )
        return f"The evidence confirms {rules} rules and {parameters} parameters."

    def _sections(self) -> Iterator[str]:
        preconditions, rules, parameters = self._open()
        loose = [claim for claim in self.parameters if claim.confirmed_at and not claim.exact]
        sections: dict[str, Sequence[Claim]] = {
            "Rules never confirmed": rules,
            "Preconditions never seen to refuse a move": preconditions,
            "Parameters never confirmed": parameters,
            "Parameters confirmed, but not to their exact value": loose,
            "Parameters that cannot be varied": [x for x in self.parameters if not x.testable],
        }
        for title, claims in sections.items():
            if claims:
                yield from ("", f"{title}:", *(f"  {claim}" for claim in claims))


def _confirmation(place: Location | None) -> dict[str, object]:
    return {
        "confirmed": place is not None,
        "confirmed_at": place and log_line_as_json(place),
    }


def _by_file(claims: Sequence[RuleClaim]) -> str:
    return _grouped([(Path(claim.source.location.file).name, claim.place) for claim in claims])


def _grouped(members: Sequence[tuple[str, str]]) -> str:
    """A few members are named, and many are counted by group."""
    if len(members) <= _MOST_NAMED:
        return ", ".join(name for _, name in members)
    largest = Counter(group for group, _ in members).most_common(_MOST_NAMED)
    rest = len(members) - sum(count for _, count in largest)
    groups = ", ".join(f"{group} ({count})" for group, count in largest)
    return f"{groups} and {rest} more" if rest else groups
