"""`ruleshift train`: evolve a network that plays a game, with or without examples."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import ruleshift
from ruleshift.asp.problems import InputError, Problem
from ruleshift.cli import options
from ruleshift.cli.output import Plain, progress_bar, save, saved, show
from ruleshift.documents.saving import NETWORK, PAGE

Logs = Annotated[
    list[Path] | None, Argument(metavar="[LOG...]", help="Logs with examples, or folders of them.")
]
Learner = Annotated[
    Literal["backprop", "esp", "lamarck"] | None,
    Option(help="By default, lamarck if there are logs, and esp if there are none."),
]
Seconds = Annotated[float | None, options.seconds_option("Stop after so much CPU time, in all.")]
Hidden = Annotated[int, Option(min=1, max=50, help="How many hidden units.")]
Population = Annotated[int, Option(min=4, max=1000, help="Genomes for each hidden unit.")]
Games = Annotated[int, Option(min=1, max=10**5, help="How many fresh games test the result.")]
Save = Annotated[Path | None, options.save_option("FILE.json", "Write the network.")]
Checkpoint = Annotated[
    Path | None, Option(metavar="FILE", help="Keep the run here as it goes, and resume from it.")
]


def command(
    game: options.GameName,
    logs: Logs = None,
    players: options.Exemplars = None,
    learner: Learner = None,
    generations: options.Generations = None,
    seconds: Seconds = None,
    hidden: Hidden = 10,
    population: Population = 50,
    games: Games = 100,
    overlays: options.Overlays = None,
    target: Save = None,
    checkpoint: Checkpoint = None,
    report: options.Report = None,
    workers: options.Threads = 1,
    engine: options.EngineName = None,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Train a neural network to play, by evolution, from examples, or both."""
    from ruleshift.planners.neural.arena import Arena

    if players and not logs:
        raise InputError(Problem("--player picks examples from logs, and none is named"))
    NETWORK.check(target, checkpoint)
    PAGE.check(report, target, checkpoint)
    learner = learner or ("lamarck" if logs else "esp")
    settings = ruleshift.TrainingSettings(
        learner=learner, seed=seed, hidden=hidden, population=population
    )
    with progress_bar() as progress:
        arena = Arena(ruleshift.load_game(game, overlays or (), engine), workers)
        played = ruleshift.read_logs(*logs or ())
        examples = (
            ruleshift.capture(arena.game, played, players or None, progress) if played else None
        )
        training = ruleshift.train(
            arena,
            settings,
            examples,
            generations=generations,
            seconds=seconds,
            checkpoint=checkpoint,
            progress=progress,
        )
        if target:
            NETWORK.save(target, training.network.text)
        progress("Testing", 0, 1)
        assessment = ruleshift.assess(arena, training.network, games, seed)
    data = training.as_json() | {"fresh": assessment.as_json()}
    show(Plain(f"{training}\n\n{assessment}", data), as_json=as_json)
    if target:
        saved(target, NETWORK)
    save(report, PAGE, lambda: ruleshift.training_page(arena.game.rules, training, assessment))
