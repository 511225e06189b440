"""`ruleshift analyze`: the structure that a game's rules imply."""

from __future__ import annotations

import ruleshift
from ruleshift.cli.options import AsJson, GameName, Overlays, Seed
from ruleshift.cli.output import progress_bar, show


def command(
    game: GameName, overlays: Overlays = None, seed: Seed = 0, as_json: AsJson = False
) -> None:
    """Find a game's symmetries, independent subgames, boards, and heuristics that predict it."""
    from ruleshift.planners.survey import survey

    with progress_bar() as progress:
        found = survey(ruleshift.load_game(game, overlays or ()), seed, progress)
    show(found, as_json=as_json)
