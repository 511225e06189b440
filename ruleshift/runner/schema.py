"""The scenario format, which `docs/scenarios.md` describes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TypeAlias

from pydantic import Discriminator, Field, Tag

from ruleshift.asp.engines import Engine
from ruleshift.asp.problems import Problem
from ruleshift.runner.cases import LayeredCase, stated_keys
from ruleshift.runner.discovery import TREE_KEYS
from ruleshift.runner.expectations import Expectations
from ruleshift.runner.fields import (
    Count,
    Filled,
    Ground,
    Many,
    OneOrMore,
    Section,
    Values,
    Words,
    Written,
    validated,
)
from ruleshift.runner.model_cases import ModelCase, model_cases
from ruleshift.runner.tree_cases import TreeCase, tree_cases
from ruleshift.runner.yaml_reader import Data, Pairs, read_yaml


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
    overlays: Annotated[list[Words], OneOrMore] = Field([], alias="with")
    rules: Written[str] | None = None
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
    def folder(self) -> Path:
        return Path(self.location.file).parent

    @property
    def game(self) -> Words | None:
        return next((each.game for each in reversed(self.settings) if each.game), None)

    @property
    def engine(self) -> Engine | None:
        return next((each.engine for each in reversed(self.settings) if each.engine), None)

    @property
    def logs(self) -> list[Words]:
        return next((each.log for each in reversed(self.settings) if each.log), [])

    @property
    def line(self) -> Count | None:
        return next((each.line for each in reversed(self.settings) if each.line), None)

    @property
    def steps(self) -> list[Ground | Values | Expectations]:
        moves = (step for each in self.settings for step in each.moves)
        last = [each.expect.value for each in self.settings if each.expect]
        return [*(step.expect if isinstance(step, Checkpoint) else step for step in moves), *last]

    @property
    def expectations(self) -> list[Expectations]:
        return [step for step in self.steps if isinstance(step, Expectations)]

    def _expects_something(self) -> bool:
        return bool(self.expectations)

    def _omissions(self) -> Iterator[Problem]:
        if self.game is None:
            yield Problem("no `game` is named", self.location, "Add a line such as `game: pig`.")
        yield from super()._omissions()
        if self.line and not self.logs:
            yield Problem("`line` needs a log", self.line.location, "Name one with `log:`.")


AnyCase: TypeAlias = Case | TreeCase | ModelCase


def read_cases(path: Path) -> list[Case] | list[TreeCase] | list[ModelCase]:
    """The cases of a scenario file. Raises InputError unless all of them are well formed."""
    data = read_yaml(path)
    keys = stated_keys(data)
    if "adapt" in keys:
        return model_cases(data, path)
    if "game" not in keys and not keys.isdisjoint(TREE_KEYS):
        return tree_cases(data)
    top = validated(ScenarioFile, data)
    return Case.all_of(data.location, top, top.cases)
