"""How far a run has come, and the file from which it goes on exactly as if it had not stopped."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from pydantic import Field

from ruleshift.asp.files import write_text
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.planners.neural.methods import Population
from ruleshift.planners.neural.networks import Networks
from ruleshift.planners.neural.settings import TrainingSettings
from ruleshift.planners.neural.weights import Weights
from ruleshift.planners.stored import Listed, Stored, check_same, damaged, read

_MOST_BYTES = 300_000_000
# Champions who follow each other within this factor of generations share a point on the curve.
_GRAIN = 1.2


class Champion(NamedTuple):
    """A network that did better in validation than all before it, and when it was found."""

    generation: int
    seconds: float
    merit: float
    network: Networks


@dataclass(frozen=True)
class Run:
    """It needs no random state, as each generation's follows from the seed and its number."""

    population: Population
    generation: int = 0
    seconds: float = 0
    champions: tuple[Champion, ...] = ()

    def challenged(self, network: Networks, merit: float) -> Run:
        kept = self.champions
        if kept and merit <= kept[-1].merit:
            return self
        if len(kept) > 1 and self.generation < _GRAIN * kept[-2].generation:
            kept = kept[:-1]
        champion = Champion(self.generation, self.seconds, merit, network)
        return replace(self, champions=(*kept, champion))


class _File(Stored):
    kind: Literal["ruleshift checkpoint"]
    format: Literal[1]
    settings: TrainingSettings
    fingerprint: str
    generation: int = Field(ge=1)
    seconds: float = Field(ge=0)
    champions: Listed[tuple[int, float, float, Weights]] = Field(min_length=1)
    population: Listed[Weights]
    notes: Listed[Listed[float]]


@dataclass(frozen=True)
class Checkpoint:
    """`fingerprint` stands for the rules and the examples."""

    path: Path
    settings: TrainingSettings
    fingerprint: str

    def save(self, run: Run) -> None:
        file = _File(
            kind="ruleshift checkpoint",
            format=1,
            settings=self.settings,
            fingerprint=self.fingerprint,
            generation=run.generation,
            seconds=run.seconds,
            champions=[(*each[:3], Weights.of(each.network)[0]) for each in run.champions],
            population=Weights.of(run.population.networks),
            notes=run.population.notes.tolist(),
        )
        write_text(self.path, file.model_dump_json() + "\n")

    def resumed(self, start: Run) -> Run:
        """The run in the file, or else `start`. Raises InputError if it holds some other run."""
        if not self.path.exists():
            return start
        file, place = read(self.path, _File, "checkpoint", _MOST_BYTES), Location(str(self.path))
        check_same(self.settings, file.settings, "run", place)
        if file.fingerprint != self.fingerprint:
            cause = "this run began with other rules, other examples or another engine"
            raise InputError(Problem(cause, place, "Use another checkpoint."))
        if not _is_shaped_like(file, start.population):
            raise damaged(place, "checkpoint", "its weights do not fit its settings")
        networks = Networks.joined([each.network() for each in file.population])
        champions = tuple(Champion(*each[:3], each[3].network()) for each in file.champions)
        population = Population(networks, np.array(file.notes, np.float64))
        return Run(population, file.generation, file.seconds, champions)


def _is_shaped_like(file: _File, population: Population) -> bool:
    (size, hidden, inputs), actions = population.networks.incoming.shape, population.networks.biases
    weights = [*file.population, *(each[3] for each in file.champions)]
    return (
        len(file.population) == size
        and list(map(len, file.notes)) == list(map(len, population.notes))
        and all(x.fit(inputs - 1, actions.shape[1]) and len(x.incoming) == hidden for x in weights)
    )
