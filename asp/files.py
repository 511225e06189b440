"""Writes a file whole or not at all."""

from __future__ import annotations

import os
from pathlib import Path

from ruleshift.asp.problems import InputError, Location, Problem


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 text, making its folder if need be. An interruption leaves the old file."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_text(text, encoding="utf-8", newline="\n")
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        cause = f"cannot write it: {error.strerror}"
        raise InputError(Problem(cause, Location(str(path)), "Choose another path.")) from None
