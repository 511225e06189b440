"""The one way to read a user's text file, and to write a file whole or not at all."""

from __future__ import annotations

import errno
import io
import os
from contextlib import suppress
from pathlib import Path

from ruleshift.asp.problems import InputError, Location, Problem

MAX_FILE_BYTES = 10_000_000


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a UTF-8 file, whatever its line endings and with or without a byte-order mark."""
    whole = Location(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            cause = f"the file is larger than the limit of {limit // 10**6} MB"
            raise InputError(Problem(cause, whole, "Split it, or check that it is the right file."))
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except OSError as error:
        raise InputError(unreadable(path, error)) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(not_utf8(Location(str(path), line))) from None


def unreadable(path: Path, error: OSError) -> Problem:
    return Problem(f"cannot read it: {error.strerror}", Location(str(path)), "Check the path.")


def not_utf8(location: Location) -> Problem:
    remedy = (
        "Save the file again as UTF-8. In Windows PowerShell, `>` writes UTF-16: "
        "use `| Out-File -Encoding utf8 FILE`."
    )
    return Problem("this is not UTF-8 text", location, remedy)


def write_text(path: Path, text: str) -> None:
    """`write_bytes` in UTF-8, which reports a failure as InputError."""
    try:
        write_bytes(path, text.encode(errors="backslashreplace"))
    except OSError as error:
        cause = f"cannot write it: {error.strerror}"
        raise InputError(Problem(cause, Location(str(path)), "Choose another path.")) from None


def write_bytes(path: Path, data: bytes) -> None:
    """Makes the folder if need be. An interruption leaves the old file, and so does OSError.

    A file that is replaced keeps its permissions, and a link to it stays a link.
    """
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "it is a folder or a device, not a file")
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as file:
            with suppress(OSError):
                partial.chmod(target.stat().st_mode)
            file.write(data)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
