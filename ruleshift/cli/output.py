"""The one way that a command prints its result, saves a file and shows its progress."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ruleshift.asp.problems import InputError
from ruleshift.asp.progress import Progress, silent

if TYPE_CHECKING:
    from ruleshift.documents.saving import Format

FINDING = 1
BAD_INPUT = 2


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


def save(path: Path | None, form: Format, text: Callable[[], str]) -> None:
    """For after `show`, so that a failure loses no result, and adds no second JSON object."""
    if path:
        try:
            form.save(path, text())
        except InputError as error:
            print(error, file=sys.stderr)
            sys.exit(BAD_INPUT)
        saved(path, form)


def saved(path: Path, form: Format) -> None:
    print(f"Saved the {form.noun} as {path}.", file=sys.stderr)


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


@contextmanager
def resumable() -> Iterator[None]:
    """For a run that keeps its results as they come."""
    try:
        yield
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise


def restore_cursor() -> None:
    """For a process that must end while its bar is showing."""
    if sys.stderr.isatty():
        from rich.console import Console

        Console(stderr=True).show_cursor()
