"""The one way that a command prints its result and shows its progress."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from ruleshift.asp.progress import Progress, silent

FINDING = 1
BAD_INPUT = 2
INTERRUPTED = 130


class Result(Protocol):
    """`str()` of a result is for people, and `as_json()` for programs."""

    def as_json(self) -> dict[str, object]: ...


class Plain(NamedTuple):
    """A result that has no class of its own."""

    text: str
    data: dict[str, object]

    def __str__(self) -> str:
        return self.text

    def as_json(self) -> dict[str, object]:
        return self.data


def show(result: Result, *, as_json: bool) -> None:
    print(json.dumps(result.as_json()) if as_json else result, flush=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error that vanishes when the work is done. Only a terminal shows it."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import console, progress

    label = progress.TextColumn("{task.description}", markup=False)
    columns = (progress.SpinnerColumn(), label, progress.BarColumn(), progress.TimeElapsedColumn())
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        line = bar.add_task("Loading the rules", total=None)
        yield lambda task, done, total: bar.update(
            line, description=task, completed=done, total=total
        )


def restore_cursor() -> None:
    """For a process that must end while its bar is showing."""
    if sys.stderr.isatty():
        from rich.console import Console

        Console(stderr=True).show_cursor()
