"""Integers that stand for terms. A number stands for itself, and any other term has a code."""

from __future__ import annotations

import threading

from ruleshift.asp.terms import Term

# Codes lie above every 32-bit number.
NO_MOVE = 2**32
FIRST_CODE = NO_MOVE + 1


class Codes:
    """Gives terms their codes in the order in which they come. Threads may share it."""

    def __init__(self) -> None:
        self.terms: list[Term] = []
        self.lock = threading.RLock()
        self._codes: dict[Term, int] = {}

    def encode(self, term: Term) -> int:
        if isinstance(term, int):
            return term
        if (code := self._codes.get(term)) is None:
            with self.lock:
                code = self._codes.get(term) or self._add(term)
        return code

    def decode(self, code: int) -> Term:
        return self.terms[code - FIRST_CODE] if code >= FIRST_CODE else int(code)

    def _add(self, term: Term) -> int:
        self.terms.append(term)
        code = self._codes[term] = FIRST_CODE + len(self.terms) - 1
        return code
