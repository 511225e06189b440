"""Every step that a replay took, as arrays, so that other rules can be tried on all at once."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Game, Integers, Steps
from ruleshift.asp.logs.events import Event, Log
from ruleshift.reasoner.diagnosis.judging import Verdict
from ruleshift.reasoner.diagnosis.recoding import recoded


@dataclass(frozen=True)
class Trace:
    """Event i has the rows from `starts[i]` to `starts[i + 1]`: one for each move, or one idle.

    readings  the reading of each event that was judged
    rulings   for each mover whether the move was allowed, then `terminal`, then `faulty`
    """

    starts: Integers
    readings: list[Event]
    before: Integers
    moves: Integers
    after: Integers
    rulings: Flags

    @classmethod
    def blank(cls, game: Game, log: Log) -> Trace:
        starts = np.cumsum([0, *(len(event.moves) or 1 for event in log.events)])
        before, after = np.zeros((2, starts[-1], len(game.fluents)), dtype=np.int64)
        moves = np.full((starts[-1], len(game.movers)), NO_MOVE)
        rulings = np.zeros((starts[-1], len(game.movers) + 2), dtype=np.bool_)
        return cls(starts, list(log.events), before, moves, after, rulings)

    @property
    def faulty(self) -> Flags:
        return self.rulings[:, -1]

    def record(self, game: Game, index: int, verdict: Verdict) -> None:
        first = self.starts[index]
        self.readings[index] = verdict.event
        self.before[first] = self.after[first] = verdict.states[0]
        made = zip(verdict.event.moves, verdict.states, verdict.steps, strict=False)
        for row, (move, state, step) in enumerate(made, first):
            self.before[row], self.moves[row] = state, game.encode_move(move)
            self.after[row], self.rulings[row] = step.after, _rulings(step)

    def retaken(self, source: Game, target: Game) -> tuple[Trace, Flags]:
        """The same steps in a game with the same fluents, and which events go just as before."""
        before, moves, old = (
            recoded(codes, source, target) for codes in (self.before, self.moves, self.after)
        )
        steps = target.step(before, moves, strict=False)
        rulings = _rulings(steps)
        same = (steps.after == old).all(axis=1) & (rulings == self.rulings).all(axis=1)
        same &= (moves != NO_MOVE).any(axis=1) & ~steps.faulty
        trace = Trace(self.starts, list(self.readings), before, moves, steps.after, rulings)
        return trace, np.logical_and.reduceat(same, self.starts[:-1])


def _rulings(steps: Steps) -> Flags:
    return np.concatenate([steps.allowed, steps.terminal[:, None], steps.faulty[:, None]], axis=1)
