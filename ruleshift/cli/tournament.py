"""`ruleshift tournament`: series of games between agents, with novelties along the way."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from ruleshift.asp.problems import InputError, Problem
from ruleshift.cli.options import (
    AsJson,
    EngineName,
    GameName,
    MaxSteps,
    Overlays,
    Record,
    Seed,
    seconds_option,
)
from ruleshift.cli.output import progress_bar, show
from ruleshift.cli.reporting import Report, write_report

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
    int | None, Option(min=1, max=10**9, help="For each decision of a search. By default, 256.")
]
Seconds = Annotated[
    float | None, seconds_option("For each decision. A run then no longer repeats exactly.")
]
Gnome = Annotated[
    str | None, Option(metavar="DIR", help="Play in this checkout of the GNOME-p3 simulator.")
]
Out = Annotated[
    Path | None, Option(metavar="DIR", help="Keep each game's result here, and resume from it.")
]
Workers = Annotated[
    int | None,
    Option(min=1, max=1024, help="Processes, one a core by default. They never change a result."),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the workers of this dask scheduler.")
]


def command(
    game: GameName,
    players: Players,
    games: Games = 20,
    series: SeriesCount = 1,
    novelties: Novelties = None,
    onset: Onset = None,
    versus: Versus = None,
    overlays: Overlays = None,
    simulations: Simulations = None,
    seconds: Seconds = None,
    max_steps: MaxSteps = None,
    gnome: Gnome = None,
    out: Out = None,
    record: Record = None,
    report: Report = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    engine: EngineName = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play agents against each other, change the rules under them, and score who copes."""
    from joblib import cpu_count

    from ruleshift.reports.saving import check_path
    from ruleshift.tournaments.plan import Plan
    from ruleshift.tournaments.running import tournament

    if report:
        check_path(report, taken=[out, record])
    plan = Plan(
        game=game,
        players=_names(players, "--players"),
        games=games,
        series=series,
        novelties=tuple(novelties or ()),
        onset=onset,
        versus=None if versus is None else () if versus == "none" else _names(versus, "--versus"),
        overlays=tuple(overlays or ()),
        gnome=gnome,
        simulations=simulations,
        seconds=seconds,
        max_steps=max_steps,
        engine=engine,
        seed=seed,
    )
    with progress_bar() as progress:
        results = tournament(
            plan,
            out=out,
            record=record,
            workers=workers or cpu_count(),
            scheduler=scheduler,
            progress=progress,
        )
    show(results, as_json=as_json)
    if record:
        from ruleshift.redesign.recording import write_traces

        write_traces(results, record)
    if report:
        from ruleshift.reports.tournament import tournament_page

        write_report(report, lambda: tournament_page(results))


def _names(listed: str, option: str) -> tuple[str, ...]:
    names = tuple(name.strip() for name in listed.split(","))
    if not all(names):
        remedy = "Put a comma between names, and no space: adaptive,heuristic."
        raise InputError(Problem(f"{option} has an empty name in `{listed}`", remedy=remedy))
    return names
