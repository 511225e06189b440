"""Gives a run a folder that no other run is writing in."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from ruleshift.asp import cache
from ruleshift.asp.problems import InputError, Location, Problem


@contextmanager
def kept(folder: Path) -> Iterator[Path]:
    if not (lock := _locked(folder)):
        raise InputError(Problem("another run is playing in this folder", Location(str(folder))))
    try:
        yield folder
    finally:
        lock.release()


@contextmanager
def temporary(name: str) -> Iterator[Path]:
    """One in the cache, which is left there only if the run is stopped."""
    folders = (cache.folder() / "tournaments" / f"{name}-{copy}" for copy in count())
    folder, lock = next((each, lock) for each in folders if (lock := _locked(each)))
    try:
        yield folder
        shutil.rmtree(folder, ignore_errors=True)
    finally:
        lock.release()


def _locked(folder: Path) -> BaseFileLock | None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return FileLock(folder / ".lock").acquire(blocking=False).lock
    except Timeout:
        return None
    except OSError as error:
        cause = f"cannot keep results here: {error.strerror}"
        raise InputError(Problem(cause, Location(str(folder)), "Choose another --out.")) from None
