"""A sequential test of whether chance follows the rules, by betting against them.

A capital of 1 is shared among many bets, each at the odds that the rules give and each placed on
what came before alone. If the rules are right, the total is a nonnegative martingale, so by
Ville's inequality the chance that it ever reaches 1 / FALSE_ALARM_RATE is at most that rate.

Every bet divides its share again among all the draws at which it could begin, which is how a late
change is caught. The work is linear in the number of offers.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ruleshift.asp.game import Floats, Integers
from ruleshift.asp.terms import Compound, Term, arguments, functor
from ruleshift.reasoner.diagnosis.chance.draws import Draws

FALSE_ALARM_RATE = 0.001

# What an outcome's weight may have been multiplied by. The first stands for "it is gone".
_FACTORS = np.array([0.001, 1 / 3, 2 / 3, 1.5, 3, 8])[:, None]
# How many of the latest draws an adaptive bet learns from, and how many draws the rules count as.
_MEMORIES = np.array([50, 400, 2**40])[:, None]
_PRIOR_DRAWS = 2
# Half of the capital for a kind of bet goes to this many, the first to be needed.
_EARLY_OUTCOMES, _EARLY_SOURCES = 24, 3
# Far past the alarm, and still small enough for sums to keep their precision.
_MOST_LOG_CAPITAL = 20.0


@dataclass(frozen=True)
class Alarm:
    """The draw at which the capital reached its goal, and the sources of the best bet."""

    draw: int
    sources: list[int]


class _Bet(NamedTuple):
    """The draws that it is placed on, and its variants' log returns, as (variants, draws)."""

    draws: Integers
    returns: Floats


def capital(draws: Draws) -> Floats:
    """The total after each draw."""
    gains = np.zeros(len(draws))
    for placed, share, held in _accounts(draws):
        gains[placed] += np.diff(held, prepend=share)
    return 1 + np.cumsum(gains)


def first_alarm(draws: Draws) -> Alarm | None:
    reached = np.flatnonzero(capital(draws) >= 1 / FALSE_ALARM_RATE)
    if not len(reached):
        return None
    now = int(reached[0])
    _, best = max(
        ((held[placed <= now][-1:].sum(), placed) for placed, _, held in _accounts(draws)),
        key=lambda account: account[0],
    )
    return Alarm(now, np.unique(draws.sources[best]).tolist())


def chance_of_later_start(draws: Integers) -> Floats:
    """The prior that a change begins after at least this many draws. Half is on the very first.

    Its tail is heavy, so that a change after n draws costs little more than a factor of n.
    """
    return np.asarray(np.where(draws == 0, 1, 0.5 / np.log(np.maximum(draws, 1) - 1 + math.e)))


def start_prior(count: int) -> Floats:
    """The log prior of each of the first draws as the one where a change begins."""
    return np.log(-np.diff(chance_of_later_start(np.arange(count + 1))))


def opened(outcome: Term, position: int) -> Term:
    """The outcome with one argument left open, which the same face of any die has in common.

    >>> print(opened(Compound("die", (2, 6)), 0))
    die(_,6)
    """
    args = arguments(outcome)
    if position >= len(args):
        return outcome
    return Compound(functor(outcome), (*args[:position], "_", *args[position + 1 :]))


def _accounts(draws: Draws) -> Iterator[tuple[Integers, float, Floats]]:
    """For each bet: its draws, its share of the capital, and what that has become after each."""
    if not len(draws):
        return
    kinds = ((_outcome_bets(draws), _EARLY_OUTCOMES), (_adaptive_bets(draws), _EARLY_SOURCES))
    for bets, early in kinds:
        # Shares go by order of first use, so none depends on how many bets there will be.
        placed = [(bet.draws, _growth(bet.returns)) for bet in bets]
        for rank, (used, growth) in enumerate(sorted(placed, key=lambda bet: bet[0][0]), early):
            share = early / (rank * (rank + 1)) / len(kinds)
            yield used, share, share * growth


def _growth(returns: Floats) -> Floats:
    """What a capital of 1 becomes, when it is spread over the variants and the starting draws."""
    count = returns.shape[1]
    totals = np.cumsum(returns, axis=1)
    begun = totals + np.logaddexp.accumulate(start_prior(count) - (totals - returns), axis=1)
    waiting = chance_of_later_start(np.arange(1, count + 1))
    return np.asarray(np.exp(np.minimum(begun, _MOST_LOG_CAPITAL)).mean(axis=0) + waiting)


def _outcome_bets(draws: Draws) -> Iterator[_Bet]:
    """That one outcome has another weight, or all those that differ in just one argument."""
    widest = max(len(arguments(outcome)) for outcome in draws.outcomes)
    for position in (widest, *range(widest)):
        kinds = [opened(outcome, position) for outcome in draws.outcomes]
        for offers in _grouped(_numbered(kinds)[draws.outcome]):
            first = draws.outcome[offers[0]]
            if position < widest and kinds[first] == draws.outcomes[first]:
                continue
            placed, index = np.unique(draws.draw[offers], return_inverse=True)
            expected = np.bincount(index, draws.probability[offers])
            won = np.bincount(index, draws.hit[offers])
            if (open_ := expected < 1 - 1e-9).any():
                cost = np.log1p((_FACTORS - 1) * expected[open_])
                yield _Bet(placed[open_], won[open_] * np.log(_FACTORS) - cost)


def _adaptive_bets(draws: Draws) -> Iterator[_Bet]:
    """That each outcome of a source goes on running as far above its odds as it lately has.

    Where its weight depends on the state, it may also do so at each of its weights separately.
    """
    clock = np.empty(len(draws), np.int64)
    by_source = _grouped(draws.sources)
    for placed in by_source:
        clock[placed] = np.arange(len(placed))
    outcomes = draws.sources[draws.draw] * len(draws.outcomes) + draws.outcome
    levels, level = np.unique(draws.weight, return_inverse=True)
    stakes = np.vstack(
        [_excess(draws, clock, x) for x in (outcomes, outcomes * len(levels) + level)]
    )
    spent = np.array([np.bincount(draws.draw, row * draws.probability) for row in stakes])
    returns = np.log(stakes[:, draws.hit] / spent)
    for placed in by_source:
        yield _Bet(placed, returns[:, placed])


def _excess(draws: Draws, clock: Integers, labels: Integers) -> Floats:
    """For each memory and offer: the wins of earlier offers with its label, over those expected."""
    excess = np.empty((len(_MEMORIES), len(labels)))
    for offers in _grouped(labels):
        times = clock[draws.draw[offers]]
        forgotten = np.searchsorted(times, times - _MEMORIES)
        own = np.array([draws.hit[offers], draws.probability[offers]], np.float64)
        totals = np.cumsum(own, axis=1) - own
        seen, expected = (total - total[forgotten] + _PRIOR_DRAWS for total in totals)
        excess[:, offers] = seen / expected
    return excess


def _numbered(terms: Sequence[Term]) -> Integers:
    numbers: dict[Term, int] = {}
    return np.array([numbers.setdefault(term, len(numbers)) for term in terms], np.int64)


def _grouped(labels: Integers) -> list[Integers]:
    """The indices that have each label, in order."""
    indices = np.argsort(labels, kind="stable")
    return np.split(indices, np.flatnonzero(np.diff(labels[indices])) + 1)
