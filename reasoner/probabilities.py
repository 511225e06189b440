"""Runs the ProbLog programs in `kb/reasoner/`.

ProbLog sees such a program and facts made of numbers, so no text of a user's ever reaches it.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from types import ModuleType
from typing import Any, TypeAlias

from ruleshift.asp.catalogue import KB

Fact: TypeAlias = tuple[str, tuple[float, ...]]


def ask(program: str, facts: Iterable[Fact], queries: Sequence[Fact]) -> list[float]:
    """The probability of each query.

    The back end is FormulaEvaluator, which needs none of ProbLog's bundled compilers. It is exact
    where a rule's conditions are independent and a predicate's rules exclude each other.
    """
    formula, terms = _ground(program, facts, queries)
    backend = _problog().evaluator
    evaluator = backend.FormulaEvaluator(formula, backend.SemiringProbability())
    evaluator.propagate()
    # Children come before their parents, so this order keeps the evaluator's recursion shallow.
    for node in range(1, len(formula) + 1):
        evaluator.evaluate(node)
    nodes = dict(formula.queries())
    return [float(evaluator.evaluate(nodes[term])) for term in terms]


def _ground(program: str, facts: Iterable[Fact], queries: Sequence[Fact]) -> tuple[Any, list[Any]]:
    """ProbLog's ground formula for some queries, and those queries as its terms."""
    problog = _problog()

    def term(name: str, numbers: tuple[float, ...]) -> Any:
        return problog.logic.Term(name, *map(problog.logic.Constant, numbers))

    database = _database(program).extend()
    for fact in facts:
        database.add_fact(term(*fact))
    terms = [term(*query) for query in queries]
    return problog.engine.DefaultEngine().ground_all(database, queries=terms), terms


@cache
def _database(program: str) -> Any:
    problog = _problog()
    rules = problog.program.PrologFile(str(KB / "reasoner" / program))
    return problog.engine.DefaultEngine().prepare(rules)


@cache
def _problog() -> ModuleType:
    """Importing ProbLog extends both search paths and the recursion limit. That is undone here."""
    programs, modules, depth = os.environ.get("PATH", ""), sys.path[:], sys.getrecursionlimit()
    import problog

    os.environ["PATH"], sys.path[:] = programs, modules
    sys.setrecursionlimit(depth)
    return sys.modules[problog.__name__]
