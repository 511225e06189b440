"""Induces rules for like discrepancies: propose heads, choose bodies, replay the finalists."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from math import inf

import numpy as np

from ruleshift.asp.game import Flags
from ruleshift.reasoner.diagnosis.discrepancies import EFFECTS
from ruleshift.reasoner.diagnosis.effort import Work
from ruleshift.reasoner.diagnosis.hypotheses import Trial, put_on_trial
from ruleshift.reasoner.diagnosis.induction.causes import cause_openings
from ruleshift.reasoner.diagnosis.induction.choosing import choices
from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Opening, Problem
from ruleshift.reasoner.diagnosis.induction.columns import Cases
from ruleshift.reasoner.diagnosis.induction.contest import MARGIN, Contest
from ruleshift.reasoner.diagnosis.induction.endings import ending_openings
from ruleshift.reasoner.diagnosis.induction.happenings import Happenings
from ruleshift.reasoner.diagnosis.induction.leads import Leads
from ruleshift.reasoner.diagnosis.induction.lookups import explored
from ruleshift.reasoner.diagnosis.induction.permissions import permission_openings
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.triggers import Triggers
from ruleshift.reasoner.diagnosis.induction.workshop import Workshop
from ruleshift.reasoner.diagnosis.induction.writing import hypothesis_of
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.language import Language

_MOST_SEEDS = 3
_PROBLEMS_AN_OPENING = 5
_MOST_TRIALS = 6
_MOST_SOUND = 3
_LARGEST_LOOKUP = 20


class Learner:
    """Learns from one state of an inquiry. Its table serves every discrepancy in that state."""

    def __init__(self, inquiry: Inquiry, language: Language) -> None:
        self._inquiry, self._language = inquiry, language
        self._workshop = Workshop(inquiry, language)
        self._scopes: dict[Cases, Scope] = {}

    def trials(self, cluster: Sequence[Point]) -> Iterator[Trial]:
        """The best rules for some of a cluster of discrepancies, of those that survive a replay."""
        best, sound = inf, 0
        for clause, size, score in self._contest(cluster).finalists()[:_MOST_TRIALS]:
            if score > best + MARGIN or sound == _MOST_SOUND:
                return
            trial = put_on_trial(hypothesis_of(clause, size), self._inquiry)
            if trial and trial.sound:
                sound += 1
                # A rule that leaves errors on its own lines has not shut out the next.
                if trial.after.misses.keys().isdisjoint(trial.mended) or sound > 1:
                    best = min(best, score)
                yield trial

    def _contest(self, cluster: Sequence[Point]) -> Contest:
        """One discrepancy may be two changes at once. If its rule explains few, others follow."""
        table, left, contest = self._workshop.table, list(cluster), Contest(self._language)
        explained = np.zeros(len(table.steps), dtype=np.bool_)
        for tried in range(_MOST_SEEDS):
            for opening in self._openings(left.pop(len(left) // 2 if tried else 0), explained):
                self._solve(opening, contest)
            for clause in contest.best_first()[:1]:
                explained[clause.steps] = True
                left = sorted(set(left) - {table.steps[step].point for step in clause.steps})
                if not clause.conditions or len(left) * 2 < len(cluster):
                    return contest
            if not left:
                break
        return contest

    def _openings(self, seed: Point, explained: Flags) -> Iterator[Opening]:
        workshop, miss = self._workshop, self._inquiry.misses[seed]
        if (step := workshop.table.last_step(seed)) is None:
            return
        if miss.kind not in EFFECTS:
            yield from permission_openings(workshop, step, miss)
            yield from ending_openings(workshop, step, miss)
        elif workshop.table.has_errors[step]:
            leads = Leads(workshop, step)
            triggers = Triggers(workshop, step, Happenings(leads), explained)
            openings = [*triggers.openings(), *cause_openings(workshop, step, leads)]
            # Those that need fewest conditions go first, and limit what the rest may spend.
            openings.sort(key=lambda each: -(each.reach**2) / len(each.cases.steps))
            both = (openings, triggers.wide_openings())
            yield from chain(*reversed(both) if triggers.concerns_many else both)

    def _solve(self, opening: Opening, contest: Contest) -> None:
        self._inquiry.begin(Work.PROPOSAL, "Proposing rules", len(contest), len(contest) + 1)
        budget = contest.allowance(opening.reach) - self._language.size("rule") - opening.cases.size
        if budget < 0 or contest.outdoes(opening):
            return
        scope = self._scope(opening, min(budget, _LARGEST_LOOKUP))
        problems = (each for each in opening.problems(scope) if each.head.odd[each.seed])
        # Heads that ask for the same conditions are served by the best of them.
        distinct: dict[object, Problem] = {}
        for bare in contest.best_first(map(Clause, problems)):
            problem = bare.problem
            demands = np.packbits([problem.head.odd, problem.head.ordinary]).tobytes()
            distinct.setdefault((demands, problem.seed, len(bare.mended)), problem)
        for problem in list(distinct.values())[:_PROBLEMS_AN_OPENING]:
            self._choose(problem, contest)

    def _scope(self, opening: Opening, budget: float) -> Scope:
        cases, barred = opening.cases, self._workshop.unreadable(opening.heads)
        known = self._scopes.get(cases)
        if known is None or known.budget < budget or known.barred > barred:
            known = self._scopes[cases] = explored(self._workshop, cases, barred, budget)
        return known.without(barred)

    def _choose(self, problem: Problem, contest: Contest) -> None:
        room = contest.room(Clause(problem))
        for choice in choices(problem, room) if room >= 0 else ():
            self._inquiry.begin(
                Work.CONDITIONS, "Choosing conditions", len(contest), len(contest) + 1
            )
            if choice.best and contest.room(choice.best) >= -MARGIN:
                contest.enter(problem.partnered(choice.best.settled()), choice)
