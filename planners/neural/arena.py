"""Where networks show how well they play: short practice games, and full ones for validation."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ruleshift.asp.game import Floats, Game
from ruleshift.asp.language.vocabulary import PRACTICE_PARAMETER
from ruleshift.asp.problems import InputError, Problem, did_you_mean, refuse
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.neural.lockstep import (
    Chooser,
    Fixtures,
    Outcomes,
    by_networks,
    examples_of,
    play,
)
from ruleshift.planners.neural.measures import Measure
from ruleshift.planners.neural.networks import Networks
from ruleshift.planners.neural.wiring import Harness, Wiring

_FEWEST_SAMPLED, _MOST_SAMPLED, _CHOICES_SAMPLED = 4, 500, 4000
_MOST_GAMES = 2000


@dataclass(frozen=True)
class Arena:
    """A game, with a sample of random play that shows how long it is and what can be seen in it."""

    game: Game
    workers: int = 1

    @cached_property
    def practice(self) -> Arena:
        """Under the game's practice_parameter/2 values, if it has any."""
        rules = self.game.rules
        values = rules.setup.pairs(PRACTICE_PARAMETER)
        refuse(
            Problem(
                f"practice_parameter/2 names `{name}`, which is no parameter",
                remedy=did_you_mean(name, rules.parameters) or "Declare it with default/2.",
            )
            for name in values
            if name not in rules.parameters
        )
        return Arena(self.game.with_parameters(values), self.workers) if values else self

    @property
    def sample(self) -> Examples:
        return self._sampled[0]

    def games_for(self, choices: int) -> int:
        """How many games hold about so many choices. Each seat gets as many as the next."""
        examples, outcomes = self._sampled
        players = len(self.game.players)
        games = min(_MOST_GAMES, choices * len(outcomes.steps) / len(examples))
        return players * max(1, round(games / players))

    @cached_property
    def measure(self) -> Measure:
        return Measure.of(self.game, self._sampled[1])

    def play(self, fixtures: Fixtures, choose: Chooser) -> Outcomes:
        return play(self.game, fixtures, choose, workers=self.workers)

    def results(self, outcomes: Outcomes) -> Floats:
        return self.measure.results(self.game, outcomes, min(0, self._sampled[1].payoffs.min()))

    def merits(self, wiring: Wiring, networks: Networks, fixtures: Fixtures) -> Floats:
        """Each network's mean over the same games. More is better."""
        choose = by_networks(Harness(wiring, self.game), networks, len(fixtures))
        results = self.results(self.play(fixtures.repeated(len(networks)), choose))
        return np.asarray(self.measure.sign * results.reshape(len(networks), -1).mean(axis=1))

    @cached_property
    def _sampled(self) -> tuple[Examples, Outcomes]:
        def sample(games: int) -> tuple[Examples, Outcomes]:
            fixtures = Fixtures.drawn(self.game, games, np.random.default_rng(0))
            return examples_of(self.game, fixtures, "random")

        found = sample(few := max(_FEWEST_SAMPLED, len(self.game.players)))
        games = min(_MOST_SAMPLED, few * _CHOICES_SAMPLED // max(1, len(found[0])))
        found = sample(games) if games > few else found
        if not found[0]:
            cause = f"nobody has a choice to make in `{self.game.rules.name}`"
            raise InputError(Problem(cause, remedy="A learner needs two or more listed actions."))
        return found
