"""The board that a game describes, in one state. docs/reports.md has the vocabulary."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.model import Model
from ruleshift.asp.rules import Rules, State
from ruleshift.asp.terms import Compound, Signature, Term, Text, order

MOST_CELLS = 2500

ABOUT_A_CELL = (
    *(vocabulary.BOARD_LABEL, vocabulary.BOARD_COLOUR),
    *(vocabulary.BOARD_PIECE, vocabulary.BOARD_OWNER, vocabulary.BOARD_NOTE),
)


@dataclass(frozen=True)
class Cell:
    label: str
    colour: str
    pieces: Sequence[Term]
    owners: Sequence[Term]
    notes: Sequence[str]

    @classmethod
    def of(cls, *about: Sequence[Term]) -> Cell:
        """From what each of `ABOUT_A_CELL` says of it."""
        labels, colours, pieces, owners, notes = about
        label, colour = ", ".join(map(_as_title, labels)), in_words(colours[0]) if colours else ""
        return cls(label, colour, tuple(pieces), tuple(owners), tuple(map(in_words, notes)))


@dataclass(frozen=True)
class Board:
    """`places` gives each cell's column and row, from 0 at the top left. `players` has notes.

    On a `hexagonal` board, each row lies half a cell further right than the one above.
    """

    cells: Mapping[Term, Cell]
    places: Mapping[Term, tuple[int, int]]
    players: Mapping[Term, Sequence[str]]
    hexagonal: bool = False

    def differences(self, other: Board) -> set[Term]:
        """The cells that are not the same on the other board."""
        return {name for name, cell in self.cells.items() if other.cells.get(name) != cell}


def board_of(rules: Rules, state: State) -> Board | None:
    """None if the game describes no board, or one of more than `MOST_CELLS`."""
    if not any(map(rules.derives, vocabulary.BOARD_PLACES)):
        return None
    model = Model(rules.atoms(state, {}, vocabulary.BOARD))
    hexagons = model.rows(vocabulary.BOARD_HEX)
    places = _on_grid(hexagons or model.rows(vocabulary.BOARD_GRID))
    places = places or _round_ring(model.pairs(vocabulary.BOARD_RING))
    if not 0 < len(places) <= MOST_CELLS:
        return None
    about = [_by_subject(model, each) for each in ABOUT_A_CELL]

    def described(name: Term) -> Cell:
        return Cell.of(*(each.get(name, ()) for each in about))

    players = {player: list(described(player).notes) for player in rules.players}
    return Board({name: described(name) for name in places}, places, players, bool(hexagons))


def in_words(term: Term) -> str:
    """
    >>> in_words("free_parking"), in_words(Compound("houses", (3,))), in_words(Text("a_b"))
    ('free parking', 'houses 3', 'a_b')
    """
    if isinstance(term, Compound):
        return " ".join(filter(None, map(in_words, (term.name, *term.args))))
    return term.value if isinstance(term, Text) else str(term).replace("_", " ")


def _as_title(term: Term) -> str:
    return term.value if isinstance(term, Text) else in_words(term).title()


def _by_subject(model: Model, predicate: Signature) -> dict[Term, list[Term]]:
    found: dict[Term, list[Term]] = {}
    for subject, value in model.rows(predicate):
        found.setdefault(subject, []).append(value)
    return found


def _on_grid(rows: Sequence[tuple[Term, ...]]) -> dict[Term, tuple[int, int]]:
    across, down = (
        {value: rank for rank, value in enumerate(sorted({row[axis] for row in rows}, key=order))}
        for axis in (1, 2)
    )
    return {cell: (across[column], down[row]) for cell, column, row in rows}


def _round_ring(indices: Mapping[Term, Term]) -> dict[Term, tuple[int, int]]:
    """Clockwise from the bottom right, round the squarest frame that holds them."""
    half = max(2, -(-len(indices) // 2))
    width, height = half - half // 2, half // 2
    frame = [
        *((column, height) for column in range(width, 0, -1)),
        *((0, row) for row in range(height, 0, -1)),
        *((column, 0) for column in range(width)),
        *((width, row) for row in range(height)),
    ]
    return dict(zip(sorted(indices, key=lambda cell: order(indices[cell])), frame, strict=False))
