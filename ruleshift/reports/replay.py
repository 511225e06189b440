"""A logged game as a page that plays it back: on its board or, lacking one, as its fluents."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from ruleshift.asp.game import Game, Integers
from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import Signature, Term, order
from ruleshift.reasoner.diagnosis.replay import replay
from ruleshift.reports.board_drawing import Painter, draw
from ruleshift.reports.boards import ABOUT_A_CELL, Board, Cell, board_of, in_words
from ruleshift.reports.pages import render

_STATES_AT_ONCE = 256
_LONGEST_SECONDS, _SLOWEST = 90, 2


class _Change(NamedTuple):
    """From this frame on, a cell, a player or a fluent looks like this."""

    frame: int
    subject: Term
    look: Cell | str


def replay_page(game: Game, log: Log, progress: Progress = silent) -> str:
    """The page has a frame for each event. The cells stay where they are in the first."""
    seen = replay(game, log, progress)
    rules, game, states = game.rules, seen.game, seen.states
    board = board_of(game.rules, game.decode_state(states[0]))
    changes = list(_on_board(game, states, board, progress) if board else _in_fluents(game, states))
    subjects = [*board.places, *board.players] if board else game.fluents
    later = (each.look for each in changes if isinstance(each.look, Cell))
    painter = Painter(board, later) if board else None

    # A cell's picture is in the page once, however often it is shown, and so is each text.
    pictures: dict[tuple[Term, Cell], int] = {}
    texts = {"The start": 0}
    frames = [[log.first_line, 0]]
    for index, event in enumerate(log.events):
        caption = _caption(event) + " (against the rules)" * (index in seen.misses)
        frames.append([event.line, texts.setdefault(caption, len(texts))])
    cells = {name: slot for slot, name in enumerate(board.places if board else ())}
    others = {name: slot for slot, name in enumerate(subjects[len(cells) :], len(cells))}
    for frame, subject, look in changes:
        if isinstance(look, Cell):
            frames[frame] += cells[subject], pictures.setdefault((subject, look), len(pictures))
        else:
            frames[frame] += others[subject], texts.setdefault(look, len(texts))

    script = (files("ruleshift.reports") / "templates/replay.js").read_text(encoding="utf-8")
    pieces = {piece for _, cell in pictures for piece in cell.pieces} - set(game.players)
    return render(
        "replay.html",
        rules=rules,
        log=log,
        drawing=draw(board, painter=painter) if board else None,
        pictures=[Markup().join(painter.cell(*each)) for each in pictures] if painter else [],
        pieces=[(painter.icon(x), in_words(x)) for x in sorted(pieces, key=order) if painter],
        fluents=() if board else subjects,
        match={"frames": frames, "texts": list(texts)},
        speed=max(_SLOWEST, len(frames) // _LONGEST_SECONDS),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _caption(event: Event) -> str:
    if event.goals is not None:
        return ", ".join(["The end", *(f"{x} gets {goal}" for x, goal in event.goals.items())])
    made = ", ".join(f"{who}: {action}" for move in event.moves for who, action in move.items())
    return (made or "No move") + " (turned down)" * (not event.accepted)


def _in_fluents(game: Game, states: Integers) -> Iterator[_Change]:
    changed = np.vstack([np.ones(states.shape[1], np.bool_), states[1:] != states[:-1]])
    for frame, slot in np.argwhere(changed).tolist():
        yield _Change(frame, game.fluents[slot], str(game.decode(int(states[frame, slot]))))


def _on_board(game: Game, states: Integers, board: Board, progress: Progress) -> Iterator[_Change]:
    """Only what has changed since the frame before is worked out anew."""
    known: dict[Term, list[set[Term]]] = {
        subject: [set() for _ in ABOUT_A_CELL] for subject in chain(board.cells, board.players)
    }
    flips = zip(*(_flips(game, each, states) for each in ABOUT_A_CELL), strict=True)
    for frame, flipped in enumerate(flips):
        if frame % _STATES_AT_ONCE == 0:
            progress("Drawing", frame, len(states))
        touched = dict.fromkeys(() if frame else known)
        for kind, atoms in enumerate(flipped):
            for subject, value in (each for each in atoms if each[0] in known):
                known[subject][kind] ^= {value}
                touched[subject] = None
        for subject in touched:
            cell = Cell.of(*(sorted(values, key=order) for values in known[subject]))
            if subject in board.cells:
                yield _Change(frame, subject, cell)
            if subject in board.players:
                yield _Change(frame, subject, ", ".join(cell.notes))


def _flips(game: Game, predicate: Signature, states: Integers) -> Iterator[Sequence[list[Term]]]:
    """For each state, the atoms that have become true or false. In the first, the true ones."""
    before: set[tuple[int, int]] = set()
    moving = predicate in game.rules.dependencies.dynamic
    asked = states if moving else states[: int(game.rules.derives(predicate))]
    for first in range(0, len(asked), _STATES_AT_ONCE):
        batch = asked[first : first + _STATES_AT_ONCE]
        rows = game.query(predicate, batch)
        for own in np.split(rows[:, 1:], np.searchsorted(rows[:, 0], range(1, len(batch)))):
            now = set(zip(*own.T.tolist(), strict=True))
            yield [list(map(game.decode, atom)) for atom in sorted(before ^ now)]
            before = now
    yield from [()] * (len(states) - len(asked))
