"""Scenarios that adapt a task model, in the format that `docs/adapt.md` describes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from ruleshift.asp.problems import Problem
from ruleshift.documents.fields import Count, Filled, Lines, RuleText, Section, Words, Written
from ruleshift.runner.cases import LayeredCase
from ruleshift.runner.expectations.adapting import AdaptationExpectations
from ruleshift.runner.scene import Failure

if TYPE_CHECKING:
    from ruleshift.redesign.offers import Adaptation


class ModelSetting(Section):
    adapt: Words | None = None
    overlays: Lines = Field([], alias="with")
    rules: RuleText | None = None
    learned_from: Words | None = None
    line: Count | None = None
    repair: bool | None = None
    trace: Lines = Field([])
    patterns: Lines = Field([])
    renamed: bool | None = None
    games: Count | None = None
    most_edits: Count | None = None
    max_steps: Count | None = None
    seed: Count | None = None
    expect: Written[AdaptationExpectations] | None = None


class ModelFileKeys(ModelSetting):
    cases: Annotated[dict[Words, ModelSetting], Filled] | None = None


class ModelCase(LayeredCase[ModelSetting]):
    def failures(self) -> Iterator[Failure]:
        from ruleshift.runner.model_staging import adaptation_of

        assert self.setting.expect
        with TemporaryDirectory() as scratch:
            result = adaptation_of(self, Path(scratch))
            renamed = self.setting.renamed and adaptation_of(self, Path(scratch), renamed=True)
        yield from self.setting.expect.value.failures(result)
        if renamed and _gist(renamed) != _gist(result):
            yield Failure(self.location, "under other names", _gist(result), _gist(renamed))

    def _omissions(self) -> Iterator[Problem]:
        setting = self.setting
        if not setting.adapt:
            yield Problem("no model is named", self.location, "Add a line such as `adapt: city`.")
        yield from super()._omissions()
        if (line := setting.line) and not setting.learned_from:
            yield Problem("`line` needs a log", line.location, "Name one with `learned_from:`.")
        if setting.games and not setting.games.value:
            yield Problem("`games` must be at least 1", setting.games.location)


def _gist(result: Adaptation) -> str:
    edits = (f"{e.proposal.pattern} in {e.proposal.task}, {e.effect}" for e in result.edits)
    return f"{', '.join(result.affected) or 'no task'} affected: {'; '.join(edits) or 'no edit'}"
