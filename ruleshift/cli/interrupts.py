"""Makes Ctrl-C end any command promptly.

Python acts on it only between two calls into native code, and a library may then wait for its
workers. So a thread hears of the signal too, and ends the process if that has not ended by itself
in time. No file is being written during such a wait, and every child ends when its parent does.
"""

from __future__ import annotations

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ruleshift.cli import INTERRUPTED
from ruleshift.cli.output import restore_cursor

GRACE_SECONDS = 1.5


@contextmanager
def stopping_promptly() -> Iterator[None]:
    """Only for the main thread."""
    signals, wakeup = socket.socketpair()
    wakeup.setblocking(False)
    previous = signal.set_wakeup_fd(wakeup.fileno())
    threading.Thread(target=_watch, args=[signals], daemon=True).start()
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        signal.set_wakeup_fd(previous)
        wakeup.close()


def _watch(signals: socket.socket) -> None:
    with signals:
        while number := signals.recv(1):
            if number[0] == signal.SIGINT:
                time.sleep(GRACE_SECONDS)
                restore_cursor()
                os._exit(INTERRUPTED)
