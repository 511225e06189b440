"""Keeps the search going in a game that has endings without a goal value, as some published do."""

from __future__ import annotations

from collections.abc import Iterator
from time import monotonic

from ruleshift.asp.catalogue import UNSCORED
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term
from ruleshift.serving.searching import TreeSearch
from ruleshift.serving.strategies import Strategy


class ForgivingSearch(Strategy):
    """After its first fault, it searches rules under which such an ending pays 0."""

    def __init__(self, rules: Rules, role: Term) -> None:
        self._search = TreeSearch(rules, role)
        self.game = self._search.game
        self._role = role

    def prepare(self, until: float) -> None:
        try:
            self._search.prepare(until)
        except InputError as fault:
            self._forgive(fault, until)

    def moves(self, position: Position, until: float) -> Iterator[Term]:
        try:
            yield from self._search.moves(Position.of(self._search.game, position.state), until)
        except InputError as fault:
            self._forgive(fault, monotonic())
            yield from self.moves(position, until)

    def _forgive(self, fault: InputError, ready_by: float) -> None:
        if self._search.game is not self.game:
            raise fault
        self._search = TreeSearch(self.game.rules.with_overlays(UNSCORED), self._role)
        self._search.prepare(ready_by)
