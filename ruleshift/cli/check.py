"""`ruleshift check`: find the mistakes in a game, its overlays and its logs."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

import ruleshift
from ruleshift.cli.options import AsJson, EngineName, GameName, Overlays, Seed
from ruleshift.cli.output import Plain, progress_bar, show

PrintProgram = Annotated[
    bool, Option("--program", help="Print the rules as one plain clingo program, and play nothing.")
]
Logs = Annotated[
    list[Path] | None,
    Option("--log", help="Check that this is a well-formed log of the game. Repeatable."),
]


def command(
    game: GameName,
    overlays: Overlays = None,
    program: PrintProgram = False,
    logs: Logs = None,
    engine: EngineName = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Find mistakes in a game's rules, by reading them and by playing them."""
    from ruleshift.asp.language.exporting import program_text
    from ruleshift.checking import Sound
    from ruleshift.reasoner.diagnosis.setting import game_of

    result: Plain | Sound
    with progress_bar() as progress:
        loaded = ruleshift.load_game(game, overlays or (), "clingo" if program else engine)
        played = ruleshift.read_logs(*logs or ())
        if program:
            for log in played:
                game_of(loaded, log)
            text = program_text(loaded.rules.program)
            result = Plain(text, {"problems": [], "program": text})
        else:
            result = ruleshift.check(loaded, played, seed=seed, progress=progress)
    show(result, as_json=as_json)
