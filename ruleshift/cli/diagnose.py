"""`ruleshift diagnose`: where logs break the rules, and what the rules have become."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

import ruleshift
from ruleshift.cli import options
from ruleshift.cli.output import FINDING, Plain, progress_bar, save, show
from ruleshift.documents.saving import PAGE, Format

Save = Annotated[
    Path | None, options.save_option("FILE.lp", "Write what was learned as an overlay.")
]
Hypotheses = Annotated[
    list[Path] | None,
    Option(metavar="FILE.lp", help="Extend the hypothesis language with this file. Repeatable."),
]
Seconds = Annotated[
    float, options.seconds_option("How long to spend on finding new rules.", least=0)
]
Coverage = Annotated[
    bool, Option("--coverage", help="List every rule and parameter left unconfirmed.")
]


def command(
    game: options.GameName,
    logs: options.Logs,
    overlays: options.Overlays = None,
    target: Save = None,
    report: options.Report = None,
    hypotheses: Hypotheses = None,
    seconds: Seconds = 60,
    coverage: Coverage = False,
    engine: options.EngineName = None,
    seed: options.UnusedSeed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Find where play breaks the rules, and work out the new rule."""
    from ruleshift.reasoner.diagnosis.report import HEADING

    learned = Format("overlay", f"% {HEADING}")
    learned.check(target, *overlays or (), *hypotheses or ())
    PAGE.check(report, target)
    with progress_bar() as progress:
        played = ruleshift.read_logs(*logs)
        loaded = ruleshift.load_game(game, overlays or (), engine)
        learned.check(target, *loaded.rules.files)
        found = ruleshift.diagnose(
            loaded, played, progress, time_limit=seconds, hypotheses=hypotheses or ()
        )
    if coverage:
        show(Plain(found.with_coverage(), found.as_json(with_coverage=True)), as_json=as_json)
    else:
        show(found, as_json=as_json)
    save(target, learned, found.overlay)
    save(report, PAGE, lambda: ruleshift.diagnosis_page(found))
    raise Exit(FINDING if found.novel else 0)
