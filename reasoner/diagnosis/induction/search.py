"""Induces rules for one discrepancy: propose heads, choose their bodies, replay the finalists."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ruleshift.asp.language.syntax import Function
from ruleshift.reasoner.diagnosis.discrepancies import EFFECTS
from ruleshift.reasoner.diagnosis.hypotheses import Hypothesis, Trial, put_on_trial
from ruleshift.reasoner.diagnosis.induction.clauses import (
    Clause,
    Problem,
    best_clauses,
    rival_clauses,
)
from ruleshift.reasoner.diagnosis.induction.effects import EffectProblems
from ruleshift.reasoner.diagnosis.induction.endings import ending_problems
from ruleshift.reasoner.diagnosis.induction.permissions import permission_problems
from ruleshift.reasoner.diagnosis.induction.relations import Relations
from ruleshift.reasoner.diagnosis.induction.table import Table
from ruleshift.reasoner.diagnosis.induction.triggers import Workshop
from ruleshift.reasoner.diagnosis.induction.writing import hypothesis_of
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.language import Language

_MOST_PROBLEMS = 24
_MARGIN = 2
_MOST_FINALISTS = 5
_ENOUGH_SOUND = 2


@dataclass(frozen=True)
class _Finalist:
    hypothesis: Hypothesis
    gain: int


class Learner:
    """Learns from one state of an inquiry. Its table serves every discrepancy in that state."""

    def __init__(self, inquiry: Inquiry, language: Language) -> None:
        self._inquiry = inquiry
        # Equal effects with equal reasons count once, so each new rule has a reason of its own.
        laid_over = sum(len(layer.rules) for layer in inquiry.theory.base.rules.layers[2:])
        tag = Function("novelty", (1 + laid_over + len(inquiry.theory.rules),))
        self._workshop = Workshop(Relations(Table(inquiry)), language, tag)

    def trials(self, seed: Point) -> Iterator[Trial]:
        """The best rules that explain the discrepancy at `seed` and survive a replay."""
        sound = 0
        for finalist in self._finalists(seed)[:_MOST_FINALISTS]:
            trial = put_on_trial(finalist.hypothesis, self._inquiry)
            if trial and trial.sound:
                sound += 1
                yield trial
            if sound == _ENOUGH_SOUND:
                return

    def _finalists(self, seed: Point) -> list[_Finalist]:
        miss, step = self._inquiry.misses[seed], self._workshop.relations.table.last_step(seed)
        if step is None:
            return []
        clauses = self._clauses(
            [
                *permission_problems(self._workshop, step, miss),
                *ending_problems(self._workshop, step, miss),
            ]
        )
        if miss.kind in EFFECTS:
            effects = EffectProblems(self._workshop, step)
            clauses = self._clauses(effects.problems(widely=False))
            if not clauses or clauses[0].explained * 2 < effects.alike or effects.spreads:
                clauses = sorted(
                    [*clauses, *self._clauses(effects.problems(widely=True))],
                    key=lambda each: -each.gain,
                )
        clauses += rival_clauses(clauses[0]) if clauses else ()
        finalists = {
            each.hypothesis.rules: each for each in map(_finalist, clauses) if each.gain > 0
        }
        return sorted(finalists.values(), key=lambda each: -each.gain)

    def _clauses(self, problems: Iterable[Problem]) -> list[Clause]:
        """The best clauses, best first. A problem that cannot come near the best is not solved."""
        found: list[Clause] = []
        for problem in sorted(problems, key=lambda each: -each.ceiling)[:_MOST_PROBLEMS]:
            self._inquiry.progress("Choosing conditions", len(found), _MOST_PROBLEMS)
            if problem.ceiling <= max([0, *(clause.gain - _MARGIN for clause in found)]):
                break
            found += (clause for clause in best_clauses(problem) if clause.gain > 0)
        return sorted(found, key=lambda each: -each.gain)[: 2 * _MOST_FINALISTS]


def _finalist(clause: Clause) -> _Finalist:
    """The clause with every further head that its body suits, such as the other side of a payment."""
    problem = clause.problem
    fires = (
        clause.fires & (problem.scope.steps >= problem.scope.steps[problem.head.odd].min())
        if clause.onset
        else clause.fires
    )
    partners = list(problem.partners(fires)) if clause.gain > 0 else []
    worth = problem.scope.language.size("evidence")
    gain = clause.gain + sum(worth * int((head.odd & fires).sum()) - head.size for head in partners)
    return _Finalist(hypothesis_of(clause, [problem.head, *partners]), gain)
