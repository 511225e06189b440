"""The solver's process: answers requests from standard input until that closes.

clingo cannot be interrupted while it grounds, so a second thread ends the whole process when a
request passes its limits, or when the caller is gone.
"""

from __future__ import annotations

import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from clingo import Control, MessageCode

from ruleshift.asp.solver.messages import (
    NESTING_LIMIT,
    Complaint,
    Limits,
    OverLimit,
    Progress,
    Reply,
    Solved,
    read_message,
)
from ruleshift.asp.solver.observing import ground
from ruleshift.asp.solver.parsing import parse
from ruleshift.asp.solver.symbols import term_of

_WATCH_INTERVAL = 0.1
_sending = threading.Lock()


def solve(parts: Sequence[str], options: Sequence[str]) -> Solved:
    """Ground the parts one after another, and solve."""
    errors: list[Complaint] = []
    undefined: list[Complaint] = []

    def log(code: MessageCode, message: str) -> None:
        if code == MessageCode.OperationUndefined:
            undefined.append(read_message(message))
        elif code == MessageCode.RuntimeError:
            errors.append(read_message(message))

    warnings = ["--warn=none", "--warn=operation-undefined"]
    control = Control([*options, *warnings], logger=log, message_limit=200)
    try:
        for index, part in enumerate(parts):
            if len(parts) > 1:
                _send(Progress(index))
            control.add(f"part{index}", [], part)
            control.ground([(f"part{index}", [])])
    except RuntimeError as error:
        return Solved(errors=tuple(errors) or (read_message(str(error)),))
    with control.solve(yield_=True) as models:
        answers = tuple(tuple(map(term_of, model.symbols(shown=True))) for model in models)
    return Solved(answers, undefined=tuple(undefined))


_TASKS: dict[str, Callable[..., Any]] = {"parse": parse, "solve": solve, "ground": ground}


class _Watchdog(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.request: tuple[float, Limits] | None = None

    def run(self) -> None:
        caller = os.getppid()
        while True:
            time.sleep(_WATCH_INTERVAL)
            if os.getppid() != caller:
                os._exit(1)
            if (request := self.request) and (limit := _passed_limit(*request)):
                _send(OverLimit(limit))
                os._exit(1)


def _passed_limit(started: float, limits: Limits) -> str | None:
    used = time.process_time() - started
    if used > limits.seconds:
        return f"{limits.seconds:g} CPU seconds"
    if used < _WATCH_INTERVAL:
        return None
    import psutil  # Slow to import, and only a long request needs it.

    too_large = psutil.Process().memory_info().rss > limits.megabytes * 10**6
    return f"{limits.megabytes} MB of memory" if too_large else None


def _send(message: object) -> None:
    data = pickle.dumps(message)
    with _sending:
        try:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        except OSError:  # The caller was killed.
            os._exit(1)


def main() -> None:
    watchdog = _Watchdog()
    watchdog.start()
    reported = time.process_time()
    while True:
        try:
            task, args, limits = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            return
        watchdog.request = (time.process_time(), limits)
        try:
            answer = _TASKS[task](*args)
            watchdog.request = None
            before, reported = reported, time.process_time()
            _send(Reply(answer, reported - before))
        except RecursionError:
            _send(OverLimit(NESTING_LIMIT))
        except MemoryError:
            _send(OverLimit("the memory that the system allows"))
