"""The player on HTTP, and the limits on who may send it what."""

from __future__ import annotations

import asyncio
import logging
import socket
from collections.abc import Sequence
from http import HTTPStatus
from time import monotonic
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler, stream_request_body

from ruleshift.asp.files import MAX_FILE_BYTES
from ruleshift.asp.problems import InputError, Problem
from ruleshift.serving.player import Player
from ruleshift.serving.protocol import SHORT_MESSAGE
from ruleshift.serving.settings import Settings

MOST_LONG_MESSAGES = 8

_log = logging.getLogger(__name__)


def listen(settings: Settings) -> list[socket.socket]:
    """Raises InputError if the address cannot be had."""
    try:
        return bind_sockets(settings.port, settings.host)
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "that is not a host's name"
        cause = f"cannot listen on {settings.host}, port {settings.port}: {reason}"
        raise InputError(Problem(cause, remedy="Choose another --host or --port.")) from None


async def serve(sockets: Sequence[socket.socket], settings: Settings) -> None:
    """Play matches until cancelled."""
    player = Player(settings)
    shared = {"player": player, "origins": settings.origins, "long_messages": set()}
    server = HTTPServer(
        Application([(".*", _Handler, shared)], log_function=lambda handler: None),
        max_body_size=MAX_FILE_BYTES,
        idle_connection_timeout=settings.read_time,
        body_timeout=settings.read_time,
    )
    server.add_sockets(sockets)
    try:
        await asyncio.Future()
    finally:
        server.stop()
        await player.close()
        await server.close_all_connections()


@stream_request_body
class _Handler(RequestHandler):
    """Takes only POST, since any web page can have a browser send a GET that names no origin."""

    def initialize(
        self, player: Player, origins: Sequence[str], long_messages: set[_Handler]
    ) -> None:
        self._player, self._origins, self._long_messages = player, origins, long_messages
        self._received = monotonic()
        self._body = bytearray()

    def prepare(self) -> None:
        """Runs before the body is read."""
        # A browser names the origin of every POST, even to what it takes for the page's own site.
        origin = self.request.headers.get("Origin")
        length = self.request.headers.get("Content-Length", "")
        if origin is not None and origin not in self._origins:
            cause = "a web page may send messages only if --allow-origin names its site"
            self._refuse(HTTPStatus.FORBIDDEN, cause)
        elif length.isdecimal() and float(length) > MAX_FILE_BYTES:
            cause = f"the message is longer than the limit of {MAX_FILE_BYTES // 10**6} MB"
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)
        elif origin:
            self.set_header("Access-Control-Allow-Origin", origin)
            self.set_header("Access-Control-Allow-Headers", "Content-Type")

    def data_received(self, chunk: bytes) -> None:
        if self._finished:
            return
        self._body += chunk
        if len(self._body) > SHORT_MESSAGE:
            self._long_messages.add(self)
            if len(self._long_messages) > MOST_LONG_MESSAGES:
                self._refuse(HTTPStatus.SERVICE_UNAVAILABLE, "too many long messages at once")

    async def post(self) -> None:
        if self._finished:
            return
        try:
            reply = await self._player.reply(self._body.decode("utf-8-sig"), self._received)
        except UnicodeDecodeError:
            self._refuse(HTTPStatus.BAD_REQUEST, "the message is not UTF-8 text")
        except InputError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))
        else:
            self.set_header("Content-Type", "text/acl")
            self.finish(reply)

    def options(self) -> None:
        """A browser asks leave before it posts, and `prepare` has given or denied it."""

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(f"{HTTPStatus(status_code).phrase}. Send each message as a POST's body.\n")

    def on_finish(self) -> None:
        self._long_messages.discard(self)
        self._body.clear()

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self._long_messages.discard(self)

    def _refuse(self, status: HTTPStatus, cause: str) -> None:
        # A cause may quote the rules, and a terminal would obey their control characters.
        shown = "".join(each for each in cause if each.isprintable() or each == "\n")
        _log.warning("Refused a request: %s", shown)
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(shown + "\n")
