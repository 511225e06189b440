"""Every step of the logs, with the game's predicates tabulated over them on demand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ruleshift.asp.game import FIRST_CODE, NO_MOVE, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.overlays import renaming
from ruleshift.asp.logs.events import Event
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Move
from ruleshift.asp.terms import Signature, Term, compound, functor
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.judging import Verdict

# Stands where a value does not exist. It is above every number, like a term's code.
MISSING = NO_MOVE
_MOST_OF_A_KIND = 1500


@dataclass(frozen=True)
class Step:
    """One move of an event, or its ending. Only an event's `last` step is observed."""

    point: Point
    verdict: Verdict
    index: int
    miss: Discrepancy | None

    @property
    def event(self) -> Event:
        return self.verdict.event

    @property
    def move(self) -> Move:
        return self.event.moves[self.index] if self.event.moves else {}

    @property
    def last(self) -> bool:
        return self.index >= len(self.event.moves) - 1


class Table:
    """Values are coded alike in all logs: a number is itself, and any other term has a code.

    Very long logs are thinned, though never of their discrepancies or of the points to `keep`.
    """

    def __init__(self, inquiry: Inquiry, keep: Iterable[Point] = ()) -> None:
        self.inquiry = inquiry
        self.game = inquiry.replays[0].game
        self.steps = list(_steps(inquiry, frozenset(keep)))
        self.logs = np.array([step.point.log for step in self.steps], dtype=np.int64)
        self.odd = np.array([step.miss is not None for step in self.steps], dtype=np.bool_)
        self._terms: list[Term] = []
        self._codes: dict[Term, int] = {}
        self._rows: dict[Signature, Integers] = {}
        self._atoms: dict[tuple[Signature, int], list[Term]] = {}

    def encode(self, term: Term) -> int:
        if isinstance(term, int):
            return term
        if term not in self._codes:
            self._codes[term] = FIRST_CODE + len(self._terms)
            self._terms.append(term)
        return self._codes[term]

    def decode(self, code: int) -> Term:
        return self._terms[code - FIRST_CODE] if code >= FIRST_CODE else int(code)

    def last_step(self, point: Point) -> int | None:
        found = (i for i, step in enumerate(self.steps) if step.point == point and step.last)
        return next(found, None)

    @cached_property
    def views(self) -> list[Signature]:
        """What a learned rule may read: the game's own predicates that its rules of play use."""
        graph = self.game.rules.dependencies
        advice = graph.needed_for([vocabulary.WORTH, vocabulary.PREFER, vocabulary.FEATURE])
        play = graph.needed_for([vocabulary.NEXT, vocabulary.LEGAL, vocabulary.GOAL])
        shared = {value for value in vars(vocabulary).values() if isinstance(value, tuple)}
        own = [
            predicate
            for predicate, rules in graph.rules_for.items()
            if rules and predicate not in shared and not renaming(predicate[0])[0]
            if predicate[0][0] != "_" and (predicate in play or predicate not in advice)
        ]
        return [vocabulary.HOLDS, vocabulary.PARAM, vocabulary.DOES, *own]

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
            parts = [self._rows_in(log, predicate) for log in range(len(self.inquiry.replays))]
            self._rows[predicate] = np.concatenate(parts)
        return self._rows[predicate]

    def atoms(self, predicate: Signature, step: int) -> list[Term]:
        key = int(self.logs[step]) if self.is_static(predicate) else step
        if (predicate, key) not in self._atoms:
            rows = self.rows(predicate)
            first, stop = np.searchsorted(rows[:, 0], [key, key + 1])
            args = rows[first:stop, 1:].tolist()
            self._atoms[predicate, key] = [
                compound(predicate[0], *map(self.decode, each)) for each in args
            ]
        return self._atoms[predicate, key]

    def states(self, rows: Sequence[Integers]) -> Integers:
        """One state for each step, recoded. The columns are those of `game.fluents`."""
        recoded = np.full((len(rows), len(self.game.fluents)), MISSING, dtype=np.int64)
        for log, seen in enumerate(self.inquiry.replays):
            steps = np.flatnonzero(self.logs == log).tolist()
            shared = [fluent for fluent in self.game.fluents if fluent in seen.game.slots]
            if len(steps):
                own = np.array([rows[step] for step in steps])[
                    :, [seen.game.slots[f] for f in shared]
                ]
                recoded[np.ix_(steps, [self.game.slots[f] for f in shared])] = self._recoded(
                    seen.game, own
                )
        return recoded

    @cached_property
    def before(self) -> Integers:
        return self.states([step.verdict.states[step.index][0] for step in self.steps])

    def _rows_in(self, log: int, predicate: Signature) -> Integers:
        game, width = self.inquiry.replays[log].game, 1 + predicate[1]
        steps = np.flatnonzero(self.logs == log)
        if self.is_static(predicate):
            listed = [(log, *map(self.encode, args)) for args in game.rules.setup.rows(predicate)]
        elif predicate == vocabulary.DOES:
            listed = [
                (i, *map(self.encode, made))
                for i in steps.tolist()
                for made in self.steps[i].move.items()
            ]
        elif predicate == vocabulary.HOLDS:
            names = np.array([self.encode(fluent) for fluent in self.game.fluents], dtype=np.int64)
            columns = (
                np.repeat(steps, len(names)),
                np.tile(names, len(steps)),
                self.before[steps].ravel(),
            )
            return np.column_stack(columns)
        else:
            return self._queried(log, predicate, steps)
        return np.array(listed, dtype=np.int64).reshape(-1, width)

    def _queried(self, log: int, predicate: Signature, steps: Integers) -> Integers:
        """Rows at which the rules are at fault are left out."""
        if not len(steps):
            return np.empty((0, 1 + predicate[1]), dtype=np.int64)
        game = self.inquiry.replays[log].game
        own = steps - np.searchsorted(self.logs, log)
        states, moves = (part[own] for part in self._inputs[log])
        try:
            found = game.query(predicate, states, moves)
        except InputError:
            halves = np.array_split(steps, 2) if len(steps) > 1 else [steps[:0]]
            return np.concatenate([self._queried(log, predicate, half) for half in halves])
        return np.column_stack([steps[found[:, 0]], self._recoded(game, found[:, 1:])])

    @cached_property
    def _inputs(self) -> list[tuple[Integers, Integers]]:
        """The states and the moves of each log's steps, in its own game's codes."""
        inputs = []
        for log, seen in enumerate(self.inquiry.replays):
            steps = [step for step in self.steps if step.point.log == log]
            states = [step.verdict.states[step.index][0] for step in steps]
            inputs.append(
                (np.array(states), np.array([seen.game.encode_move(step.move) for step in steps]))
            )
        return inputs

    def _recoded(self, game: Game, codes: Integers) -> Integers:
        codes = codes.copy()
        named = codes >= FIRST_CODE
        distinct, which = np.unique(codes[named], return_inverse=True)
        ours = [self.encode(game.decode(code)) for code in distinct.tolist()]
        codes[named] = np.array(ours, dtype=np.int64)[which]
        return codes


def _steps(inquiry: Inquiry, keep: frozenset[Point]) -> Iterator[Step]:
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
        if position % (len(points) // _MOST_OF_A_KIND + 1) == 0
        or point in keep
        or point in inquiry.misses
    )
    for point in sorted(thinned):
        verdict = inquiry.replays[point.log].verdict(point.event)
        for index in range(max(1, len(verdict.event.moves))):
            yield Step(point, verdict, index, inquiry.misses.get(point))
