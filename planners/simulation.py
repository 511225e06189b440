"""Plays many games from the start, a batch at a time, in flat memory."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from multiprocessing.pool import AsyncResult, ThreadPool

import numpy as np

from ruleshift.asp.engines import engine_of
from ruleshift.asp.game import Game, Integers, Playouts, Policy
from ruleshift.planners.clock import cpu_seconds

_BATCH_SECONDS = 0.05
_BATCH_BYTES = 4_000_000
_RECORDED_A_BATCH = 16
_MANY_GAMES = 20


@dataclass(frozen=True)
class Plan:
    """Which games to play. Game number N is the same whatever `games` and `workers` are."""

    games: int
    seed: int = 0
    policy: Policy = "random"
    max_steps: int = 10_000
    workers: int = 1

    def seeds(self, numbers: range) -> Integers:
        stream = np.random.PCG64(self.seed).advance(numbers.start)
        return (stream.random_raw(len(numbers)) >> 1).astype(np.int64)


@dataclass(frozen=True)
class Batch:
    """Some games of a plan. `seconds` is the CPU time of play; `moves` is empty unless kept."""

    numbers: range
    playouts: Playouts
    seconds: float
    moves: Sequence[Integers]


def play(variants: Sequence[Game], plan: Plan, keep_moves: int = 0) -> Iterator[list[Batch]]:
    """The plan's games in order, played under each variant of the rules from the same seeds.

    The moves of the first `keep_moves` games are kept.
    """
    for game in variants:  # Whatever an engine prepares on first use is not play.
        if plan.games >= max(_MANY_GAMES, game.lanes):
            game.expect_playouts(plan.policy)
        _playouts(game, replace(plan, max_steps=min(1, plan.max_steps)), range(1), record=False)
    fitting = _BATCH_BYTES // (8 * max(len(game.fluents) + 8 for game in variants))
    lanes = max(game.lanes for game in variants)
    largest = max(1, fitting // lanes) * lanes
    running: deque[AsyncResult[list[Batch]]] = deque()
    started, size = 0, lanes

    def run(numbers: range) -> list[Batch]:
        return [_batch(game, plan, numbers, numbers.start < keep_moves) for game in variants]

    # Unlike an executor, this pool does not hold Ctrl-C up until a long game ends.
    with ThreadPool(plan.workers) as pool:
        while running or started < plan.games:
            while started < plan.games and len(running) < plan.workers:
                last = min(keep_moves, started + max(_RECORDED_A_BATCH, lanes))
                stop = min(started + size, plan.games, last if started < last else plan.games)
                running.append(pool.apply_async(run, [range(started, stop)]))
                started = stop
            batches = running.popleft().get()
            if batches[0].seconds < _BATCH_SECONDS:
                size = min(max(size, 2 * len(batches[0].numbers)), largest)
            yield batches


def _batch(game: Game, plan: Plan, numbers: range, keep_moves: bool) -> Batch:
    # Keeping moves costs clingo nothing. A faster engine plays again for them, off the clock.
    at_once = keep_moves and engine_of(game, plan.policy) == "clingo"
    before = cpu_seconds(time.thread_time, compiling=False)
    played = recorded = _playouts(game, plan, numbers, record=at_once)
    seconds = cpu_seconds(time.thread_time, compiling=False) - before
    if keep_moves and not at_once:
        recorded = _playouts(game, plan, numbers, record=True)
    return Batch(numbers, played, seconds, recorded.moves or ())


def _playouts(game: Game, plan: Plan, numbers: range, *, record: bool) -> Playouts:
    start = game.start()
    states = np.broadcast_to(start, (len(numbers), len(start)))
    seeds = plan.seeds(numbers)
    return game.playout(states, seeds, max_steps=plan.max_steps, policy=plan.policy, record=record)
