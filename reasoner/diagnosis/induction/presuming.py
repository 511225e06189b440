"""Narrows a rule that allows an action to where the action was seen.

Logs show where an action is legal, and seldom where it is not. One that was passed over hundreds
of times, and taken only on a railroad, is presumed to need a railroad. So that a player's policy
does not pass for a rule, a presumption sets no threshold and names no individual.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

import numpy as np

from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.syntax import Comparison, walk
from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Problem
from ruleshift.reasoner.diagnosis.induction.columns import cost_of
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate, OneOf, qualities

_WEIGHED = 12


class Presumer:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._tries = problem, problem.head.tries

    def narrowed(self, clause: Clause) -> Clause:
        """With each further condition that saves more bits of surprise than it takes to write."""
        while rivals := [self._with(clause, each) for each in self._promising(clause)]:
            best = min(rivals, key=_bits)
            if _bits(best) >= _bits(clause):
                break
            clause = best
        return clause

    @cached_property
    def _offered(self) -> list[Candidate]:
        scope, head, tries = self._problem.scope, self._problem.head, self._tries
        if tries is None or tries.forbids:
            return []
        found = qualities(scope, self._problem.seed, head.mends.bags[0], tries)
        return [each for each in found if each.holds[tries.taken].all() and self._is_safe(each)]

    def _is_safe(self, candidate: Candidate) -> bool:
        """A lifted precondition may be narrowed only in the terms of the action's own rules."""
        assert self._tries
        condition, precedents = candidate.condition, self._tries.precedents
        if isinstance(condition, OneOf) and not condition.column.source:
            return False  # It would tie the action to the arguments that happened to be seen.
        named = condition.values if isinstance(condition, OneOf) else ()
        tests = [condition] if isinstance(condition, Comparison) else []
        individuals = self._problem.scope.workshop.prior.individuals
        if not individuals.isdisjoint([*named, *walk(*candidate.atoms, *tests)]):
            return False
        familiar = (any(may_unify(atom, each) for each in precedents) for atom in candidate.atoms)
        return self._tries.is_new or (bool(candidate.atoms) and all(familiar))

    def _promising(self, clause: Clause) -> list[Candidate]:
        """The few that would do best if the rule kept all of its other conditions."""
        head, paid = self._problem.head, clause.needs

        def bits(each: Candidate) -> float:
            lookups = cost_of([*paid, *each.needs])
            return each.size + lookups + head.surprise(clause.fires & each.holds)

        narrower = (each for each in self._offered if (clause.fires > each.holds).any())
        return sorted(narrower, key=bits)[:_WEIGHED]

    def _with(self, clause: Clause, further: Candidate) -> Clause:
        """It takes the place of any condition that it implies, and is then no mere presumption."""
        fires = clause.fires & further.holds
        kept = [*clause.conditions, further]
        for each in clause.conditions:
            rest = [other for other in kept if other is not each]
            if np.array_equal(replace(clause, conditions=tuple(rest)).fires, fires):
                kept = rest
        firm = replace(clause, conditions=tuple(each for each in kept[:-1] if not each.presumed))
        kept[-1] = replace(further, presumed=not (firm.fires & clause.ordinary).any())
        return replace(clause, conditions=tuple(kept))


def _bits(clause: Clause) -> float:
    return clause.size + clause.surprise
