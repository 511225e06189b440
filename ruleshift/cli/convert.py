"""`ruleshift convert`: write a GDL game as a rule file."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ruleshift.cli.options import AsJson
from ruleshift.cli.output import show

KifFile = Annotated[Path, Argument(metavar="GAME.kif", help="A game in GDL.")]
Save = Annotated[
    Path | None,
    Option("--save", metavar="FILE.lp", help="Write the rules to this new file, not the screen."),
]


@dataclass(frozen=True)
class _Converted:
    program: str
    saved: Path | None

    def __str__(self) -> str:
        return f"Wrote {self.saved}." if self.saved else self.program.rstrip()

    def as_json(self) -> dict[str, object]:
        return {"program": self.program, "saved": self.saved and str(self.saved)}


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
    show(_Converted(program, save), as_json=as_json)
