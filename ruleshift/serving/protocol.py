"""Reads a game manager's messages, leaving the rules and the moves in them as text.

>>> text = "( START m1 robot ((role robot) (legal robot go)) 30 5 )"
>>> keyword(text), read_start(text).rules
('start', '(role robot) (legal robot go)')
>>> read_turn("(play m1 ((mark 1 2) noop))"), read_turn("(PLAY m1 NIL)")
(('m1', '(mark 1 2) noop'), ('m1', ''))
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from ruleshift.asp.gdl import kif
from ruleshift.asp.problems import InputError, Problem

# The most characters in a message that carries no rules.
SHORT_MESSAGE = 10_000

_KEYWORD = re.compile(r"\s*+\(\s*+([a-z]{1,10})(?![^\s();])", re.IGNORECASE)
_TOKEN = re.compile(r";[^\r\n]*|[()]|[^\s();]+")
_CLOCK = re.compile(r"[0-9]{1,7}(\.[0-9]{1,9})?")
_LONGEST_NAME = 1000


@dataclass(frozen=True)
class Start:
    """The terms of a match. Clocks are in seconds."""

    match: str
    role: str
    rules: str
    start_clock: float
    play_clock: float


def keyword(text: str) -> str:
    """In lower case, and found without reading the rest. Some managers ping with no text."""
    if found := _KEYWORD.match(text):
        return found[1].lower()
    if text.strip():
        raise malformed("a message is a list that starts with a keyword, such as (INFO)")
    return "info"


def read_start(text: str) -> Start:
    """Arguments after the clocks are ignored."""
    match _arguments(text):
        case [match_id, role, rules, start, play, *_] if rules.startswith("("):
            return Start(_name(match_id), _name(role), rules[1:-1], _clock(start), _clock(play))
    raise malformed("expected (START MATCH ROLE (RULE ...) STARTCLOCK PLAYCLOCK)")


def read_turn(text: str) -> tuple[str, str]:
    """The match of a PLAY or a STOP, and its moves. Any bare symbol, such as NIL, means none."""
    match _arguments(_short(text)):
        case [match_id, moves]:
            return _name(match_id), moves[1:-1].strip() if moves.startswith("(") else ""
    raise malformed(f"expected ({keyword(text).upper()} MATCH (MOVE ...)), or NIL for no moves")


def read_abort(text: str) -> str:
    match _arguments(_short(text)):
        case [match_id]:
            return _name(match_id)
    raise malformed("expected (ABORT MATCH)")


def malformed(cause: str) -> InputError:
    return InputError(Problem(cause))


def _arguments(text: str) -> list[str]:
    """The text of each symbol and list that follows the keyword."""
    found: list[str] = []
    depth = start = 0
    closed = False
    for count, token in enumerate(_TOKEN.finditer(text)):
        if count > 2 * kif.MOST_SYMBOLS:
            raise malformed(f"the message has more than {kif.MOST_SYMBOLS:,} symbols and lists")
        if token[0].startswith(";"):
            continue
        if closed:
            raise malformed("there is text after the message's last `)`")
        if depth == 1:
            start = token.start()
        depth += (token[0] == "(") - (token[0] == ")")
        if depth == 1 and token[0] != "(":
            found.append(text[start : token.end()])
        closed = depth == 0
    if not closed:
        raise malformed("a `(` of the message is never closed")
    return found[1:]


def _short(text: str) -> str:
    if len(text) > SHORT_MESSAGE:
        raise malformed(f"only a message with rules may pass {SHORT_MESSAGE:,} characters")
    return text


def _name(text: str) -> str:
    if text.startswith("(") or len(text) > _LONGEST_NAME or not text.isprintable():
        raise malformed(f"a match or a role is one symbol, of up to {_LONGEST_NAME:,} characters")
    return text


def _clock(text: str) -> float:
    if not _CLOCK.fullmatch(text):
        raise malformed("a clock is a number of seconds, of up to seven digits")
    return float(text)
