"""Measures the native engine on Monopoly: how soon it is ready, and how fast it plays.

It is compared with the clingo engine and, given a checkout, with GNOME-p3. The contestants take
turns on one core, so that they meet the same load. All times are CPU times.
"""

from __future__ import annotations

import argparse
import importlib
import logging
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stdout
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from ruleshift.adapters.gnome.checkout import SCHEMA, checked
from ruleshift.asp.engines import game_for, load_game
from ruleshift.asp.game import NO_MOVE, Game, Integers, Playouts, Policy
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.terms import arguments, functor

# Plays a little more each time that it is asked, and says how much it did in how many seconds.
Contestant = Iterator[tuple[int, float]]

_NEW_RULE = "pays(Player, bank, 25, parking) :- lands_on(Player, free_parking)."
_LATENCY_RUNS = 3
_PLAIN = Path(__file__).with_name("plain") / "monopoly.lp"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gnome", type=Path, metavar="DIR", help="a checkout of GNOME-p3")
    parser.add_argument("--rounds", type=int, default=10, help="turns for each contestant")
    options = parser.parse_args()
    runs = [_latencies() for _ in range(_LATENCY_RUNS)]
    for what in runs[0]:
        print(f"{what}: {median(run[what] for run in runs):.2f} s")
    native, clingo = (load_game("monopoly", [_PLAIN], engine) for engine in ("native", "clingo"))
    policies: list[Policy] = ["random", "prefer"]
    for policy in policies:
        native.expect_playouts(policy)
        ours, theirs = _race(
            _steps(native, policy), _clingo_steps(clingo, native, policy), options.rounds
        )
        print(f"Steps/s, {policy}: {ours:,.0f}; clingo {theirs:,.1f}; ratio {ours / theirs:,.0f}")
    (own := load_game("monopoly")).expect_playouts("prefer")
    tuned, plain = _race(_steps(own, "prefer"), _steps(native, "prefer"), 1 + options.rounds // 5)
    print(f"Steps/s, tuned policy: {tuned:,.0f}; plain {plain:,.0f}; ratio {tuned / plain:.2f}")
    if options.gnome:
        ours, theirs = _race(_rolls(native), _gnome_rolls(checked(options.gnome)), options.rounds)
        print(
            f"Dice rolls a second: {ours:,.0f}; GNOME-p3 {theirs:,.0f}; ratio {ours / theirs:,.0f}"
        )


def _now() -> float:
    """This thread's time, and that of clingo's process."""
    children = psutil.Process().children()
    return time.thread_time() + sum(sum(child.cpu_times()[:2]) for child in children)


def _timed(work: Callable[..., object], *args: object) -> float:
    started = _now()
    work(*args)
    return _now() - started


def _latencies() -> dict[str, float]:
    """Two new processes in turn, of which the first finds the cache empty."""
    with (
        tempfile.TemporaryDirectory() as cache,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        cold, changed, queries = pool.submit(_start_up, cache).result()
        cached, _, _ = pool.submit(_start_up, cache).result()
    return {
        "Read, check and compile, to the first step": cold,
        "The same from the cache": cached,
        "The same under one more rule": changed,
        "First query of every predicate that play reads": queries,
    }


def _start_up(cache: str) -> tuple[float, float, float]:
    os.environ["RULESHIFT_CACHE"] = cache
    importlib.import_module("ruleshift.asp.native.game")  # Importing is not compiling.
    started = _now()
    _first_step(game := load_game("monopoly"))
    loaded = _now()
    _first_step(game_for(game.rules.with_overlays(parse_layer(_NEW_RULE, "new rule"))))
    return loaded - started, _now() - loaded, _timed(_query_all, game)


def _start(game: Game, games: int = 1) -> Integers:
    return game.starts(games)


def _first_step(game: Game) -> None:
    _, mover, action, _ = game.legal(_start(game))[0]
    move = np.full((1, len(game.movers)), NO_MOVE)
    move[0, mover] = action
    game.step(_start(game), move)


def _query_all(game: Game) -> None:
    graph = game.rules.dependencies
    for predicate in sorted(graph.needed_for([("legal", 2), ("set", 3), ("add", 3)])):
        game.query(predicate, _start(game))


def _race(ours: Contestant, theirs: Contestant, rounds: int) -> tuple[float, float]:
    """Each one's work a second, after a round to warm up."""
    turns = np.array([[next(ours), next(theirs)] for _ in range(1 + rounds)])
    work, seconds = turns[1:].sum(axis=0).T
    return tuple(work / seconds)


def _batches(game: Game, policy: Policy, record: bool) -> Iterator[tuple[Playouts, float]]:
    """Whole games. Those whose moves are wanted are played again, off the clock."""
    games = 200 if policy == "random" else 1000
    for first in count(0, games):
        states, seeds = _start(game, games), np.arange(first, first + games)
        started = _now()
        played = game.playout(states, seeds, max_steps=10_000, policy=policy)
        seconds = _now() - started
        if record:
            played = game.playout(states, seeds, max_steps=10_000, policy=policy, record=True)
        yield played, seconds


def _steps(game: Game, policy: Policy) -> Contestant:
    return ((played.steps.sum(), seconds) for played, seconds in _batches(game, policy, False))


def _clingo_steps(clingo: Game, native: Game, policy: Policy) -> Contestant:
    """Whole games would take minutes, so it plays stretches spread over their first 1,000 steps."""
    for seed in count():
        seeds = np.array([seed])
        reached = native.playout(_start(native), seeds, max_steps=seed * 100 % 1000, policy=policy)
        state = clingo.encode_state(native.decode_state(reached.last[0]))[None]
        started = _now()
        played = clingo.playout(state, seeds, max_steps=50, policy=policy)
        yield played.steps[0], _now() - started


def _rolls(game: Game) -> Contestant:
    """Each die is a step of its own, so a roll is counted at its first."""
    for played, seconds in _batches(game, "prefer", True):
        outcomes = np.concatenate([moves[:, -1] for moves in played.moves or []])
        codes, times = np.unique(outcomes[outcomes != NO_MOVE], return_counts=True)
        terms = map(game.decode, codes.tolist())
        first = [functor(term) == "die" and arguments(term)[0] == 1 for term in terms]
        yield times[first].sum(), seconds


def _gnome_rolls(checkout: Path) -> Contestant:
    """Four of its background agents, with logging off and the set-up of the board not timed.

    It is run bare, since GnomeWorld's recording of each step would be counted against it.
    """
    sys.path.insert(0, str(checkout))
    sys.dont_write_bytecode = True
    logging.disable()
    gameplay = importlib.import_module("monopoly_simulator.gameplay")
    methods = gameplay.background_agent_v3_1.decision_agent_methods
    for first in count(0, 20):
        rolls, seconds = 0, 0.0
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch), redirect_stdout(None):
            for seed in range(first, first + 20):
                agents = {f"player_{seat}": gameplay.Agent(**methods) for seat in range(1, 5)}
                board = gameplay.set_up_board(checkout / SCHEMA, agents)
                started = time.thread_time()
                gameplay.simulate_game_instance(board, np_seed=seed)
                seconds += time.thread_time() - started
                rolls += len(board["die_sequence"][0])
        yield rolls, seconds


if __name__ == "__main__":
    main()
