"""Scenarios that adapt a task model, in the format that `docs/adapt.md` describes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from ruleshift.asp.problems import Location, Problem, refuse
from ruleshift.runner.expectations.adapting import AdaptationExpectations
from ruleshift.runner.fields import Count, Filled, OneOrMore, Section, Words, Written, validated
from ruleshift.runner.scene import Failure
from ruleshift.runner.yaml_reader import Data

if TYPE_CHECKING:
    from ruleshift.redesign.offers import Adaptation

Names = Annotated[list[Words], OneOrMore]


class ModelSetting(Section):
    adapt: Words | None = None
    overlays: Names | None = Field(None, alias="with")
    rules: Written[str] | None = None
    learned_from: Words | None = None
    line: Count | None = None
    repair: bool | None = None
    trace: Names | None = None
    patterns: Names | None = None
    renamed: bool | None = None
    games: Count | None = None
    most_edits: Count | None = None
    max_steps: Count | None = None
    seed: Count | None = None
    expect: Written[AdaptationExpectations] | None = None


class ModelFileKeys(ModelSetting):
    cases: Annotated[dict[Words, ModelSetting], Filled] | None = None


@dataclass(frozen=True)
class ModelCase:
    """One test. What its own `setting` leaves out, the top of the file has given."""

    name: str
    location: Location
    setting: ModelSetting

    def failures(self) -> Iterator[Failure]:
        from ruleshift.runner.model_staging import adaptation_of

        assert self.setting.expect
        folder = Path(self.location.file).parent
        with TemporaryDirectory() as scratch:
            result = adaptation_of(self.setting, folder, Path(scratch))
            renamed = None
            if self.setting.renamed:
                renamed = adaptation_of(self.setting, folder, Path(scratch), renamed=True)
        yield from self.setting.expect.value.failures(result)
        if renamed and _gist(renamed) != _gist(result):
            yield Failure(self.location, "under other names", _gist(result), _gist(renamed))


def _gist(result: Adaptation) -> str:
    edits = (f"{e.proposal.pattern} in {e.proposal.task}, {e.effect}" for e in result.edits)
    return f"{', '.join(result.affected) or 'no task'} affected: {'; '.join(edits) or 'no edit'}"


def model_cases(data: Data, path: Path) -> list[ModelCase]:
    top = validated(ModelFileKeys, data)
    cases = [ModelCase(path.stem, data.location, top)]
    if top.cases is not None:
        cases = [
            ModelCase(name.value, name.location, top.model_copy(update=_stated(own)))
            for name, own in top.cases.items()
        ]
    refuse(problem for case in cases for problem in _omissions(case))
    return cases


def _stated(setting: ModelSetting) -> dict[str, Any]:
    return {key: value for key, value in setting if value is not None}


def _omissions(case: ModelCase) -> Iterator[Problem]:
    setting = case.setting
    if not setting.adapt:
        yield Problem("no model is named", case.location, "Add a line such as `adapt: city`.")
    if not setting.expect:
        yield Problem(f"`{case.name}` expects nothing", case.location, "Add an `expect:`.")
    if setting.line and not setting.learned_from:
        yield Problem("`line` needs a log", setting.line.location, "Name one with `learned_from:`.")
    if setting.games and not setting.games.value:
        yield Problem("`games` must be at least 1", setting.games.location)
