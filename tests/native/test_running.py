"""Randomness, threads, parameters and the cache."""

import ctypes
import mmap
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
from llvmlite.binding import ExecutionEngine

from ruleshift.asp import cache
from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.engines import load_game
from ruleshift.asp.native.compiler import Compiler
from ruleshift.asp.native.jobs import Playout, Referee
from ruleshift.asp.native.kernel import Kernel
from ruleshift.asp.native.llvm import machine
from ruleshift.asp.native.runtime.layout import STATES, Status
from ruleshift.asp.perft import perft

DRAWS = """
player(ann; bob).  init(step, 0).  terminal :- holds(step, 2).  goal((ann; bob), 0).
add(step, 1, tick).
chance(X, X) :- holds(step, 0), X = 1..3.
option((ann; bob), 1..3) :- holds(step, 1).
option(ann, 1) :- holds(step, 1).
prefer(ann, 1, (1; 2)).  prefer(ann, 2, 1).  prefer(ann, 3, -5).  prefer(ann, 4, 50).
"""


def start(game, count=1):
    return game.starts(count)


def forbid_compiling(monkeypatch):
    monkeypatch.delattr(Compiler, "compile")
    monkeypatch.delattr(machine, "object_code")


@pytest.mark.parametrize(("policy", "ann"), [("random", [1, 1, 1]), ("prefer", [3, 1, 0])])
def test_draws_follow_their_weights_and_are_independent(native, policy, ann):
    game, games = native(DRAWS), 30_000
    played = game.playout(
        start(game, games), np.arange(games), max_steps=2, policy=policy, record=True
    )
    moves = np.array(played.moves)
    counts = np.zeros((3, 3, 3))
    np.add.at(counts, (moves[:, 0, 2] - 1, moves[:, 1, 0] - 1, moves[:, 1, 1] - 1), 1)
    weights = np.einsum("i,j,k->ijk", [1, 2, 3], ann, [1, 1, 1])
    expected = games * weights / weights.sum()
    assert (np.abs(counts - expected) <= 4 * np.sqrt(expected)).all()


def test_a_game_depends_on_its_seed_alone(native):
    game = native("sealed_bids.lp")

    def last_states(seeds):
        played = game.playout(start(game, len(seeds)), seeds, max_steps=200)
        return [tuple(game.decode_state(row).values()) for row in played.last]

    seeds = np.arange(400)
    with ThreadPoolExecutor(4) as pool:
        apart = [each for part in pool.map(last_states, np.split(seeds, 40)) for each in part]
    assert apart == last_states(seeds[::-1])[::-1]
    assert len(set(apart)) > 100


def test_python_runs_while_compiled_code_does(native):
    game = native(
        "player(ann). init(n, 0). goal(ann, 0). option(ann, go). terminal :- holds(n, 1).\n"
    )
    kernel = game.compiled.kernel(Playout("random"))
    steps, seen = 100_000, set()
    spaces = []

    def play():
        spaces.append(kernel.workspace(game.batches.parameters))
        for _ in range(20):
            game.playout(start(game), np.array([0]), max_steps=steps)

    # This count of states is a multiple of `steps + 1` whenever no call is under way.
    (thread := threading.Thread(target=play)).start()
    while thread.is_alive():
        seen.update(space.words[STATES] % (steps + 1) for space in spaces)
    assert len(seen) > 1


def test_other_native_code_can_call_an_entry_point(native):
    game = native("pig")
    kernel = game.compiled.kernel(Referee())
    legal = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 5)(kernel.address("legal"))
    states = start(game)
    space = kernel.workspace(game.batches.parameters)
    assert legal(space.address, 0, 1, states.ctypes.data) == Status.DONE
    assert space.take_answers().tolist() == [0, 0, game.encode("roll"), 1]


@pytest.mark.skipif(sys.platform != "linux", reason="it relies on where Linux maps memory")
def test_code_and_its_runtime_may_be_loaded_far_apart(native, monkeypatch):
    add, taken = ExecutionEngine.add_object_file, []

    def take(size):
        taken.append(mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE, prot=mmap.PROT_READ))
        return np.frombuffer(taken[-1], np.uint8).ctypes.data

    def add_and_leave_a_gap(engine, code):
        add(engine, code)
        gap = take(2**31)
        while take(4 * mmap.PAGESIZE) > gap:  # Linux would use the holes above the gap first.
            pass

    monkeypatch.setattr(ExecutionEngine, "add_object_file", add_and_leave_a_gap)
    game = native("pig", "retract(refused(ann, bank, empty_pot)).")
    assert perft(game, 3) == perft(ClingoGame(game.rules), 3)


def test_numbers_change_with_no_recompile(native, monkeypatch):
    game = native("pig")
    perft(game, 2)
    forbid_compiling(monkeypatch)
    short = game.with_parameters({"target": 3})
    assert perft(short, 6) == perft(ClingoGame(short.rules), 6) != perft(game, 6)
    assert perft(native("pig", "override(target, 3)."), 6) == perft(short, 6)


def test_each_row_may_have_its_own_parameters(native):
    game = native("pig", "banking_fee")
    state = game.encode_state({**game.rules.start, "pot": 20})
    states, moves = np.tile(state, (4, 1)), np.tile(game.encode_move({"ann": "bank"}), (4, 1))
    for name in sorted(game.tunable, key=str):
        varied = {name: np.array([0, 1, 7, 30])}
        ours = game.step(states, moves, varied=varied)
        theirs = game.batches.reference.step(states, moves, varied=varied)
        assert (ours.after == theirs.after).all()
        assert (ours.terminal == theirs.terminal).all()
    assert (
        game.step(states, moves).after == game.batches.reference.step(states, moves).after
    ).all()


def test_a_number_that_sets_the_start_or_the_board(native):
    game = native(
        """
        player(ann).  default(cells, 2).  default(stock, 5).  option(ann, go).  goal(ann, 0).
        init(cell(1..N), S) :- param(cells, N), param(stock, S).  terminal :- holds(cell(1), 0).
        """
    )
    assert game.tunable == {"stock"}
    assert start(game.with_parameters({"stock": 9})).tolist() == [[9, 9]]
    assert start(game.with_parameters({"cells": 3})).tolist() == [[5, 5, 5]]


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RULESHIFT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_compiled_game_is_read_back(own_cache, monkeypatch):
    counts = perft(load_game("pig"), 5)
    forbid_compiling(monkeypatch)
    assert perft(load_game("pig"), 5) == counts


def test_machine_code_is_not_shared_between_processors(own_cache, monkeypatch):
    perft(load_game("pig"), 1)
    before = set(own_cache.rglob("*.entry"))
    monkeypatch.setattr(machine, "identity", lambda: "another")
    perft(load_game("pig"), 1)
    assert len(set(own_cache.rglob("*.entry")) - before) == 1


def test_a_damaged_entry_is_made_again(own_cache):
    damages = cycle([lambda x: b"", lambda x: x[:-9], lambda x: x[:99] + b"\xcc" * 8 + x[107:]])
    counts = perft(load_game("pig"), 5)
    entries = {path: next(damages)(path.read_bytes()) for path in own_cache.rglob("*.entry")}
    for path, data in entries.items():
        path.write_bytes(data)
    assert perft(load_game("pig"), 5) == counts
    assert any(path.read_bytes() != data for path, data in entries.items())


def test_an_interrupted_write_leaves_nothing_in_the_cache(own_cache, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        cache.remembered(cache.key("interrupted"), lambda: bytes(3000))
    assert [path for path in own_cache.rglob("*") if path.is_file()] == []


def test_a_long_compile_in_its_own_process_gives_code_that_runs(own_cache, monkeypatch):
    monkeypatch.setattr(machine, "_LONGEST_DEAF_SECONDS", 0)
    monkeypatch.delattr(machine, "_compiled")
    assert perft(load_game("pig"), 4) == [1, 1, 6, 11, 41]


def test_a_cache_that_cannot_be_written_is_done_without(own_cache):
    own_cache.write_text("a file, where a folder should be")
    assert perft(load_game("pig"), 4) == [1, 1, 6, 11, 41]


def test_processes_may_write_one_entry_at_once(own_cache):
    script = """if True:
        import sys
        from ruleshift.asp import cache
        name = cache.key("contested")
        for _ in range(50):
            assert len(set(cache.remembered(name, lambda: sys.argv[1] * 100_000))) == 1
            for path in cache.folder().rglob(name + "*"):
                path.unlink(missing_ok=True)
    """
    writers = [subprocess.Popen([sys.executable, "-c", script, letter]) for letter in "ab"]
    assert [writer.wait(60) for writer in writers] == [0, 0]


def test_the_cache_keeps_to_its_size(own_cache, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 160_000)
    for number in range(300):
        cache.remembered(cache.key(str(number)), lambda: bytes(3000))
    assert 0 < sum(path.stat().st_size for path in own_cache.rglob("*.entry")) <= 160_000


def test_optimised_code_takes_over_and_plays_the_same_games(native, monkeypatch):
    game = native("harbour", "override(coins(ben), 37).")

    def play():
        return game.playout(start(game, 50), np.arange(50), max_steps=500, policy="prefer")

    quick, optimise, optimised = play(), Kernel.optimise, []
    monkeypatch.setattr(Kernel, "_patience", lambda *_: 0)
    monkeypatch.setattr(Kernel, "optimise", lambda kernel: optimised.append(optimise(kernel)))
    play()
    assert optimised
    assert (play().last == quick.last).all()
