"""Looks for the faults that only show in play, by bounded and seeded play.

Finding none proves nothing about the states that were not reached. Open actions are tried only
where option/2 lists them.
"""

from __future__ import annotations

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from ruleshift.asp.branches import Branches
from ruleshift.asp.checks.faults import fault_problems, source_of
from ruleshift.asp.checks.foreseeable import NUMBERS
from ruleshift.asp.engines import engine_of
from ruleshift.asp.game import FIRST_CODE, NO_MOVE, Game, Integers, Playouts, Policy
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.dependencies import Dependencies
from ruleshift.asp.language.syntax import atom_of
from ruleshift.asp.problems import InputError, refuse
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.solver import process
from ruleshift.asp.terms import Signature, Term, functor, signature

_T = TypeVar("_T")

_VIEWS = (
    vocabulary.WORTH,
    vocabulary.PREFER,
    vocabulary.FEATURE,
    vocabulary.RIVAL_CHOICE,
    vocabulary.CONDUCT_APPLIES,
    vocabulary.RESULT_SHARE,
    vocabulary.UNWISE,
    vocabulary.WORTH_SCALE,
)
_FAULTS = (vocabulary.SETUP_FAULT, vocabulary.STATE_FAULT, vocabulary.STEP_FAULT, vocabulary.FAULT)
_MOVES_SHOWN = 8
_STAGE_SECONDS = 2.0
_AUDITS = 100


@dataclass(frozen=True)
class _Effort:
    """Games advance side by side in `lanes`, and are stopped and examined after each stride."""

    near_start: int
    lanes: int
    rounds: int
    strides: tuple[int, ...]
    moves_a_state: int


_FAST = _Effort(5000, lanes=64, rounds=250, strides=(1, 2, 3, 5, 8, 21, 55, 89), moves_a_state=40)
_SLOW = _Effort(100, lanes=1, rounds=40, strides=(1, 2, 3, 5, 8, 13, 21), moves_a_state=6)


@dataclass
class Coverage:
    """How much was explored. `hurried` says that a stage ran out of time before its count.

    `never_possible` names the kinds of action and outcome that rules offer, but no state allowed.
    """

    near_start: int = 0
    steps: int = 0
    games_finished: int = 0
    audited: int = 0
    hurried: bool = False
    never_possible: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Visit:
    """A state, with how many moves led to it and the last few of them."""

    row: Integers
    depth: int = 0
    trail: tuple[Integers, ...] = ()

    def after(self, moves: Integers, row: Integers) -> _Visit:
        trail = (*self.trail, *moves[-_MOVES_SHOWN:])[-_MOVES_SHOWN:]
        return _Visit(row, self.depth + len(moves), trail)


def explore(game: Game, seed: int = 0, progress: Progress = silent) -> Coverage:
    """Raises InputError at the first fault, with the last moves that lead to it."""
    explorer = _Explorer(game, np.random.default_rng(seed), progress)
    explorer.search_near_start()
    explorer.play("random")
    if game.rules.derives(vocabulary.PREFER):
        explorer.play("prefer")
    explorer.audit()
    made = {functor(game.decode(code)) for code in explorer.made - {NO_MOVE}}
    return replace(explorer.coverage, never_possible=tuple(sorted(_offered(game) - made)))


def _offered(game: Game) -> set[str]:
    rules_for = game.rules.dependencies.rules_for
    moves = [
        *(rule.head.args[1] for rule in rules_for.get(vocabulary.OPTION, ())),
        *(rule.head.args[0] for rule in rules_for.get(vocabulary.CHANCE, ())),
    ]
    return {atom.name for atom in map(atom_of, moves) if atom and atom.name}


def _read_at_the_end(graph: Dependencies) -> set[Signature]:
    """No step follows the end, so the effects, and what they read, need make no sense there."""
    effects = graph.affected_by([vocabulary.SET, vocabulary.ADD])
    unread = graph.rules_for.keys() - graph.needed_for(effects)
    return unread | {vocabulary.STATE_FAULT, vocabulary.FAULT}


class _Explorer:
    def __init__(self, game: Game, random: np.random.Generator, progress: Progress) -> None:
        self.game, self.random, self.progress = game, random, progress
        self.effort = _SLOW if engine_of(game) == "clingo" else _FAST
        self.start = _Visit(game.start())
        self.no_move = np.full(len(game.movers), NO_MOVE, dtype=np.int64)
        self.coverage = Coverage()
        self.made: set[int] = set()
        # Steps to audit, each ranked by how many of its kind came before it.
        self.samples: list[tuple[int, _Visit, Integers]] = []
        self.kinds: Counter[tuple[Signature, ...]] = Counter()
        self._examine([self.start])  # An engine may compile on first use, which is no stage's time.

    def search_near_start(self) -> None:
        waiting, seen = deque([self.start]), {self.start.row.tobytes()}
        rounds = self.effort.near_start // self.effort.lanes
        for _ in self._rounds("Searching near the start", rounds):
            if not waiting:
                return
            visits = [waiting.popleft() for _ in range(min(len(waiting), self.effort.lanes))]
            self.coverage.near_start += len(visits)
            for visit in self._examine(visits, keep=len(seen) < self.effort.near_start):
                if (key := visit.row.tobytes()) not in seen:
                    seen.add(key)
                    waiting.append(visit)

    def play(self, policy: Policy) -> None:
        lanes = [self.start] * self.effort.lanes
        for _ in self._rounds(f"Playing ({policy})", self.effort.rounds):
            seeds = self.random.integers(2**62, size=len(lanes))
            stride = int(self.random.choice(self.effort.strides))
            try:
                lanes, played = self._advance(lanes, seeds, stride, policy)
            except InputError:
                for lane, seed in zip(lanes, seeds[:, None], strict=True):
                    self._retrace(lane, seed, stride, policy)
                raise
            self.coverage.steps += int(played.steps.sum())
            self.coverage.games_finished += int(played.finished.sum())
            self._examine(lanes)
            lanes = [
                self.start if over else at for at, over in zip(lanes, played.finished, strict=True)
            ]

    def audit(self) -> None:
        """Have clingo ground every rule, read or not, at some steps of each kind."""
        rules, ranked = self.game.rules, sorted(self.samples, key=lambda sample: sample[0])
        at_end = _read_at_the_end(rules.dependencies)
        for number in self._rounds("Grounding every rule", min(_AUDITS, len(ranked))):
            _, visit, move = ranked[number]
            state, made = self.game.decode_state(visit.row), self.game.decode_move(move)
            with self._blaming(visit, move):
                model = rules.model(state, made, needed_for=None if made else at_end)
                refuse(fault_problems(rules.program, model, _FAULTS))
            self.coverage.audited += 1

    def _rounds(self, task: str, count: int) -> Iterator[int]:
        deadline = time.thread_time() + process.seconds_used() + _STAGE_SECONDS
        for number in range(count):
            if time.thread_time() + process.seconds_used() > deadline:
                self.coverage.hurried = True
                return
            self.progress(task, number, count)
            yield number

    def _advance(
        self, lanes: Sequence[_Visit], seeds: Integers, stride: int, policy: Policy
    ) -> tuple[list[_Visit], Playouts]:
        played = self.game.playout(
            _rows(lanes), seeds, max_steps=stride, policy=policy, record=True
        )
        return list(map(_Visit.after, lanes, played.moves or (), played.last)), played

    def _retrace(self, lane: _Visit, seed: Integers, stride: int, policy: Policy) -> None:
        """If this game meets a fault, find its last sound state and try the moves there."""
        last = lane
        try:
            for steps in range(1, stride + 1):
                (last,), _ = self._advance([lane], seed, steps, policy)
        except InputError:
            self.effort = replace(self.effort, moves_a_state=500)
            self._each(self._examine([last], keep=True), self._branches)
            with self._blaming(last):
                raise

    def _examine(self, visits: Sequence[_Visit], *, keep: bool = False) -> list[_Visit]:
        """Check the states, and try their moves. Returns where those lead, if `keep`."""
        branches = self._each(visits, self._branches)
        counts = np.minimum(branches.counts, self.effort.moves_a_state).astype(np.int64)
        parents = np.repeat(np.arange(len(visits)), counts)
        offsets = self.random.integers(2**40, size=len(visits))
        moves = branches.moves(parents, offsets[parents] + np.arange(len(parents)))
        try:
            after = self.game.step(_rows(visits)[parents], moves).after
        except InputError:
            for parent, move in zip(parents.tolist(), moves, strict=True):
                with self._blaming(visits[parent], move):
                    self.game.step(visits[parent].row[None], move[None])
            raise
        self.coverage.steps += len(moves)
        self.made.update(np.unique(moves).tolist())
        for index in self.random.permutation(len(moves))[:10]:
            self._sample(visits[parents[index]], moves[index])
        for index in np.flatnonzero(counts == 0)[:1]:
            self._sample(visits[index], self.no_move)
        reached = zip(parents.tolist(), moves, after, strict=True) if keep else ()
        return [visits[parent].after(move[None], row) for parent, move, row in reached]

    def _sample(self, visit: _Visit, move: Integers) -> None:
        kind = tuple(signature(each) for each in self.game.decode_move(move).values())
        self.kinds[kind] += 1
        # Keeping the 1st, 2nd, 4th, 8th... of a kind spreads them over the whole of play.
        seen = self.kinds[kind]
        if seen.bit_count() <= 2:
            self.samples.append((seen.bit_count() * 64 + seen.bit_length(), visit, move))

    def _branches(self, visits: Sequence[_Visit]) -> Branches:
        states = _rows(visits)
        branches = Branches(self.game, states)
        for view in filter(self.game.rules.derives, _VIEWS):
            rows = self.game.query(view, states)
            if view in NUMBERS:
                index, role = NUMBERS[view]
                for state, *codes in rows[rows[:, 1 + index] >= FIRST_CODE][:1].tolist():
                    args = tuple(map(self.game.decode, codes))
                    cause = f"the {role} `{args[index]}` of {view[0]}/{view[1]} is not a number"
                    self._refuse_atom(states[state], view, args, cause)
        return branches

    def _refuse_atom(
        self, row: Integers, predicate: Signature, args: tuple[Term, ...], cause: str
    ) -> None:
        rules = self.game.rules
        model = rules.model(self.game.decode_state(row), needed_for=[predicate])
        source = source_of(rules.program, model, predicate, args)
        raise InputError(source.problem(cause, "Make it one."))

    def _each(self, visits: Sequence[_Visit], check: Callable[[Sequence[_Visit]], _T]) -> _T:
        """Check a batch, and if that fails, find the state at fault."""
        try:
            return check(visits)
        except InputError:
            for visit in visits:
                with self._blaming(visit):
                    check([visit])
            raise

    @contextmanager
    def _blaming(self, visit: _Visit, move: Integers | None = None) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if move is not None and (move != NO_MOVE).any():
                visit = visit.after(move[None], visit.row)
            story = self._story(visit)
            found = (replace(each, reached=story) for each in error.problems)
            raise InputError(*found) from None

    def _story(self, visit: _Visit) -> str:
        if not visit.depth:
            return "This happens at the start of the game."
        made = (self.game.decode_move(move).items() for move in visit.trail)
        moves = (" and ".join(f"{mover}: {action}" for mover, action in each) for each in made)
        skipped = "..., " if visit.depth > len(visit.trail) else ""
        return f"This happens at step {visit.depth:,} of a game: {skipped}{', '.join(moves)}."


def _rows(visits: Sequence[_Visit]) -> Integers:
    return np.stack([visit.row for visit in visits])
