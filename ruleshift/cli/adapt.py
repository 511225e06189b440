"""`ruleshift adapt`: edit a task model for a change of rules, or after a failure."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import ruleshift
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress
from ruleshift.cli import options
from ruleshift.cli.output import Plain, progress_bar, save, show
from ruleshift.documents.saving import DRAWING

if TYPE_CHECKING:
    from ruleshift.redesign.offers import Offer

_QUESTION = "Accept this edit? (y)es, (n)o, or (q)uit and keep the others: "

Yes = Annotated[bool, Option("--yes", help="Accept the edits that measurably help, unasked.")]
Ask = Annotated[bool, Option("--ask", help="Read y or n from standard input, even from a pipe.")]
Save = Annotated[
    Path | None, options.save_option("FILE.yaml", "A new file. By default, MODEL-adapted.yaml.")
]
Repair = Annotated[
    bool, Option("--repair", help="Mend a missed goal, as is done anyway without --with.")
]
Traces = Annotated[
    list[Path] | None,
    Option("--trace", metavar="FILE", help="Mend the failure in this trace. Repeatable."),
]
MorePatterns = Annotated[
    list[Path] | None,
    Option("--patterns", metavar="FILE.lp", help="Add these patterns. Repeatable."),
]
Games = Annotated[
    int | None, Option(min=1, max=100_000, help="For the final scores. By default, up to 200.")
]
Seconds = Annotated[float, options.seconds_option("About how long to spend on games.", least=0)]
MostEdits = Annotated[int | None, Option(min=0, help="Stop after so many are accepted.")]
CutOff = Annotated[
    int | None,
    Option(min=1, max=10**9, help="Cut a game off here. By default, at 5,000 steps or sooner."),
]


def command(
    model: options.ModelName,
    overlays: options.Overlays = None,
    yes: Yes = False,
    ask: Ask = False,
    target: Save = None,
    svg: options.Drawing = None,
    repair: Repair = False,
    traces: Traces = None,
    patterns: MorePatterns = None,
    against: options.Rivals = None,
    games: Games = None,
    seconds: Seconds = 20,
    most_edits: MostEdits = None,
    max_steps: CutOff = None,
    engine: options.EngineName = None,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Edit a task model to suit a change of rules, or to mend a failure."""
    from ruleshift.redesign.adapting import if_it_helps
    from ruleshift.redesign.offers import ADAPTED, free_path

    if yes and ask:
        raise InputError(Problem("--yes and --ask contradict each other", remedy="Give one."))
    ADAPTED.check(target)
    DRAWING.check(svg, target)
    asking = ask or (not yes and not as_json and sys.stdin.isatty() and sys.stderr.isatty())
    with _Terminal() as terminal:
        result = ruleshift.adapt(
            model,
            overlays or (),
            consent=terminal.ask if asking else if_it_helps,
            repair=repair,
            traces=traces or (),
            patterns=patterns or (),
            against=against,
            games=games,
            seconds=seconds,
            most_edits=most_edits,
            max_steps=max_steps,
            engine=engine,
            seed=seed,
            progress=terminal.progress,
        )
    accepted = yes or asking
    path = (target or free_path(result.original)) if accepted and result.edits else None
    data = result.as_json() | {"accepted": accepted, "saved": path and str(path)}
    show(Plain(result.summary() if asking else str(result), data), as_json=as_json)
    if path:
        save(path, ADAPTED, lambda: result.text_at(path))
    elif result.edits:
        print("Nothing was saved, as nobody was asked. Accept these with --yes.", file=sys.stderr)
    save(svg, DRAWING, lambda: ruleshift.model_svg(result.adapted, result.original))


class _Terminal(ExitStack):
    """Shows a progress bar, and takes it down for as long as there is a question."""

    _bar: Progress | None = None

    def progress(self, task: str, done: int, total: int) -> None:
        self._bar = self._bar or self.enter_context(progress_bar())
        self._bar(task, done, total)

    def ask(self, offer: Offer) -> bool:
        self.close()
        self._bar = None
        print(f"{offer}\n", file=sys.stderr)
        while True:
            print(_QUESTION, end="", file=sys.stderr, flush=True)
            answer = input().strip().lower()
            print(file=sys.stderr)
            if answer in ("q", "quit"):
                raise EOFError
            if answer in ("y", "yes", "n", "no"):
                return answer.startswith("y")
