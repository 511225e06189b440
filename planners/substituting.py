"""Puts terms in the place of others, at any depth."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ruleshift.asp.terms import Compound, Term


def substituted(term: Term, renamed: Mapping[Any, Term]) -> Term:
    if term in renamed:
        return renamed[term]
    if isinstance(term, Compound):
        return Compound(term.name, tuple(substituted(each, renamed) for each in term.args))
    return term
