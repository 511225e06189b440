"""The parts of a game that are compiled separately, each when it is first needed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from ruleshift.asp.game import Policy
from ruleshift.asp.terms import Signature


@dataclass(frozen=True)
class Referee:
    """Lists the legal moves, and judges and makes any move in any state."""

    entries = ("legal", "step")
    trusting = False


@dataclass(frozen=True)
class Playout:
    """Plays whole games. If `trusting`, it hands back those that put a term in a number's place."""

    policy: Policy
    trusting: bool = True
    entries = ("playout",)


@dataclass(frozen=True)
class Advance:
    """Plays games on until a player has a choice. `trusting` is as for a playout."""

    policy: Policy
    trusting: bool = True
    entries = ("advance",)


@dataclass(frozen=True)
class Query:
    """Lists the true atoms of any one of some predicates."""

    predicates: tuple[Signature, ...]
    entries = ("query",)
    trusting = False


Job: TypeAlias = Referee | Playout | Advance | Query
