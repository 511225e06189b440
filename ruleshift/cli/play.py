"""`ruleshift play`: take a seat yourself."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from random import randrange
from typing import Annotated

from typer import Option

import ruleshift
from ruleshift.asp.problems import InputError, Problem
from ruleshift.cli import options
from ruleshift.cli.output import show

_Players = Annotated[
    list[str] | None,
    Option("--player", help="Your seat; by default, whoever starts. Repeat it for more people."),
]
_Against = Annotated[
    str,
    Option("--against", metavar="A,B,...", help="An agent for all other seats, or one for each."),
]
_Record = Annotated[
    Path | None,
    Option("--record", metavar="PATH", help="Keep the log in this folder, or in this .jsonl file."),
]
_Simulations = Annotated[
    int | None, options.simulations_option("For each search, of rivals and of advice.")
]
_Seed = Annotated[
    int | None, Option("--seed", min=0, help="Repeats the luck of a game. By default it is new.")
]
_SEEDS, _MOST_STEPS = 10**6, 10**9


def command(
    game: options.GameName,
    overlays: options.Overlays = None,
    players: _Players = None,
    against: _Against = "mcts",
    record: _Record = None,
    simulations: _Simulations = None,
    seed: _Seed = None,
    engine: options.EngineName = None,
    as_json: options.AsJson = False,
) -> None:
    """Play in the terminal. Ask why, get advice, and record the log."""
    from ruleshift.planners.worth import known_player
    from ruleshift.terminal.sitting import sit_down
    from ruleshift.tournaments.stage import Stage

    # Importing it gives `input` a history and line editing. Windows has those without it.
    with suppress(ImportError):
        import readline  # noqa: F401

    loaded = ruleshift.load_game(game, overlays or (), engine)
    opening = ruleshift.Position.start(loaded).legal()
    first = max(loaded.players, key=lambda player: len(opening.get(player, ())))
    people = [known_player(loaded, player) for player in players or ()] or [first]
    others = [player for player in loaded.players if player not in people]
    names = options.names_in(against, "--against")
    if len(names) not in (1, len(others)):
        cause = f"--against names {len(names)} agents, and the seats left are {len(others)}"
        raise InputError(Problem(cause, remedy="Name one agent for all of them, or one for each."))
    rivals = dict(zip(others, names * len(others), strict=False))
    plan = ruleshift.Plan(
        game=game,
        players=tuple(rivals.get(player, "random") for player in loaded.players),
        overlays=tuple(overlays or ()),
        simulations=simulations,
        max_steps=_MOST_STEPS,
        engine=engine,
        seed=randrange(_SEEDS) if seed is None else seed,
    )
    stage = Stage(plan)
    stage.heading()
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        sitting = sit_down(stage, people, record)
    show(sitting, as_json=as_json)
