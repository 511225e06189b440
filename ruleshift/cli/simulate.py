"""`ruleshift simulate`: play many games, and report on the game's balance."""

from __future__ import annotations

from typing import Annotated, Literal

from typer import Option

from ruleshift.cli.options import AsJson, EngineName, GameName, MaxSteps, Overlays, Record, Seed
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
Workers = Annotated[
    int, Option("--workers", min=1, max=256, help="Threads. They never change the result.")
]


def command(
    game: GameName,
    games: Games = 100,
    overlays: Overlays = None,
    versus: Versus = None,
    policy: PolicyName = "random",
    max_steps: MaxSteps = None,
    record: Record = None,
    engine: EngineName = None,
    workers: Workers = 1,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play many games, and report who wins, how long it takes and what gets done."""
    from ruleshift.asp.engines import load_game
    from ruleshift.simulating import simulate

    with progress_bar() as progress:
        report = simulate(
            load_game(game, overlays or (), engine),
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
