"""Asks the ProbLog program `kb/reasoner/odds.pl` for the odds of one turn.

>>> coin_then_die = Turn(
...     branches=((0, 1, 1 / 2), (0, 2, 1 / 2), (1, 2, 1 / 3), (1, 3, 2 / 3)), shows=((1, 7),)
... )
>>> ends, past = odds_of(coin_then_die)
>>> round(ends[2], 4), round(past[2, 7], 4)
(0.6667, 0.1667)
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby
from operator import itemgetter
from typing import TypeAlias

from ruleshift.reasoner.odds.memory import remembered
from ruleshift.reasoner.probabilities import Fact, ask

# The odds of each end, and of each end together with each value shown on the way to it.
Weighed: TypeAlias = tuple[Mapping[int, float], Mapping[tuple[int, int], float]]


@dataclass(frozen=True)
class Turn:
    """The ways that a turn can go, from state 0 to the states that have no branches.

    branches  (state, next state, odds), sorted, with no cycles
    shows     (state, value) where the move into a state gives the watched fluent a value
    """

    branches: tuple[tuple[int, int, float], ...]
    shows: tuple[tuple[int, int], ...] = ()

    def ends(self) -> list[int]:
        return sorted({to for _, to, _ in self.branches} - {at for at, _, _ in self.branches})

    def facts(self) -> Iterator[Fact]:
        for state, group in groupby(self.branches, key=itemgetter(0)):
            _, targets, odds = zip(*group, strict=True)
            left = list(accumulate(reversed(odds)))[::-1]
            for index, target in enumerate(targets):
                yield "branch", (state, index + 1, target, odds[index] / left[index])
        # ProbLog takes a predicate with no clauses for a mistake. No state is numbered -1.
        yield from (("shows", pair) for pair in [*self.shows, (-1, -1)])


@lru_cache(maxsize=4096)
def odds_of(turn: Turn) -> Weighed:
    return remembered([turn], lambda: _weighed(turn))


def _weighed(turn: Turn) -> Weighed:
    ends, values = turn.ends(), sorted({value for _, value in turn.shows})
    pairs = [(end, value) for end in ends for value in values]
    queries = [*(("reaches", (end,)) for end in ends), *(("reaches_past", pair) for pair in pairs)]
    odds = ask("odds.pl", turn.facts(), queries)
    past = {pair: each for pair, each in zip(pairs, odds[len(ends) :], strict=True) if each}
    return dict(zip(ends, odds, strict=False)), past
