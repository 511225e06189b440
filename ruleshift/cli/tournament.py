"""`ruleshift tournament`: series of games between agents, with novelties along the way."""

from __future__ import annotations

from typing import Annotated

from typer import Option

import ruleshift
from ruleshift.cli import options
from ruleshift.cli.output import progress_bar, resumable, save, show
from ruleshift.documents.saving import PAGE

Players = Annotated[
    str,
    Option(
        metavar="A,B,...",
        help="An agent for each seat: adaptive, modelling, passive, mcts, heuristic, random, "
        "background, minimax, om, mstar, mh, hybrid, FILE.lp, NETWORK.json, MODEL.yaml or "
        "FILE.py:CLASS.",
    ),
]
Games = Annotated[int, Option(min=1, help="How many games a series has.")]
SeriesCount = Annotated[int, Option(min=1, help="How many series, for each novelty.")]
Novelties = Annotated[
    list[str] | None,
    Option(
        "--novelty",
        metavar="NOVELTY",
        help="Inject this during each series: a file, a shipped name, a class, all, or agent:NAME "
        "to put that agent in a rival's place. Repeatable.",
    ),
]
Onset = Annotated[
    int | None, Option(min=1, help="The first game under the novelty. By default, a random one.")
]
Versus = Annotated[
    str | None,
    Option(
        metavar="A,B,...",
        help="Play the same games again with each of these in the adapting agent's place, or "
        "with none. By default, mcts where the rules change.",
    ),
]
Simulations = Annotated[
    int | None, options.simulations_option("For each decision of a search. By default, 256.")
]
Seconds = Annotated[
    float | None, options.seconds_option("For each decision. A run then no longer repeats exactly.")
]
Gnome = Annotated[
    str | None, Option(metavar="DIR", help="Play in this checkout of the GNOME-p3 simulator.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the workers of this dask scheduler.")
]


def command(
    game: options.GameName,
    players: Players,
    games: Games = 20,
    series: SeriesCount = 1,
    novelties: Novelties = None,
    onset: Onset = None,
    versus: Versus = None,
    overlays: options.Overlays = None,
    simulations: Simulations = None,
    seconds: Seconds = None,
    max_steps: options.MaxSteps = None,
    gnome: Gnome = None,
    out: options.Out = None,
    record: options.Record = None,
    report: options.Report = None,
    workers: options.Processes = None,
    scheduler: Scheduler = None,
    engine: options.EngineName = None,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Play agents against each other, change the rules under them, and score who copes."""
    from joblib import cpu_count

    PAGE.check(report, out, record)
    plan = ruleshift.Plan(
        game=game,
        players=options.names_in(players, "--players"),
        games=games,
        series=series,
        novelties=tuple(novelties or ()),
        onset=onset,
        versus=None if versus is None else _baselines(versus),
        overlays=tuple(overlays or ()),
        gnome=gnome,
        simulations=simulations,
        seconds=seconds,
        max_steps=max_steps,
        engine=engine,
        seed=seed,
    )
    with resumable(), progress_bar() as progress:
        results = ruleshift.tournament(
            plan,
            out=out,
            record=record,
            workers=workers or cpu_count(),
            scheduler=scheduler,
            progress=progress,
        )
    show(results, as_json=as_json)
    save(report, PAGE, lambda: ruleshift.tournament_page(results))


def _baselines(versus: str) -> tuple[str, ...]:
    return () if versus == "none" else options.names_in(versus, "--versus")
