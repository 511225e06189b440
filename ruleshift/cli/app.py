"""The `ruleshift` command. Commands import what they need when run, so `--help` stays quick."""

from __future__ import annotations

import json
import sys
from typing import Annotated

import typer

from ruleshift.asp.problems import InputError
from ruleshift.cli import (
    adapt,
    advise,
    analyze,
    check,
    compare,
    convert,
    demo,
    diagnose,
    explain,
    follows,
    imitate,
    listing,
    odds,
    perft,
    play,
    replay,
    run,
    serve,
    simulate,
    solve,
    tasks,
    tournament,
    train,
)
from ruleshift.cli.output import BAD_INPUT


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"ruleshift {version('ruleshift')}")
        raise typer.Exit


app = typer.Typer(
    help="Write a game's rules once. Find out when play breaks them, why, and what to play now.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


app.command("demo")(demo.command)
app.command("diagnose")(diagnose.command)
app.command("explain")(explain.command)
app.command("advise")(advise.command)
# A negative VALUE would otherwise be taken for an option.
app.command("odds", context_settings={"ignore_unknown_options": True})(odds.command)
app.command("solve")(solve.command)
app.command("follows")(follows.command)
app.command("run")(run.command)
app.command("list")(listing.command)
app.command("check")(check.command)
app.command("analyze")(analyze.command)
app.command("convert")(convert.command)
app.command("perft")(perft.command)
app.command("simulate")(simulate.command)
app.command("tournament")(tournament.command)
app.command("tasks")(tasks.command)
app.command("adapt")(adapt.command)
app.command("play")(play.command)
app.command("imitate")(imitate.command)
app.command("train")(train.command)
app.command("compare")(compare.command)
app.command("replay")(replay.command)
app.command("serve")(serve.command)


def main() -> None:
    try:
        app()
    except InputError as error:
        print(error, file=sys.stderr)
        if "--json" in sys.argv:
            print(json.dumps({"problems": [problem.as_json() for problem in error.problems]}))
        sys.exit(BAD_INPUT)
