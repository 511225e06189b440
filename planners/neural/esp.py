"""Enforced subpopulations: each hidden unit has genomes of its own, which breed among themselves.

A population is kept as `Networks`: its nth network holds the nth genome of every unit. A genome
is a unit's incoming and outgoing weights, and the outputs' biases are bred as one more unit.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Integers
from ruleshift.planners.neural.arena import Arena
from ruleshift.planners.neural.lockstep import Fixtures
from ruleshift.planners.neural.methods import Population
from ruleshift.planners.neural.networks import Lessons, Networks
from ruleshift.planners.neural.settings import TrainingSettings
from ruleshift.planners.neural.wiring import Wiring

_FIRST_VALIDATIONS, _VALIDATE_EVERY = (1, 10, 25), 50


@dataclass(frozen=True)
class Evolution:
    """Given `lessons`, it is Lamarckian: tuned weights are written back into the genomes."""

    settings: TrainingSettings
    wiring: Wiring
    arena: Arena
    validation: Fixtures
    lessons: Lessons | None = None

    def start(self, random: np.random.Generator) -> Population:
        size, hidden = self.settings.population, self.settings.hidden
        inputs, actions = len(self.wiring.centre) + 1, len(self.wiring.actions)
        networks = Networks.random(size, inputs, hidden, actions, random)
        return Population(networks, np.zeros((size, 0)))

    def step(self, population: Population, random: np.random.Generator) -> Population:
        genomes, tried, members = self._assembled(population.networks, random)
        practice = self.arena.practice
        games = Fixtures.drawn(practice.game, practice.games_for(self.settings.choices), random)
        merits = practice.merits(self.wiring, tried, games)
        units = np.arange(members.shape[1])
        credit = np.zeros((len(genomes), len(units)))
        np.add.at(credit, (members, units), merits[:, None])
        ranks = np.argsort(-credit[members[-len(genomes) :], units], axis=0, kind="stable")
        return population._replace(networks=self._bred(_arranged(genomes, ranks), random))

    def validates(self, generation: int) -> bool:
        return generation in _FIRST_VALIDATIONS or generation % _VALIDATE_EVERY == 0

    def candidate(self, population: Population) -> tuple[Networks, float]:
        """Each unit's mean genome, in which the last mutations cancel out."""
        network = population.networks.mean()
        return network, float(self.arena.merits(self.wiring, network, self.validation)[0])

    def _assembled(
        self, genomes: Networks, random: np.random.Generator
    ) -> tuple[Networks, Networks, Integers]:
        """The genomes as last shuffled, the networks of all trials, and which genomes each has."""
        in_order = np.tile(np.arange(len(genomes))[:, None], self.settings.hidden + 1)
        origins, tried, members = in_order, [], []
        for _ in range(self.settings.trials):
            shuffle = random.permuted(in_order, axis=0)
            genomes, origins = _arranged(genomes, shuffle), np.take_along_axis(origins, shuffle, 0)
            if self.lessons:
                sample = self.lessons.sample(self.settings.examples // self.settings.trials, random)
                genomes = genomes.tuned(sample, self.settings.rate)
            tried.append(genomes)
            members.append(origins)
        return genomes, Networks.joined(tried), np.concatenate(members)

    def _bred(self, ranked: Networks, random: np.random.Generator) -> Networks:
        """Each new genome is the mean of two from the best quarter, with noise on every weight."""
        places = random.integers(len(ranked) // 4, size=(2, len(ranked), self.settings.hidden + 1))
        mothers, fathers = (_arranged(ranked, each).arrays for each in places)
        means = [(mother + father) / 2 for mother, father in zip(mothers, fathers, strict=True)]
        noise = (self.settings.noise * random.standard_normal(x.shape, np.float32) for x in means)
        return Networks(*map(np.add, means, noise))


def _arranged(genomes: Networks, places: Integers) -> Networks:
    """With each unit's genomes in the order of its own column of `places`."""
    hidden = places[:, :-1], np.arange(places.shape[1] - 1)
    incoming, outgoing, biases = genomes.arrays
    return Networks(incoming[hidden], outgoing[hidden], biases[places[:, -1]])
