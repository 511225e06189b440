"""Trains a network for any game, by backpropagation, by evolution or by both."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ruleshift.asp.game import Flags, Game
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress, silent
from ruleshift.planners.clock import cpu_seconds
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.neural.arena import Arena
from ruleshift.planners.neural.checkpoints import Champion, Checkpoint, Run
from ruleshift.planners.neural.measures import Measure
from ruleshift.planners.neural.methods import Method
from ruleshift.planners.neural.model import Network
from ruleshift.planners.neural.preparing import prepared
from ruleshift.planners.neural.settings import TrainingSettings
from ruleshift.planners.text_tables import Table

GENERATIONS = 200
_SECONDS_BETWEEN_SAVES = 10
_WHOLE_BAR = 1000


@dataclass(frozen=True)
class Training:
    """`network` is the last of the `champions`. With no `measure`, their merit is agreement."""

    network: Network
    generations: int
    seconds: float
    measure: Measure | None
    champions: Sequence[Champion]

    @property
    def measured(self) -> str:
        return self.measure.name if self.measure else "agreement"

    @property
    def curve(self) -> dict[int, float]:
        """The best result in validation so far, by the generation that reached it."""
        sign = self.measure.sign if self.measure else 1
        return {each.generation: sign * each.merit for each in self.champions}

    def __str__(self) -> str:
        shown = self.measure.shown if self.measure else "{:.1%}".format
        rows = [[f"{generation:,}", shown(result)] for generation, result in self.curve.items()]
        title = (
            f"The best so far in validation, over {self.generations:,} generations and "
            f"{self.seconds:,.0f} s of CPU time:"
        )
        return f"{self.network}\n\n{Table(title, [['generation', self.measured], *rows], 0)}"

    def as_json(self) -> dict[str, object]:
        curve = [
            {"generation": each.generation, "cpu_seconds": each.seconds, "result": result}
            for each, result in zip(self.champions, self.curve.values(), strict=True)
        ]
        spent = {"generations": self.generations, "cpu_seconds": self.seconds}
        return {**self.network.as_json(), **spent, "measure": self.measured, "curve": curve}


def train(
    game: Game | Arena,
    settings: TrainingSettings | None = None,
    examples: Examples | None = None,
    training: Flags | None = None,
    *,
    generations: int | None = None,
    seconds: float | None = None,
    checkpoint: str | Path | None = None,
    workers: int = 1,
    progress: Progress = silent,
) -> Training:
    """Stops at so many generations or CPU seconds in all, whichever comes first.

    `training` marks the examples that may be learned from. A `checkpoint` is written as the run
    goes, and resumed if it exists. Neither it nor `workers` changes what a generation holds.
    """
    settings = settings or TrainingSettings(learner="esp" if examples is None else "lamarck")
    most_seconds = math.inf if seconds is None else seconds
    most = (GENERATIONS if seconds is None else math.inf) if generations is None else generations
    if not (most >= 1 and most_seconds > 0 and min(most, most_seconds) < math.inf):
        raise InputError(Problem("a run needs a number of generations, or of seconds, above 0"))
    progress("Preparing", 0, 1)
    arena = game if isinstance(game, Arena) else Arena(game, workers)
    course = prepared(arena, settings, examples, training)
    run = Run(course.method.start(np.random.default_rng([settings.seed, 0])))
    file = Checkpoint(Path(checkpoint), settings, course.digest) if checkpoint else None
    saved = run = file.resumed(run) if file else run
    later = _generations(course.method, run, settings.seed)
    try:
        while (done := max(run.generation / most, run.seconds / most_seconds)) < 1:
            progress(f"Generation {run.generation + 1:,}", int(done * _WHOLE_BAR), _WHOLE_BAR)
            run = next(later)
            if file and (
                run.generation == 1 or run.seconds > saved.seconds + _SECONDS_BETWEEN_SAVES
            ):
                file.save(run)
                saved = run
    finally:
        if file and run is not saved:
            file.save(run)
    # This last test is not saved, so that a run that goes on is as one that never stopped.
    if not course.method.validates(run.generation):
        run = run.challenged(*course.method.candidate(run.population))
    best = run.champions[-1].network
    network = Network(arena.game.rules.name, settings.learner, course.wiring, best)
    return Training(network, run.generation, run.seconds, course.measure, run.champions)


def _generations(method: Method, run: Run, seed: int) -> Iterator[Run]:
    while True:
        started = cpu_seconds(time.process_time, compiling=False) - run.seconds
        number = run.generation + 1
        population = method.step(run.population, np.random.default_rng([seed, number]))
        challenger = method.candidate(population) if method.validates(number) else None
        seconds = cpu_seconds(time.process_time, compiling=False) - started
        run = replace(run, population=population, generation=number, seconds=seconds)
        yield (run := run.challenged(*challenger) if challenger else run)
