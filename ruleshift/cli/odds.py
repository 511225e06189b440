"""`ruleshift odds`: the chance that a fluent has a value within the next few turns."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

import ruleshift
from ruleshift.cli import options
from ruleshift.cli.output import progress_bar, show

Fluent = Annotated[str, Argument(metavar="FLUENT", help="Such as 'position(player_1)'.")]
Value = Annotated[
    str | None, Argument(metavar="[VALUE]", help="Without it, every value is listed.")
]
TurnCount = Annotated[int, Option("--turns", help="How many turns to look ahead, up to 100.")]


def command(
    game: options.GameName,
    fluent: Fluent,
    value: Value = None,
    turns: TurnCount = 1,
    overlays: options.Overlays = None,
    log: options.LogFile = None,
    line: options.LogLine = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    engine: options.EngineName = None,
    as_json: options.AsJson = False,
) -> None:
    """Give the chance that a fluent has a value within a few turns."""
    from ruleshift.cli.moments import chosen_moment

    with progress_bar() as progress:
        loaded = ruleshift.load_game(game, overlays or (), engine)
        moment = chosen_moment(loaded, log, line, settings)
        answer = ruleshift.odds(
            moment.position, fluent, value, turns=turns, seed=seed, progress=progress
        )
    show(answer, as_json=as_json)
