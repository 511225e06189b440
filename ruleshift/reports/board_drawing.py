"""Draws a board. A player is known by a letter or number, and not by colour alone."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from math import ceil
from textwrap import wrap

from markupsafe import Markup

from ruleshift.asp.terms import Term
from ruleshift.reports.boards import Board, Cell, in_words
from ruleshift.reports.svg import ink, tag

_WIDTH, _HEIGHT = 80, 68
_SMALL_HEXAGON, _LARGE_HEXAGON = (26, 30), (100, 116)
_CORNERS = ((0, -1), (1, -0.5), (1, 0.5), (0, 1), (-1, 0.5), (-1, -0.5))
_LETTERS, _SQUEEZED, _LINES = 12, 16, 3
_MORE = "\N{HORIZONTAL ELLIPSIS}"
_TOKEN = 9
_COLOUR = re.compile(r"[a-zA-Z]+|#[0-9a-fA-F]{3,8}")
# The middle of a board has room for the key if it is empty and this many cells across.
_ROOMY = 7


@dataclass(frozen=True)
class Drawing:
    """`key` has each player's token, name and notes. With `hollow`, it fits inside the board."""

    svg: Markup
    key: Sequence[tuple[Markup, str, Sequence[str]]]
    columns: int
    hollow: bool
    outlined: bool
    owned: bool


def draw(
    board: Board, outlined: Set[Term] = frozenset(), painter: Painter | None = None
) -> Drawing:
    columns, rows = (max(axis) + 1 for axis in zip(*board.places.values(), strict=True))
    painter = painter or Painter(board)
    origins = {name: painter.origin(*place) for name, place in board.places.items()}
    cells = (
        tag(
            "g",
            painter.cell(name, board.cells[name], outlined=name in outlined),
            transform=f"translate({x:g} {y:g})",
            class_="cell",
        )
        for name, (x, y) in origins.items()
    )
    left, top, width, height = painter.bounds(origins.values())
    size = f"{left - 1:g} {top - 1:g} {width + 2:g} {height + 2:g}"
    svg = tag("svg", cells, viewBox=size, role="img", aria_label="The board")
    key = [(painter.icon(x), in_words(x), notes) for x, notes in board.players.items()]
    inner = any(0 < x < columns - 1 and 0 < y < rows - 1 for x, y in board.places.values())
    hollow = not (inner or board.hexagonal) and min(columns, rows) >= max(_ROOMY, len(key))
    owned = any(cell.owners for cell in board.cells.values())
    return Drawing(svg, key, ceil(width / _WIDTH), hollow, bool(outlined), owned)


class Painter:
    """For one board. Hexagons are small, unless they or any `later` cells need room."""

    def __init__(self, board: Board, later: Iterable[Cell] = ()) -> None:
        players = list(board.players)
        self._inks = {player: ink(index) for index, player in enumerate(players)}
        initials = list(map(_initial, players))
        if len(set(initials)) < len(players):
            initials = [str(number) for number, _ in enumerate(players, 1)]
        self._initials = dict(zip(players, initials, strict=True))
        cells = [*board.cells.values(), *later]
        full = any(x.label or x.notes or x.owners or x.pieces[1:] for x in cells)
        self._hexagon = (_LARGE_HEXAGON if full else _SMALL_HEXAGON) if board.hexagonal else None

    def origin(self, column: int, row: int) -> tuple[float, float]:
        width, height = self._hexagon or (_WIDTH, _HEIGHT)
        if self._hexagon:
            return width * (column + row / 2), height * row * 3 / 4
        return width * column, height * row

    def bounds(self, origins: Iterable[tuple[float, float]]) -> tuple[float, float, float, float]:
        """The left, top, width and height of cells there. A hexagon has a plain cell's middle."""
        (width, height), (xs, ys) = self._hexagon or (_WIDTH, _HEIGHT), zip(*origins, strict=True)
        left, top = min(xs) + (_WIDTH - width) / 2, min(ys) + (_HEIGHT - height) / 2
        return left, top, max(xs) - min(xs) + width, max(ys) - min(ys) + height

    def icon(self, who: Term) -> Markup:
        return tag("svg", self.token(who, 10, 10), width=20, height=20)

    def cell(self, name: Term, cell: Cell, *, outlined: bool = False) -> Iterator[Markup]:
        yield tag("title", _described(name, cell))
        yield self._shape(0, class_="ground")
        if _COLOUR.fullmatch(colour := cell.colour.replace(" ", "")):
            band = tag("rect", x=0.5, y=0.5, width=_WIDTH - 1, height=9, fill=colour)
            yield band if cell.label else self._shape(0.5, fill=colour)
        if outlined:
            yield self._shape(3, class_="outline")
        lines = [(line, None) for line in _wrapped(cell.label, _LINES - bool(cell.notes))]
        notes = [(line, "note") for line in _wrapped(", ".join(cell.notes), _LINES - len(lines))]
        for row, (line, kind) in enumerate([*lines, *notes]):
            squeezed = {"textLength": _WIDTH - 9, "lengthAdjust": "spacingAndGlyphs"}
            fit = squeezed if len(line) >= _LETTERS else {}
            yield tag("text", line, x=_WIDTH / 2, y=21 + 11 * row, class_=kind, **fit)
        yield from self._tokens(cell)

    def token(self, who: Term, x: float, y: float, *, owner: bool = False) -> Markup:
        shape = (
            tag("rect", x=x - 7, y=y - 7, width=14, height=14)
            if owner
            else tag("circle", cx=x, cy=y, r=_TOKEN)
        )
        text = tag("text", self._initials.get(who) or _initial(who), x=x, y=y + 3.8)
        kind = "owner" if owner else "token"
        return tag("g", shape, text, class_=f"{kind} {self._inks.get(who, 'neutral')}")

    def _shape(self, inset: float, **style: str) -> Markup:
        width, height = (side - 2 * inset for side in self._hexagon or (_WIDTH, _HEIGHT))
        if not self._hexagon:
            return tag("rect", x=inset, y=inset, width=width, height=height, **style)
        corners = ((_WIDTH + x * width, _HEIGHT + y * height) for x, y in _CORNERS)
        return tag("polygon", points=" ".join(f"{x / 2:g},{y / 2:g}" for x, y in corners), **style)

    def _tokens(self, cell: Cell) -> Iterator[Markup]:
        """Owners from the right, and pieces in the room that is left."""
        y = _HEIGHT - _TOKEN - 2 if cell.label or cell.notes else _HEIGHT / 2
        for place, owner in enumerate(cell.owners):
            yield self.token(owner, _WIDTH - 11 - 15 * place, y, owner=True)
        room = _WIDTH - 17 * bool(cell.owners)
        step = min(2.0 * _TOKEN + 1, (room - 2 * _TOKEN - 4) / max(1, len(cell.pieces) - 1))
        for place, piece in enumerate(cell.pieces):
            yield self.token(piece, room / 2 + step * (place - (len(cell.pieces) - 1) / 2), y)


def _initial(who: Term) -> str:
    """
    >>> _initial("player_3"), _initial("ann")
    ('3', 'A')
    """
    name = in_words(who)
    return number[0] if (number := re.search(r"\d{1,2}$", name)) else name[:1].upper()


def _wrapped(text: str, lines: int) -> list[str]:
    """A long word stays whole, up to the length that can be squeezed into a cell."""
    whole = wrap(text, _LETTERS, break_long_words=False)
    cut = [each if len(each) <= _SQUEEZED else each[: _SQUEEZED - 1] + _MORE for each in whole]
    return cut if len(cut) <= lines else [*cut[: lines - 1], cut[lines - 1] + _MORE]


def _described(name: Term, cell: Cell) -> str:
    owners = (f"owned by {in_words(owner)}" for owner in cell.owners)
    pieces = (f"{in_words(piece)} is here" for piece in cell.pieces)
    parts = [cell.label, cell.colour, *cell.notes, *owners, *pieces]
    return f"{name}: " + "; ".join(filter(None, parts))
