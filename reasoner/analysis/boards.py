"""Finds boards: families of fluents in which some arguments name a cell and one gives its content.

That a cell has one content, and a piece one cell, is seen in random play and not proved.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import TypeAlias

import numpy as np

from ruleshift.asp.game import Flags, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.terms import Signature, Term, arguments, order, signature
from ruleshift.reasoner.analysis.relations import Successor

# The axis of a board whose values are whole numbers, in a game that can add.
NUMBERS = "+1"

# Which of the states have each row of arguments.
_Table: TypeAlias = dict[tuple[Term, ...], Flags]

_MOST_STATES = 2000


@dataclass(frozen=True)
class Axis:
    """An argument that locates a cell, with the successor relations that order it, if any do."""

    argument: int
    values: tuple[Term, ...]
    successors: tuple[str, ...]


@dataclass(frozen=True)
class Board:
    """`output` is the argument that holds the marker. It equals `arity` if the fluent's value does.

    Arguments count from 0. A piece is a marker that is on at most one cell at a time.
    """

    name: str
    arity: int
    axes: tuple[Axis, ...]
    output: int
    markers: tuple[Term, ...]
    pieces: tuple[Term, ...]


def find_boards(game: Game, states: Integers, successors: Sequence[Successor]) -> tuple[Board, ...]:
    families: dict[Signature, list[Term]] = defaultdict(list)
    for fluent in game.fluents:
        families[signature(fluent)].append(fluent)
    states = states[:: len(states) // _MOST_STATES + 1]
    boards = []
    for (name, arity), fluents in families.items():
        table = _table(game, fluents, states)
        if found := list(_readings(game, name, arity, table, successors)):
            _, best = max(found, key=lambda reading: reading[0])
            boards.append(best)
    return tuple(boards)


def _table(game: Game, fluents: Sequence[Term], states: Integers) -> _Table:
    """A fluent's value is one more argument, unless the values are only true and false."""
    columns = states[:, [game.slots[fluent] for fluent in fluents]].T
    true, false = game.encode("true"), game.encode("false")
    if ((columns == true) | (columns == false)).all():
        held = zip(fluents, columns == true, strict=True)
        return {arguments(fluent): where for fluent, where in held if where.any()}
    return {
        (*arguments(fluent), game.decode(code)): column == code
        for fluent, column in zip(fluents, columns, strict=True)
        for code in np.unique(column).tolist()
    }


def _readings(
    game: Game, name: str, arity: int, table: _Table, successors: Sequence[Successor]
) -> Iterator[tuple[tuple[float, ...], Board]]:
    """Each argument that the others fix. The best has most axes in order, then fewest cells."""
    domains = [tuple(sorted(set(column), key=order)) for column in zip(*table, strict=True)]
    for output in [arity] if len(domains) > arity else range(len(domains)):
        others = (at for at, values in enumerate(domains) if at != output and len(values) > 1)
        axes = tuple(axis_of(game, at, domains[at], successors) for at in others)
        spatial = [axis for axis in axes if not set(axis.values) <= set(game.players)]
        ordered = sum(bool(axis.successors) for axis in spatial)
        if len(spatial) < 2 and not ordered:
            continue
        cells = _counts(table, [axis.argument for axis in axes])
        size = prod(len(axis.values) for axis in axes)
        # A link between neighbouring cells has a last coordinate that follows from the others.
        is_link = 3 * len(cells) < size and any({*domains[output]} <= {*at.values} for at in axes)
        if max(cells.values()) == 1 and len(cells) > 2 and not is_link:
            most = _counts(table, [output])
            pieces = tuple(marker for marker in domains[output] if most[marker,] == 1)
            yield (
                (ordered, -size, output),
                Board(name, arity, axes, output, domains[output], pieces),
            )


def _counts(table: _Table, places: Sequence[int]) -> dict[tuple[Term, ...], int]:
    """The most rows in one state that have each combination of these arguments."""
    groups: dict[tuple[Term, ...], list[Flags]] = defaultdict(list)
    for row, where in table.items():
        groups[tuple(row[at] for at in places)].append(where)
    return {key: int(np.sum(group, axis=0).max()) for key, group in groups.items()}


def axis_of(game: Game, argument: int, values: Sequence[Term], known: Sequence[Successor]) -> Axis:
    """It takes the order of the shortest chain or ring that has all its values."""
    wanted = set(values)
    runs = [(run, each.name) for each in known for run in each.chains + each.rings]
    if fitting := [(run, name) for run, name in runs if wanted <= set(run)]:
        shortest = min((run for run, _ in fitting), key=len)
        names = tuple(name for run, name in fitting if len(run) == len(shortest))
        return Axis(argument, tuple(value for value in shortest if value in wanted), names)
    # In GDL a numeral is a name like any other.
    counts = not game.rules.derives(vocabulary.TRANSLATED_FROM)
    numeric = counts and all(isinstance(value, int) for value in values)
    return Axis(argument, tuple(values), (NUMBERS,) if numeric else ())
