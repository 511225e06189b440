"""`ruleshift explain`: why an atom holds or does not, and why a fluent changes."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from ruleshift.cli.options import AsJson, GameName, LogFile, LogLine, Overlays, Settings
from ruleshift.cli.output import show


def command(
    game: GameName,
    query: Annotated[str, Argument(metavar="QUERY", help="An atom or a fluent.")],
    overlays: Overlays = None,
    log: LogFile = None,
    line: LogLine = None,
    settings: Settings = None,
    move: Annotated[list[str] | None, Option("--move", metavar="PLAYER=ACTION")] = None,
    full: Annotated[bool, Option("--full", help="Print the whole proof tree.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say why an atom holds or does not, or why a fluent changes."""
    from ruleshift.asp.engines import load_game
    from ruleshift.cli.moments import chosen_moment, pairs
    from ruleshift.reasoner.explanation.explain import explain

    moment = chosen_moment(load_game(game, overlays or ()), log, line, settings)
    result = explain(moment.position, query, [pairs(move, "--move")] if move else moment.moves)
    if full and not as_json:
        print(result.tree_text())
    else:
        show(result, as_json=as_json)
