"""One compiled part of a game: its machine code, and a workspace for each thread that runs it.

Code starts on a tier that compiles quickly. When it has run for long enough to repay the wait, it
is optimised. Both tiers follow one plan, so no result depends on which is running.
"""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import NamedTuple

from ruleshift.asp import cache
from ruleshift.asp.game import Integers
from ruleshift.asp.native.codebook import Codebook
from ruleshift.asp.native.llvm import machine
from ruleshift.asp.native.llvm.linking import PlanCode, shared_runtime
from ruleshift.asp.native.llvm.module import Blueprint
from ruleshift.asp.native.runtime import layout as at
from ruleshift.asp.native.runtime.layout import Status
from ruleshift.asp.native.workspace import Workspace

_FIRST_ROWS = 32
_FIRST_ANSWERS = 32768
_FIRST_TERMS = 2048
_GROWTH = 8
_MOST_KEPT_ROWS = 16_384
_LEAST_PATIENCE = 0.3
# About as much of LLVM's text as the runtime adds to a plan that is optimised.
_RUNTIME_CHARACTERS = 60_000
# The number of arguments of each public function. Pointers are passed as words.
_ARITIES = {
    "legal": 4,
    "step": 10,
    "query": 9,
    "playout": 7,
    "advance": 8,
    "share_terms": 3,
    "load_parameters": 3,
}


class Stop(NamedTuple):
    """A row that compiled code could not finish, and the answers for those before it."""

    status: Status
    row: int
    site: int
    workspace: Workspace
    answers: list[Integers]


class _Code(dict[str, Callable[..., int]]):
    """A library's functions by name. Calls release the GIL."""

    def __init__(self, *objects: bytes, optimised: bool) -> None:
        self.library = machine.Library(*objects)
        self.optimised = optimised

    def __missing__(self, name: str) -> Callable[..., int]:
        prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * _ARITIES[name])
        self[name] = prototype(self.library.address(name))
        return self[name]


class Kernel:
    """`key` identifies the plan in the cache."""

    def __init__(self, blueprint: Blueprint, plan: PlanCode, key: str, codebook: Codebook) -> None:
        self.blueprint = blueprint
        self._plan = plan
        self._key = key
        self._codebook = codebook
        self._rows = [_FIRST_ANSWERS, *[_FIRST_ROWS] * (len(blueprint.strides) - 1)]
        self._own_terms = _FIRST_TERMS
        self._threads = threading.local()
        self._optimising = threading.Lock()
        self._seconds = 0.0
        self._quick: _Code | None = None
        self._code = self._load(optimised=cache.has(self._code_key(optimised=True)))

    def optimise(self) -> None:
        with self._optimising:
            if not self._code.optimised:
                # Another thread may still be running the old code.
                self._quick, self._code = self._code, self._load(optimised=True)

    def address(self, entry: str) -> int:
        """Where an entry point's optimised code starts, for as long as this kernel lives."""
        self.optimise()
        return self._code.library.address(entry)

    def workspace(self, parameters: Integers) -> Workspace:
        """This thread's workspace, knowing every term so far and holding these parameters."""
        space: Workspace | None = getattr(self._threads, "workspace", None)
        if space is None or space.behind:
            space = self._renewed(space)
        if space.parameters is not parameters:
            self._code["load_parameters"](space.address, parameters.ctypes.data, len(parameters))
            space.parameters = parameters
        return space

    def run(
        self,
        entry: str,
        count: int,
        args: Sequence[int],
        parameters: Integers,
        on_stop: Callable[[Stop], int],
        results: Integers | None = None,
    ) -> list[Integers]:
        """Run an entry point over `count` rows, and return the words of its answers in pieces.

        `results` is an array of valid codes that it changes. `on_stop` deals with a row that is at
        fault or past a limit, and gives the row to go on from.
        """
        answers: list[Integers] = []
        row = 0
        while row < count:
            space = self.workspace(parameters)
            started = perf_counter()
            status = self._code[entry](space.address, row, count, *args)
            self._seconds += perf_counter() - started
            first, row = row, space.words[at.ROW] if status else count
            if results is not None and space.words[at.EXPORTED]:
                space.export(results[first : row + (status != Status.BAD_CODE)])
            if space.has_answers:
                answers.append(space.take_answers())
            if status:
                stop = Stop(Status(status), row, space.words[at.SITE], space, answers)
                row = self._recover(stop, on_stop)
            if not self._code.optimised and self._seconds > self._patience(entry):
                self.optimise()
        return answers

    def work_of(self, run_one_row: Callable[[], object]) -> int:
        """The rule instances that a call tries, with nothing remembered from earlier rows."""
        self._threads.workspace = None
        run_one_row()
        space: Workspace | None = self._threads.workspace
        return at.MOST_WORK - space.words[at.FUEL] if space else 0

    def _patience(self, entry: str) -> float:
        """How long to run the quick tier: as long as optimising takes, or half that in play."""
        cost = (len(self._plan.text) + _RUNTIME_CHARACTERS) / machine.CHARACTERS_A_SECOND[True]
        return max(_LEAST_PATIENCE, cost / 2 if entry in ("playout", "advance") else cost)

    def _recover(self, stop: Stop, on_stop: Callable[[Stop], int]) -> int:
        if stop.status is Status.PAUSED:
            self._renewed(stop.workspace)
            return stop.row
        # Its tables may be incomplete, and it may have grown very large.
        self._threads.workspace = None
        return stop.row if self._grow(stop) else on_stop(stop)

    def _grow(self, stop: Stop) -> bool:
        """Whether a new workspace, larger if need be, may do where this one did not."""
        if stop.status is Status.TERMS_FULL and self._own_terms < at.MOST_TERMS:
            self._own_terms = min(self._own_terms * _GROWTH, at.MOST_TERMS)
            return True
        if stop.status is Status.TABLE_FULL:
            table = stop.workspace.full_table()
            rows, used = stop.workspace.rows[table], stop.workspace.words[at.STATES] > 1
            # What was remembered from earlier states is no reason to grow large, or to give up.
            if table == 0 or rows < (_MOST_KEPT_ROWS if used else at.MOST_ROWS):
                self._rows[table] = max(self._rows[table], rows * _GROWTH)
                return True
            return bool(used)
        return False

    def _renewed(self, space: Workspace | None) -> Workspace:
        with self._codebook.lock:
            if space is None or not space.can_catch_up():
                space = Workspace(self.blueprint, self._codebook, self._rows, self._own_terms)
            space.catch_up(self._code["share_terms"])
        self._threads.workspace = space
        return space

    def _code_key(self, *, optimised: bool) -> str:
        return cache.key("machine code", self._key, machine.identity(), str(optimised))

    def _load(self, *, optimised: bool) -> _Code:
        plan, key = self._plan, self._code_key(optimised=optimised)
        text = plan.with_own_runtime if optimised else plan.for_shared_runtime
        code = cache.remembered(key, lambda: machine.object_code(text(), optimised=optimised))
        runtime = [] if optimised else shared_runtime(plan.entries)
        return _Code(code, *runtime, optimised=optimised)
