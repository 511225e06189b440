"""Chooses a rule's conditions, by the choice rules and the minimisation of `choose.lp`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from ruleshift.asp.solver import process
from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Problem
from ruleshift.reasoner.diagnosis.induction.columns import closure
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate, OneOf, candidates
from ruleshift.reasoner.diagnosis.induction.shortlist import shortlist
from ruleshift.reasoner.encodings import encoding

# clingo counts in whole numbers, so it is given tenths of a bit.
_SCALE = 10
_EFFORT = "--solve-limit=20000"
_LEAST_TEST = 2
_ENOUGH_USES = 3
# A condition that keeps less than this of what its head would mend is not worth weighing.
_LEAST_SHARE = 0.1
_RIVALS = 40
_RIVALS_WITHIN = 7


def choices(problem: Problem, room: float) -> Iterator[Choice]:
    """For a rule that always held, and for one that began in mid-log if that makes a difference.

    `room` is the most that the conditions may cost.
    """
    scope, head = problem.scope, problem.head
    always, lately = Clause(problem), Clause(problem, onset=True)

    @cache
    def offered() -> list[Candidate]:
        affordable = scope.within(room - _LEAST_TEST, paid=set(closure(head.needs)))
        precedents = head.tries.precedents if head.tries else ()
        bags = head.mends.bags[0]
        return [
            each
            for each in candidates(affordable, problem.seed, bags, always.ordinary, precedents)
            if np.count_nonzero(each.holds[bags]) >= _LEAST_SHARE * len(bags)
            and not _pins_a_new_action(problem, each)
        ]

    late = room > scope.language.size("onset") and (always.ordinary != lately.ordinary).any()
    for bare in [always, lately] if late else [always]:
        if not bare.ordinary.any():
            yield Choice(bare, [])
        elif offered() and (listed := shortlist(bare, offered())):
            yield Choice(bare, listed)


def _pins_a_new_action(problem: Problem, candidate: Candidate) -> bool:
    """One that was taken only once or twice is not tied to the player or the things of that use."""
    tries, condition = problem.head.tries, candidate.condition
    rare = bool(tries and tries.is_new and np.count_nonzero(tries.taken) < _ENOUGH_USES)
    return rare and isinstance(condition, OneOf) and not condition.column.source


class Choice:
    """The bodies for one head that can be made from some conditions."""

    def __init__(self, bare: Clause, offered: Sequence[Candidate]) -> None:
        self._bare, self._offered = bare, offered

    @cached_property
    def best(self) -> Clause | None:
        if not self._offered:
            return self._bare
        # Each answer improves on the one before.
        return next(iter(self._solved("--models=0")[-1:]), None)

    def near_best(self) -> list[Clause]:
        """The best and its close rivals, any of which may win once its thresholds are priced."""
        if not (self.best and self._offered):
            return [self.best] if self.best else []
        language, head = self._bare.problem.scope.language, self._bare.problem.head
        missed = max(0, head.mends.count - len(self.best.mended)) * language.size("evidence")
        most = round((self.best.size - self._bare.size + missed + _RIVALS_WITHIN) * _SCALE)
        return [self.best, *self._solved(f"--models={_RIVALS}", f"--opt-mode=enum,{most}")]

    def _solved(self, *options: str) -> list[Clause]:
        try:
            answers = process.solve([self._program], [*options, _EFFORT]).answers
        except process.SolverStoppedError:
            return []
        chosen = ([c for at, c in enumerate(self._offered) if at in answer] for answer in answers)
        return [replace(self._bare, conditions=tuple(conditions)) for conditions in chosen]

    @cached_property
    def _program(self) -> str:
        return "\n".join(
            [encoding("reasoner/choose.lp"), *self._condition_facts(), *self._case_facts()]
        )

    def _condition_facts(self) -> Iterator[str]:
        problem = self._bare.problem
        paid = set(closure(problem.head.needs))
        yield f"most({problem.scope.language.size('most_conditions')})."
        for index, each in enumerate(self._offered):
            yield f"condition({index}, {round(each.size * _SCALE)})."
            for column in (column for column in closure(each.needs) if column not in paid):
                name, size = column.variable.name.lower(), round(column.size * _SCALE)
                yield f"reads({index}, {name}). value({name}, {size})."

    def _case_facts(self) -> Iterator[str]:
        """Cases that the conditions cannot tell apart are stated once."""
        problem = self._bare.problem
        fails = ~np.array([each.holds for each in self._offered]).T
        packed = np.ascontiguousarray(np.packbits(fails, axis=1))
        keys = packed.view(f"V{packed.shape[1]}").ravel()
        _, examples, patterns = np.unique(keys, return_index=True, return_inverse=True)
        ordinary = set(patterns[self._bare.ordinary].tolist())
        bags, weights = problem.head.mends.bags
        errors = Counter[frozenset[int]]()
        for bag, weight in zip(patterns[bags].tolist(), weights.tolist(), strict=True):
            errors[frozenset(bag)] += weight * problem.scope.language.size("evidence") * _SCALE
        yield from (f"ordinary({case})." for case in sorted(ordinary))
        for error, (cases, worth) in enumerate(errors.items()):
            yield f"error({error}, {worth})."
            yield from (f"mends({case}, {error})." for case in sorted(cases))
        for case in sorted(ordinary.union(*errors)):
            if failing := ";".join(map(str, np.flatnonzero(fails[examples[case]]))):
                yield f"fails(({failing}), {case})."
