"""`ruleshift advise`: what to play now."""

from __future__ import annotations

from typing import Annotated

from typer import Option

import ruleshift
from ruleshift.cli import options
from ruleshift.cli.output import progress_bar, show

Player = Annotated[
    str | None, Option("--player", help="Whom to advise. By default, the first who has a choice.")
]
Simulations = Annotated[int | None, options.simulations_option("Search for this many simulations.")]
Seconds = Annotated[
    float | None, options.seconds_option("Search for this long. The result then varies by run.")
]


def command(
    game: options.GameName,
    overlays: options.Overlays = None,
    log: options.LogFile = None,
    line: options.LogLine = None,
    settings: options.Settings = None,
    player: Player = None,
    simulations: Simulations = None,
    seconds: Seconds = None,
    seed: options.Seed = 0,
    engine: options.EngineName = None,
    as_json: options.AsJson = False,
) -> None:
    """Rank the legal actions by tree search, and say why."""
    from ruleshift.cli.moments import chosen_moment

    budget = ruleshift.Budget(simulations, seconds) if simulations or seconds else None
    with progress_bar() as progress:
        loaded = ruleshift.load_game(game, overlays or (), engine)
        moment = chosen_moment(loaded, log, line, settings)
        advice = ruleshift.advise(moment.position, player, progress, seed=seed, budget=budget)
    show(advice, as_json=as_json)
