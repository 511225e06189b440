"""`ruleshift compare`: backpropagation, evolution and Lamarckian evolution, side by side."""

from __future__ import annotations

from typing import Annotated

from typer import Option

import ruleshift
from ruleshift.cli import options
from ruleshift.cli.output import progress_bar, resumable, save, show
from ruleshift.documents.saving import PAGE

Policies = Annotated[
    list[str] | None,
    Option(
        "--policy",
        metavar="POLICY",
        help="An overlay whose prefer rules make the examples. Repeatable. By default, those "
        "shipped for the game, or else its own prefer rules.",
    ),
]
Seeds = Annotated[int, Option(min=1, max=1000, help="How many times each learner is trained.")]
FirstSeed = Annotated[int, Option("--seed", min=0, help="The first of the seeds.")]
Seconds = Annotated[float, options.seconds_option("Of CPU time, for each training.")]


def command(
    game: options.GameName,
    policies: Policies = None,
    seeds: Seeds = 3,
    seconds: Seconds = 80,
    overlays: options.Overlays = None,
    out: options.Out = None,
    report: options.Report = None,
    workers: options.Processes = None,
    engine: options.EngineName = None,
    seed: FirstSeed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Compare the three neural learners on scripted examples, at equal CPU time."""
    from joblib import cpu_count

    PAGE.check(report, out)
    with resumable(), progress_bar() as progress:
        comparison = ruleshift.compare(
            game,
            policies or (),
            overlays=overlays or (),
            seeds=seeds,
            seconds=seconds,
            seed=seed,
            out=out,
            workers=workers or cpu_count(),
            engine=engine,
            progress=progress,
        )
    show(comparison, as_json=as_json)
    save(report, PAGE, lambda: ruleshift.comparison_page(comparison))
