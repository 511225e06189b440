"""`ruleshift follows`: whether a formula follows from what the players are said to know."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

import ruleshift
from ruleshift.cli.knowing import Announcements, Formulas, Level, stated
from ruleshift.cli.options import AsJson, names_in
from ruleshift.cli.output import show

Formula = Annotated[str, Argument(help="A formula of S5n, such as 'K_A not K_B E_A'.")]
Source = Annotated[
    str | None,
    Option("--from", metavar="TREE", help="Take the players, and any knowledge, from this file."),
]
Players = Annotated[
    str | None, Option(metavar="A,B,...", help="The players' names. By default, A and B.")
]


def command(
    formula: Formula,
    source: Source = None,
    players: Players = None,
    level: Level = None,
    formulas: Formulas = None,
    announcements: Announcements = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a formula about knowledge follows, or give a countermodel."""
    from ruleshift.solving.schema import options_setting
    from ruleshift.solving.situation import Situation

    named = {"players": ("--players", names_in(players, "--players") if players else None)}
    setting = options_setting({**named, **stated(level, formulas, announcements)})
    situation = ruleshift.read_tree(source, setting) if source else Situation([setting])
    show(situation.knowledge.ask(formula), as_json=as_json)
