"""`ruleshift solve`: search a game tree by what its players know."""

from __future__ import annotations

from typing import Annotated, Literal

from typer import Argument, Option

import ruleshift
from ruleshift.asp.problems import InputError, Problem
from ruleshift.cli import options
from ruleshift.cli.knowing import Announcements, Formulas, Level, stated
from ruleshift.cli.output import progress_bar, save, show
from ruleshift.documents.saving import DRAWING

Source = Annotated[
    str, Argument(metavar="TREE", help="An .efg or .yaml file, or a game to unroll.")
]
Searches = Annotated[
    list[str] | None,
    Option(
        "--search",
        metavar="SEARCH",
        help="minimax, om, mstar, mh, hybrid, kop, mstar-K or hybrid-D. Repeatable. "
        "By default, all that apply.",
    ),
]
Suspicions = Annotated[
    list[str] | None,
    Option(
        "--suspect",
        metavar="FORMULA=ODDS",
        help="The odds that the opponent knows just this, as 'K_B E_A=0.3'. Repeatable.",
    ),
]
Player = Annotated[str | None, Option(metavar="P", help="Search for them, and not for the first.")]
Against = Annotated[
    str | None, Option(metavar="SEARCH", help="What the others really use. By default, kop.")
]
Ties = Annotated[
    Literal["unknown", "first", "last"] | None,
    Option(help="Which of equally good moves everyone is known to take. By default, unknown."),
]
TheirTies = Annotated[
    Literal["first", "last"] | None,
    Option(help="Which the others really take. By default, as --ties says, or else the first."),
]
Why = Annotated[
    str,
    Option(metavar="NODE", help="Explain this node: a number, a name, or root/MOVE/MOVE."),
]
Depth = Annotated[
    int | None, Option(min=1, help="Unroll a game for this many steps. By default, as many as fit.")
]
Value = Annotated[
    Literal["goal", "worth"] | None,
    Option(help="What values a game's leaves. By default, any worth if the game is cut short."),
]


def command(
    tree: Source,
    searches: Searches = None,
    level: Level = None,
    formulas: Formulas = None,
    announcements: Announcements = None,
    suspicions: Suspicions = None,
    player: Player = None,
    against: Against = None,
    ties: Ties = None,
    their_ties: TheirTies = None,
    why: Why = "0",
    drawing: options.Drawing = None,
    depth: Depth = None,
    value: Value = None,
    overlays: options.Overlays = None,
    log: options.LogFile = None,
    line: options.LogLine = None,
    settings: options.Settings = None,
    engine: options.EngineName = None,
    seed: options.UnusedSeed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Search a game tree by what the players know of each other's payoffs."""
    from ruleshift.planners.trees.searches import Search
    from ruleshift.planners.trees.tree import in_bulk
    from ruleshift.solving.schema import options_setting
    from ruleshift.solving.situation import Opening

    listed = (name for each in searches or () for name in options.names_in(each, "--search"))
    names = [str(Search.named(name)) for name in listed]
    DRAWING.check(drawing)
    plain = {"player": player, "against": against, "ties": ties, "depth": depth, "value": value}
    setting = options_setting(
        {
            **stated(level, formulas, announcements),
            **{key: (f"--{key}", given) for key, given in plain.items()},
            "their_ties": ("--their-ties", their_ties),
            "suspects": ("--suspect", _odds(suspicions or [])),
            "with": ("--with", overlays),
        }
    )
    opening = None
    if log or settings or engine or line is not None:
        from ruleshift.cli.moments import chosen_moment

        opening = Opening(engine, lambda game: chosen_moment(game, log, line, settings).position)
    with progress_bar() as progress, in_bulk():
        progress("Solving", 0, 1)
        solution = ruleshift.read_tree(tree, setting, opening=opening).solve(names, why)
    show(solution, as_json=as_json)
    save(drawing, DRAWING, lambda: ruleshift.tree_svg(solution))


def _odds(suspicions: list[str]) -> dict[str, str]:
    """A formula may hold a `=` of its own, so the last one counts."""
    found: dict[str, str] = {}
    for text in suspicions:
        formula, equals, odds = (part.strip() for part in text.rpartition("="))
        if not equals or formula in found:
            remedy = "Give each formula once, as in --suspect 'K_B E_A=0.3'."
            raise InputError(Problem(f"cannot use `--suspect {text}`", remedy=remedy))
        found[formula] = odds
    return found
