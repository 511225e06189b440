"""`ruleshift simulate`: play many games, and report on the game's balance."""

from __future__ import annotations

from typing import Annotated, Literal

from typer import Option

import ruleshift
from ruleshift.cli import options
from ruleshift.cli.output import progress_bar, show

Games = Annotated[int, Option("--games", min=1, help="How many games to play.")]
PolicyName = Annotated[
    Literal["random", "prefer"],
    Option("--policy", help="Move uniformly at random, or by the game's prefer/3 weights."),
]
Versus = Annotated[
    str | None,
    Option("--versus", metavar="NOVELTY", help="Play the same seeds under this too, and compare."),
]


def command(
    game: options.GameName,
    games: Games = 100,
    overlays: options.Overlays = None,
    versus: Versus = None,
    policy: PolicyName = "random",
    max_steps: options.MaxSteps = None,
    record: options.Record = None,
    engine: options.EngineName = None,
    workers: options.Threads = 1,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Play many games, and report who wins, how long it takes and what gets done."""
    with progress_bar() as progress:
        report = ruleshift.simulate(
            ruleshift.load_game(game, overlays or (), engine),
            games,
            policy=policy,
            versus=versus,
            record=record,
            max_steps=max_steps,
            workers=workers,
            seed=seed,
            progress=progress,
        )
    show(report, as_json=as_json)
