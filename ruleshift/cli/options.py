"""The arguments and options that several commands share."""

import math
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, BadParameter, Option


def seconds_option(meaning: str, least: float = 0.001) -> object:
    return Option(min=least, max=10**6, callback=_a_number, help=meaning)


def _a_number(value: float | None) -> float | None:
    """`nan` is within any range."""
    if value is not None and math.isnan(value):
        raise BadParameter("it is not a number")
    return value


GameName = Annotated[
    str, Argument(metavar="GAME", help="A built-in game, an .lp or .kif file, or a folder.")
]
Overlays = Annotated[
    list[str] | None,
    Option(
        "--with",
        metavar="NOVELTY",
        help="Lay an .lp file or a shipped novelty over the game. Repeatable.",
    ),
]
EngineName = Annotated[
    Literal["clingo", "native"] | None,
    Option("--engine", help="What runs the rules. By default, the fastest that can."),
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[int, Option("--seed", min=0, help="The same seed repeats a run exactly.")]
MaxSteps = Annotated[
    int | None,
    Option(
        "--max-steps",
        min=0,
        max=10**9,
        help="Cut a game off here. It then pays everyone 0. By default, at 10,000 steps or the "
        "game's own longest_game.",
    ),
]
Record = Annotated[
    Path | None, Option("--record", metavar="DIR", help="Write each game's log in this folder.")
]
LogFile = Annotated[
    Path | None, Option("--log", help="Take the position from this log, and not from the start.")
]
LogLine = Annotated[
    int | None,
    Option("--line", help="The line of the log that is about to happen. By default, its end."),
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="FLUENT=VALUE", help="Change a fluent of the position. Repeatable."),
]
