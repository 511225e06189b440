"""What an agent did and why: counts for every game, and a trace for those that ask for one."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel

from ruleshift.asp.logs.lines import read_lines
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.planners.stored import parsed

FORMAT = 1
TRACE_OPENING = f'{{"format": {FORMAT}, "trace": '
_ORIGIN = "`ruleshift tasks --trace` and `ruleshift tournament --record` write traces."

Kind = Literal[
    "test", "begin", "method", "state", "act", "refused", "done", "failed", "skipped", "stalled"
]


class Entry(NamedTuple):
    """One thing that happened at a decision, which counts from 1.

    test     `detail` is a condition, `role` its key in the model, and `holds` its answer
    begin    the task starts, with `values`
    method   `detail` is chosen, as for `state`
    act      the task tries the action `detail`; `refused` follows if the world turns it down
    done     the task ends well; if it `failed`, `detail` says why
    skipped  it found nothing to do
    stalled  no task had an action, so the world moved for the agent
    """

    decision: int
    kind: Kind
    task: str
    detail: str = ""
    role: str = ""
    holds: bool | None = None
    values: dict[str, str] | None = None


@dataclass
class Tally:
    """`stalls` counts the decisions for which the model had no action. The rest go by task.

    `missed` counts the times that a task's goal was false when it or the game ended.
    """

    stalls: int = 0
    begun: Counter[str] = field(default_factory=Counter)
    refused: Counter[str] = field(default_factory=Counter)
    missed: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Trace:
    """One game, as one player's model went through it."""

    model: str
    player: str
    entries: Sequence[Entry]

    def text(self) -> str:
        """As JSON Lines, without the fields that are empty."""
        header = {"format": FORMAT, "trace": self.model, "player": self.player}
        lines = (
            {key: value for key, value in entry._asdict().items() if value not in ("", None)}
            for entry in self.entries
        )
        return "".join(f"{json.dumps(line)}\n" for line in [header, *lines])


class _Header(BaseModel):
    format: Literal[1]
    trace: str
    player: str


def read_trace(path: str | Path, tasks: Collection[str] | None = None) -> Trace:
    """Raises InputError, with the line, unless the file is a trace, and of these tasks if given."""
    rest = ((at, json.dumps(line)) for at, line in read_lines(Path(path)))
    number, first = next(rest)
    header = parsed(first, _Header, "trace", Location(str(path), number), _ORIGIN)
    entries = []
    for number, line in rest:
        place = Location(str(path), number)
        entries.append(entry := parsed(line, Entry, "line of a trace", place, _ORIGIN))
        if tasks is not None and entry.task not in tasks:
            remedy = f"This is a trace of `{header.trace}`. Name that model."
            raise InputError(Problem(f"the model has no task `{entry.task}`", place, remedy))
    return Trace(header.trace, header.player, entries)
