"""A tournament's folder, which grows as games end, and from which a killed run goes on.

    tournament.json  the heading
    games.jsonl      a record on each line
    memories/        what the agents of each unfinished series remember

A memory is written before the records that lead up to it, and the one that it replaces is removed
after them. So wherever a run stops, the memory for the next game is there.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from ruleshift.asp.files import read_text, unreadable, write_text
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.tournaments.plan import Plan, Series
from ruleshift.tournaments.playing import Outcome
from ruleshift.tournaments.records import Heading, Record

_ELSEWHERE = "Give the same options to go on with it, or another folder to start anew."


class Journal:
    def __init__(self, folder: Path) -> None:
        self._heading = folder / "tournament.json"
        self._games = folder / "games.jsonl"
        self._memories = folder / "memories"

    def open(self, heading: Heading) -> Heading:
        """Begins the journal, unless it has been begun for the same plan. Returns its heading."""
        if not self._heading.exists():
            if self._games.exists():
                cause = f"these games have no `{self._heading.name}` beside them"
                raise InputError(Problem(cause, Location(str(self._games)), "Use another folder."))
            write_text(self._heading, heading.model_dump_json(indent=2) + "\n")
        ours, theirs = heading.plan, (stored := self.heading()).plan
        for (name, new), (_, old) in zip(ours, theirs, strict=True):
            if new != old:
                cause = f"this folder holds a tournament whose `{name}` is {old}, and not {new}"
                raise InputError(Problem(cause, Location(str(self._heading)), _ELSEWHERE))
        return stored

    def heading(self) -> Heading:
        try:
            return Heading.model_validate_json(read_text(self._heading))
        except ValidationError as error:
            raise _damaged(error, Location(str(self._heading))) from None

    def records(self) -> Iterator[Record]:
        """A last line that a killed run left half written is no record."""
        if not self._games.exists():
            return
        plan = self.heading().plan
        try:
            with self._games.open(encoding="utf-8-sig", errors="replace") as lines:
                for number, line in enumerate(lines, 1):
                    if record := _record(line, plan, Location(str(self._games), number)):
                        yield record
        except OSError as error:
            raise InputError(unreadable(self._games, error)) from None

    def mend(self) -> None:
        """Makes the file end with a whole line, so that more can follow."""
        data = self._games.read_bytes() if self._games.exists() else b""
        tail = data.rpartition(b"\n")[2]
        try:
            Record.model_validate_json(tail)
            self._append("\n")
        except ValidationError:
            if tail:
                os.truncate(self._games, len(data) - len(tail))

    def memory(self, series: Series, game: int) -> str | None:
        """What was remembered just before that game, unless it is lost or damaged."""
        try:
            json.loads(text := self._memory_path(series, game).read_text(encoding="utf-8-sig"))
        except (OSError, ValueError):
            return None
        return text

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


def _record(line: str, plan: Plan, place: Location) -> Record | None:
    try:
        record = Record.model_validate_json(line)
    except ValidationError as error:
        if line.strip() and line.endswith("\n"):
            raise _damaged(error, place) from None
        return None
    if not record.belongs_to(plan):
        raise InputError(Problem("this is no game of this tournament", place, "Remove the line."))
    return record


def _damaged(error: ValidationError, place: Location) -> InputError:
    first = error.errors()[0]
    field = ".".join(map(str, first["loc"]))
    cause = f"cannot read {f'`{field}`' if field else 'this'}: {first['msg']}"
    remedy = (
        "Upgrade ruleshift if a later release wrote it. A game whose line is removed is replayed."
    )
    return InputError(Problem(cause, place, remedy))
