"""Compares one event of a log with what the rules predict, for many believed states at once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Flags, Game, Integers, Steps
from ruleshift.asp.language import vocabulary
from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Move, State
from ruleshift.asp.terms import Term


@dataclass(frozen=True)
class Verdict:
    """One reading of an event, judged. Each array has a row for each believed state.

    states     the state before each of the event's moves, and then the predicted one
    steps      what the engine made of each move
    wrong      (n, fluents)  the prediction is not what was seen
    after      the prediction, corrected by what was seen
    """

    event: Event
    states: list[Integers]
    steps: list[Steps]
    wrong: Flags
    fits: Flags
    after: Integers


class Judge:
    """Judges the events of one log by one game's rules."""

    def __init__(self, game: Game, log: Log) -> None:
        self.game = game
        self.observed = np.array([fluent in log.state for fluent in game.fluents], dtype=np.bool_)

    def advance(
        self, rows: Integers, event: Event, varied: Mapping[Term, Integers] | None = None
    ) -> tuple[Flags, Integers]:
        """Which states the event fits under some reading, and the states to believe after it."""
        verdict = self.judge(rows, event, varied)
        if event.otherwise is None or verdict.fits.all():
            return verdict.fits, verdict.after
        fits, after = self.advance(rows, event.otherwise, varied)
        return verdict.fits | fits, np.where((fits & ~verdict.fits)[:, None], after, verdict.after)

    def judge(
        self, rows: Integers, event: Event, varied: Mapping[Term, Integers] | None = None
    ) -> Verdict:
        states, steps = [self.overwritten(rows, event.given)], []
        fits = np.ones(len(rows), dtype=np.bool_)
        for move in event.moves:
            codes = np.repeat(self.game.encode_move(move)[None], len(rows), axis=0)
            step = self.game.step(states[-1], codes, strict=False, varied=varied)
            fits &= self._as_permitted(step, event, move, states[-1])
            happened = ~step.faulty if event.accepted else np.zeros_like(step.faulty)
            states.append(np.where(happened[:, None], step.after, states[-1]))
            steps.append(step)
        seen = np.where(self.observed, states[0], states[-1])
        after = self.overwritten(seen, event.changes)
        wrong = self._wrong(states[-1], after, event)
        fits &= ~wrong.any(axis=1)
        if event.goals is not None:
            fits &= self._ended(after, event.goals, varied or {})
        return Verdict(event, states, steps, wrong, fits, after)

    def overwritten(self, rows: Integers, values: State) -> Integers:
        """The rows with some values replaced. Fluents that the game lacks are left out."""
        rows = rows.copy()
        for fluent, value in values.items():
            if (slot := self.game.slots.get(fluent)) is not None:
                rows[:, slot] = self.game.encode(value)
        return rows

    def _wrong(self, predicted: Integers, seen: Integers, event: Event) -> Flags:
        wrong: Flags = predicted != seen
        slots = self.game.slots
        for fluent in event.leeway.keys() & slots.keys():
            (low, high), column = event.leeway[fluent], predicted[:, slots[fluent]]
            wrong[:, slots[fluent]] = (column < low) | (column > high)
        for fluent in event.unjudged & slots.keys():
            wrong[:, slots[fluent]] = False
        return wrong

    def _as_permitted(self, step: Steps, event: Event, move: Move, rows: Integers) -> Flags:
        """Whether the rules allow the move if it was accepted, and forbid it if it was not."""
        movers = self.game.movers
        if any(mover not in movers for mover in move):
            return np.full(len(rows), not event.accepted)
        if event.accepted:
            return np.asarray(step.allowed.all(axis=1) & ~step.faulty)
        allowed = step.allowed[:, [movers.index(mover) for mover in move]]
        # An attempt that was turned down had no effects, so a fault in them does not count.
        for row in np.flatnonzero(step.faulty):
            allowed[row] = [allows(Position(self.game, rows[row]), *each) for each in move.items()]
        if not event.refused:
            return np.asarray(~allowed.all(axis=1))
        return np.asarray((allowed != [mover in event.refused for mover in move]).all(axis=1))

    def _ended(
        self, rows: Integers, goals: Mapping[Term, Term], varied: Mapping[Term, Integers]
    ) -> Flags:
        nobody = np.repeat(self.game.encode_move({})[None], len(rows), axis=0)
        ended = self.game.step(rows, nobody, strict=False, varied=varied).terminal.copy()
        over = np.flatnonzero(ended)
        if goals and len(over):
            values = {name: column[over] for name, column in varied.items()}
            found = self.game.query(vocabulary.GOAL, rows[over], varied=values)
            for payoff in goals.items():
                paid = (found[:, 1:] == list(map(self.game.encode, payoff))).all(axis=1)
                ended[over] &= np.isin(np.arange(len(over)), found[paid, 0])
        return ended


def allows(position: Position, mover: Term, action: Term) -> bool:
    """Whether the action is legal. It is not where the rules cannot tell."""
    try:
        return position.allows(mover, action)
    except InputError:
        return False
