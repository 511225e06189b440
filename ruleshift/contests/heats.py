"""One policy and one seed: the examples and fresh games that all the learners share."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np

from ruleshift.asp.engines import load_game
from ruleshift.asp.game import Flags
from ruleshift.contests.records import Contest, Entry, Point
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.neural.arena import Arena
from ruleshift.planners.neural.assessing import GAMES, assess, assessed, fresh_games
from ruleshift.planners.neural.lockstep import by_policy, scripted_examples
from ruleshift.planners.neural.model import Network
from ruleshift.planners.neural.networks import Networks
from ruleshift.planners.neural.settings import Learner, TrainingSettings
from ruleshift.planners.neural.training import Training, train

CURVE_GAMES = 30
OWN_POLICY = "own"
_CHOICES_RECORDED, _FEWEST_RECORDED = 16_000, 4
# The shares of the CPU time at which the learning curves are measured.
_MARKS = (0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1)


def name_of(policy: str | None) -> str:
    return Path(policy).stem if policy else OWN_POLICY


@dataclass(frozen=True)
class Heat:
    arena: Arena
    policy: str
    seed: int

    @classmethod
    def of(cls, contest: Contest, policy: str | None, seed: int) -> Heat:
        overlays = [*contest.overlays, *filter(None, [policy])]
        return cls(Arena(load_game(contest.game, overlays, contest.engine)), name_of(policy), seed)

    def reference(self, player: Literal["script", "random"]) -> Entry:
        game, scripted = self.arena.game, player == "script"
        choose = by_policy(game, "prefer" if scripted else "random")
        assessment = assessed(self.arena, choose, fresh_games(game, GAMES, self.seed))
        entry = Entry(policy=self.policy, seed=self.seed, learner=player, assessment=assessment)
        if not scripted:
            return entry
        usual = self._examples.most_common(~self._held_back)
        baseline = self._examples.agreement(usual, self._held_back)
        return entry.model_copy(update={"agreement": baseline})

    def trained(self, learner: Learner, seconds: float, checkpoint: Path) -> tuple[Entry, Network]:
        # Unguided evolution would otherwise be the very same run under each policy.
        seed = zlib.crc32(ascii((self.policy, self.seed)).encode())
        examples = None if learner == "esp" else self._examples
        settings, training = TrainingSettings(learner=learner, seed=seed), ~self._held_back
        run = train(
            self.arena, settings, examples, training, seconds=seconds, checkpoint=checkpoint
        )
        entry = Entry(
            policy=self.policy,
            seed=self.seed,
            learner=learner,
            assessment=assess(self.arena, run.network, GAMES, self.seed),
            agreement=self._agreement(run.network),
            generations=run.generations,
            cpu_seconds=run.seconds,
            curve=self._curve(run, seconds),
        )
        return entry, run.network

    def _curve(self, run: Training, seconds: float) -> list[Point]:
        found = np.array([each.seconds for each in run.champions]).clip(max=seconds)
        times = seconds * np.array(_MARKS)
        reigning = np.searchsorted(found[1:], times, side="right")
        distinct, places = np.unique(reigning, return_inverse=True)
        weights = [run.champions[each].network for each in distinct]
        games = fresh_games(self.arena.game, GAMES, self.seed).first(CURVE_GAMES)
        merits = self.arena.merits(run.network.wiring, Networks.joined(weights), games)
        results = self.arena.measure.sign * merits
        agreements = [self._agreement(replace(run.network, weights=each)) for each in weights]
        return [
            Point(seconds=time, result=results[place], agreement=agreements[place])
            for time, place in zip(times, places, strict=True)
        ]

    def _agreement(self, network: Network) -> float:
        return self._examples.agreement(network.choices(self._examples), self._held_back)

    @cached_property
    def _examples(self) -> Examples:
        games = max(_FEWEST_RECORDED, self.arena.games_for(_CHOICES_RECORDED))
        return scripted_examples(self.arena.game, games, self.seed)

    @cached_property
    def _held_back(self) -> Flags:
        return self._examples.held_back(self.seed)
