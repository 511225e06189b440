"""What a learner sees of a state: the game's feature/3 atoms, or else its fluents.

>>> from ruleshift.asp.engines import load_game
>>> pig = load_game("pig")
>>> states = np.array([pig.encode_state({"pot": 7, "turn": "bob"})])
>>> bob = np.array([1])
>>> view = View.of([sightings(pig, states, bob)])
>>> view.labels
['phase = choosing', 'pot', 'score(ann)', 'score(bob)', 'turn = ann']
>>> Lens(view, pig).matrix(states, bob)
array([[1., 7., 0., 0., 1.]])
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ruleshift.asp.game import FIRST_CODE, NO_MOVE, Floats, Game, Integers
from ruleshift.asp.language.syntax import atom_of
from ruleshift.asp.language.vocabulary import FEATURE
from ruleshift.asp.terms import Term, order, signature, substituted, term_from_data, term_to_data
from ruleshift.reasoner.odds.choices import sums_by

# Stands for any number, among the codes of values.
_NUMBER = NO_MOVE


class Column(NamedTuple):
    """The number that `name` has or, given a `value`, 1 where it has that value. Otherwise 0."""

    name: Term
    value: Term | None = None

    def __str__(self) -> str:
        return str(self.name) if self.value is None else f"{self.name} = {self.value}"


@dataclass(frozen=True)
class Sightings:
    """The atoms seen in `size` states: each one's state, and its name and value in `game`'s codes.

    Fluents are given as the first player would see them, had they the learner's place.
    """

    game: Game
    size: int
    rows: Integers
    names: Integers
    values: Integers


def sightings(game: Game, states: Integers, seats: Integers) -> Sightings:
    """`seats` has an index into `game.players` for each state."""
    if game.rules.derives(FEATURE):
        atoms = game.query(FEATURE, states)
        atoms = atoms[atoms[:, 1] == _codes(game, game.players)[seats[atoms[:, 0]]]]
        return Sightings(game, len(states), atoms[:, 0], atoms[:, 2], atoms[:, 3])
    names, values = np.empty_like(states), states.copy()
    for seat in np.unique(seats).tolist():
        renamed, own = _to_first_seat(game, seat), seats == seat
        names[own] = _codes(game, (substituted(fluent, renamed) for fluent in game.fluents))
        named = own[:, None] & (states >= FIRST_CODE)
        codes, places = np.unique(states[named], return_inverse=True)
        terms = (substituted(game.decode(code), renamed) for code in codes.tolist())
        values[named] = _codes(game, terms)[places]
    rows = np.arange(len(states)).repeat(states.shape[1])
    return Sightings(game, len(states), rows, names.ravel(), values.ravel())


def _to_first_seat(game: Game, seat: int) -> dict[Term, Term]:
    """Players who are numbers cannot be told from amounts, so they keep their names."""
    players = game.players
    moved = zip(players[seat:] + players[:seat], players, strict=True)
    return {} if any(isinstance(each, int) for each in players) else dict(moved)


@dataclass(frozen=True)
class View:
    """The columns of a learner's input. It holds no codes, so it suits any engine and process."""

    columns: tuple[Column, ...]

    @classmethod
    def of(cls, seen: Iterable[Sightings]) -> View:
        """A column for each number, and for each other value, that these sightings hold."""
        columns = set()
        for each in seen:
            names, name_places = np.unique(each.names, return_inverse=True)
            values, value_places = np.unique(_kinds(each.values), return_inverse=True)
            for pair in np.unique(name_places * len(values) + value_places).tolist():
                name, value = int(names[pair // len(values)]), int(values[pair % len(values)])
                flag = None if value == _NUMBER else each.game.decode(value)
                columns.add(Column(each.game.decode(name), flag))
        return cls(tuple(sorted(columns, key=lambda each: (str(each), order(each.name)))))

    @property
    def labels(self) -> list[str]:
        return list(map(str, self.columns))

    def unseen_in(self, game: Game) -> list[Term]:
        """The names of a kind that no feature of the game has or, if it has none, no fluent."""
        if game.rules.derives(FEATURE):
            heads = (rule.head for layer in game.rules.layers for rule in layer.rules)
            names = [atom_of(head.args[1]) for head in heads if head.signature == FEATURE]
            if not all(names):  # A variable may stand for any name.
                return []
            kinds = {name.signature for name in names if name}
        else:
            kinds = set(map(signature, game.fluents))
        return [name for name, _ in self.columns if signature(name) not in kinds]

    def as_data(self) -> list[list[int | str]]:
        """For JSON: `[name]` for a number, and `[name, value]` for a flag."""
        return [[term_to_data(x) for x in column if x is not None] for column in self.columns]

    @classmethod
    def from_data(cls, data: Iterable[Iterable[Any]]) -> View:
        """Raises ValueError or TypeError for what `as_data` cannot have written."""
        return cls(tuple(Column(*map(term_from_data, column)) for column in data))


class Lens:
    """A view in one game's codes. Make it once, and use it for many batches."""

    def __init__(self, view: View, game: Game) -> None:
        self.game, self.width = game, len(view.columns)
        names = _codes(game, (column.name for column in view.columns))
        values = np.array(
            [_NUMBER if value is None else game.encode(value) for _, value in view.columns],
            np.int64,
        )
        self._names, name_places = np.unique(names, return_inverse=True)
        self._values, value_places = np.unique(values, return_inverse=True)
        # The last row and column are for what the view lacks.
        self._columns = np.full((len(self._names) + 1, len(self._values) + 1), -1)
        self._columns[name_places, value_places] = np.arange(self.width)

    def matrix(self, states: Integers, seats: Integers) -> Floats:
        """A row of features for each state, as the player in that seat sees it."""
        return self.tabulated(sightings(self.game, states, seats))

    def tabulated(self, seen: Sightings) -> Floats:
        """What the view lacks is left out, and a name's several numbers are added up."""
        kinds = _kinds(seen.values)
        columns = self._columns[_places(self._names, seen.names), _places(self._values, kinds)]
        known = columns >= 0
        amounts = np.where(kinds == _NUMBER, seen.values, 1)[known]
        cells = seen.rows[known] * self.width + columns[known]
        return sums_by(cells, amounts, seen.size * self.width).reshape(seen.size, self.width)


def _codes(game: Game, terms: Iterable[Term]) -> Integers:
    return np.fromiter(map(game.encode, terms), np.int64)


def _kinds(values: Integers) -> Integers:
    return np.where(values >= FIRST_CODE, values, _NUMBER)


def _places(known: Integers, codes: Integers) -> Integers:
    """Each code's index in a sorted array, or its length if the code is not there."""
    places = np.searchsorted(known, codes)
    return np.where(np.append(known, 0)[places] == codes, places, len(known))
