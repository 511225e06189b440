"""What the three learners have in common, so that one loop can run, stop and resume them all."""

from __future__ import annotations

from typing import NamedTuple, Protocol

import numpy as np

from ruleshift.asp.game import Floats
from ruleshift.planners.neural.networks import Networks


class Population(NamedTuple):
    """All that passes from one generation to the next. `notes` has a row for each network."""

    networks: Networks
    notes: Floats


class Method(Protocol):
    def start(self, random: np.random.Generator) -> Population: ...

    def step(self, population: Population, random: np.random.Generator) -> Population: ...

    def validates(self, generation: int) -> bool:
        """Whether `candidate` is worth its cost after so many generations."""

    def candidate(self, population: Population) -> tuple[Networks, float]:
        """Its best network, and that network's merit in validation. More is better."""
