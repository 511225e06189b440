"""The clingo engine, for what compiled code leaves to it."""

from __future__ import annotations

import logging
from functools import lru_cache

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.native.analysis.clauses import NO_SITE, CannotCompileError
from ruleshift.asp.native.analysis.residue import Residue
from ruleshift.asp.native.codebook import Codebook
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term

_log = logging.getLogger("ruleshift")


class Reference(ClingoGame):
    """Uses the same codes as a compiled game, so that rows can pass between the two."""

    def __init__(self, rules: Rules, codebook: Codebook) -> None:
        super().__init__(rules)
        self._codebook = codebook

    def encode(self, term: Term) -> int:
        return self._codebook.encode(term)

    def decode(self, code: int) -> Term:
        return self._codebook.decode(code)


def report_fallback(residue: Residue, error: CannotCompileError) -> None:
    subject = "the game"
    if error.site != NO_SITE:
        source = residue.rules[error.site].source
        head = " ".join(source.text.partition(":-")[0].split())
        subject = f"the rule for `{head}` at {source.location}"
    _warn_once(f"Running on clingo, which is slow: cannot compile {subject}, as {error.reason}.")


@lru_cache(maxsize=256)
def _warn_once(line: str) -> None:
    _log.warning(line)
