"""Checks `--save` before any work is done, so that neither that work nor a file is lost."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ruleshift.asp.problems import InputError, Location, Problem


def refuse_to_lose(
    save: Path, overlays: Iterable[str] | None, command: str, openings: Iterable[str]
) -> None:
    """A file may be replaced if it starts as the command's own do, and is not in use."""
    from ruleshift.reports.saving import check_writable

    check_writable(save)
    if not save.is_file():
        return
    written = save.read_bytes()
    in_use = any(path.exists() and path.samefile(save) for path in map(Path, overlays or ()))
    if in_use or (written.strip() and not written.startswith(tuple(map(str.encode, openings)))):
        cause = "--save would overwrite " + (
            "an overlay that is in use" if in_use else f"a file that {command} did not write"
        )
        raise InputError(Problem(cause, Location(str(save)), "Save under another name."))


def check_network_path(save: Path) -> None:
    from ruleshift.planners.neural.model import OPENING
    from ruleshift.reports.saving import Format, check_path

    check_path(save, form=Format(OPENING, (".json",), "network"))
