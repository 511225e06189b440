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

    @classmethod
    def as_logged(cls, game: Game, log: Log, start: Integers) -> tuple[Trace, Integers, Flags]:
        """Takes all steps of a log that shows every fluent at once, since none needs another.

        Also returns the state before each event and at the end, and which events plainly fit.
        """
        trace, states = cls.blank(game, log), np.tile(start, (len(log.events) + 1, 1))
        moves, plain = trace.moves[: len(log.events)].copy(), []
        for index, event in enumerate(log.events):
            states[index + 1] = states[index]
            for fluent, value in (*event.given.items(), *event.changes.items()):
                if fluent in game.slots:
                    states[index + 1, game.slots[fluent]] = game.encode(value)
            ordinary = event.accepted and not event.given and event.goals is None
            if ordinary and len(event.moves) == 1 and event.moves[0].keys() <= set(game.movers):
                moves[index] = game.encode_move(event.moves[0])
                plain.append(index)
        steps, rows = game.step(states[plain], moves[plain], strict=False), trace.starts[plain]
        trace.before[rows], trace.moves[rows] = states[plain], moves[plain]
        trace.after[rows], trace.rulings[rows] = steps.after, _rulings(steps)
        fits = np.zeros(len(log.events), dtype=np.bool_)
        as_seen = (steps.after == states[1:][plain]).all(axis=1)
        fits[plain] = as_seen & steps.allowed.all(axis=1) & ~steps.faulty
        return trace, states, fits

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
