"""Further heads for a chosen body, such as the other effects of one new action."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Head, Mends, Problem
from ruleshift.reasoner.diagnosis.induction.columns import cost_of
from ruleshift.reasoner.diagnosis.induction.effects import effect_heads
from ruleshift.reasoner.diagnosis.induction.relations import kind_of

# A partner must mend this share of the steps in which its kind of fluent is wrong.
_LEAST_SHARE = 0.8


def partners(events: Sequence[Problem], clause: Clause) -> Iterator[Head]:
    """Heads for the seed's other wrong fluents that are right wherever the same body holds."""
    scope, seed, fires = clause.problem.scope, clause.problem.seed, clause.fires
    size, step = scope.language.size, int(scope.steps[seed])
    paid = clause.needs
    happening = [each.head for each in events if _shares_body(each, clause)]
    done = clause.mended

    def gain(head: Head) -> float:
        lookups = cost_of([*head.needs, *paid]) - cost_of(paid)
        return (
            size("evidence") * len(head.mends.by(fires) - done) - head.size - lookups - size("rule")
        )

    for slot in np.flatnonzero(scope.table.wrong[step]).tolist():
        if Mends.error(step, slot) not in done:
            heads = [*happening, *effect_heads(scope, seed, scope.table.game.fluents[slot], fires)]
            # A head that mends an error a second time would overshoot.
            suited = [
                h
                for h in heads
                if not (h.ordinary & fires).any() and h.mends.by(fires).isdisjoint(done)
            ]
            best = max(suited, key=gain, default=None)
            if best and gain(best) > 0 and _leaves_little(clause, best, slot):
                done |= best.mends.by(fires)
                yield best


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
