"""Gives each message of the protocol its reply, and plays one match at a time."""

from __future__ import annotations

import logging

from ruleshift.asp.problems import InputError
from ruleshift.serving import protocol
from ruleshift.serving.match import Match, Team
from ruleshift.serving.settings import Settings

_BUSY = "busy"
_log = logging.getLogger(__name__)


class Player:
    """Needs a running event loop. Each match gets new processes, which end with it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._match: Match | None = None
        self._next_team = Team.launch(settings)

    async def reply(self, text: str, received: float) -> str:
        """Raises InputError for a message that cannot be followed, and is then as before it."""
        busy = self._match is not None and not self._match.abandoned
        match protocol.keyword(text):
            case "info":
                return f"((name ruleshift) (status {_BUSY if busy else 'available'}))"
            case "ping" | "preview":
                return _BUSY if busy else "ready"
            case "start":
                # While a clock may be running, no time goes on reading other rules.
                return _BUSY if busy else await self._start(protocol.read_start(text), received)
            case "play":
                name, joint_move = protocol.read_turn(text)
                named = self._named(name)
                return await named.play(joint_move, received) if named else _BUSY
            case "stop":
                return await self._end(self._named(protocol.read_turn(text)[0]), "done")
            case "abort":
                return await self._end(self._named(protocol.read_abort(text)), "aborted")
            case other:
                raise protocol.malformed(f"`{other}` is not a message of the match protocol")

    async def close(self) -> None:
        await self._next_team.close()
        if self._match:
            await self._match.close()

    def _named(self, name: str) -> Match | None:
        return self._match if self._match and self._match.name.lower() == name.lower() else None

    async def _start(self, start: protocol.Start, received: float) -> str:
        abandoned, settings = self._match, self._settings
        team = Team.launch(settings) if abandoned else self._next_team
        self._match = started = Match(start, received, team, settings)
        await self._end(abandoned, "abandoned")
        clocks = (start.start_clock, start.play_clock)
        _log.info("%s: playing %s, with clocks of %g s and %g s", start.match, start.role, *clocks)
        try:
            await started.prepare()
        except InputError:
            await self._end(started, "refused")
            raise
        return "ready"

    async def _end(self, ending: Match | None, outcome: str) -> str:
        if ending is None:
            return _BUSY
        _log.info("%s: %s", ending.name, outcome)
        if ending is self._match:
            self._match, self._next_team = None, Team.launch(self._settings)
        await ending.close()
        return outcome
