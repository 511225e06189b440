"""The solver's process never outlives the command, however that ends."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def busy_solver(command):
    while command.poll() is None:
        for child in psutil.Process(command.pid).children():
            if child.cpu_times().user > 0.6:
                return child
        time.sleep(0.02)
    pytest.fail("the solver never got busy")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_stopping_a_command_mid_grounding_is_quiet_and_leaves_nothing(stop, write):
    endless = write("endless.lp", "terminal :- A = 1..99999, B = 1..99999, A * B \\ 2 = 7.")
    main = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    main += "from ruleshift.cli.app import main; main()"
    arguments = [sys.executable, "-P", "-c", main, "perft", "pig", "1", "--engine", "clingo"]
    arguments += ["--with", endless]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as command:
        solver = busy_solver(command)
        command.send_signal(getattr(signal, stop))
        _, errors = command.communicate(timeout=60)  # The solver holds this pipe open too.
    assert "Traceback" not in errors
    assert any(has_ended(solver) or time.sleep(0.02) for _ in range(500))
