"""`ruleshift compare`: backpropagation, evolution and Lamarckian evolution, side by side."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from ruleshift.cli.options import AsJson, EngineName, GameName, Overlays, seconds_option
from ruleshift.cli.output import progress_bar, show
from ruleshift.cli.reporting import Report, write_report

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
Seconds = Annotated[float, seconds_option("Of CPU time, for each training.")]
Out = Annotated[
    Path | None, Option(metavar="DIR", help="Keep the networks and results here, and resume.")
]
Workers = Annotated[
    int | None, Option(min=1, max=1024, help="Trainings at a time. By default, one a core.")
]


def command(
    game: GameName,
    policies: Policies = None,
    seeds: Seeds = 3,
    seconds: Seconds = 80,
    overlays: Overlays = None,
    out: Out = None,
    report: Report = None,
    workers: Workers = None,
    engine: EngineName = None,
    seed: FirstSeed = 0,
    as_json: AsJson = False,
) -> None:
    """Compare the three neural learners on scripted examples, at equal CPU time."""
    from joblib import cpu_count

    from ruleshift.contests.running import compare
    from ruleshift.reports.saving import check_path

    if report:
        check_path(report, taken=[out])
    with progress_bar() as progress:
        comparison = compare(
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
    if report:
        from ruleshift.reports.comparison import comparison_page

        write_report(report, lambda: comparison_page(comparison))
