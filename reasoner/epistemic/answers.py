"""Runs the rule files in `kb/epistemic/`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ruleshift.asp.language.model import Model
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.solver import process
from ruleshift.asp.solver.messages import Limits
from ruleshift.asp.solver.program import facts_text
from ruleshift.reasoner.encodings import encoding

_LIMITS = Limits(seconds=30, megabytes=2000)


def answers(files: str, facts: Iterable[str], options: Sequence[str] = ()) -> list[Model]:
    """The answer sets of some files, whose names are separated by spaces, with the facts."""
    rules = "".join(encoding(f"epistemic/{name}.lp") for name in files.split())
    try:
        solved = process.solve([rules + facts_text(facts)], options, _LIMITS)
    except process.SolverStoppedError as stopped:
        cause = f"reasoning about this knowledge passed the limit of {stopped.limit or 'clingo'}"
        raise InputError(Problem(cause, remedy="Use fewer players, or simpler formulas.")) from None
    if solved.errors:
        raise RuntimeError(solved.errors[0].text)
    return [Model(atoms) for atoms in solved.answers]


def numbers(answer: Model, predicate: str) -> list[int]:
    """The arguments of a predicate that has one, in order."""
    return sorted(each for (each,) in answer.rows((predicate, 1)) if isinstance(each, int))
