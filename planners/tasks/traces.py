"""What an agent did and why: counts for every game, and a trace for those that ask for one."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError

from ruleshift.asp.files import read_text
from ruleshift.asp.problems import InputError, Location, Problem

FORMAT = 1
TRACE_OPENING = f'{{"format": {FORMAT}, "trace": '
_MOST_BYTES = 50_000_000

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


_ENTRY = TypeAdapter(Entry)


def read_trace(path: str | Path, tasks: Collection[str] | None = None) -> Trace:
    """Raises InputError, with the line, unless the file is a trace, and of these tasks if given."""
    lines = enumerate(read_text(Path(path), _MOST_BYTES).split("\n"), 1)
    (number, first), *rest = [(at, line) for at, line in lines if line.strip()] or [(1, "")]
    entries = []
    try:
        header = _Header.model_validate_json(first)
        for number, line in rest:
            entries.append(entry := _ENTRY.validate_json(line))
            if tasks is not None and entry.task not in tasks:
                cause = f"the model has no task `{entry.task}`"
                remedy = f"This is a trace of `{header.trace}`. Name that model."
                raise InputError(Problem(cause, Location(str(path), number), remedy))
    except ValidationError as error:
        details = error.errors()[0]
        cause = ": ".join(
            ["this is not a line of a trace", *map(str, details["loc"]), details["msg"]]
        )
        remedy = "`ruleshift tasks --trace` and `ruleshift tournament --record` write traces."
        raise InputError(Problem(cause, Location(str(path), number), remedy)) from None
    return Trace(header.trace, header.player, entries)
