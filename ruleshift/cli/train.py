"""`ruleshift train`: evolve a network that plays a game, with or without examples."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.cli.options import AsJson, EngineName, GameName, Overlays, Seed, seconds_option
from ruleshift.cli.output import progress_bar, show
from ruleshift.cli.reporting import Report, write_report
from ruleshift.cli.saving import check_network_path

if TYPE_CHECKING:
    from ruleshift.planners.neural.assessing import Assessment
    from ruleshift.planners.neural.training import Training

Logs = Annotated[list[Path] | None, Argument(metavar="LOG", help="Games to take examples from.")]
Players = Annotated[
    list[str] | None,
    Option("--player", help="Whose play to learn from. Repeatable. By default, everyone's."),
]
Learner = Annotated[
    Literal["backprop", "esp", "lamarck"] | None,
    Option(help="By default, lamarck if there are logs, and esp if there are none."),
]
Generations = Annotated[
    int | None, Option(min=1, help="A network's generations or epochs, in all. By default, 200.")
]
Seconds = Annotated[float | None, seconds_option("Stop after so much CPU time, in all.")]
Hidden = Annotated[int, Option(min=1, max=50, help="How many hidden units.")]
Population = Annotated[int, Option(min=4, max=1000, help="Genomes for each hidden unit.")]
Games = Annotated[int, Option(min=1, max=10**5, help="How many fresh games test the result.")]
Save = Annotated[Path | None, Option(metavar="FILE.json", help="Write the network.")]
Checkpoint = Annotated[
    Path | None, Option(metavar="FILE", help="Keep the run here as it goes, and resume from it.")
]
Workers = Annotated[int, Option(min=1, max=256, help="Threads. They never change a result.")]


@dataclass(frozen=True)
class _Tested:
    training: Training
    assessment: Assessment

    def __str__(self) -> str:
        return f"{self.training}\n\n{self.assessment}"

    def as_json(self) -> dict[str, object]:
        return self.training.as_json() | {"fresh": self.assessment.as_json()}


def command(
    game: GameName,
    logs: Logs = None,
    players: Players = None,
    learner: Learner = None,
    generations: Generations = None,
    seconds: Seconds = None,
    hidden: Hidden = 10,
    population: Population = 50,
    games: Games = 100,
    overlays: Overlays = None,
    save: Save = None,
    checkpoint: Checkpoint = None,
    report: Report = None,
    workers: Workers = 1,
    engine: EngineName = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Train a neural network to play, by evolution, from examples, or both."""
    from ruleshift.adapters.logs import read_logs
    from ruleshift.asp.engines import load_game
    from ruleshift.planners.imitation.examples import capture
    from ruleshift.planners.neural.arena import Arena
    from ruleshift.planners.neural.assessing import assess
    from ruleshift.planners.neural.settings import TrainingSettings
    from ruleshift.planners.neural.training import train
    from ruleshift.reports.saving import check_path

    if players and not logs:
        raise InputError(Problem("--player picks examples from logs, and none is named"))
    if save:
        check_network_path(save)
    if save and checkpoint and save.resolve() == checkpoint.resolve():
        raise InputError(Problem("--save and --checkpoint name the same file", Location(str(save))))
    if report:
        check_path(report, taken=[save, checkpoint])
    learner = learner or ("lamarck" if logs else "esp")
    settings = TrainingSettings(learner=learner, seed=seed, hidden=hidden, population=population)
    with progress_bar() as progress:
        arena = Arena(load_game(game, overlays or (), engine), workers)
        played = read_logs(*logs or ())
        examples = capture(arena.game, played, players or None, progress) if played else None
        training = train(
            arena,
            settings,
            examples,
            generations=generations,
            seconds=seconds,
            checkpoint=checkpoint,
            progress=progress,
        )
        if save:
            training.network.save(save)
        progress("Testing", 0, 1)
        assessment = assess(arena, training.network, games, seed)
    show(_Tested(training, assessment), as_json=as_json)
    if save:
        print(f"Saved it as {save}.", file=sys.stderr)
    if report:
        from ruleshift.reports.training import training_page

        write_report(report, lambda: training_page(arena.game.rules, training, assessment))
