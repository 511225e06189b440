"""The folder of a tournament or a comparison: no other run writes in it, and it can be resumed."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Literal, TypeVar

from filelock import BaseFileLock, FileLock, Timeout
from pydantic_core import PydanticSerializationError

from ruleshift.asp import cache
from ruleshift.asp.files import write_text
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.planners.stored import Stored, check_same, read


class Begun(Stored):
    """Heads a folder. `fingerprint` stands for the user's own rule files and agents."""

    format: Literal[1] = 1
    plan: Stored
    fingerprint: str


_Heading = TypeVar("_Heading", bound=Begun)


@contextmanager
def opened(
    out: str | Path | None, noun: str, heading: _Heading, contents: Iterable[str], label: str = ""
) -> Iterator[tuple[Path, _Heading]]:
    """The folder, and the heading that it was begun with, in `NOUN.json` beside the `contents`.

    Without `out` it is in the cache, where the same heading and `label` find it again. Raises
    InputError if it holds some other run.
    """
    try:
        name = cache.key(heading.model_dump_json(), label)
    except PydanticSerializationError:
        cause = f"a path in this {noun} has letters that are not in UTF-8"
        raise InputError(Problem(cause, remedy="Rename that file or folder.")) from None
    with _kept(Path(out)) if out else _temporary(name) as folder:
        path = folder / f"{noun}.json"
        if not path.exists():
            for stray in (folder / each for each in contents if (folder / each).exists()):
                cause = f"this has no `{path.name}` beside it"
                raise InputError(Problem(cause, Location(str(stray)), "Use another folder."))
            write_text(path, heading.model_dump_json(indent=2) + "\n")
        stored, place = read(path, type(heading), noun), Location(str(path))
        check_same(heading.plan, stored.plan, noun, place)
        if stored.fingerprint != heading.fingerprint:
            cause = f"the files that it names have changed since this {noun} began"
            raise InputError(Problem(cause, place, "Use another folder."))
        yield folder, stored


@contextmanager
def _kept(folder: Path) -> Iterator[Path]:
    if not (lock := _locked(folder)):
        raise InputError(Problem("another run is working in this folder", Location(str(folder))))
    try:
        yield folder
    finally:
        lock.release()


@contextmanager
def _temporary(name: str) -> Iterator[Path]:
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
