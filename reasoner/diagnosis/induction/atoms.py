"""The atoms that are true at each step, tabulated a predicate at a time as they are needed."""

from __future__ import annotations

from functools import cache, cached_property

import numpy as np

from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Signature, Term, compound
from ruleshift.reasoner.diagnosis.effort import Work
from ruleshift.reasoner.diagnosis.induction.table import MISSING, Table
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.diagnosis.setting import game_of


class Atoms:
    def __init__(self, table: Table) -> None:
        self._table, self._inquiry = table, table.inquiry
        self._rows: dict[Signature, Integers] = {}
        self._inputs = cache(self._inputs_of)

    def rows(self, predicate: Signature) -> Integers:
        """A row (step, argument, ...) for each true atom, in order. Static ones go by log."""
        if predicate not in self._rows:
            self._inquiry.begin(Work.VIEW, "Tabulating", len(self._rows), len(self._table.views))
            parts = [self._rows_in(log, predicate) for log in range(len(self._inquiry.replays))]
            self._rows[predicate] = np.concatenate(parts)
        return self._rows[predicate]

    def at(self, predicate: Signature, step: int) -> list[Term]:
        rows = self.rows(predicate)
        key = self._table.logs[step] if self._table.is_static(predicate) else step
        first, stop = np.searchsorted(rows[:, 0], [key, key + 1])
        listed = rows[first:stop, 1:].tolist()
        return [compound(predicate[0], *map(self._table.decode, args)) for args in listed]

    def _rows_in(self, log: int, predicate: Signature) -> Integers:
        game, steps = self._inquiry.replays[log].game, np.flatnonzero(self._table.logs == log)
        if self._table.is_static(predicate):
            listed = [
                (log, *map(self._table.encode, args)) for args in game.rules.setup.rows(predicate)
            ]
            return np.array(listed, dtype=np.int64).reshape(-1, 1 + predicate[1])
        if predicate == vocabulary.HOLDS:
            return self._listed(steps, self._table.game.fluents, self._table.before)
        if predicate == vocabulary.DOES:
            return self._listed(steps, self._table.game.movers, self._table.moves)
        # The rules as they were given are likely to be compiled already.
        unaffected = self._inquiry.theory.rules and self._same_as_given(predicate, log)
        game = self._given_games[log] if unaffected else game
        return self._queried(game, predicate, steps, *self._inputs(game, log))

    def _listed(self, steps: Integers, names: tuple[Term, ...], values: Integers) -> Integers:
        row, column = np.nonzero(values[steps] != MISSING)
        codes = np.array(list(map(self._table.encode, names)), dtype=np.int64)
        return np.column_stack([steps[row], codes[column], values[steps][row, column]])

    def _same_as_given(self, predicate: Signature, log: int) -> bool:
        learned = self._inquiry.replays[log].game.rules.dependencies
        return learned.needed_for([predicate]).isdisjoint(self._redefined)

    @cached_property
    def _redefined(self) -> set[Signature]:
        """The predicates whose rules a learned rule has changed."""
        theory = self._inquiry.theory
        given, learned = (
            {str(rule): rule.head.signature for rule in game.rules.program}
            for game in (theory.base, theory.compiled or theory.base)
        )
        return {(given | learned)[text] for text in given.keys() ^ learned.keys()}

    @cached_property
    def _given_games(self) -> list[Game]:
        theory = self._inquiry.theory
        known = {**theory.base.rules.parameters, **theory.base.rules.start}
        values = {name: value for name, value in theory.parameters.items() if name in known}
        return [game_of(theory.base.with_parameters(values), s.log) for s in self._inquiry.replays]

    def _inputs_of(self, game: Game, log: int) -> tuple[Integers, Integers]:
        return self._table.inputs(game, np.flatnonzero(self._table.logs == log))

    def _queried(
        self, game: Game, predicate: Signature, steps: Integers, states: Integers, moves: Integers
    ) -> Integers:
        """Rows at which the rules are at fault are left out."""
        try:
            found = game.query(predicate, states, moves)
        except InputError:
            halves = np.array_split(np.arange(len(steps)), 2) if len(steps) > 1 else []
            parts = (self._queried(game, predicate, steps[h], states[h], moves[h]) for h in halves)
            return np.concatenate([np.zeros((0, 1 + predicate[1]), dtype=np.int64), *parts])
        return np.column_stack([steps[found[:, 0]], recoded(found[:, 1:], game, self._table)])
