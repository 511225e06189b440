"""What passes between the server and a worker: one JSON object a line.

A worker is sent a `Brief`, and then `Question`s. To each it gives any number of `Answer`s, and
then an empty line. Times are readings of `time.monotonic`, which all processes share.
"""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from typing import Literal

END_OF_ANSWERS = b"\n"


@dataclass(frozen=True)
class Brief:
    rules: str
    role: str
    ready_by: float


@dataclass(frozen=True)
class Question:
    """The joint moves made since the last question. Without `move_by`, no move is wanted."""

    joint_moves: list[str]
    move_by: float | None


@dataclass(frozen=True)
class Answer:
    """`text` is a move in KIF, or else a cause.

    move     is legal, and a better one may follow
    forced   is the only legal move
    refused  the manager sent rules, a role or a joint move that cannot be played
    failed   the worker met a fault in the rules, or a limit
    """

    kind: Literal["move", "forced", "refused", "failed"]
    text: str


def line_of(message: Brief | Question | Answer) -> bytes:
    return json.dumps(asdict(message)).encode() + b"\n"
