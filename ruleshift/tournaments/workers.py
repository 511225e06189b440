"""The processes that play: this machine's, or a dask cluster's."""

from __future__ import annotations

import os
import signal
import threading
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any

import joblib
import psutil

from ruleshift.asp.problems import InputError, Problem

_SECONDS_TO_CONNECT = 10
_WATCH_INTERVAL = 0.2


class _Local(joblib.Parallel):  # type: ignore[misc]
    """Ctrl-C is this process's to act on. Workers inherit a mask, so they never hear it."""

    def __call__(self, jobs: Iterable[object]) -> Any:
        if self.n_jobs == 1 or not hasattr(signal, "pthread_sigmask"):
            return super().__call__(jobs)
        resource_tracker.ensure_running()  # It would lift the mask, if it started below.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().__call__(jobs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def pool(workers: int, scheduler: str | None) -> Iterator[joblib.Parallel]:
    options = {"return_as": "generator_unordered", "batch_size": 1}
    if scheduler is None:
        with warnings.catch_warnings():
            # Between jobs, joblib replaces a worker that has grown large. No game is lost by it.
            warnings.filterwarnings("ignore", "A worker stopped while some jobs")
            yield _Local(workers, initializer=_die_with, initargs=(os.getpid(),), **options)
        return
    try:
        from distributed import Client

        client = Client(scheduler, timeout=_SECONDS_TO_CONNECT)  # type: ignore[no-untyped-call]
    except ImportError:
        remedy = "Install ruleshift with its `cluster` extra."
        raise InputError(Problem("--scheduler needs dask.distributed", remedy=remedy)) from None
    except (OSError, ValueError) as error:
        raise InputError(Problem(f"cannot reach the scheduler `{scheduler}`: {error}")) from None
    with client, joblib.parallel_config(backend="dask"):
        yield joblib.Parallel(-1, **options)


def _die_with(run: int) -> None:
    """A run that is killed outright, even as its workers start, cannot tell them to stop."""

    def watch() -> None:
        # Windows has no zombies, but never gives an orphan another parent.
        while psutil.pid_exists(run) if os.name == "nt" else os.getppid() == run:
            time.sleep(_WATCH_INTERVAL)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
