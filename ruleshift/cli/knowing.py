"""The options that state what players know."""

from typing import Annotated

from typer import Option

Level = Annotated[
    str | None,
    Option(
        metavar="D",
        help="Every player has this level of knowledge. `common` makes the evaluations common "
        "knowledge. By default, each knows only their own.",
    ),
]
Formulas = Annotated[
    list[str] | None,
    Option("--know", metavar="FORMULA", help="State a formula, as 'K_A K_B E_A'. Repeatable."),
]
Announcements = Annotated[
    list[str] | None,
    Option(
        "--announce",
        metavar="WHAT",
        help="Announce `evaluations`, `strategy` or a formula, with any speaker first: 'A: E_B'. "
        "Repeatable.",
    ),
]


def stated(
    level: str | None, formulas: list[str] | None, announcements: list[str] | None
) -> dict[str, tuple[str, object]]:
    """Each setting with its option and its value, for `options_setting`."""
    return {
        "level": ("--level", level),
        "knows": ("--know", formulas),
        "announce": ("--announce", announcements),
    }
