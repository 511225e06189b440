"""`ruleshift perft`: how many sequences of moves a game has, at each depth."""

from __future__ import annotations

from typing import Annotated

from typer import Argument

import ruleshift
from ruleshift.cli.options import AsJson, EngineName, GameName, Overlays, UnusedSeed
from ruleshift.cli.output import Plain, progress_bar, show

Depth = Annotated[int, Argument(metavar="DEPTH", min=0, max=1000, help="How many moves ahead.")]


def command(
    game: GameName,
    depth: Depth,
    overlays: Overlays = None,
    engine: EngineName = None,
    seed: UnusedSeed = 0,
    as_json: AsJson = False,
) -> None:
    """Count the sequences of moves up to a depth."""
    from ruleshift.planners.text_tables import aligned

    with progress_bar() as progress:
        counts = ruleshift.perft(ruleshift.load_game(game, overlays or (), engine), depth, progress)
    rows = [["depth", "sequences"], *([str(at), f"{count:,}"] for at, count in enumerate(counts))]
    show(Plain("\n".join(aligned(rows, labels=0)), {"counts": counts}), as_json=as_json)
