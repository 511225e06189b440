"""Talks to the simulator's process, which is started on first use and kept for later games."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

_SETTINGS = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_current = threading.local()


class Host:
    """It ends when its input closes, so it never outlives this process."""

    def __init__(self, folders: tuple[Path, ...]) -> None:
        # -B keeps bytecode out of the checkout, and -P the working directory off the import path.
        command = [sys.executable, "-B", "-P", "-m", "ruleshift.adapters.gnome.child.host"]
        process = subprocess.Popen(
            [*command, *map(str, folders)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _SETTINGS,
            process_group=0,  # Ctrl-C is ours to handle.
        )
        self._process, self._owner = process, os.getpid()
        self._requests = cast(IO[bytes], process.stdin)
        self._replies = cast(IO[bytes], process.stdout)
        self.stop = weakref.finalize(self, _stop, process, self._owner)

    @property
    def usable(self) -> bool:
        return self._owner == os.getpid() and self._process.poll() is None

    def send(self, message: object) -> None:
        with suppress(BrokenPipeError):  # The next `receive` tells of it.
            self._requests.write(json.dumps(message).encode() + b"\n")
            self._requests.flush()

    def receive(self) -> str:
        """The next line, or nothing if the process has died."""
        line = self._replies.readline().decode()
        return line if line.endswith("\n") else ""


@contextmanager
def host_for(*folders: Path) -> Iterator[Host]:
    """This thread's process for a checkout and any presets. It is stopped if a game breaks off."""
    hosts: dict[tuple[Path, ...], Host] = vars(_current).setdefault("hosts", {})
    host = hosts.pop(folders, None)
    if host is None or not host.usable:
        host = Host(folders)
    try:
        yield host
    except BaseException:
        host.stop()
        raise
    hosts[folders] = host


def _stop(process: subprocess.Popen[bytes], owner: int) -> None:
    if owner == os.getpid():  # A forked child must leave its parent's host alone.
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        with suppress(BrokenPipeError), process:  # Closes the pipes, and waits.
            pass
