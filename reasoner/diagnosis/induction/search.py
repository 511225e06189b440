"""Induces rules for one discrepancy: propose heads, choose their bodies, replay the finalists."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ruleshift.asp.language.syntax import Function
from ruleshift.asp.problems import InputError
from ruleshift.reasoner.diagnosis.discrepancies import EFFECTS, Discrepancy
from ruleshift.reasoner.diagnosis.hypotheses import Hypothesis, Trial, put_on_trial
from ruleshift.reasoner.diagnosis.induction.causes import Causes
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
    """`gain` is what the table promises: the worth of the errors mended, less the size."""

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
        miss, step = self._inquiry.misses[seed], self._workshop.relations.table.last_step(seed)
        if step is None:
            return
        found = (
            self._for_effects(step, miss)
            if miss.kind in EFFECTS
            else self._for_legality(step, miss)
        )
        distinct = {each.hypothesis.rules: each for each in found}
        sound = 0
        for finalist in sorted(distinct.values(), key=lambda each: -each.gain)[:_MOST_FINALISTS]:
            trial = put_on_trial(finalist.hypothesis, self._inquiry)
            if trial and trial.sound:
                sound += 1
                yield trial
            if sound == _ENOUGH_SOUND:
                return

    def _for_legality(self, step: int, miss: Discrepancy) -> Iterator[_Finalist]:
        problems = [
            *permission_problems(self._workshop, step, miss),
            *ending_problems(self._workshop, step, miss),
        ]
        for clause in _with_rivals(self._clauses(problems)):
            yield _Finalist(hypothesis_of(clause, [clause.problem.head]), clause.gain)

    def _for_effects(self, step: int, miss: Discrepancy) -> Iterator[_Finalist]:
        effects = EffectProblems(self._workshop, step)
        clauses = self._clauses(effects.problems(widely=False))
        if not clauses or clauses[0].explained * 2 < effects.alike or effects.spreads:
            clauses = sorted(
                [*clauses, *self._clauses(effects.problems(widely=True))],
                key=lambda each: -each.gain,
            )
        clauses = _with_rivals(clauses)
        yield from map(_with_partners, clauses)
        if self._workshop.relations.table.steps[step].event.accepted:
            with suppress(InputError):
                causes = Causes(self._workshop, step, miss)
                restated = [each for clause in clauses[:2] for each in causes.restated(clause)]
                yield from map(
                    _mending_all, [*_with_rivals(self._clauses(causes.problems())), *restated]
                )

    def _clauses(self, problems: Iterable[Problem]) -> list[Clause]:
        """The best clauses, best first. A problem that cannot come near the best is not solved."""
        found: list[Clause] = []
        for problem in sorted(self._reporting(problems), key=lambda each: -each.ceiling)[
            :_MOST_PROBLEMS
        ]:
            self._inquiry.progress("Choosing conditions", len(found), _MOST_PROBLEMS)
            if problem.ceiling <= max([0, *(clause.gain - _MARGIN for clause in found)]):
                break
            found += (clause for clause in best_clauses(problem) if clause.gain > 0)
        return sorted(found, key=lambda each: -each.gain)[:_MOST_FINALISTS]

    def _reporting(self, problems: Iterable[Problem]) -> Iterator[Problem]:
        for done, problem in enumerate(problems):
            self._inquiry.progress("Proposing rules", done, done + 1)
            yield problem


def _with_rivals(clauses: Sequence[Clause]) -> list[Clause]:
    rivals = [rival for best in clauses[:1] for rival in rival_clauses(best) if rival.gain > 0]
    return [*clauses, *rivals]


def _with_partners(clause: Clause) -> _Finalist:
    """The clause with each further head that its body suits, such as a payment's other side."""
    problem, fires = clause.problem, clause.fires & clause.in_force
    partners = list(problem.partners(fires))
    worth = problem.scope.language.size("evidence")
    gain = clause.gain + sum(worth * int((head.odd & fires).sum()) - head.size for head in partners)
    return _Finalist(hypothesis_of(clause, [problem.head, *partners]), gain)


def _mending_all(clause: Clause) -> _Finalist:
    """A rule about a cause mends every error of the steps that it explains."""
    scope, head = clause.problem.scope, clause.problem.head
    steps = (
        scope.table.steps[index] for index in set(scope.steps[clause.fires & head.odd].tolist())
    )
    more = sum(len(step.miss.errors) - 1 for step in steps if step.miss)
    return _Finalist(
        hypothesis_of(clause, [head]), clause.gain + scope.language.size("evidence") * more
    )
