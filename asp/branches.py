"""Every joint move that can be made in a batch of states."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ruleshift.asp.game import NO_MOVE, Game, Integers
from ruleshift.asp.problems import InputError, Problem

_MOST_LISTED = 10**12


class Branches:
    """A joint move takes one listed action from each mover who has any.

    `counts` holds each state's number of joint moves, as Python integers, which cannot overflow.
    """

    def __init__(self, game: Game, states: Integers) -> None:
        rows = game.legal(states)
        shape = (len(states), len(game.movers))
        choices = np.bincount(rows[:, 0] * shape[1] + rows[:, 1], minlength=shape[0] * shape[1])
        self._actions = rows[:, 2]
        self._choices = choices.reshape(shape)
        self._first_rows = (np.cumsum(choices) - choices).reshape(shape)
        products = np.maximum(self._choices, 1).astype(object).prod(axis=1)
        self.counts = np.where(self._choices.any(axis=1), products, 0)

    def batches(self, size: int) -> Iterator[tuple[Integers, Integers]]:
        """All the joint moves, up to `size` at a time, each with the index of its state."""
        total = self.counts.sum()
        if total > _MOST_LISTED:
            cause = f"there are more than {_MOST_LISTED:,} joint moves to try in one step"
            raise InputError(Problem(cause, remedy="Search less deep."))
        counts = self.counts.astype(np.int64)
        ends = np.cumsum(counts)
        for first in range(0, total, size):
            numbers = np.arange(first, min(first + size, total))
            parents = np.searchsorted(ends, numbers, side="right")
            yield parents, self.moves(parents, numbers - (ends - counts)[parents])

    def moves(self, parents: Integers, numbers: Integers) -> Integers:
        """For each state in `parents`, its joint move of that number, modulo how many it has."""
        moves = np.full((len(parents), self._choices.shape[1]), NO_MOVE, dtype=np.int64)
        for mover, choices in enumerate(self._choices[parents].T):
            numbers, picked = np.divmod(numbers, np.maximum(choices, 1))
            able = choices > 0
            moves[able, mover] = self._actions[(self._first_rows[parents, mover] + picked)[able]]
        return moves
