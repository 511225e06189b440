"""Ctrl-C stops start-up, clingo and LLVM, and the solver's process never outlives its caller."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

# Each would run for far longer than the test waits.
JOBS = {
    "grounding": r"solve(['a :- A = 1..99999, B = 1..99999, A * B \\ 2 = 7.'], [], Limits(600))",
    "solving": (
        "solve(['1 { in(P, 1..14) } 1 :- P = 1..15. :- in(P, H), in(Q, H), P < Q.'],"
        " [], Limits(600))"
    ),
    "compiling": (
        "from ruleshift.asp.native.llvm.machine import object_code\n"
        "line = 'store volatile i64 {0}, ptr %w '\n"
        "body = ''.join(map(line.format, range(300_000)))\n"
        "object_code('define void @f(ptr %w) {' + body + 'ret void }', optimised=True)"
    ),
}
START = """\
import signal; signal.signal(signal.SIGINT, signal.default_int_handler)
import sys; sys.excepthook = lambda kind, *_: print(kind.__name__, file=sys.stderr)
from ruleshift.asp.solver.process import Limits, solve
"""
STARTING = """\
import signal, sys
from importlib.metadata import distribution
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, args):
    if event == "import" and args[0] == "typer":
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
distribution("ruleshift").entry_points.select(group="console_scripts")["ruleshift"].load()()
"""


def busy_child(command):
    parent = psutil.Process(command.pid)
    while not (children := parent.children()):
        assert command.poll() is None, command.stderr.read()
        time.sleep(0.1)
    while children[0].cpu_times().user < 0.4:
        time.sleep(0.05)
    return children[0]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("job", "stop", "said"),
    [*((job, "SIGINT", "KeyboardInterrupt\n") for job in JOBS), ("grounding", "SIGKILL", "")],
)
def test_a_signal_in_mid_job_ends_every_process_quietly(job, stop, said):
    arguments = [sys.executable, "-P", "-c", START + JOBS[job]]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as command:
        child = busy_child(command)
        command.send_signal(getattr(signal, stop))
        _, errors = command.communicate(timeout=30)  # The solver holds this pipe open too.
    assert errors == said
    assert any(has_ended(child) or time.sleep(0.02) for _ in range(500))


def test_the_installed_command_stops_quietly_while_it_is_still_importing():
    run = subprocess.run([sys.executable, "-P", "-c", STARTING], capture_output=True, check=False)
    assert (run.returncode, run.stderr) == (130, b"")
