"""Calls into the solver's process, which is started on first use and replaced when it dies."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from dataclasses import replace
from typing import IO, cast

from ruleshift.asp.solver.messages import Ground, Limits, OverLimit, Parsed, Progress, Reply, Solved
from ruleshift.asp.terms import Signature

DEFAULT_LIMITS = Limits()

# clingo never frees a symbol, so a process is retired before it grows large.
_CALLS_PER_PROCESS = 20_000
_BYTES_A_SECOND = 20_000
# A count of rules ends `ground`, so that every machine gets the same answer. Published games reach
# it in 1 to 3 seconds, and the clock is only for a join that runs on and makes no rules.
_BACKSTOP = Limits(seconds=20)
# The caller decides what Ctrl-C means, even while the process is still importing.
_START = """\
import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)
from ruleshift.asp.solver.worker import main; main()"""
_current = threading.local()


class SolverStoppedError(Exception):
    """clingo passed `limit`, or crashed if that is None, while grounding `part`."""

    def __init__(self, limit: str | None, part: int) -> None:
        super().__init__(limit, part)
        self.limit = limit
        self.part = part


def parse(text: str) -> Parsed:
    limits = replace(DEFAULT_LIMITS, seconds=DEFAULT_LIMITS.seconds + len(text) // _BYTES_A_SECOND)
    return cast(Parsed, _call("parse", (text,), limits))


def solve(parts: Sequence[str], options: Sequence[str], limits: Limits | None = None) -> Solved:
    """Ground the parts of a program in order, and solve with clingo's command-line `options`."""
    return cast(Solved, _call("solve", (parts, options), limits or DEFAULT_LIMITS))


def ground(text: str, shown: Sequence[Signature], most_rules: int) -> Ground | None:
    """The ground rules of a program, as `observing.ground` gives them, or None past a limit."""
    try:
        return cast(Ground | None, _call("ground", (text, shown, most_rules), _BACKSTOP))
    except SolverStoppedError:
        return None


def seconds_used() -> float:
    """The CPU time that clingo has spent on this thread's calls, without starting up."""
    return float(getattr(_current, "seconds", 0))


class _Worker:
    def __init__(self) -> None:
        # -P keeps the working directory, which may hold anything, off the import path.
        command = [sys.executable, "-P", "-c", _START]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.requests = cast(IO[bytes], process.stdin)
        self.replies = cast(IO[bytes], process.stdout)
        self.owner = os.getpid()
        self.calls = 0
        self.stop = weakref.finalize(self, _stop, process, self.owner)

    @property
    def usable(self) -> bool:
        return self.stop.alive and self.owner == os.getpid() and self.calls < _CALLS_PER_PROCESS

    def call(self, request: object) -> Reply:
        self.calls += 1
        part = 0
        try:
            self.requests.write(pickle.dumps(request))
            self.requests.flush()
            while isinstance(reply := pickle.load(self.replies), Progress):
                part = reply.part
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            raise SolverStoppedError(None, part) from None
        if isinstance(reply, OverLimit):
            raise SolverStoppedError(reply.limit, part)
        return cast(Reply, reply)


def _stop(process: subprocess.Popen[bytes], owner: int) -> None:
    if owner == os.getpid():  # A forked child must leave its parent's worker alone.
        process.kill()
        process.communicate()


def _call(task: str, args: tuple[object, ...], limits: Limits) -> object:
    worker: _Worker | None = getattr(_current, "worker", None)
    if worker is None or not worker.usable:
        worker = _current.worker = _Worker()
    try:
        reply = worker.call((task, args, limits))
    except BaseException:
        worker.stop()
        raise
    _current.seconds = seconds_used() + reply.seconds
    return reply.answer
