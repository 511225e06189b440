"""A small game manager, which speaks HTTP/1.0 as the field's do and referees on clingo."""

import json
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from ruleshift.asp.engines import load_game
from ruleshift.asp.gdl.description import parse_description
from ruleshift.asp.position import Position

AVAILABLE = "((name ruleshift) (status available))"
BUSY = "((name ruleshift) (status busy))"
STICKS = (Path(__file__).parent / "gdl" / "match-sticks.kif").read_text(encoding="utf-8")
# The server says `ready` as soon as it is, so a long start clock costs nothing.
LONG = 100


class Reply(NamedTuple):
    status: int
    headers: dict
    text: str


class Server:
    def __init__(self, process, log):
        self.process, self._log = process, log
        listening = json.loads(process.stdout.readline())
        self.address = (listening["host"], listening["port"])

    @property
    def log(self):
        return Path(self._log).read_text(encoding="utf-8")

    def connect(self):
        return socket.create_connection(self.address, timeout=LONG)

    def send(self, body, method="POST", path="/", **headers):
        """Returns the connection, with the reply still to be read."""
        body = body.encode() if isinstance(body, str) else body
        headers = {"Content_Type": "text/acl", "Content_Length": len(body), **headers}
        lines = [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
        connection = self.connect()
        # In one piece: a body that came after a refusal would reset the connection.
        head = "\r\n".join([f"{method} {path} HTTP/1.0", *lines, "", ""])
        connection.sendall(head.encode() + body)
        return connection

    def request(self, body, **options):
        return receive(self.send(body, **options))

    def say(self, message):
        reply = self.request(message)
        assert (reply.status, reply.headers["Content-Type"]) == (200, "text/acl"), reply.text
        assert int(reply.headers["Content-Length"]) == len(reply.text)
        return reply.text

    def worker(self, name):
        def running():
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process(self.process.pid).children()
                return next((each for each in children if name in each.cmdline()), None)

        return eventually(running)


def receive(connection):
    with connection, connection.makefile("rb") as stream:
        head, _, text = stream.read().decode().partition("\r\n\r\n")
    status, *lines = head.split("\r\n")
    return Reply(int(status.split()[1]), dict(line.split(": ", 1) for line in lines), text)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@contextmanager
def serving(*options, **settings):
    """The real command on a free port. `settings` changes those that it has no option for."""
    code = f"""if True:
        import functools, signal
        from ruleshift.cli import app, serve
        serve.Settings = functools.partial(serve.Settings, **{settings!r})
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
        app.main()"""
    command = [sys.executable, "-c", code, "serve", "--port", "0", "--json", *options]
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as process,
    ):
        try:
            server = Server(process, log.name)
            yield server
            assert "Traceback" not in server.log
        finally:
            _stop(process)


def _stop(process):
    """Nothing may be left to write in the cache while pytest removes it."""
    if process.poll() is None:
        descendants = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(LONG)
        for each in [process, *descendants]:
            with suppress(psutil.NoSuchProcess):
                each.kill()


class Match:
    """The server plays one role. Each other makes the first of its legal moves."""

    def __init__(self, server, rules, role, start_clock=LONG, play_clock=1):
        self.server = server
        self._game = parse_description(rules, "rules")
        self._role = self._game.spelling.from_kif(role)
        self.position = Position.start(load_game(self._game, engine="clingo"))
        self.last_moves = "NIL"
        self.replies = []
        assert server.say(f"( START m.1 {role} ({rules}\n) {start_clock} {play_clock})") == "ready"

    def turn(self, instead=None):
        """Fails unless the reply is legal and spelt as the rules spell it."""
        spelling, legal = self._game.spelling, self.position.legal()
        self.replies.append(reply := self.server.say(f"( PLAY m.1 {self.last_moves} )"))
        assert reply in map(spelling.to_kif, legal[self._role])
        move = {role: legal[role][0] for role in self._game.roles}
        move[self._role] = spelling.from_kif(instead or reply)
        self.position = self.position.after(move)
        self.last_moves = f"({' '.join(map(spelling.to_kif, move.values()))} )"
        return reply

    def finish(self):
        """Returns the server's goal."""
        while not self.position.terminal:
            self.turn()
        assert self.server.say(f"( STOP m.1 {self.last_moves} )") == "done"
        assert self.server.say("( INFO )") == AVAILABLE
        return self.position.goals()[self._role]
