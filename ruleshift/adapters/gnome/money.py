"""Reconciles GNOME-p3's floating-point money with rules that count whole dollars.

Rounding each balance would turn a payment of 82.50 into 82 one time and 83 the next. So a line's
raw change is compared with the predicted change, and anything under a dollar apart agrees.
Thresholds are tried with the balances rounded down, and then rounded up.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

from ruleshift.asp.logs.events import Event
from ruleshift.asp.terms import Term

_NOISE_DIGITS = 6


def with_money(event: Event, before: Mapping[Term, float], change: Mapping[Term, float]) -> Event:
    """The event, given each raw balance before it and the raw change that the rules should see."""
    down = _reading(event, before, change, math.floor)
    fractional = {name: math.floor(cash) for name, cash in before.items() if cash % 1}
    if not fractional:
        return down
    up = _reading(event, before, change, math.ceil)
    return replace(down, otherwise=replace(up, changes={**fractional, **event.changes}))


def _reading(
    event: Event,
    before: Mapping[Term, float],
    change: Mapping[Term, float],
    rounded: Callable[[float], int],
) -> Event:
    given, leeway = {}, {}
    for name, cash in before.items():
        if name in change or rounded(cash) != math.floor(cash):
            given[name] = start = rounded(cash)
            difference = round(change.get(name, 0), _NOISE_DIGITS)
            leeway[name] = (start + math.floor(difference), start + math.ceil(difference))
    return replace(event, given={**event.given, **given}, leeway=leeway)
