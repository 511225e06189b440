"""`ruleshift serve`: play matches for a game manager of general game playing."""

from __future__ import annotations

from contextlib import suppress
from typing import Annotated

from typer import Option

from ruleshift.cli.options import AsJson, seconds_option
from ruleshift.cli.output import Plain, show
from ruleshift.serving.settings import Settings

Port = Annotated[int, Option("--port", min=0, max=65535, help="0 takes any free port.")]
Host = Annotated[
    str, Option("--host", help="The address to listen on. Whoever can reach it can start a match.")
]
Margin = Annotated[
    float, seconds_option("Answer so many seconds early, up to half of the clock.", least=0)
]
Memory = Annotated[
    int, Option("--memory", metavar="MB", min=500, help="The limit for each of two processes.")
]
Origins = Annotated[
    list[str] | None,
    Option("--allow-origin", metavar="URL", help="Let this site's pages send matches. Repeatable."),
]


def command(
    port: Port = Settings.port,
    host: Host = Settings.host,
    margin: Margin = Settings.margin,
    memory: Memory = Settings.megabytes,
    origins: Origins = None,
    as_json: AsJson = False,
) -> None:
    """Play GDL games for a game manager, by the match protocol of general game playing."""
    import asyncio
    import logging

    from ruleshift.asp.problems import InputError, Problem
    from ruleshift.serving.server import listen, serve

    if not host.strip():  # An unset shell variable must not open the server to the network.
        raise InputError(Problem("--host is empty", remedy="For every address, give 0.0.0.0."))
    sites = tuple(origin.lower().rstrip("/") for origin in origins or ())
    settings = Settings(host, port, margin, memory, sites)
    sockets = listen(settings)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X", level=logging.INFO)
    host, port = sockets[0].getsockname()[:2]
    waiting = f"Waiting for a game manager on {host}, port {port}. Ctrl-C stops."
    with suppress(KeyboardInterrupt):
        show(Plain(waiting, {"host": host, "port": port}), as_json=as_json)
        asyncio.run(serve(sockets, settings))
