"""The heuristics that need no circuit. Each gives some columns of numbers for a batch of states.

>>> from ruleshift.asp.engines import load_game
>>> game = load_game("tic-tac-toe")
>>> start = game.start()
>>> later = game.encode_state({"turn": "o"})
>>> game.players, mobility(game, start[None]).tolist(), novelty(start, later[None]).tolist()
(('o', 'x'), [[0, 9]], [[1]])
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import TypeAlias

import numpy as np

from ruleshift.asp.game import Floats, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.terms import MAX_INTEGER, Term, arguments, signature
from ruleshift.reasoner.analysis.boards import Board

# NaN stands for a number that says nothing in that state.
Feature: TypeAlias = Callable[[Integers], Floats | Integers]
# The slot of a fluent, and the code with which it shows a marker.
_Place: TypeAlias = tuple[int, int]


def mobility(game: Game, states: Integers) -> Integers:
    """How many legal actions each player has."""
    rows, movers = game.legal(states), len(game.movers)
    counts = np.bincount(rows[:, 0] * movers + rows[:, 1], minlength=len(states) * movers)
    return counts.reshape(-1, movers)[:, :-1]


def freedom(game: Game, states: Integers) -> Floats:
    """Mobility on a scale of ratios. It says nothing of a player who waits while others choose."""
    counts = mobility(game, states)
    playing = counts >= np.clip(counts.max(axis=1, keepdims=True), 1, 2)
    if len(game.players) > 1 and game.rules.derives(vocabulary.TRANSLATED_FROM):
        playing = counts > 1  # In GDL a forced move looks just like waiting.
    return np.where(playing, np.log(np.maximum(counts, 1)), np.nan)


def novelty(earlier: Integers, states: Integers) -> Integers:
    """How many fluents differ from an earlier state."""
    changed: Integers = (states != earlier).sum(axis=1, keepdims=True)
    return changed


def quantities(slots: Integers, states: Integers) -> Floats:
    """The values of some fluents, where they are numbers."""
    values = states[:, slots]
    return np.where(values <= MAX_INTEGER, values, np.nan)


class Census:
    """How many places of each group show their marker."""

    def __init__(self, groups: Sequence[Sequence[_Place]]) -> None:
        self.width = len(groups)
        self._slots, self._codes = np.array([each for group in groups for each in group]).T
        self._firsts = np.cumsum([0, *map(len, groups[:-1])])

    def __call__(self, states: Integers) -> Integers:
        held = states.take(self._slots, axis=1) == self._codes
        return np.add.reduceat(held, self._firsts, axis=1, dtype=np.int64)


def material(game: Game, boards: Sequence[Board]) -> Census:
    """How many of each marker are on each board."""
    return Census([list(each.values()) for board in boards for each in _places(game, board)])


def placement(game: Game, boards: Sequence[Board]) -> Census:
    """How many of each marker are in each row and column, which shows advance and the centre."""
    lines: dict[tuple[object, ...], list[_Place]] = defaultdict(list)
    for board in boards:
        for marker, places in enumerate(_places(game, board)):
            for (cell, place), axis in product(places.items(), board.axes):
                lines[board.name, marker, axis.argument, arguments(cell)[axis.argument]].append(
                    place
                )
    return Census(list(lines.values()))


def _places(game: Game, board: Board) -> Iterator[dict[Term, _Place]]:
    """For each marker, the fluents that can show it."""
    cells = [each for each in game.fluents if signature(each) == (board.name, board.arity)]
    for marker in board.markers:
        if board.output == board.arity:
            yield {cell: (game.slots[cell], game.encode(marker)) for cell in cells}
        else:
            showing = (cell for cell in cells if arguments(cell)[board.output] == marker)
            yield {cell: (game.slots[cell], game.encode("true")) for cell in showing}
