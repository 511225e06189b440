"""Further heads for a chosen body, such as the other effects of one new action."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Head, Problem
from ruleshift.reasoner.diagnosis.induction.effects import effect_heads
from ruleshift.reasoner.diagnosis.induction.mends import Mends
from ruleshift.reasoner.diagnosis.induction.relations import kind_of

# A partner must mend this share of the steps in which its kind of fluent is wrong.
_LEAST_SHARE = 0.8


def partnered(events: Sequence[Problem], clause: Clause) -> Clause:
    """With heads for the seed's other wrong fluents that are right wherever its body holds."""
    scope, seed, fires = clause.problem.scope, clause.problem.seed, clause.fires
    happening = [each.head for each in events if _shares_body(each, clause)]
    step, worth = int(scope.steps[seed]), scope.language.size("evidence")

    def merit(joined: Clause) -> float:
        return worth * len(joined.mended) - joined.size

    in_vain = set()
    for slot in np.flatnonzero(scope.table.wrong[step]).tolist():
        fluent = scope.table.game.fluents[slot]
        if Mends.error(step, slot) in clause.mended or kind_of(fluent) in in_vain:
            continue
        # A head that mends an error a second time would overshoot.
        suited = (
            replace(clause, partners=(*clause.partners, head))
            for head in (*happening, *effect_heads(scope, seed, fluent, fires))
            if not (head.ordinary & fires).any() and head.mends.by(fires).isdisjoint(clause.mended)
        )
        best = max(suited, key=merit, default=clause)
        if merit(best) > merit(clause) and _leaves_little(clause, best.partners[-1], slot):
            clause = best
        else:
            in_vain.add(kind_of(fluent))
    return clause


def _leaves_little(clause: Clause, head: Head, slot: int) -> bool:
    """A head that mends only some of its kind of fluent needs conditions of its own."""
    scope, fluents = clause.problem.scope, clause.problem.scope.table.game.fluents
    alike = [kind_of(each) == kind_of(fluents[slot]) for each in fluents]
    wrong = int(np.count_nonzero(scope.table.wrong[clause.steps][:, alike].sum(axis=1)))
    return len(np.unique(scope.steps[head.odd & clause.fires])) >= _LEAST_SHARE * wrong


def _shares_body(problem: Problem, clause: Clause) -> bool:
    """The problem's head has the clause's trigger, and may read what its conditions read."""
    scope = problem.scope
    readable = scope.workshop.unreadable([problem.head.atoms[0].signature]).isdisjoint(clause.reads)
    return readable and scope.cases.trigger == clause.problem.scope.cases.trigger
