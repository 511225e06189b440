"""The keys of a task model's file, which `docs/tasks.md` describes."""

from __future__ import annotations

import re
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from ruleshift.documents.fields import (
    Filled,
    Ground,
    Lines,
    OneOrMore,
    RuleText,
    Section,
    Words,
    Written,
    scalar,
)
from ruleshift.documents.yaml_reader import Data, Items, Scalar, placed
from ruleshift.planners.tasks.model import ME

_AGGREGATE = re.compile(r"\{[^{}]*\}")


def _read_name(text: str) -> str:
    if not text.isprintable() or re.search(r"[()]", text):
        raise ValueError("a name is one line with no brackets")
    return text


def _read_variable(text: str) -> str:
    if not re.fullmatch(r"[A-Z][A-Za-z0-9_]*", text) or text == ME:
        raise ValueError(f"it is not a variable other than `{ME}`")
    return text


def _read_constant(text: str) -> str:
    if not re.fullmatch(r"[a-z][A-Za-z0-9_]*", text):
        raise ValueError("it is not a name that a rule could hold")
    return text


def conjunction(*conditions: str) -> str:
    """All of them. A comma would be lost in a comment, or would extend the `b` of `a : b`."""
    *others, last = conditions
    commented = (each + "\n" * ("%" in each) for each in others)
    return "".join(x + ("; " if ":" in _AGGREGATE.sub("", x) else ", ") for x in commented) + last


def _joined(data: Data) -> Data:
    """A list of conditions means all of them."""
    if isinstance(data, Items) and data and all(isinstance(part, Scalar) for part in data):
        return placed(Scalar(conjunction(*map(str, data))), data.location)
    return data


_CONDITION = "Write the body of a rule. YAML needs quotes round one that holds `#`."

Name: TypeAlias = Written[Annotated[str, scalar(_read_name, "Write a name such as `grow`.")]]
Variable: TypeAlias = Annotated[str, scalar(_read_variable, "Write one such as `City`.")]
Constant: TypeAlias = Annotated[str, scalar(_read_constant, "Write one such as `hold_at`.")]
Condition: TypeAlias = Annotated[
    Written[Annotated[str, scalar(lambda text: text.removesuffix("."), _CONDITION)]],
    BeforeValidator(_joined),
]


class FlowKeys(Section):
    steps: Lines | None = None
    choose: Lines | None = None
    loop: Lines | None = None
    until: Condition | None = None


class StateKeys(FlowKeys):
    next: Lines | None = None


class MethodKeys(FlowKeys):
    requires: Condition | None = None
    states: Annotated[dict[Name, StateKeys], Filled] | None = None


class TaskKeys(MethodKeys):
    """A task with one method may have that method's keys as its own."""

    about: Words | None = None
    inputs: Annotated[list[Variable], OneOrMore] = Field([])
    outputs: Annotated[list[Variable], OneOrMore] = Field([])
    given: Condition | None = None
    makes: Condition | None = None
    do: Words | None = None
    least: Words | None = None
    most: Words | None = None
    methods: Annotated[dict[Name, MethodKeys], Filled] | None = None


class ModelKeys(Section):
    format: Literal["1", "1.0"] = "1"
    game: Words
    overlays: Lines = Field([], alias="with")
    constants: dict[Constant, Ground] = Field({})
    knowledge: RuleText | None = None
    score: Condition | None = None
    tasks: Annotated[dict[Name, TaskKeys], Filled]
