"""Kinds of action as bits, so that one test skips the rules that a move cannot set off.

A gate is a mask: what it guards can matter only if the move has one of its bits.
"""

from __future__ import annotations

from collections.abc import Iterable

from ruleshift.asp.native.analysis.clauses import NUMBER, Tag
from ruleshift.asp.native.codebook import Codebook
from ruleshift.asp.native.runtime.layout import NO_ACTION, OTHER_KIND

ANY_ACTION = NO_ACTION - 1
ALWAYS = ANY_ACTION | NO_ACTION


def gate_for(tags: Iterable[Tag], codebook: Codebook) -> int:
    """The gate that actions with these tags open."""
    kinds = {
        OTHER_KIND if each == NUMBER else min(codebook.functor(each) // 2, OTHER_KIND)
        for each in tags
    }
    return sum(1 << kind for kind in kinds)


def narrowest(gates: Iterable[int]) -> int:
    """One gate for several that must all be open. In a joint move, their overlap need not be."""
    return min(gates, key=int.bit_count, default=ALWAYS)
