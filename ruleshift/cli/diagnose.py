"""`ruleshift diagnose`: where logs break the rules, and what the rules have become."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from ruleshift.cli.options import AsJson, EngineName, GameName, Overlays, seconds_option
from ruleshift.cli.output import FINDING, Plain, progress_bar, show
from ruleshift.cli.reporting import Report, write_report
from ruleshift.cli.saving import refuse_to_lose


def command(
    game: GameName,
    logs: Annotated[
        list[Path],
        typer.Argument(metavar="LOG...", help="Files or folders of games under the same rules."),
    ],
    overlays: Overlays = None,
    save: Annotated[Path | None, typer.Option(help="Write what was learned as an overlay.")] = None,
    report: Report = None,
    hypotheses: Annotated[
        list[Path] | None, typer.Option(help="Extend the hypothesis language with this file.")
    ] = None,
    time_limit: Annotated[
        float, seconds_option("Seconds to spend on finding new rules.", least=0)
    ] = 60,
    coverage: Annotated[
        bool, typer.Option("--coverage", help="List every rule and parameter left unconfirmed.")
    ] = False,
    engine: EngineName = None,
    seed: Annotated[
        int, typer.Option(min=0, help="Has no effect: a diagnosis is deterministic.")
    ] = 0,
    as_json: AsJson = False,
) -> None:
    """Find where play breaks the rules, and work out the new rule."""
    from ruleshift.adapters.logs import read_logs
    from ruleshift.asp.engines import load_game
    from ruleshift.asp.files import write_text
    from ruleshift.reasoner.diagnosis.diagnose import diagnose
    from ruleshift.reasoner.diagnosis.report import HEADING
    from ruleshift.reports.saving import check_path

    if save:
        refuse_to_lose(save, overlays, "diagnose", [f"% {HEADING}"])
    if report:
        check_path(report, taken=[save])
    with progress_bar() as progress:
        played = read_logs(*logs)
        loaded = load_game(game, overlays or (), engine)
        found = diagnose(
            loaded, played, progress, time_limit=time_limit, hypotheses=hypotheses or ()
        )
    if save:
        write_text(save, found.overlay())
    if coverage:
        show(Plain(found.with_coverage(), found.as_json(with_coverage=True)), as_json=as_json)
    else:
        show(found, as_json=as_json)
    if save:
        print(f"Saved the overlay as {save}.", file=sys.stderr)
    if report:
        from ruleshift.reports.diagnosis import diagnosis_page

        write_report(report, lambda: diagnosis_page(found))
    raise typer.Exit(FINDING if found.novel else 0)
