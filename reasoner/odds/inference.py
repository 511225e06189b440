"""Asks the ProbLog program `kb/reasoner/odds.pl` for the odds of one turn.

ProbLog sees that program and facts made of numbers, so no text of a user's ever reaches it.

>>> coin_then_die = Turn(
...     branches=((0, 1, 1 / 2), (0, 2, 1 / 2), (1, 2, 1 / 3), (1, 3, 2 / 3)), shows=((1, 7),)
... )
>>> ends, past = odds_of(coin_then_die)
>>> round(ends[2], 4), round(past[2, 7], 4)
(0.6667, 0.1667)
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, groupby
from operator import itemgetter
from types import ModuleType
from typing import Any, TypeAlias

from ruleshift.reasoner.odds.memory import PROGRAM, remembered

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

    def facts(self) -> Iterator[tuple[str, tuple[float, ...]]]:
        for state, group in groupby(self.branches, key=itemgetter(0)):
            _, targets, odds = zip(*group, strict=True)
            left = list(accumulate(reversed(odds)))[::-1]
            for index, target in enumerate(targets):
                yield "branch", (state, index + 1, target, odds[index] / left[index])
        yield from (("shows", pair) for pair in self.shows)


@lru_cache(maxsize=4096)
def odds_of(turn: Turn) -> Weighed:
    return remembered([turn], lambda: _weighed(turn))


def _weighed(turn: Turn) -> Weighed:
    ends, values = turn.ends(), sorted({value for _, value in turn.shows})
    pairs = [(end, value) for end in ends for value in values]
    queries = [*(("reaches", (end,)) for end in ends), *(("reaches_past", pair) for pair in pairs)]
    odds = _evaluate(*ground(turn, queries))
    past = {pair: each for pair, each in zip(pairs, odds[len(ends) :], strict=True) if each}
    return dict(zip(ends, odds, strict=False)), past


def ground(turn: Turn, queries: list[tuple[str, tuple[Any, ...]]]) -> tuple[Any, list[Any]]:
    """ProbLog's ground formula for some queries about a turn, and those queries as its terms."""
    problog = _problog()

    def term(name: str, numbers: tuple[float, ...]) -> Any:
        return problog.logic.Term(name, *map(problog.logic.Constant, numbers))

    database = _database().extend()
    # ProbLog takes a predicate with no clauses for a mistake. No state is numbered -1.
    for name, numbers in [*turn.facts(), ("shows", (-1, -1))]:
        database.add_fact(term(name, numbers))
    terms = [term(*query) for query in queries]
    return problog.engine.DefaultEngine().ground_all(database, queries=terms), terms


def _evaluate(formula: Any, queries: list[Any]) -> list[float]:
    """The back end is FormulaEvaluator, which needs none of ProbLog's bundled compilers."""
    backend = _problog().evaluator
    evaluator = backend.FormulaEvaluator(formula, backend.SemiringProbability())
    evaluator.propagate()
    # Children come before their parents, so this order keeps the evaluator's recursion shallow.
    for node in range(1, len(formula) + 1):
        evaluator.evaluate(node)
    nodes = dict(formula.queries())
    return [float(evaluator.evaluate(nodes[query])) for query in queries]


@cache
def _database() -> Any:
    problog = _problog()
    program = problog.program.PrologString(PROGRAM.read_text(encoding="utf-8"))
    return problog.engine.DefaultEngine().prepare(program)


@cache
def _problog() -> ModuleType:
    """Importing ProbLog extends both search paths and the recursion limit. That is undone here."""
    programs, modules, depth = os.environ.get("PATH", ""), sys.path[:], sys.getrecursionlimit()
    import problog

    os.environ["PATH"], sys.path[:] = programs, modules
    sys.setrecursionlimit(depth)
    return sys.modules[problog.__name__]
