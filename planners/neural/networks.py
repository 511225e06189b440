"""Many small networks side by side: one layer of tanh units, and a score for each action."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ruleshift.asp.game import Flags, Floats, Integers

Reals: TypeAlias = NDArray[np.float32]

_EXAMPLES_A_STEP = 32
_EXAMPLES_A_TEST = 512


@dataclass(frozen=True)
class Lessons:
    """Examples as a network meets them: its inputs, which outputs are legal, and the right one."""

    inputs: Reals
    legal: Flags
    taken: Integers

    def __len__(self) -> int:
        return len(self.taken)

    def __getitem__(self, rows: Integers | Flags | slice) -> Lessons:
        return Lessons(self.inputs[rows], self.legal[rows], self.taken[rows])

    def batches(self, size: int) -> Iterator[Lessons]:
        return (self[first : first + size] for first in range(0, len(self), size))

    def sample(self, size: int, random: np.random.Generator) -> Lessons:
        """None comes twice before all have come once."""
        rounds = [random.permutation(len(self)) for _ in range(-(-size // len(self)))]
        return self[np.concatenate(rounds)[:size]]


@dataclass(frozen=True)
class Networks:
    """The last input is always 1, so the last incoming weight is a hidden unit's bias.

    incoming  (networks, hidden, inputs)
    outgoing  (networks, hidden, actions)
    biases    (networks, actions)
    """

    incoming: Reals
    outgoing: Reals
    biases: Reals

    @classmethod
    def random(
        cls, count: int, inputs: int, hidden: int, actions: int, random: np.random.Generator
    ) -> Networks:
        return cls(
            random.standard_normal((count, hidden, inputs), np.float32) / inputs**0.5,
            random.standard_normal((count, hidden, actions), np.float32) / hidden**0.5,
            np.zeros((count, actions), np.float32),
        )

    @classmethod
    def joined(cls, groups: Sequence[Networks]) -> Networks:
        return cls(*map(np.concatenate, zip(*(each.arrays for each in groups), strict=True)))

    @property
    def arrays(self) -> tuple[Reals, Reals, Reals]:
        return self.incoming, self.outgoing, self.biases

    def __len__(self) -> int:
        return len(self.biases)

    def __getitem__(self, which: Integers | slice) -> Networks:
        return Networks(*(each[which] for each in self.arrays))

    def mean(self) -> Networks:
        """One network, whose every weight is the mean of all of theirs."""
        return Networks(*(each.mean(axis=0, keepdims=True) for each in self.arrays))

    def scores(self, inputs: Reals) -> Reals:
        """Each network's for its own row of inputs, or a lone network's for every row.

        Rows are computed one by one, so none depends in its last digit on what else is in a batch.
        """
        hidden = np.tanh((self.incoming @ inputs[:, :, None])[:, :, 0])
        return np.asarray((hidden[:, None] @ self.outgoing)[:, 0] + self.biases)

    def choices(self, inputs: Reals, legal: Flags) -> Integers:
        """The legal action with the highest score in each row, or -1 if none is legal."""
        best = np.where(legal, self.scores(inputs), -np.inf).argmax(axis=1)
        return np.where(legal.any(axis=1), best, -1)

    def marks(self, lessons: Lessons) -> tuple[Floats, Floats]:
        """For each network, its share of right answers, and the mean chance that it gives them."""
        right, chances = np.zeros((2, len(self)))
        for batch in lessons.batches(_EXAMPLES_A_TEST):
            odds = self._forward(batch)[1]
            right += (odds.argmax(axis=1) == batch.taken).sum(axis=1)
            chances += odds[:, batch.taken, np.arange(len(batch))].sum(axis=1)
        return right / len(lessons), chances / len(lessons)

    def tuned(self, lessons: Lessons, rates: Floats | float) -> Networks:
        """After backpropagation of the cross-entropy among the legal actions, in small batches."""
        tuned = Networks(*(each.copy() for each in self.arrays))
        incoming, outgoing, biases = tuned.arrays
        steps = np.array(rates, np.float32).reshape(-1, 1, 1) / _EXAMPLES_A_STEP
        for batch in lessons.batches(_EXAMPLES_A_STEP):
            hidden, errors = tuned._forward(batch)
            errors[:, batch.taken, np.arange(len(batch))] -= 1
            errors *= steps
            incoming -= (outgoing @ errors * (1 - hidden * hidden)) @ batch.inputs
            outgoing -= hidden @ errors.mT
            biases -= errors.sum(axis=2)
        return tuned

    def _forward(self, lessons: Lessons) -> tuple[Reals, Reals]:
        """The hidden units and each action's chance, with the examples along the last axis."""
        hidden = np.tanh(self.incoming @ lessons.inputs.T)
        scores = self.outgoing.mT @ hidden + self.biases[:, :, None]
        scores = np.where(lessons.legal.T, scores, -np.inf)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True)
