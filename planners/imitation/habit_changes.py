"""Tests whether a player answers otherwise in later games than in earlier ones.

Answers are compared only with others of about the same amount, so a player who is merely poorer,
or is made other offers, has not changed. Given how many yeses such a group has, the number that
fall in the later games is hypergeometric, unless the odds have changed. The likelihood ratio of
other odds then has a mean of 1, and so has its average over every game at which a change could
have begun. By Markov's inequality, it reaches 1 / rate with a chance of at most that rate.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ruleshift.asp.game import Floats, Integers
from ruleshift.planners.imitation.answers import Answer

FALSE_ALARM_RATE = 0.01

# The changes that are looked for, in the logarithm of the odds of a yes.
_SHIFTS = np.array([-5, -1.5, 1.5, 5])[:, None, None]
_GROUP = 8
_log_total = np.logaddexp.reduce


def first_changed_game(games: Sequence[Sequence[Answer]], rate: float) -> int | None:
    """The index of the game that most likely began a change, if there is evidence enough.

    Answers within a game may hang together, so half as much must be left without any one game.
    """
    rows = [(game, *answer) for game, own in enumerate(games) for answer in own]
    if len(games) < 2 or not rows:
        return None
    numbers, amounts, yeses = np.array(rows, np.int64).T
    groups = _groups(amounts)
    counts = np.zeros((2, len(games), groups.max() + 1), np.int64)
    np.add.at(counts[0], (numbers, groups), 1)
    np.add.at(counts[1], (numbers, groups), yeses)
    needed = -math.log(rate)
    less_one = (counts * kept[:, None] for kept in ~np.eye(len(games), dtype=np.bool_))
    if _overall(counts) >= needed and all(_overall(each) >= needed / 2 for each in less_one):
        return 1 + int(_evidence(counts).argmax())
    return None


def _groups(amounts: Integers) -> Integers:
    """Neighbouring amounts go together until they are enough, and a common one stands alone."""
    _, places, sizes = np.unique(amounts, return_inverse=True, return_counts=True)
    groups, group, filled = [], 0, 0
    for size in sizes.tolist():
        if filled and max(filled, size) >= _GROUP:
            group, filled = group + 1, 0
        groups.append(group)
        filled += size
    return np.array(groups)[places]


def _overall(counts: Integers) -> float:
    return float(_log_total(_evidence(counts))) - math.log(counts.shape[1] - 1)


def _evidence(counts: Integers) -> Floats:
    """The log likelihood ratio of a change, for each game but the first as its beginning.

    `counts` has the answers and then the yeses, by game and group.
    """
    total = counts.sum(axis=1)
    mixed = (total[1] > 0) & (total[1] < total[0])
    size, yeses = total[:, mixed]
    later, later_yeses = (total[:, None] - counts.cumsum(axis=1)[:, :-1])[:, :, mixed]
    possible = np.arange(yeses.max(initial=0) + 1)[:, None, None]
    odds = _ways(yeses, possible) + _ways(size - yeses, later - possible) - _ways(size, later)
    expected = _log_total(odds[:, None] + _SHIFTS * possible[:, None], axis=0)
    ratios = (_SHIFTS * later_yeses - expected).sum(axis=2)
    return np.asarray(_log_total(ratios, axis=0) - math.log(len(_SHIFTS)))


def _ways(among: Integers, chosen: Integers) -> Floats:
    """The logarithm of a binomial coefficient, which is minus infinity where there is no way."""
    factorials = np.log(np.arange(among.max(initial=0) + 1).clip(1)).cumsum()
    within = chosen.clip(0, among)
    ways = factorials[among] - factorials[within] - factorials[among - within]
    return np.where(within == chosen, ways, -np.inf)
