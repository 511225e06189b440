"""Which numbers a rule's author is likely to have chosen."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from ruleshift.asp.game import Floats, Integers

_ROUND_STEPS = (1000, 500, 100, 50, 10, 5, 1)
# For the last three digits of a number, the greatest of those that divides it.
_STEP_OF = np.array([next(s for s in _ROUND_STEPS if n % s == 0) for n in range(1000)])
# How much likelier an author is to choose a round number: this power of what it is a multiple of.
_LOVE_OF_ROUND_NUMBERS = 0.75
_MOST_GUESSES = 24


def roundness(numbers: Integers) -> Integers:
    """The greatest round step, such as 5 or 100, of which each number is a multiple."""
    return np.where(numbers == 0, 1, _STEP_OF[numbers % len(_STEP_OF)])


def digits(numbers: Integers) -> Floats:
    """What it costs to write each number. Small ones and round ones are cheap.

    >>> digits(np.array([1, 5, -5, 37, 40, 500])).round(1).tolist()
    [2.0, 2.9, 3.2, 6.2, 4.7, 5.6]
    """
    step = roundness(numbers)
    return np.asarray(
        1 + np.log2(1 + abs(numbers) / step) + 0.4 * np.log2(step) + 0.3 * (numbers < 0)
    )


def roundest(numbers: Iterable[int], near: int) -> int:
    """The roundest of the numbers, and of those the nearest.

    >>> roundest(range(871, 1043), near=0), roundest([27, 28, 29], near=50)
    (1000, 29)
    """
    values = np.fromiter(numbers, dtype=np.int64)
    steps = np.where(values == 0, _ROUND_STEPS[0], roundness(values))
    return int(values[np.lexsort([abs(values - near), -steps])[0]])


def safest(numbers: Integers, likelihoods: Floats | float = 1.0) -> int:
    """The number that further play is least likely to contradict: round, and near the middle.

    >>> [safest(np.arange(low, high + 1)) for low, high in [(871, 1042), (8, 14), (20, 40)]]
    [1000, 10, 30]
    """
    odds = likelihoods * roundness(numbers) ** _LOVE_OF_ROUND_NUMBERS
    guesses = numbers[np.argsort(-odds, kind="stable")[:_MOST_GUESSES]]
    # As much play again puts about one case in the gap, and it may fall between guess and truth.
    unharmed = 1 / (1 + 3 * abs(guesses[:, None] - numbers) / len(numbers))
    return int(guesses[np.argmax(unharmed @ odds)])
