"""`ruleshift perft`: how many sequences of moves a game has, at each depth."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from typer import Argument

from ruleshift.cli.options import AsJson, EngineName, GameName, Overlays, Seed
from ruleshift.cli.output import progress_bar, show

Depth = Annotated[int, Argument(metavar="DEPTH", min=0, max=1000, help="How many moves ahead.")]


@dataclass(frozen=True)
class _Counts:
    counts: list[int]

    def __str__(self) -> str:
        width = max(len("sequences"), len(f"{max(self.counts):,}"))
        rows = (f"{depth:>5}  {count:>{width},}" for depth, count in enumerate(self.counts))
        return "\n".join([f"depth  {'sequences':>{width}}", *rows])

    def as_json(self) -> dict[str, object]:
        return {"counts": self.counts}


def command(
    game: GameName,
    depth: Depth,
    overlays: Overlays = None,
    engine: EngineName = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Count the sequences of moves up to a depth."""
    from ruleshift.asp.engines import load_game
    from ruleshift.asp.perft import perft

    with progress_bar() as progress:
        counts = perft(load_game(game, overlays or (), engine), depth, progress)
    show(_Counts(counts), as_json=as_json)
