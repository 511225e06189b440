"""Opens a log in any format that ruleshift knows."""

from __future__ import annotations

from pathlib import Path

from ruleshift.adapters.gnome.reader import parse_recording
from ruleshift.asp.logs.events import Log
from ruleshift.asp.logs.lines import read_lines
from ruleshift.asp.logs.reading import parse_log


def read_log(path: str | Path) -> Log:
    """Read one game, in ruleshift's format or as recorded from GNOME-p3, plain or gzipped."""
    lines = read_lines(Path(path))
    _, header = lines[0]
    return (parse_recording if "event" in header else parse_log)(lines, str(path))
