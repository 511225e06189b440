"""`ruleshift tasks`: check a task model, and draw it, play it or write it out as code."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.cli.options import AsJson, EngineName, Overlays, Seed
from ruleshift.cli.output import Plain, show

ModelName = Annotated[
    str, Argument(metavar="MODEL", help="A .yaml file, or a built-in model such as city.")
]
Against = Annotated[
    Literal["prefer", "random", "self"] | None,
    Option(help="How the rivals play. By default, by the game's prefer/3, or else as the model."),
]
Drawing = Annotated[Path | None, Option(metavar="FILE.svg", help="Draw the model.")]
Code = Annotated[Path | None, Option(metavar="FILE.py", help="Write it as a Python agent.")]
TraceFile = Annotated[
    Path | None, Option(metavar="FILE.jsonl", help="Play one game, and write its trace.")
]
Games = Annotated[
    int, Option(min=0, max=100_000, help="Play so many games, and count the goals that are met.")
]


def command(
    model: ModelName,
    svg: Drawing = None,
    code: Code = None,
    trace: TraceFile = None,
    games: Games = 0,
    overlays: Overlays = None,
    against: Against = None,
    engine: EngineName = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Check a task model, and show its tasks, play it, draw it or turn it into code."""
    from ruleshift.asp.files import write_text
    from ruleshift.planners.tasks.traces import TRACE_OPENING
    from ruleshift.redesign.drawing import model_svg
    from ruleshift.redesign.generating import is_unedited, model_code
    from ruleshift.redesign.outline import Outline
    from ruleshift.redesign.playing import play_model
    from ruleshift.redesign.reading import read_model
    from ruleshift.reports import saving

    trace_form = saving.Format(TRACE_OPENING, (".jsonl",))
    for path, form in [(svg, saving.DRAWING), (trace, trace_form)]:
        if path:
            saving.check_path(path, form=form)
    if code and os.path.lexists(code) and not is_unedited(code):
        cause = "--code would overwrite a file that was written or edited by hand"
        raise InputError(Problem(cause, Location(str(code)), "Give the module another name."))
    file, played = read_model(model), None
    if games or trace or overlays:
        played = play_model(
            file, overlays or (), games or 1, against=against, engine=engine, seed=seed
        )
    if svg:
        saving.save(svg, model_svg(file), saving.DRAWING)
    if code:
        write_text(code, model_code(file))
    if trace and played:
        saving.save(trace, played.trace.text(), trace_form)
    outline = Outline(file)
    if as_json or played or not (svg or code):
        data = outline.as_json() | (played.as_json() if played else {})
        show(Plain(str(played or outline), data), as_json=as_json)
    for path in filter(None, [svg, code, trace]):
        print(f"Wrote {path}.", file=sys.stderr)
