"""The pytest plugin: each case of each scenario file is a test.

pytest loads it in every project beside which ruleshift is installed, so nothing heavy is
imported until a scenario turns up.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from ruleshift.asp.problems import InputError
from ruleshift.runner.discovery import SUFFIXES, is_scenario

if TYPE_CHECKING:
    from ruleshift.runner.schema import AnyCase
    from ruleshift.runner.staging import Stage

_STAGE: pytest.StashKey[Stage] = pytest.StashKey()


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ScenarioFile | None:
    try:
        claimed = file_path.suffix.lower() in SUFFIXES and is_scenario(file_path)
    except InputError:
        # A file that this user may not read, such as a deployment's secrets, is not their test.
        return None
    return ScenarioFile.from_parent(parent, path=file_path) if claimed else None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from ruleshift.runner.schema import read_cases

        try:
            cases = read_cases(self.path)
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for case in cases:
            yield ScenarioCase.from_parent(self, name=case.name, case=case)


class ScenarioCase(pytest.Item):
    def __init__(self, *, case: AnyCase, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.case = case

    def runtest(self) -> None:
        from ruleshift.runner.running import run_case
        from ruleshift.runner.staging import Stage

        try:
            result = run_case(self.case, self.config.stash.setdefault(_STAGE, Stage()))
        except InputError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if result.failures:
            pytest.fail("\n".join(map(str, result.failures)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, (self.case.location.line or 1) - 1, self.name
