"""One match, played to the clock.

Two workers follow it, each on its own: the search, and a reserve that asks clingo for any legal
move. This module only waits for them, so nothing that they do can make it late.
"""

from __future__ import annotations

import asyncio
import logging
from dataclasses import dataclass
from time import monotonic

from ruleshift.serving.protocol import Start, malformed
from ruleshift.serving.settings import Settings
from ruleshift.serving.wire import Brief
from ruleshift.serving.workers import Hearing, Worker

MOST_TURNS = 10_000
# A manager replaces an illegal move by a legal one.
NO_MOVE = "nil"

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Team:
    reserve: Worker
    search: Worker

    @classmethod
    def launch(cls, settings: Settings) -> Team:
        return cls(Worker("reserve", settings), Worker("search", settings))

    async def close(self) -> None:
        await asyncio.gather(self.reserve.close(), self.search.close())


class Match:
    """`received` is when a message began to arrive, by `time.monotonic`."""

    def __init__(self, start: Start, received: float, team: Team, settings: Settings) -> None:
        self.name = start.match
        self._play_clock, self._team, self._settings = start.play_clock, team, settings
        ready_by, self._start_deadline = settings.deadlines(received, start.start_clock)
        self._brief = Brief(start.rules, start.role, ready_by)
        self._history: list[str] = []
        self._turns = 0
        self._clock_ends = received + start.start_clock

    @property
    def abandoned(self) -> bool:
        return monotonic() > self._clock_ends + self._settings.patience

    async def prepare(self) -> None:
        """Raises InputError if the rules are found unplayable before time is up."""
        # The reserve goes first, so that it has the machine to itself and fills the cache.
        reserve = self._team.reserve.ask(self._brief, self._history)
        await _wait([reserve], self._start_deadline)
        if cause := reserve.refusal or reserve.failure:
            raise malformed(cause)
        await _wait([self._team.search.ask(self._brief, self._history)], self._start_deadline)

    async def play(self, joint_move: str, received: float) -> str:
        """Raises InputError if the joint move is not legal, which leaves the state as it was."""
        self._turns += 1
        if self._turns > MOST_TURNS:
            raise malformed(f"the match is past the limit of {MOST_TURNS:,} turns")
        if joint_move:
            self._history.append(joint_move)
        self._clock_ends = received + self._play_clock
        move_by, deadline = self._settings.deadlines(received, self._play_clock)
        reserve = self._team.reserve.ask(self._brief, self._history, move_by)
        search = self._team.search.ask(self._brief, self._history, move_by)
        await _wait([reserve, search], deadline)
        if not (reserve.forced or reserve.refusal):
            await _wait([search], deadline)
            if not search.move:
                await _wait([reserve], deadline)
        return self._choose(reserve, search)

    async def close(self) -> None:
        await self._team.close()

    def _choose(self, reserve: Hearing, search: Hearing) -> str:
        if move := search.move or reserve.move:
            searched = "searched" if search.move else "random, as the search gave no move in time"
            how = "forced" if reserve.forced or search.forced else searched
        elif cause := reserve.refusal or search.refusal:
            raise malformed(cause)
        else:
            move, how = NO_MOVE, "no legal move was found in time"
        _log.info("%s, turn %d: %s (%s)", self.name, self._turns, move, how)
        return move


async def _wait(hearings: list[Hearing], deadline: float) -> None:
    """Until any one is over, or the deadline."""
    ends = [hearing.over for hearing in hearings]
    await asyncio.wait(ends, timeout=deadline - monotonic(), return_when=asyncio.FIRST_COMPLETED)
