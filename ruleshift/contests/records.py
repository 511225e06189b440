"""What is kept of a comparison, and of each training in it."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from ruleshift.asp.engines import Engine
from ruleshift.planners.neural.assessing import Assessment
from ruleshift.planners.neural.settings import Learner
from ruleshift.planners.stored import Stored
from ruleshift.tournaments.folders import Begun

SECONDS, SEEDS = 80, 3


class Contest(Stored):
    """`policies` are overlays with prefer/3 rules. None stands for the game's own."""

    game: str
    overlays: tuple[str, ...]
    policies: tuple[str | None, ...]
    seed: int = Field(ge=0)
    seeds: int = Field(ge=1, le=1000)
    seconds: float = Field(gt=0)
    engine: Engine | None


class Heading(Begun):
    plan: Contest


class Point(Stored):
    """How the best network after so many CPU seconds does."""

    seconds: float
    result: float
    agreement: float


class Entry(Stored):
    """One learner's training, or else how the `script` itself or `random` play does.

    agreement  with the games held back; for the script, that of its most common action
    """

    policy: str
    seed: int
    learner: Learner | Literal["script", "random"]
    assessment: Assessment
    agreement: float | None = None
    generations: int = 0
    cpu_seconds: float = 0
    curve: list[Point] = Field(default_factory=list)
