"""Networks as a learner for `imitate`."""

from __future__ import annotations

from ruleshift.asp.game import Flags, Game
from ruleshift.asp.progress import Progress
from ruleshift.planners.imitation import imitating
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.neural.model import Network
from ruleshift.planners.neural.settings import Learner, TrainingSettings
from ruleshift.planners.neural.training import train


def network_learner(
    learner: Learner = "backprop", generations: int | None = None
) -> imitating.Learner:
    def learn(
        game: Game, examples: Examples, training: Flags, seed: int, progress: Progress
    ) -> Network:
        settings = TrainingSettings(learner=learner, seed=seed)
        run = train(game, settings, examples, training, generations=generations, progress=progress)
        return run.network

    return learn
