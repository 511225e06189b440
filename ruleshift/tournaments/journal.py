"""A tournament's folder, which grows as games end, and from which a killed run goes on.

    tournament.json  the heading
    games.jsonl      a record on each line
    memories/        what the agents of each unfinished series remember
    recorded.sha256  a digest of the path of the folder that has the logs

A memory is written before the records that lead up to it, and the one that it replaces is removed
after them. So wherever a run stops, the memory for the next game is there.
"""

from __future__ import annotations

import hashlib
import json
import os
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from ruleshift.asp.files import not_utf8, read_text, unreadable, write_text
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.planners.stored import parsed, read
from ruleshift.tournaments.plan import Plan, Series
from ruleshift.tournaments.playing import Outcome
from ruleshift.tournaments.records import Heading, Record

NOUN, GAMES, RECORDED = "tournament", "games.jsonl", "recorded.sha256"

_LARGEST_MEMORY, _LONGEST_LINE = 100_000_000, 10_000_000
_REPLAYED = "Remove the line, and its game is played again."


class Journal:
    def __init__(self, folder: Path) -> None:
        self._heading = folder / f"{NOUN}.json"
        self._games = folder / GAMES
        self._memories = folder / "memories"
        self._recorded = folder / RECORDED

    def heading(self) -> Heading:
        return read(self._heading, Heading, NOUN)

    def records(self) -> Iterator[Record]:
        """A last line that a killed run left half written is no record."""
        if not self._games.exists():
            return
        plan = self.heading().plan
        try:
            with self._games.open(encoding="utf-8-sig", errors="replace") as file:
                lines = iter(lambda: file.readline(_LONGEST_LINE), "")
                for number, line in enumerate(lines, 1):
                    if record := _record(line, plan, Location(str(self._games), number)):
                        yield record
        except OSError as error:
            raise InputError(unreadable(self._games, error)) from None

    def mend(self) -> None:
        """Makes the file end with a whole line, so that more can follow."""
        data = self._games.read_bytes() if self._games.exists() else b""
        tail = data[max(map(data.rfind, b"\r\n")) + 1 :].removeprefix(BOM_UTF8)
        try:
            Record.model_validate_json(tail)
            self._append("\n")
        except ValidationError:
            if tail:
                os.truncate(self._games, len(data) - len(tail))

    def records_in(self, folder: Path) -> bool:
        """Whether the logs in that folder are this run's own, which it may write again."""
        return self._recorded.exists() and read_text(self._recorded).strip() == _digest(folder)

    def record_in(self, folder: Path) -> None:
        write_text(self._recorded, _digest(folder))

    def memory(self, series: Series, game: int) -> str | None:
        """What was remembered just before that game, unless it is lost or damaged."""
        with suppress(InputError, ValueError):
            json.loads(text := read_text(self._memory_path(series, game), _LARGEST_MEMORY))
            return text
        return None

    def add(self, outcome: Outcome, new: list[Record]) -> None:
        rest = outcome.rest
        if rest.games and rest.memories:
            write_text(self._memory_path(rest.series, rest.games[0]), rest.memories)
        self._append("".join(record.model_dump_json() + "\n" for record in new))
        self._memory_path(rest.series, outcome.records[0].game).unlink(missing_ok=True)

    def _append(self, text: str) -> None:
        try:
            with self._games.open("a", encoding="utf-8", newline="\n") as file:
                file.write(text)
        except OSError as error:
            cause = f"cannot write it: {error.strerror}"
            raise InputError(Problem(cause, Location(str(self._games)))) from None

    def _memory_path(self, series: Series, game: int) -> Path:
        name = hashlib.sha256(repr(tuple(series)).encode()).hexdigest()[:16]
        return self._memories / f"{name}-{game}.json"


def _digest(folder: Path) -> str:
    return hashlib.sha256(bytes(folder.resolve())).hexdigest()


def _record(line: str, plan: Plan, place: Location) -> Record | None:
    if len(line) == _LONGEST_LINE:
        cause = f"the line is longer than the limit of {_LONGEST_LINE // 10**6} MB"
        raise InputError(Problem(cause, place, _REPLAYED))
    if line.startswith("\N{REPLACEMENT CHARACTER}"):
        raise InputError(not_utf8(place))
    try:
        record = parsed(line, Record, "game", place, _REPLAYED)
    except InputError:
        if line.strip() and line.endswith("\n"):
            raise
        return None
    if not record.belongs_to(plan):
        raise InputError(Problem("this is no game of this tournament", place, "Remove the line."))
    return record
