"""Backpropagation alone, given every chance: many rates, early stopping and fresh starts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ruleshift.planners.neural.methods import Population
from ruleshift.planners.neural.networks import Lessons, Networks
from ruleshift.planners.neural.settings import TrainingSettings

# A network learns at each of these multiples of the rate, side by side.
_RATES = np.geomspace(1 / 4, 4, 8)
# After so many epochs that bring nothing, a rate is halved. In the end, the network is replaced.
_PATIENCE, _HALVINGS = 10, 6
# Of two networks that agree equally often, the surer is the better.
_SURENESS = 1e-4
# A network's notes are its merit, its best so far, the epochs since that, and its halvings.
_MERIT, _HALVED = 0, 3
_UNTRIED = (0.0, 0.0, 0, 0)


@dataclass(frozen=True)
class Backpropagation:
    """A generation is an epoch. Merit is agreement with the `validation` examples."""

    settings: TrainingSettings
    lessons: Lessons
    validation: Lessons

    def start(self, random: np.random.Generator) -> Population:
        inputs, actions = self.lessons.inputs.shape[1], self.lessons.legal.shape[1]
        networks = Networks.random(len(_RATES), inputs, self.settings.hidden, actions, random)
        return Population(networks, np.tile(_UNTRIED, (len(_RATES), 1)))

    def step(self, population: Population, random: np.random.Generator) -> Population:
        spent = population.notes[:, _HALVED] > _HALVINGS
        places = np.arange(len(_RATES)) + len(_RATES) * spent
        networks = Networks.joined([population.networks, self.start(random).networks])[places]
        _, best, stale, halved = np.where(spent[:, None], _UNTRIED, population.notes).T
        rates = self.settings.rate * _RATES / 2**halved
        networks = networks.tuned(self.lessons.sample(len(self.lessons), random), rates)
        agreement, sureness = networks.marks(self.validation)
        merit = (1 - _SURENESS) * agreement + _SURENESS * sureness
        halve, stale = np.divmod(np.where(merit > best + _SURENESS, 0, stale + 1), _PATIENCE)
        notes = np.column_stack([merit, np.maximum(best, merit), stale, halved + halve])
        return Population(networks, notes)

    def validates(self, generation: int) -> bool:
        return True

    def candidate(self, population: Population) -> tuple[Networks, float]:
        best = int(population.notes[:, _MERIT].argmax())
        return population.networks[best : best + 1], float(population.notes[best, _MERIT])
