"""What a training run is told. docs/imitate.md describes the learners."""

from __future__ import annotations

from typing import Literal, TypeAlias, get_args

from pydantic import Field

from ruleshift.planners.stored import Stored

Learner: TypeAlias = Literal["backprop", "esp", "lamarck"]
LEARNERS: tuple[Learner, ...] = get_args(Learner)


class TrainingSettings(Stored):
    """All that decides a run's course, apart from the game, the examples and where it stops.

    hidden      units
    rate        of learning by backpropagation
    examples    how many a Lamarckian generation is tuned on
    population  genomes for each hidden unit
    trials      how many networks a genome is tried in, each generation
    noise       the standard deviation by which each weight of a new genome moves
    choices     about how many each network makes in a generation, which decides how many games
    """

    learner: Learner = "esp"
    seed: int = Field(default=0, ge=0)
    hidden: int = Field(default=10, ge=1, le=50)
    rate: float = Field(default=0.3, gt=0, le=10)
    examples: int = Field(default=5000, ge=10, le=10**6)
    population: int = Field(default=50, ge=4, le=1000)
    trials: int = Field(default=2, ge=1, le=10)
    noise: float = Field(default=0.1, ge=0, le=10)
    choices: int = Field(default=100, ge=1, le=10**5)
