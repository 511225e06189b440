"""The process that holds the simulator: `python -m ...host CHECKOUT [PRESETS]`.

It imports the simulator once, and forks for each game that it is sent, so nothing that a novelty
replaces outlives its game. A game's messages are the lines of its recording, with a `question`
wherever one of our agents must answer. The last is always `over`.
"""

from __future__ import annotations

import importlib
import logging
import os
import resource
import sys
import traceback
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from ruleshift.adapters.gnome.child import Data, Gameboard
from ruleshift.adapters.gnome.child.game import Game, Link

# A game that spins for ever would not notice that nobody is waiting for it.
_MOST_CPU_SECONDS = 60
_PACKAGE = "monopoly_simulator"


def main(checkout: str, presets: str | None = None) -> None:
    link = Link(sys.stdin, os.fdopen(os.dup(1), "w"))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # The simulator prints.
    logging.disable()
    with suppress(BrokenPipeError):
        order = link.receive()
        try:
            simulator = _simulator(checkout, presets)
        except Exception as error:
            link.send([_crash(error)])
            return
        while True:
            if not (game := os.fork()):
                _play(simulator, link, order)
            _, status, usage = os.wait4(game, 0)
            seconds = usage.ru_utime + usage.ru_stime
            link.send([{"over": os.waitstatus_to_exitcode(status), "seconds": seconds}])
            order = link.receive()


def _simulator(checkout: str, presets: str | None) -> Any:
    sys.path.append(checkout)
    importlib.import_module(f"{_PACKAGE}.gameplay")
    simulator: Any = sys.modules[_PACKAGE]
    if presets:
        simulator.__path__.append(presets)  # The engine's own modules still come first.
        with chdir(presets):  # They look for the board's schema there.
            catalogue: Any = importlib.import_module(f"{_PACKAGE}.novelty_distributions_v3")
        # Sixteen presets call the older generator with the newer one's arguments.
        catalogue.novelty_generator_v2 = catalogue.novelty_generator_v3
    return simulator


def _play(simulator: Any, link: Link, order: Data) -> NoReturn:
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (_MOST_CPU_SECONDS, _MOST_CPU_SECONDS))
        Game(simulator, link, order, _novelty(simulator, order["novelty"])).play()
    except BaseException as error:
        link.send([_crash(error, (order["novelty"] or {}).get("file"))])
    finally:
        os._exit(0)


def _novelty(simulator: Any, novelty: Data | None) -> Callable[[Gameboard], object]:
    if novelty is None:
        return lambda board: None
    if "preset" in novelty:
        return partial(_apply_preset, simulator, novelty["preset"])
    names: Data = {"__name__": "novelty", "__file__": novelty["file"]}
    exec(compile(novelty["source"], novelty["file"], "exec"), names)
    inject: Callable[[Gameboard], object] = names["inject_novelty"]
    return inject


def _apply_preset(simulator: Any, name: str, board: Gameboard) -> None:
    """The presets were written for a later engine, whose history has time steps."""
    clear_history = simulator.gameplay.disable_history

    def clear_timed_history(board: Gameboard) -> None:
        clear_history(board)
        board["history"]["time_step"], board["time_step_indicator"] = [], 0

    simulator.gameplay.disable_history = clear_timed_history
    clear_timed_history(board)
    getattr(simulator.novelty_distributions_v3, name)(board)


def _crash(error: BaseException, users_file: str | None = None) -> Data:
    """Blames the last line that ran in the user's file, or else in the simulator."""
    frames = traceback.extract_tb(error.__traceback__)
    users = [frame for frame in frames if frame.filename == users_file]
    theirs = [frame for frame in frames if _PACKAGE in Path(frame.filename).parts]
    blamed = (users or theirs or frames)[-1]
    cause = traceback.format_exception_only(error)[-1].strip()
    return {"crash": cause, "file": blamed.filename, "line": blamed.lineno}


if __name__ == "__main__":
    main(*sys.argv[1:])
