"""The server's hold on a worker's process, which it starts, asks, watches and replaces."""

from __future__ import annotations

import asyncio
import json
import logging
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

import psutil

from ruleshift.serving.settings import Settings
from ruleshift.serving.wire import END_OF_ANSWERS, Answer, Brief, Question, line_of

LIVES = 3

_WATCH_INTERVAL = 0.05
_log = logging.getLogger(__name__)


@dataclass
class Hearing:
    """What a worker has said to one question so far. `over` is set when it will say no more."""

    move: str | None = None
    forced: bool = False
    refusal: str | None = None
    failure: str | None = None
    over: asyncio.Future[None] = field(default_factory=asyncio.Future)

    def note(self, answer: Answer) -> None:
        if answer.kind == "refused":
            self.refusal = answer.text
        elif answer.kind == "failed":
            self.failure = answer.text
        else:
            self.move, self.forced = answer.text, answer.kind == "forced"


class Worker:
    """Serves one match. Its process starts at once, to have Python loaded before the match does.

    A late worker is left to finish, since it is most likely compiling what later turns need.
    """

    def __init__(self, strategy: str, settings: Settings) -> None:
        self._strategy, self._settings = strategy, settings
        self._lives = LIVES
        self._asking = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._launch()

    def ask(self, brief: Brief, history: Sequence[str], move_by: float | None = None) -> Hearing:
        """Returns at once. Questions are taken in order, and `history` may only grow."""
        hearing = Hearing()
        task = asyncio.create_task(self._hear(hearing, brief, history, len(history), move_by))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: hearing.over.set_result(None))
        return hearing

    async def close(self) -> None:
        self._lives = 0
        for task in self._tasks:
            task.cancel()
        await self._kill()

    def _launch(self) -> None:
        # -P keeps the working directory off the import path. The session keeps Ctrl-C away.
        command = [sys.executable, "-P", "-m", "ruleshift.serving.thinking", self._strategy]
        self._process = asyncio.create_task(
            asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, start_new_session=True
            )
        )
        self._briefed, self._moves_sent = False, 0

    async def _kill(self) -> None:
        with suppress(OSError):  # It never started, or has ended.
            process = await asyncio.shield(self._process)
            process.kill()
            await process.wait()

    async def _hear(
        self,
        hearing: Hearing,
        brief: Brief,
        history: Sequence[str],
        turn: int,
        move_by: float | None,
    ) -> None:
        async with self._asking:
            while self._lives:
                question = Question(list(history[self._moves_sent : turn]), move_by)
                request = (b"" if self._briefed else line_of(brief)) + line_of(question)
                self._briefed, self._moves_sent = True, turn
                give_up = max(monotonic(), move_by or brief.ready_by) + self._settings.patience
                if not (fate := await self._exchange(request, hearing, give_up)):
                    if hearing.failure:
                        _log.warning("The %s failed: %s", self._strategy, hearing.failure)
                    return
                self._lives -= 1
                _log.warning("The %s's process %s.", self._strategy, fate)
                await self._kill()
                if self._lives:
                    self._launch()
                else:
                    hearing.failure = f"the process that reads the rules {fate}"

    async def _exchange(self, request: bytes, hearing: Hearing, give_up: float) -> str | None:
        """What befell the process, unless it answered in full."""
        try:
            process = await asyncio.shield(self._process)
            assert process.stdin
            assert process.stdout
            process.stdin.write(request)
            while not (fate := self._past_a_limit(process, give_up)):
                with suppress(TimeoutError):
                    async with asyncio.timeout(_WATCH_INTERVAL):
                        line = await process.stdout.readline()
                    if line == END_OF_ANSWERS:
                        return None
                    hearing.note(Answer(**json.loads(line)))
        except (OSError, ValueError, psutil.Error):
            return "died"
        return fate

    def _past_a_limit(self, process: Process, give_up: float) -> str | None:
        if psutil.Process(process.pid).memory_info().rss > self._settings.megabytes * 10**6:
            return f"passed the limit of {self._settings.megabytes:,} MB of memory"
        return "hung" if monotonic() > give_up else None
