"""Stops a search for new rules, by the clock or by a count that is the same on any machine."""

from __future__ import annotations

import math
import time
from enum import IntEnum


class Work(IntEnum):
    """About how many milliseconds each piece of the search takes in a large game."""

    WHAT_IF = 8
    VIEW = 12
    CONDITIONS = 80
    PARAMETER = 150
    PROPOSAL = 150
    CLUSTER = 200
    COMPILATION = 500


class SpentError(Exception):
    pass


class Effort:
    """`most` is in thousands of Work's units, and so is roughly seconds too."""

    def __init__(self, seconds: float = math.inf, most: float = math.inf) -> None:
        self._deadline = time.monotonic() + seconds
        self._left = most * 1000

    def spend(self, work: int = 0) -> None:
        """Raises SpentError instead of letting more work begin."""
        if self._left <= 0 or time.monotonic() >= self._deadline:
            raise SpentError
        self._left -= work
