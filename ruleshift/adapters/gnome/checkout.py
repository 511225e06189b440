"""Finds the simulator and its presets in the user's checkout, which is only ever read."""

from __future__ import annotations

import io
import os
import subprocess
import tempfile
import zipfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ruleshift.asp import cache
from ruleshift.asp.problems import InputError, Location, Problem

SCHEMA = "monopoly_game_schema_v1-2.json"

_PACKAGE = "monopoly_simulator"
_PRESETS_COMMIT = "7fbc04fa90a842e841962e29e452396bc59a096b"
_CLONE = "git clone https://github.com/mayankkejriwal/GNOME-p3"


def checked(checkout: Path) -> Path:
    """The checkout's full path, or an InputError if no game can be played in it."""
    root, where = checkout.expanduser().resolve(), Location(str(checkout))
    if any((root / _PACKAGE).glob("gameplay_socket*.py")):
        cause = "this checkout of GNOME-p3 is on a branch with another engine"
        raise InputError(Problem(cause, where, "Run `git switch master` in it."))
    for needed in (f"{_PACKAGE}/gameplay.py", f"{_PACKAGE}/background_agent_v3_1.py", SCHEMA):
        if not (root / needed).is_file():
            cause = f"this is not a checkout of GNOME-p3: it has no {needed}"
            raise InputError(Problem(cause, where, f"Give the folder that `{_CLONE}` makes."))
    if not hasattr(os, "fork"):
        raise InputError(Problem("live play in GNOME-p3 needs Linux or macOS", None, "Use WSL."))
    if find_spec("xlsxwriter") is None:
        remedy = "Install ruleshift with its `gnome` extra, or run `pip install xlsxwriter`."
        raise InputError(Problem("GNOME-p3 needs xlsxwriter, which is not installed", None, remedy))
    return root


def presets_in(checkout: Path) -> Path:
    """A folder in the cache with the modules of the checkout's `package` branch."""
    folder = cache.folder().resolve() / "gnome" / _PRESETS_COMMIT / _PACKAGE
    if not folder.is_dir():
        archive = _archive(checkout)
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
                archive.extractall(draft)
                with suppress(OSError):  # Another process got there first.
                    Path(draft, _PACKAGE).rename(folder)
        except OSError as error:
            cause = f"cannot unpack GNOME-p3's presets here: {error.strerror}"
            remedy = "Set RULESHIFT_CACHE to a folder that you can write to."
            raise InputError(Problem(cause, Location(str(folder)), remedy)) from None
    return folder


def _archive(checkout: Path) -> zipfile.ZipFile:
    wanted = [f"{_PACKAGE}/*.py", f"{_PACKAGE}/{SCHEMA}"]
    command = ["git", "-C", str(checkout), "archive", "--format=zip", _PRESETS_COMMIT, *wanted]
    try:
        done = subprocess.run(command, capture_output=True, check=False)
    except OSError as error:
        said = f"cannot run git: {error.strerror}"
    else:
        if done.returncode == 0:
            return zipfile.ZipFile(io.BytesIO(done.stdout))
        said = done.stderr.decode(errors="replace").strip()
    cause = f"cannot find the presets, which are on the branch `package` ({_PRESETS_COMMIT[:7]})"
    remedy = f"A download or a shallow clone lacks that branch. Use `{_CLONE}`."
    raise InputError(Problem(cause, Location(str(checkout)), remedy, excerpt=said))
