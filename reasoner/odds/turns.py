"""What a turn is, when one fluent is being followed.

- By default it is one move of the players, with the chance moves after it.
- If the game derives forecast_turn_ends(Player), it lasts until a move that derives that. For a
  fluent that names one player, only that player's turns are counted.
- If the game has forecast_keeps(Fluent, _), the fluent is followed alone. A turn then lasts until
  a state that has forecast_skips(Fluent, Other, Value). The kept fluents carry over to the next
  turn, the others go back to what they were at the outset, and each `Other` takes its `Value`.
"""

from __future__ import annotations

import numpy as np

from ruleshift.asp.game import Flags, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.asp.terms import Term, arguments
from ruleshift.reasoner.odds.choices import distinct, holds_in


class Turns:
    """`kept` is empty unless the fluent is followed alone. `owner` is whose turns are counted."""

    def __init__(self, game: Game, fluent: Term, outset: Integers) -> None:
        self.game, self.fluent, self.slot = game, fluent, slot_of(game, fluent)
        self._outset = outset
        keeps = game.rules.setup.rows(vocabulary.FORECAST_KEEPS)
        kept = [other for followed, other in keeps if followed == fluent]
        self.kept = tuple(dict.fromkeys([fluent, *kept])) if kept else ()
        self.declared = bool(kept) or game.rules.derives(vocabulary.FORECAST_TURN_ENDS)
        named = set(arguments(fluent)) & set(game.players)
        self.owner = named.pop() if self.declared and len(named) == 1 else None

    def opening(self, states: Integers) -> Integers:
        """Where the first turn starts, from each of these states."""
        return self._skipped(states)[0] if self.kept else states

    def advance(self, states: Integers, moves: Integers) -> tuple[Integers, Flags]:
        """The states after these moves, and whether a turn, or the game, has ended there."""
        after, back = distinct(self.game.step(states, moves).after)
        over = holds_in(self.game, vocabulary.TERMINAL, after)
        if self.kept:
            skipped, ended = self._skipped(after)
            return np.where(over[:, None], after, skipped)[back], (over | ended)[back]
        if self.declared:
            return after[back], over[back] | self._ended_by(states, moves)
        return after[back], ~holds_in(self.game, vocabulary.OUTCOME, after)[back]

    def _ended_by(self, states: Integers, moves: Integers) -> Flags:
        rows = self.game.query(vocabulary.FORECAST_TURN_ENDS, states, moves)
        if self.owner is not None:
            rows = rows[rows[:, 1] == self.game.encode(self.owner)]
        return np.isin(np.arange(len(states)), rows[:, 0])

    def _skipped(self, states: Integers) -> tuple[Integers, Flags]:
        skips = self.game.query(vocabulary.FORECAST_SKIPS, states)
        skips = skips[skips[:, 1] == self.game.encode(self.fluent)]
        skipping = np.isin(np.arange(len(states)), skips[:, 0])
        carried = np.isin(np.arange(len(self._outset)), [slot_of(self.game, f) for f in self.kept])
        result = np.where(skipping[:, None] & ~carried, self._outset, states)
        for code in np.unique(skips[:, 2]).tolist():
            rows = skips[skips[:, 2] == code]
            result[rows[:, 0], slot_of(self.game, self.game.decode(code))] = rows[:, 3]
        return result, skipping


def slot_of(game: Game, fluent: Term) -> int:
    if fluent not in game.slots:
        remedy = did_you_mean(fluent, game.fluents)
        raise InputError(Problem(f"unknown fluent `{fluent}`", remedy=remedy))
    return game.slots[fluent]
