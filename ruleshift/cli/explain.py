"""`ruleshift explain`: why an atom holds or does not, and what a move or a novelty changes."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

import ruleshift
from ruleshift.asp.problems import InputError, Problem
from ruleshift.cli.options import AsJson, GameName, LogFile, LogLine, Overlays, Settings, UnusedSeed
from ruleshift.cli.output import Plain, progress_bar, show

_Query = Annotated[
    str | None,
    Argument(metavar="QUERY", help="An atom, which may have variables, or a fluent."),
]
_Moves = Annotated[
    list[str] | None,
    Option(
        "--move",
        metavar="PLAYER=ACTION",
        help="Make this move, and not the log's. Repeat it for a joint move, or for more steps.",
    ),
]
_Changed = Annotated[
    str | None, Option("--changed", metavar="FLUENT", help="Ask why this fluent changes.")
]
_Versus = Annotated[
    str | None,
    Option("--versus", metavar="NOVELTY", help="Say what would differ under this overlay."),
]
_Full = Annotated[bool, Option("--full", help="Print the whole proof tree.")]


def command(
    game: GameName,
    query: _Query = None,
    overlays: Overlays = None,
    log: LogFile = None,
    line: LogLine = None,
    settings: Settings = None,
    move: _Moves = None,
    changed: _Changed = None,
    versus: _Versus = None,
    full: _Full = False,
    seed: UnusedSeed = 0,
    as_json: AsJson = False,
) -> None:
    """Say why an atom holds or does not, and what a move or a novelty changes."""
    from ruleshift.cli.moments import chosen_moment, pairs
    from ruleshift.reasoner.explanation.contrast import Contrast
    from ruleshift.reasoner.explanation.explain import Explanation
    from ruleshift.reasoner.explanation.history import with_history
    from ruleshift.reasoner.explanation.typed_moves import typed_moves

    if query is not None and changed is not None:
        raise InputError(Problem("there is both a query and --changed", remedy="Ask one of them."))
    asked, of_fluent = (query, False) if changed is None else (changed, True)
    result: Explanation | Contrast
    with progress_bar():
        # Explanations come from clingo. A faster engine only pays for replaying a log.
        loaded = ruleshift.load_game(game, overlays or (), None if log else "clingo")
        moment = chosen_moment(loaded, log, line, settings)
        typed = [pair for text in move or () for pair in pairs([text], "--move").items()]
        moves = typed_moves(moment.position, typed, versus) if typed else moment.moves
        if versus is not None:
            result = ruleshift.contrast(moment.position, versus, asked, moves, changed=of_fluent)
        elif asked is not None:
            result = ruleshift.explain(moment.position, asked, moves, changed=of_fluent)
            if log and result.query.startswith("holds("):
                result = with_history(result, ruleshift.read_log(log), line)
        else:
            remedy = "Give an atom such as `legal(Player, Action)`, or use --changed or --versus."
            raise InputError(Problem("there is nothing to explain", remedy=remedy))
    show(Plain(result.tree_text(), {}) if full and not as_json else result, as_json=as_json)
