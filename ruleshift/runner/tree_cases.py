"""Scenarios about a tree or about knowledge, in the format that `docs/solve.md` describes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from ruleshift.asp.problems import Location, Problem, refuse
from ruleshift.runner.discovery import TREE_KEYS
from ruleshift.runner.expectations.solving import TreeExpectations
from ruleshift.runner.fields import Filled, Words, Written, validated
from ruleshift.runner.scene import Failure
from ruleshift.runner.yaml_reader import Data, Pairs
from ruleshift.solving.schema import Setting
from ruleshift.solving.situation import Situation


class CaseSetting(Setting):
    expect: Written[TreeExpectations] | None = None


class TreeFile(CaseSetting):
    cases: Annotated[dict[Words, CaseSetting], Filled] | None = None


@dataclass(frozen=True)
class TreeCase:
    """One test. Its `settings` are those of the file and then its own."""

    name: str
    location: Location
    settings: tuple[CaseSetting, ...]

    def failures(self) -> Iterator[Failure]:
        expect = self.settings[-1].expect
        assert expect
        return expect.value.failures(Situation(self.settings))


def is_about_a_tree(data: Data) -> bool:
    """Whether a scenario names no game, but a tree or knowledge, at its top or in a case."""
    if not isinstance(data, Pairs):
        return False
    cases = next((value for key, value in data.items() if key == "cases"), None)
    parts = [data, *(cases.values() if isinstance(cases, Pairs) else [])]
    keys = {key for part in parts if isinstance(part, Pairs) for key in part}
    return "game" not in keys and not keys.isdisjoint(TREE_KEYS)


def tree_cases(data: Data, path: Path) -> list[TreeCase]:
    top = validated(TreeFile, data)
    if top.cases is None:
        cases = [TreeCase(path.stem, data.location, (top,))]
    else:
        cases = [TreeCase(name.value, name.location, (top, own)) for name, own in top.cases.items()]
        if top.expect:
            cause = "`expect` stands beside `cases`"
            refuse([Problem(cause, top.expect.location, "Move it into a case.")])
    refuse(
        Problem(f"`{case.name}` expects nothing", case.location, "Add an `expect:`.")
        for case in cases
        if not case.settings[-1].expect
    )
    return cases
