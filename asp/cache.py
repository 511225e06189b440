"""Keeps the results of slow work on disk, between runs.

The folder is RULESHIFT_CACHE, or else the platform's own for caches. Losing any of it costs only
time: an entry that is damaged, or cannot be read or written, is worked out again.
"""

from __future__ import annotations

import gc
import hashlib
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import platformdirs

from ruleshift.asp.files import write_bytes

MOST_BYTES = 500_000_000

_SUFFIX = ".entry"
# Entries are spread over folders by their first digit, so that tidying up reads only one.
_SHARDS = 16
# A folder is tidied about this many times for each time that it could have filled up.
_TIDYINGS = 20
_DIGEST_SIZE = hashlib.sha256().digest_size
_Value = TypeVar("_Value")
_current = threading.local()


def folder() -> Path:
    return Path(os.environ.get("RULESHIFT_CACHE") or platformdirs.user_cache_dir("ruleshift"))


def key(*parts: str) -> str:
    """A name for what follows from these parts, with this version of the code and of Python."""
    return hashlib.sha256(repr((_version(), parts)).encode()).hexdigest()


def has(name: str) -> bool:
    return os.access(_path(name), os.R_OK)


def seconds_used() -> float:
    """The CPU time that this thread has spent reading entries and working them out."""
    return float(getattr(_current, "seconds", 0))


@contextmanager
def _timed_without_collector() -> Iterator[None]:
    """This work makes many objects that last, so collecting garbage would add a third to it."""
    offset, collecting = seconds_used() - time.thread_time(), gc.isenabled()
    if collecting:
        gc.disable()
    try:
        yield
    finally:
        _current.seconds = offset + time.thread_time()
        if collecting:
            gc.enable()


@_timed_without_collector()
def remembered(name: str, compute: Callable[[], _Value]) -> _Value:
    """The value stored under a `key`, which is computed and stored if there is none."""
    path = _path(name)
    with suppress(OSError):
        stored = path.read_bytes()
        digest, data = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
        if digest == _digest(name, data):
            with suppress(OSError):
                os.utime(path)
            return cast(_Value, pickle.loads(data))
    value = compute()
    with suppress(OSError, RecursionError):
        data = pickle.dumps(value)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_bytes(path, _digest(name, data) + data)
        # The digest serves as a fair draw, so a larger entry is likelier to bring a tidying.
        if int(name, 16) % (MOST_BYTES // _SHARDS // _TIDYINGS) < len(data):
            _tidy(path.parent)
    return value


def _path(name: str) -> Path:
    return folder() / name[0] / (name + _SUFFIX)


def _digest(name: str, data: bytes) -> bytes:
    return hashlib.sha256(name.encode() + data).digest()


def _tidy(shard: Path) -> None:
    """Removes the entries, whole or partial, that have gone longest unused, until the rest fit."""
    entries = [(path.stat(), path) for path in shard.glob(f"*{_SUFFIX}*")]
    kept = 0
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        kept += status.st_size
        if kept > MOST_BYTES // _SHARDS:
            path.unlink(missing_ok=True)


@cache
def _version() -> str:
    """Changes with the source of this package, so that nothing stale is ever read."""
    digest = hashlib.sha256(sys.version.encode())
    for path in sorted(Path(__file__).parent.rglob("*")):
        if path.suffix in (".py", ".lp", ".ll"):
            digest.update(path.read_bytes())
    return digest.hexdigest()
