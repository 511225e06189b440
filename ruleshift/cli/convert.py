"""`ruleshift convert`: write a GDL game as a rule file."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ruleshift.cli.options import AsJson
from ruleshift.cli.output import Plain, show

KifFile = Annotated[Path, Argument(metavar="GAME.kif", help="A game in GDL.")]
Save = Annotated[
    Path | None,
    Option("--save", metavar="FILE.lp", help="Write the rules to this new file, not the screen."),
]


def command(game: KifFile, save: Save = None, as_json: AsJson = False) -> None:
    """Translate a GDL game into a rule file that plays the same."""
    from ruleshift.asp.files import write_text
    from ruleshift.asp.gdl.description import read_description
    from ruleshift.asp.gdl.writing import rule_file
    from ruleshift.asp.problems import InputError, Location, Problem
    from ruleshift.asp.rules import load_rules

    if save and save.exists():
        remedy = "Delete it first, or choose another name."
        raise InputError(Problem("this file exists already", Location(str(save)), remedy))
    description = read_description(game)
    load_rules(description)
    program = rule_file(description)
    if save:
        write_text(save, program)
    text = f"Wrote {save}." if save else program.rstrip()
    show(Plain(text, {"program": program, "saved": save and str(save)}), as_json=as_json)
