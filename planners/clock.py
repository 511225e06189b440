"""CPU time, with what the solver's process spends on the caller's behalf."""

from __future__ import annotations

from collections.abc import Callable

from ruleshift.asp import cache
from ruleshift.asp.solver import process


def cpu_seconds(own: Callable[[], float], *, compiling: bool = True) -> float:
    """`own` is the clock of this thread or of this process.

    Leave `compiling` out where it would be charged to whichever piece of work came first.
    """
    return own() + process.seconds_used() - (0 if compiling else cache.seconds_used())
