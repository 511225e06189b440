"""`ruleshift replay`: a logged game as a web page to watch."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import ruleshift
from ruleshift.cli.options import AsJson, EngineName, GameName, Overlays
from ruleshift.cli.output import Plain, progress_bar, save, show
from ruleshift.documents.saving import PAGE

LogFile = Annotated[Path, Argument(metavar="LOG", help="The game to watch.")]
Page = Annotated[
    Path | None,
    Option("--report", metavar="FILE.html", help="By default, the log's name, in this folder."),
]


def command(
    game: GameName,
    log: LogFile,
    report: Page = None,
    overlays: Overlays = None,
    engine: EngineName = None,
    as_json: AsJson = False,
) -> None:
    """Write a logged game as a web page that plays it back."""
    report = report or Path(log.name.removesuffix(".gz").removesuffix(".jsonl") + ".html")
    PAGE.check(report)
    with progress_bar() as progress:
        loaded = ruleshift.load_game(game, overlays or (), engine)
        page = ruleshift.replay_page(loaded, ruleshift.read_log(log), progress)
    if as_json:
        show(Plain("", {"page": str(report)}), as_json=True)
    save(report, PAGE, lambda: page)
