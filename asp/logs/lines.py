"""Reads JSON Lines, plain or gzipped, keeping each object's line number."""

from __future__ import annotations

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from ruleshift.asp.files import not_utf8, unreadable
from ruleshift.asp.problems import InputError, Location, Problem

Line: TypeAlias = tuple[int, dict[str, Any]]

MAX_LOG_BYTES = 100_000_000
MAX_LINE_BYTES = 1_000_000
MAX_LINES = 1_000_000
_GZIP_MAGIC = b"\x1f\x8b"
_CUT_OFF = "If the log was cut off, delete its last line or record it again."


class LineError(ValueError):
    """A mistake in the line that is being read. Its arguments are the cause and the remedy."""


@contextmanager
def blaming(file: str, line: int) -> Iterator[None]:
    """Reports a LineError as a problem at this line."""
    try:
        yield
    except LineError as error:
        raise InputError(Problem(error.args[0], Location(file, line), *error.args[1:])) from None


def read_lines(path: Path) -> Iterator[Line]:
    """Each line that is not blank, of which there is at least one. It is parsed when asked for."""
    empty = True
    for number, raw in enumerate(_raw_lines(path), 1):
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(not_utf8(Location(str(path), number))) from None
        if text.strip():
            with blaming(str(path), number):
                line, empty = (number, _object(text)), False
            yield line
    if empty:
        raise InputError(Problem("the log is empty", Location(str(path), 1), "Record it again."))


def _raw_lines(path: Path) -> list[bytearray]:
    data = bytearray()
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP_MAGIC else file
            while len(data) <= MAX_LOG_BYTES and (chunk := stream.read1(1 << 16)):
                data += chunk
    except (EOFError, gzip.BadGzipFile, zlib.error):
        where = Location(str(path), data.count(b"\n") + 1)
        cause = "the compressed log is cut off or damaged here"
        raise InputError(Problem(cause, where, "Copy or record it again.")) from None
    except OSError as error:
        raise InputError(unreadable(path, error)) from None
    if len(data) > MAX_LOG_BYTES or max(map(data.count, b"\r\n")) > MAX_LINES:
        limit = f"{MAX_LOG_BYTES // 10**6} MB or {MAX_LINES:,} lines"
        cause = f"the log holds more than the limit of {limit}"
        raise InputError(Problem(cause, Location(str(path)), "Keep one game in each file."))
    return data.splitlines()


def _object(text: str) -> dict[str, Any]:
    if len(text) > MAX_LINE_BYTES:
        limit = f"{MAX_LINE_BYTES // 10**6} MB"
        raise LineError(f"the line is longer than the limit of {limit}", "Write one step a line.")
    try:
        value = _DECODER.decode(text)
    except LineError:
        raise
    except json.JSONDecodeError as error:
        cause = f"this is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        if not (found := text[error.pos : error.pos + 1]).isascii():
            remedy = "Outside strings, use plain spaces and straight quotes."
            raise LineError(f"{cause}, which holds {found!r}", remedy) from None
        remedy = "Each line must be one whole JSON object, with no array or comment around it."
        raise LineError(cause, f"{remedy} {_CUT_OFF}") from None
    except (RecursionError, ValueError):
        raise LineError("the line is nested too deeply, or has a huge number", "Mend it.") from None
    if not isinstance(value, dict):
        raise LineError("this is not a JSON object", "Write one `{...}` on each line.")
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        repeated = next(key for key, other in pairwise(keys) if key == other)
        raise LineError(f"`{repeated}` is given twice", "Keep one.")
    return value


def _no_number(name: str) -> NoReturn:
    raise LineError(f"{name} is not a number that rules can use", "Write a whole number.")


def _number(written: str) -> int | float:
    """So that `5.0` is 5 in every field of every format."""
    number = float(written)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_repeats, parse_float=_number, parse_constant=_no_number
)
