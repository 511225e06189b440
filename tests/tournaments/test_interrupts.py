"""Ctrl-C, as a terminal sends it: to the command and to all of its children."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

# A background job ignores the signal.
HEARING = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
IN_NATIVE_CODE = """
import hashlib
from ruleshift.cli import interrupts
interrupts.GRACE_SECONDS = 0
with interrupts.stopping_promptly():
    hashlib.pbkdf2_hmac("sha256", b"", b"", 2**31 - 1)
"""


def interrupted(code, *args, when):
    """The exit status, and what any of the processes wrote before the last of them ended."""
    command = [sys.executable, "-P", "-c", HEARING + code, *args]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as run:
        while run.poll() is None and not when(psutil.Process(run.pid)):
            time.sleep(0.02)
        os.killpg(run.pid, signal.SIGINT)
        try:
            _, errors = run.communicate(timeout=60)
        finally:
            run.kill()
    return run.returncode, errors


def test_a_long_call_into_native_code_is_not_waited_for():
    def hashing(command):
        return command.num_threads() > 1

    assert interrupted(IN_NATIVE_CODE, when=hashing) == (130, "")


def test_workers_that_are_still_starting_end_quietly():
    def starting(command):
        workers = (each for each in command.children() if "LokyProcess" in str(each.cmdline()))
        return any(each.cpu_times().user > 0.05 for each in workers)

    main = "from ruleshift.cli.app import main; main()"
    args = ["tournament", "pig", "--players=random,random", "--games=100000", "--workers=2"]
    status, errors = interrupted(main, *args, when=starting)
    assert (status, "Traceback" in errors) == (130, False)
