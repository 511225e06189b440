"""Says, once, why compiled code leaves some rules to clingo."""

from __future__ import annotations

import logging
from functools import lru_cache

from ruleshift.asp.native.analysis.clauses import NO_SITE, CannotCompileError
from ruleshift.asp.native.analysis.residue import Residue

_log = logging.getLogger("ruleshift")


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
