"""The `--report` option, for the commands that have it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from ruleshift.asp.problems import InputError
from ruleshift.cli.output import BAD_INPUT

Report = Annotated[
    Path | None,
    typer.Option("--report", metavar="FILE.html", help="Also write the result as a web page."),
]


def write_report(path: Path, page: Callable[[], str]) -> None:
    """The result has been printed, so a failure here loses nothing and adds no second JSON."""
    from ruleshift.reports.saving import save

    try:
        save(path, page())
    except InputError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(BAD_INPUT) from None
    print(f"Saved the report as {path}.", file=sys.stderr)
