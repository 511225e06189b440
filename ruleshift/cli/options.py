"""The arguments and options that several commands share."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, BadParameter, Option

from ruleshift.asp.problems import InputError, Problem

_MOST_SECONDS = 10**6


def seconds_option(meaning: str, least: float = 0.001) -> object:
    def seconds(text: str) -> float:
        with suppress(ValueError):
            if least <= float(text) <= _MOST_SECONDS:
                return float(text)
        raise BadParameter(f"give a number from {least} to {_MOST_SECONDS:,}")

    return Option(parser=seconds, metavar="SECONDS", help=meaning)


def simulations_option(meaning: str) -> object:
    return Option("--simulations", min=1, max=10**9, help=meaning)


def save_option(metavar: str, meaning: str) -> object:
    return Option("--save", metavar=metavar, help=meaning)


def names_in(listed: str, option: str) -> tuple[str, ...]:
    """The value of an option that is written `A,B,...`."""
    names = tuple(name.strip() for name in listed.split(","))
    if not all(names):
        remedy = "Put a comma between names, and no space."
        raise InputError(Problem(f"{option} has an empty name in `{listed}`", remedy=remedy))
    return names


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
# For a command that draws no lots, so that a script can give every command the same seed.
UnusedSeed = Annotated[int, Option("--seed", min=0, hidden=True)]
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
Logs = Annotated[list[Path], Argument(metavar="LOG...", help="Logs, or folders of them.")]
Exemplars = Annotated[
    list[str] | None,
    Option("--player", help="Whose play to learn from. Repeatable. By default, everyone's."),
]
Generations = Annotated[
    int | None, Option(min=1, help="A network's generations or epochs, in all. By default, 200.")
]
Threads = Annotated[int, Option(min=1, max=256, help="Threads. They never change a result.")]
Processes = Annotated[
    int | None, Option(min=1, max=1024, help="Processes. By default, one a core.")
]
Out = Annotated[
    Path | None, Option(metavar="DIR", help="Keep the results here as they come, and resume.")
]
Report = Annotated[
    Path | None,
    Option("--report", metavar="FILE.html", help="Also write the result as a web page."),
]
Drawing = Annotated[Path | None, Option("--svg", metavar="FILE.svg", help="Also draw it.")]
ModelName = Annotated[
    str, Argument(metavar="MODEL", help="A .yaml file, or a built-in model such as city.")
]
Rivals = Annotated[
    Literal["prefer", "random", "self"] | None,
    Option(help="How the rivals play. By default, by the game's prefer/3, or else as the model."),
]
