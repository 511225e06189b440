"""Carries coded terms from one game to another, since each has codes of its own."""

from __future__ import annotations

from typing import Protocol

import numpy as np

from ruleshift.asp.game import FIRST_CODE, NO_MOVE, Integers
from ruleshift.asp.terms import Term


class Codes(Protocol):
    def encode(self, term: Term) -> int: ...

    def decode(self, code: int) -> Term: ...


def recoded(codes: Integers, source: Codes, target: Codes) -> Integers:
    """A copy in the target's codes. Numbers and NO_MOVE mean the same to both."""
    named = codes >= FIRST_CODE
    offsets = codes[named] - NO_MOVE
    present = np.flatnonzero(np.bincount(offsets))
    lookup = np.zeros(present.max(initial=0) + 1, dtype=np.int64)
    lookup[present] = [target.encode(source.decode(NO_MOVE + each)) for each in present.tolist()]
    result = codes.copy()
    result[named] = lookup[offsets]
    return result
