"""The changes that a pattern can make to a model. Each names its place in the model before it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ruleshift.asp.language.syntax import Function, walk
from ruleshift.planners.adaptation.guards import Guard
from ruleshift.planners.adaptation.means import Means
from ruleshift.planners.adaptation.numbers import Number
from ruleshift.planners.adaptation.phrasing import text_of
from ruleshift.planners.tasks.model import Task


class Place(NamedTuple):
    """A step, or the gap before it."""

    task: str
    method: str
    state: str
    position: int


@dataclass(frozen=True)
class Insert:
    means: Means
    gap: Place


@dataclass(frozen=True)
class Move:
    step: Place
    gap: Place


@dataclass(frozen=True)
class Remove:
    step: Place


@dataclass(frozen=True)
class Require:
    task: str
    guard: Guard


@dataclass(frozen=True)
class Retune:
    number: Number
    value: int


@dataclass(frozen=True)
class Learn:
    """Adds the change of rules to those that the model knows."""


Edit: TypeAlias = Insert | Move | Remove | Require | Retune | Learn


def needs_new_rules(edit: Edit) -> bool:
    return isinstance(edit, Insert) or (isinstance(edit, Require) and edit.guard.foreign)


def new_task(means: Means) -> dict[str, str]:
    """The keys of the primitive task that a means stands for."""
    source = next((hop.source for hop in reversed(means.chain) if hop.source), None)
    purpose = means.lifts or source
    keys = {
        "about": purpose.comment if purpose else "",
        "given": text_of(means.given),
        "do": str(means),
        "least": "" if means.least is None else str(means.least),
    }
    return {
        key: " ".join(text.split()) if key == "about" else text
        for key, text in keys.items()
        if text
    }


def is_task_for(task: Task, means: Means) -> bool:
    written = task.given and (task.given.action, task.given.text)
    return written == (str(means), text_of(means.given)) and not task.inputs


def name_for(means: Means) -> str:
    parts = (node for node in walk(means.action) if isinstance(node, Function | str | int))
    words = (node.name if isinstance(node, Function) else str(node) for node in parts)
    return re.sub(r"\W", "", "_".join(filter(None, words))) or "act"
