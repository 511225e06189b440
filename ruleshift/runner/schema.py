"""The scenario format, which `docs/scenarios.md` describes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TypeAlias

from pydantic import Discriminator, Field, Tag

from ruleshift.asp.engines import Engine
from ruleshift.asp.problems import Problem
from ruleshift.documents.fields import (
    Count,
    Filled,
    Ground,
    Lines,
    Many,
    OneOrMore,
    RuleText,
    Section,
    Values,
    Words,
    Written,
)
from ruleshift.documents.yaml_reader import Data, Pairs, read_yaml
from ruleshift.runner.cases import LayeredCase, stated_keys
from ruleshift.runner.discovery import TREE_KEYS
from ruleshift.runner.expectations import Expectations
from ruleshift.runner.model_cases import ModelCase, ModelFileKeys
from ruleshift.runner.tree_cases import TreeCase, TreeFile


class Checkpoint(Section):
    """Expectations that stand between two moves."""

    expect: Expectations


def _kind_of_step(data: Data) -> str:
    if not isinstance(data, Pairs):
        return "action"
    nested = any(isinstance(value, Pairs) for value in data.values())
    return "checkpoint" if nested or "expect" in data else "move"


# An action of whoever is to move, the action of each player named, or a checkpoint.
Step: TypeAlias = Annotated[
    Annotated[Ground, Tag("action")]
    | Annotated[Values, Tag("move")]
    | Annotated[Checkpoint, Tag("checkpoint")],
    Discriminator(_kind_of_step),
]


class Settings(Section):
    """What a case may state. The top of a file states the same things for all its cases."""

    game: Words | None = None
    overlays: Lines = Field([], alias="with")
    rules: RuleText | None = None
    engine: Engine | None = None
    log: Many[Words] | None = None
    line: Count | None = None
    start: dict[Ground, Ground] = Field({})
    moves: Annotated[list[Step], OneOrMore] = Field([])
    expect: Written[Expectations] | None = None


class ScenarioFile(Settings):
    cases: Annotated[dict[Words, Settings], Filled] | None = None


class Case(LayeredCase[Settings]):
    @property
    def steps(self) -> list[Ground | Values | Expectations]:
        moves, last = self.setting.moves, self.setting.expect
        made = [step.expect if isinstance(step, Checkpoint) else step for step in moves]
        return [*made, last.value] if last else made

    @property
    def expectations(self) -> list[Expectations]:
        return [step for step in self.steps if isinstance(step, Expectations)]

    def _expects_something(self) -> bool:
        return bool(self.expectations)

    def _omissions(self) -> Iterator[Problem]:
        if self.setting.game is None:
            yield Problem("no `game` is named", self.location, "Add a line such as `game: pig`.")
        yield from super()._omissions()
        if (line := self.setting.line) and not self.setting.log:
            yield Problem("`line` needs a log", line.location, "Name one with `log:`.")


AnyCase: TypeAlias = Case | TreeCase | ModelCase


def read_cases(path: Path) -> list[Case] | list[TreeCase] | list[ModelCase]:
    """The cases of a scenario file. Raises InputError unless all of them are well formed."""
    data = read_yaml(path)
    keys = stated_keys(data)
    if "adapt" in keys:
        return ModelCase.all_of(data, ModelFileKeys)
    if "game" not in keys and not keys.isdisjoint(TREE_KEYS):
        return TreeCase.all_of(data, TreeFile)
    return Case.all_of(data, ScenarioFile)
