"""Every step of the logs, with the game's predicates tabulated over them on demand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ruleshift.asp.game import FIRST_CODE, NO_MOVE, Flags, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.overlays import renaming
from ruleshift.asp.logs.events import Event
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Move
from ruleshift.asp.terms import Signature, Term, compound, functor
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy
from ruleshift.reasoner.diagnosis.effort import Work
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.diagnosis.setting import game_of

# Stands where a value does not exist. It is above every number, like a term's code.
MISSING = NO_MOVE
_MOST_OF_A_KIND = 2500


@dataclass(frozen=True)
class Step:
    """One move of an event, or its ending. Only an event's `last` step is observed."""

    point: Point
    event: Event
    index: int
    miss: Discrepancy | None

    @property
    def move(self) -> Move:
        return self.event.moves[self.index] if self.event.moves else {}

    @property
    def last(self) -> bool:
        return self.index >= len(self.event.moves) - 1

    @property
    def taken(self) -> bool:
        return bool(self.event.moves) and self.event.accepted


class Table:
    """Values are coded alike in all logs: a number is itself, and any other term has a code.

    Very long logs are thinned, though never of their discrepancies. These arrays have a row for
    each step, and a column for each of `game.fluents`:

    before, predicted  the state, and what the rules make of it
    low, high          the least and the greatest value that would be right afterwards
    wrong              the prediction is not among those
    """

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry
        self.game = inquiry.replays[0].game
        self.steps = list(_steps(inquiry))
        self.logs = np.array([step.point.log for step in self.steps], dtype=np.int64)
        self.odd, self.taken = self.where(lambda s: s.miss), self.where(lambda s: s.taken)
        self._terms: list[Term] = []
        self._codes: dict[Term, int] = {}
        self._rows: dict[Signature, Integers] = {}
        self.before, self.predicted = np.zeros((2, len(self.steps), len(self.game.fluents)), int)
        self._moves = np.full((len(self.steps), len(self.game.movers)), NO_MOVE)
        for log in range(len(inquiry.replays)):
            self._copy_trace(log)
        self.low, self.high = self.predicted.copy(), self.predicted.copy()
        for index in np.flatnonzero(self.taken).tolist():
            self._note_seen(index)
        self.wrong = self.misfits(self.predicted, slice(None))
        self.has_errors: Flags = np.count_nonzero(self.wrong, axis=1) > 0

    def encode(self, term: Term) -> int:
        if isinstance(term, int):
            return term
        if term not in self._codes:
            self._codes[term] = FIRST_CODE + len(self._terms)
            self._terms.append(term)
        return self._codes[term]

    def decode(self, code: int) -> Term:
        return self._terms[code - FIRST_CODE] if code >= FIRST_CODE else int(code)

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
        shared = {value for value in vars(vocabulary).values() if isinstance(value, tuple)}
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

    def rows(self, predicate: Signature) -> Integers:
        """A row (step, argument, ...) for each true atom, in order. Static ones go by log."""
        if predicate not in self._rows:
            self.inquiry.begin(Work.VIEW, "Tabulating", len(self._rows), len(self.views))
            parts = [self._rows_in(log, predicate) for log in range(len(self.inquiry.replays))]
            self._rows[predicate] = np.concatenate(parts)
        return self._rows[predicate]

    def atoms(self, predicate: Signature, step: int) -> list[Term]:
        rows, key = self.rows(predicate), self.logs[step] if self.is_static(predicate) else step
        first, stop = np.searchsorted(rows[:, 0], [key, key + 1])
        listed = rows[first:stop, 1:].tolist()
        return [compound(predicate[0], *map(self.decode, args)) for args in listed]

    def inputs(self, game: Game, steps: Integers) -> tuple[Integers, Integers]:
        """The steps' states and moves, for a game. Fluents of its own have their first values."""
        states = np.tile(game.encode_state(game.rules.start), (len(steps), 1))
        ours, theirs = self._shared(game)
        states[:, theirs] = recoded(self.before[steps][:, ours], self, game)
        return states, recoded(self._moves[steps], self, game)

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
                self._moves[steps, self.game.movers.index(mover)] = made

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

    def _rows_in(self, log: int, predicate: Signature) -> Integers:
        game, steps = self.inquiry.replays[log].game, np.flatnonzero(self.logs == log)
        if self.is_static(predicate):
            listed = [(log, *map(self.encode, args)) for args in game.rules.setup.rows(predicate)]
            return np.array(listed, dtype=np.int64).reshape(-1, 1 + predicate[1])
        if predicate == vocabulary.HOLDS:
            return self._listed(steps, self.game.fluents, self.before)
        if predicate == vocabulary.DOES:
            return self._listed(steps, self.game.movers, self._moves)
        # The rules as they were given are likely to be compiled already.
        unaffected = self.inquiry.theory.rules and self._same_as_given(predicate, log)
        game = self._given_games[log] if unaffected else game
        return self._queried(game, predicate, steps, *self._all_inputs(game, log))

    def _listed(self, steps: Integers, names: tuple[Term, ...], values: Integers) -> Integers:
        row, column = np.nonzero(values[steps] != MISSING)
        codes = np.array(list(map(self.encode, names)), dtype=np.int64)
        return np.column_stack([steps[row], codes[column], values[steps][row, column]])

    def _same_as_given(self, predicate: Signature, log: int) -> bool:
        learned = self.inquiry.replays[log].game.rules.dependencies
        return learned.needed_for([predicate]).isdisjoint(self._redefined)

    @cached_property
    def _redefined(self) -> set[Signature]:
        """The predicates whose rules a learned rule has changed."""
        theory = self.inquiry.theory
        given, learned = (
            {str(rule): rule.head.signature for rule in game.rules.program}
            for game in (theory.base, theory.compiled or theory.base)
        )
        return {(given | learned)[text] for text in given.keys() ^ learned.keys()}

    @cached_property
    def _given_games(self) -> list[Game]:
        theory = self.inquiry.theory
        known = {**theory.base.rules.parameters, **theory.base.rules.start}
        values = {name: value for name, value in theory.parameters.items() if name in known}
        return [game_of(theory.base.with_parameters(values), s.log) for s in self.inquiry.replays]

    def _all_inputs(self, game: Game, log: int) -> tuple[Integers, Integers]:
        if (game, log) not in self._inputs:
            self._inputs[game, log] = self.inputs(game, np.flatnonzero(self.logs == log))
        return self._inputs[game, log]

    @cached_property
    def _inputs(self) -> dict[tuple[Game, int], tuple[Integers, Integers]]:
        return {}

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
        return np.column_stack([steps[found[:, 0]], recoded(found[:, 1:], game, self)])


def _steps(inquiry: Inquiry) -> Iterator[Step]:
    kinds: dict[str, list[Point]] = defaultdict(list)
    for log, seen in enumerate(inquiry.replays):
        for index, event in enumerate(seen.log.events):
            if Point(log, index) >= inquiry.since and (event.moves or event.goals is not None):
                actions = (functor(action) for move in event.moves for action in move.values())
                kinds[next(actions, "")].append(Point(log, index))
    thinned = (
        point
        for points in kinds.values()
        for position, point in enumerate(points)
        if position % (len(points) // _MOST_OF_A_KIND + 1) == 0 or point in inquiry.misses
    )
    for point in sorted(thinned):
        event = inquiry.replays[point.log].trace.readings[point.event]
        for index in range(max(1, len(event.moves))):
            yield Step(point, event, index, inquiry.misses.get(point))
