"""`ruleshift convert`: write a GDL game as a rule file."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument

from ruleshift.cli.options import AsJson, save_option
from ruleshift.cli.output import Plain, save, show
from ruleshift.documents.saving import Format

KifFile = Annotated[Path, Argument(metavar="GAME.kif", help="A game in GDL.")]
Save = Annotated[Path | None, save_option("FILE.lp", "Write the rules to this new file.")]

_RULE_FILE = Format("rule file")


def command(game: KifFile, target: Save = None, as_json: AsJson = False) -> None:
    """Translate a GDL game into a rule file that plays the same."""
    from ruleshift.asp.gdl.description import read_description
    from ruleshift.asp.gdl.writing import rule_file
    from ruleshift.asp.rules import load_rules

    _RULE_FILE.check(target)
    description = read_description(game)
    load_rules(description)
    program = rule_file(description)
    if as_json or not target:
        data: dict[str, object] = {"program": program, "saved": target and str(target)}
        show(Plain(program.rstrip(), data), as_json=as_json)
    save(target, _RULE_FILE, lambda: program)
