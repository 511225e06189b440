"""`ruleshift run`: scenario files as tests."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import ruleshift
from ruleshift.cli.options import AsJson
from ruleshift.cli.output import FINDING, progress_bar, show

Paths = Annotated[
    list[Path], typer.Argument(metavar="PATH...", help="Scenario files, or folders of them.")
]


def command(paths: Paths, as_json: AsJson = False) -> None:
    """Run scenarios, and show each failure with its proof."""
    with progress_bar() as progress:
        report = ruleshift.run_scenarios(paths, progress)
    show(report, as_json=as_json)
    if report.failed:
        raise typer.Exit(FINDING)
