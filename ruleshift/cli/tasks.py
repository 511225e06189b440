"""`ruleshift tasks`: check a task model, and draw it, play it or write it out as code."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

import ruleshift
from ruleshift.cli.options import AsJson, Drawing, EngineName, ModelName, Overlays, Rivals, Seed
from ruleshift.cli.output import Plain, save, show
from ruleshift.documents.saving import DRAWING, Format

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
    against: Rivals = None,
    engine: EngineName = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Check a task model, and show its tasks, play it, draw it or turn it into code."""
    from ruleshift.planners.tasks.traces import TRACE_OPENING
    from ruleshift.redesign.generating import MODULE
    from ruleshift.redesign.outline import Outline

    traced = Format("trace", TRACE_OPENING, (".jsonl",))
    DRAWING.check(svg)
    MODULE.check(code, svg, trace)
    traced.check(trace)
    file, played = ruleshift.read_model(model), None
    if games or trace or overlays:
        played = ruleshift.play_model(
            file, overlays or (), games or 1, against=against, engine=engine, seed=seed
        )
    outline = Outline(file)
    if as_json or played or not (svg or code):
        data = outline.as_json() | (played.as_json() if played else {})
        show(Plain(str(played or outline), data), as_json=as_json)
    save(svg, DRAWING, lambda: ruleshift.model_svg(file))
    save(code, MODULE, lambda: ruleshift.model_code(file))
    if played:
        save(trace, traced, played.trace.text)
