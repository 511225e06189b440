"""Puts discrepancies down to fluents that nobody saw change, so that rules for those are learned.

A rule that changes an unobserved fluent shows only on a later line, where no rule about that line
can explain it. Here the log is amended as if the change had been seen on the step before.
"""

from __future__ import annotations

from dataclasses import replace

from ruleshift.asp.logs.events import Log
from ruleshift.reasoner.diagnosis.inquiry import Inquiry
from ruleshift.reasoner.diagnosis.replay import replay


def with_hindsight(inquiry: Inquiry) -> Inquiry | None:
    """The inquiry into the amended logs, or None if no guess makes any line fit."""
    if not any(seen.carries_state for seen in inquiry.replays):
        return None
    logs = [_amended(inquiry, log) for log in inquiry.logs]
    return None if logs == inquiry.logs else inquiry.about(logs)


def _amended(inquiry: Inquiry, log: Log) -> Log:
    events = list(log.events)
    seen = replay(inquiry.theory.game, log, inquiry.progress, always_guess=True)
    for index, guessed in seen.guesses.items():
        taken = (at for at in reversed(range(index)) if events[at].moves and events[at].accepted)
        if (last := next(taken, None)) is not None:
            events[last] = replace(events[last], changes={**events[last].changes, **guessed})
    return replace(log, events=events)
