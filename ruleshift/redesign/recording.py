"""Leaves a trace beside each log of a tournament in which a task model played."""

from __future__ import annotations

from pathlib import Path
from urllib.parse import quote

from ruleshift.adapters.logs import read_log
from ruleshift.asp.files import write_text
from ruleshift.redesign.playing import trace_of
from ruleshift.tournaments.results import Results
from ruleshift.tournaments.running import log_name
from ruleshift.tournaments.stage import Stage


def write_traces(results: Results, record: str | Path) -> list[Path]:
    """For the log `game.jsonl` and the player `red`, the trace is `traces/game-red.jsonl`."""
    heading, written = results.heading, []
    plan, stage = heading.plan, Stage(heading.plan)
    if plan.gnome or not any(who.model for who in stage.entrants.values()):
        return []
    for series in plan.every_series():
        for game in range(1, plan.games + 1):
            models = [stage.entrants[name].model for name in plan.lineup(series, game)]
            path = Path(record) / log_name(heading, series, game)
            for model, seat in zip(models, plan.seats(series, game), strict=True):
                if model and path.is_file():
                    player = stage.rules.players[seat]
                    trace = trace_of(model, stage.published, read_log(path), player)
                    name = f"{path.stem}-{quote(str(player), safe='')}.jsonl"
                    write_text(target := path.parent / "traces" / name, trace.text())
                    written.append(target)
    return written
