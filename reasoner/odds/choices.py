"""What may happen next in a batch of states, and how likely each joint move is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Floats, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.terms import MAX_INTEGER, Signature

_STATE, _MOVER, _ACTION, _WEIGHT = range(4)


@dataclass(frozen=True)
class Moves:
    """Joint moves, each with the index of the state that it is made in and its odds there."""

    origins: Integers
    moves: Integers
    odds: Floats


@dataclass(frozen=True)
class Choices:
    """`rows` are (state, mover, action, weight), sorted by state and mover as in `Game.legal`."""

    rows: Integers
    states: int
    movers: int

    @classmethod
    def of(cls, game: Game, states: Integers) -> Choices:
        """Chance follows its weights, and players follow prefer/3 as they do in a playout."""
        rows = game.legal(states)
        deciding = rows[:, _MOVER] < len(game.players)
        if game.rules.derives(vocabulary.PREFER) and deciding.any():
            rows = _preferred(game, states, rows)
        return cls(rows, len(states), len(game.movers))

    def counts(self) -> Floats:
        """How many joint moves each state has."""
        widths = np.stack([self._spans(mover)[2] for mover in range(self.movers)], axis=1)
        return np.where(widths.any(axis=1), np.maximum(widths, 1).prod(axis=1, dtype=float), 0)

    def every(self) -> Moves:
        origins = np.flatnonzero(self.counts())
        moves = np.full((len(origins), self.movers), NO_MOVE, dtype=np.int64)
        odds = np.ones(len(origins))
        for mover in range(self.movers):
            rows, firsts, widths = self._spans(mover)
            totals = np.bincount(rows[:, _STATE], rows[:, _WEIGHT], self.states)
            copies = np.maximum(widths[origins], 1)
            origins, odds = origins.repeat(copies), odds.repeat(copies)
            moves = moves.repeat(copies, axis=0)
            ranks = np.arange(len(origins)) - (copies.cumsum() - copies).repeat(copies)
            able = widths[origins] > 0
            picked = rows[(firsts[origins] + ranks)[able]]
            moves[able, mover] = picked[:, _ACTION]
            odds[able] *= picked[:, _WEIGHT] / totals[origins[able]]
        return Moves(origins, moves, odds)

    def drawn(self, origins: Integers, random: np.random.Generator) -> Integers:
        """A random joint move for each of these states, which may repeat."""
        moves = np.full((len(origins), self.movers), NO_MOVE, dtype=np.int64)
        for mover in range(self.movers):
            rows, firsts, widths = self._spans(mover)
            able = widths[origins] > 0
            first, width = firsts[origins[able]], widths[origins[able]]
            edges = np.concatenate([[0], rows[:, _WEIGHT].cumsum()])
            points = random.integers(edges[first], edges[first + width])
            moves[able, mover] = rows[np.searchsorted(edges, points, side="right") - 1, _ACTION]
        return moves

    def _spans(self, mover: int) -> tuple[Integers, Integers, Integers]:
        """One mover's rows, where each state's begin among them, and how many each state has."""
        rows = self.rows[self.rows[:, _MOVER] == mover]
        widths = np.bincount(rows[:, _STATE], minlength=self.states)
        return rows, widths.cumsum() - widths, widths


def holds_in(game: Game, predicate: Signature, states: Integers) -> Flags:
    """Whether each state has any true atom of a predicate."""
    found = np.zeros(len(states), dtype=np.bool_)
    if game.rules.derives(predicate):
        found[game.query(predicate, states)[:, 0]] = True
    return found


def sums_by(indexes: Integers, amounts: Floats | Integers, size: int = 0) -> Floats:
    """The total amount at each index."""
    return np.bincount(indexes, amounts, size).astype(np.float64)


def distinct(rows: Integers) -> tuple[Integers, Integers]:
    """The different rows in order of first appearance, and each row's index among them."""
    numbers: dict[bytes, int] = {}
    indexes = [numbers.setdefault(row.tobytes(), len(numbers)) for row in rows]
    _, firsts = np.unique(indexes, return_index=True)
    return rows[firsts], np.array(indexes, dtype=np.int64)


def _preferred(game: Game, states: Integers, rows: Integers) -> Integers:
    """A player who prefers some legal actions takes only those, by their weights."""
    deciding = np.unique(rows[rows[:, _MOVER] < len(game.players), _STATE])
    wishes = game.query(vocabulary.PREFER, states[deciding]).copy()
    named = wishes[:, _MOVER, None] == np.array(list(map(game.encode, game.players)))
    wishes[:, _STATE], wishes[:, _MOVER] = deciding[wishes[:, _STATE]], named.argmax(axis=1)
    weights = wishes[:, _WEIGHT]
    wishes = wishes[named.any(axis=1) & (weights > 0) & (weights <= MAX_INTEGER)]
    both = np.concatenate([rows, wishes])
    actions, numbered = np.unique(both[:, _ACTION], return_inverse=True)
    keys = (both[:, _STATE] * len(game.movers) + both[:, _MOVER]) * len(actions) + numbered
    _, ranks = np.unique(keys, return_inverse=True)
    totals = sums_by(ranks[len(rows) :], wishes[:, _WEIGHT], len(both)).astype(np.int64)
    liked = totals[ranks[: len(rows)]]
    seats = rows[:, _STATE] * len(game.movers) + rows[:, _MOVER]
    choosy = np.isin(seats, seats[liked > 0])
    weighed = np.column_stack([rows[:, :_WEIGHT], np.where(choosy, liked, rows[:, _WEIGHT])])
    return weighed[weighed[:, _WEIGHT] > 0]
