"""Every step of the logs as a row of arrays: its state, its move, and what went wrong."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ruleshift.asp.codes import Codes
from ruleshift.asp.game import NO_MOVE, Flags, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.overlays import renaming
from ruleshift.asp.terms import Signature, Term
from ruleshift.reasoner.diagnosis.induction.steps import Step, steps_of
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.recoding import recoded

# Stands where a value does not exist. It is above every number, like a term's code.
MISSING = NO_MOVE


class Table(Codes):
    """Values are coded alike in all logs: a number is itself, and any other term has a code.

    `moves` has a row for each step, and a column for each of `game.movers`. These have a column
    for each of `game.fluents`:

    before, predicted  the state, and what the rules make of it
    low, high          the least and the greatest value that would be right afterwards
    wrong              the prediction is not among those
    """

    def __init__(self, inquiry: Inquiry) -> None:
        super().__init__()
        self.inquiry = inquiry
        self.game = inquiry.replays[0].game
        self.steps = list(steps_of(inquiry))
        self.logs = np.array([step.point.log for step in self.steps], dtype=np.int64)
        self.taken = self.where(lambda step: step.taken)
        self.before, self.predicted = np.zeros((2, len(self.steps), len(self.game.fluents)), int)
        self.moves = np.full((len(self.steps), len(self.game.movers)), NO_MOVE)
        for log in range(len(inquiry.replays)):
            self._copy_trace(log)
        self.low, self.high = self.predicted.copy(), self.predicted.copy()
        for index in np.flatnonzero(self.taken).tolist():
            self._note_seen(index)
        self.wrong = self.misfits(self.predicted, slice(None))
        self.has_errors: Flags = np.count_nonzero(self.wrong, axis=1) > 0

    def where(self, test: Callable[[Step], object]) -> Flags:
        return np.array([bool(test(step)) for step in self.steps], dtype=np.bool_)

    def last_step(self, point: Point) -> int | None:
        found = (i for i, step in enumerate(self.steps) if step.point == point and step.last)
        return next(found, None)

    def misfits(self, after: Integers, steps: Integers | slice) -> Flags:
        return np.asarray((after < self.low[steps]) | (after > self.high[steps]))

    @cached_property
    def views(self) -> list[Signature]:
        """What a learned rule may read: the game's own predicates that its rules of play use."""
        graph = self.game.rules.dependencies
        shared = vocabulary.PREDICATES
        play = graph.needed_for([vocabulary.NEXT, vocabulary.LEGAL, vocabulary.GOAL])
        advice = graph.needed_for(shared - play)
        own = [
            predicate
            for predicate, rules in graph.rules_for.items()
            if rules and predicate not in shared and not renaming(predicate[0])[0]
            if predicate[0][0] != "_" and (predicate in play or predicate not in advice)
        ]
        return [vocabulary.HOLDS, vocabulary.PARAM, vocabulary.DOES, vocabulary.PLAYER, *own]

    @cached_property
    def events(self) -> frozenset[Signature]:
        """The predicates that only a move can make true."""
        graph = self.game.rules.dependencies
        at_rest = graph.given_actions(frozenset()).rules_for
        return frozenset(each for each in graph.moving if not at_rest.get(each))

    def is_static(self, predicate: Signature) -> bool:
        return predicate not in self.game.rules.dependencies.dynamic

    def inputs(self, game: Game, steps: Integers) -> tuple[Integers, Integers]:
        """The steps' states and moves, for a game. Fluents of its own have their first values."""
        states = game.starts(len(steps))
        ours, theirs = self._shared(game)
        states[:, theirs] = recoded(self.before[steps][:, ours], self, game)
        return states, recoded(self.moves[steps], self, game)

    def adopted(self, game: Game, states: Integers) -> Integers:
        """Another game's states in this table's codes and columns."""
        adopted = np.full((len(states), len(self.game.fluents)), MISSING)
        ours, theirs = self._shared(game)
        adopted[:, ours] = recoded(states[:, theirs], game, self)
        return adopted

    def _shared(self, game: Game) -> tuple[list[int], list[int]]:
        shared = [fluent for fluent in self.game.fluents if fluent in game.slots]
        return [self.game.slots[each] for each in shared], [game.slots[each] for each in shared]

    def _copy_trace(self, log: int) -> None:
        seen, steps = self.inquiry.replays[log], np.flatnonzero(self.logs == log)
        trace, own = seen.trace, [self.steps[step] for step in steps.tolist()]
        rows = [trace.starts[step.point.event] + step.index for step in own]
        happened = self.taken[steps] & ~trace.faulty[rows]
        after = np.where(happened[:, None], trace.after[rows], trace.before[rows])
        self.before[steps] = self.adopted(seen.game, trace.before[rows])
        self.predicted[steps] = self.adopted(seen.game, after)
        for seat, mover in enumerate(seen.game.movers):
            if mover in self.game.movers:
                made = recoded(trace.moves[rows, seat], seen.game, self)
                self.moves[steps, self.game.movers.index(mover)] = made

    def _note_seen(self, index: int) -> None:
        step, slots = self.steps[index], self.game.slots
        if not step.last:
            return
        bounds: dict[Term, tuple[int, int]] = {
            each.name: (self.encode(each.observed),) * 2
            for each in (step.miss.differences if step.miss else ())
            if each.observed is not None
        }
        bounds |= step.event.leeway
        bounds |= dict.fromkeys(step.event.unjudged, (-(2**62), 2**62))
        for fluent in bounds.keys() & slots.keys():
            self.low[index, slots[fluent]], self.high[index, slots[fluent]] = bounds[fluent]
