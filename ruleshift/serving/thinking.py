"""A worker's process: follows one match, and answers with the strategy that it is named for.

Rules and moves from the network are parsed here, and never in the server.
"""

from __future__ import annotations

import json
import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from pkgutil import resolve_name
from queue import SimpleQueue

from ruleshift.asp.gdl import kif
from ruleshift.asp.gdl.description import parse_description
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.rules import Move, load_rules
from ruleshift.serving.strategies import Strategy
from ruleshift.serving.wire import END_OF_ANSWERS, Answer, Brief, Question, line_of

# By name, so that the reserve never waits for LLVM to load.
_STRATEGIES = {
    "reserve": "ruleshift.serving.strategies:AnyLegalMove",
    "search": "ruleshift.serving.forgiving:ForgivingSearch",
}
_LONGEST_CAUSE = 2000


class Seat:
    """One role's view of a match. Raises InputError if the rules or the role cannot be played."""

    def __init__(self, brief: Brief, strategy: type[Strategy]) -> None:
        description = parse_description(brief.rules, "<rules>")
        self._spelling, self._roles = description.spelling, description.roles
        self._role = self._spelling.from_kif(brief.role)
        if self._role not in self._roles:
            raise InputError(Problem(f"`{brief.role}` is not a role of this game"))
        self._strategy = strategy(load_rules(description), self._role)
        self._position = Position.start(self._strategy.game)
        self._position.legal()
        self._ready_by: float | None = brief.ready_by
        self._unplayed: deque[str] = deque()

    def answers(self, question: Question) -> Iterator[Answer]:
        self._unplayed += question.joint_moves
        try:
            if (ready_by := self._ready_by) is not None:
                self._ready_by = None
                self._strategy.prepare(ready_by)
            if refusal := self._catch_up():
                yield refusal
            elif question.move_by is not None:
                yield from self._moves(question.move_by)
        except InputError as error:
            yield Answer("failed", _cause(error))

    def _catch_up(self) -> Answer | None:
        """Skips any joint move that is not legal, and says why if the latest was not."""
        refusal = None
        while self._unplayed:
            self._position.legal()  # A failure here is not the joint move's fault.
            try:
                move = self._legal_move(self._unplayed[0])
            except InputError as error:
                refusal = Answer("refused", _cause(error))
            else:
                self._position, refusal = self._position.after(move), None
            self._unplayed.popleft()
        return refusal

    def _legal_move(self, text: str) -> Move:
        forms = [each.form for each in kif.sentences(text, "<moves>")]
        if len(forms) != len(self._roles):
            cause = f"expected a move for each of {len(self._roles)} roles, not {len(forms)}"
            raise InputError(Problem(cause))
        move, legal = {}, self._position.legal()
        for role, form in zip(self._roles, forms, strict=True):
            move[role] = self._spelling.term(form)
            if move[role] not in legal.get(role, ()):
                cause = f"`{self._spelling.to_kif(role)}` cannot play `{kif.text_of(form)}` here"
                raise InputError(Problem(cause))
        return move

    def _moves(self, until: float) -> Iterator[Answer]:
        match self._position.legal().get(self._role):
            case None:
                yield Answer("refused", "the game is over")
            case [only]:
                yield Answer("forced", self._spelling.to_kif(only))
            case _:
                for move in self._strategy.moves(self._position, until):
                    yield Answer("move", self._spelling.to_kif(move))


def _cause(error: InputError) -> str:
    return str(error)[:_LONGEST_CAUSE]


def _listen(lines: SimpleQueue[bytes]) -> None:
    """Ends the process when the server is gone, even in the middle of a search."""
    # Not `sys.stdin`, whose lock Python would wait for as it exits.
    with os.fdopen(os.dup(sys.stdin.fileno()), "rb") as source:
        for line in source:
            lines.put(line)
    os._exit(0)


def _send(line: bytes) -> None:
    sys.stdout.buffer.write(line)
    sys.stdout.buffer.flush()


def main() -> None:
    lines: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[lines], daemon=True).start()
    strategy = resolve_name(_STRATEGIES[sys.argv[1]])
    seat: Seat | Answer
    try:
        seat = Seat(Brief(**json.loads(lines.get())), strategy)
    except InputError as error:
        seat = Answer("refused", _cause(error))
    while True:
        question = Question(**json.loads(lines.get()))
        for answer in seat.answers(question) if isinstance(seat, Seat) else [seat]:
            _send(line_of(answer))
        _send(END_OF_ANSWERS)


if __name__ == "__main__":
    main()
