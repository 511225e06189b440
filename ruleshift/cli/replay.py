"""`ruleshift replay`: a logged game as a web page to watch."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ruleshift.cli.options import AsJson, EngineName, GameName, Overlays
from ruleshift.cli.output import Plain, progress_bar, show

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
    from ruleshift.adapters.logs import read_log
    from ruleshift.asp.engines import load_game
    from ruleshift.reports.replay import replay_page
    from ruleshift.reports.saving import check_path, save

    report = report or Path(log.name.removesuffix(".gz").removesuffix(".jsonl") + ".html")
    check_path(report)
    with progress_bar() as progress:
        page = replay_page(load_game(game, overlays or (), engine), read_log(log), progress)
    save(report, page)
    show(Plain(f"Saved the replay as {report}.", {"page": str(report)}), as_json=as_json)
