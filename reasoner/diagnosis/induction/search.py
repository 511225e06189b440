"""Induces rules for like discrepancies: propose heads, choose bodies, replay the finalists."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import inf

import numpy as np

from ruleshift.asp.game import Flags
from ruleshift.reasoner.diagnosis.discrepancies import EFFECTS
from ruleshift.reasoner.diagnosis.hypotheses import Trial, put_on_trial
from ruleshift.reasoner.diagnosis.induction.causes import cause_openings
from ruleshift.reasoner.diagnosis.induction.choosing import Choice, choices
from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Opening, Problem
from ruleshift.reasoner.diagnosis.induction.columns import Cases
from ruleshift.reasoner.diagnosis.induction.endings import ending_openings
from ruleshift.reasoner.diagnosis.induction.happenings import Happenings
from ruleshift.reasoner.diagnosis.induction.leads import Leads
from ruleshift.reasoner.diagnosis.induction.permissions import permission_openings
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.triggers import Triggers
from ruleshift.reasoner.diagnosis.induction.workshop import Workshop
from ruleshift.reasoner.diagnosis.induction.writing import hypothesis_of
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.language import Language
from ruleshift.reasoner.diagnosis.ranking import largest_rival, ranked

_MOST_SEEDS = 3
_PROBLEMS_AN_OPENING = 5
_CHOICES_REFINED = 4
_MOST_TRIALS = 6
_MOST_SOUND = 3
# Rules that take more bits than this beyond the best are not worth finding, nor naming as rivals.
_MARGIN = 4
_LARGEST_LOOKUP = 20
_LEAST_PARTNER = 8
_FAR_FEWER = 4
_MOST_SURPRISE = 8


class Learner:
    """Learns from one state of an inquiry. Its table serves every discrepancy in that state."""

    def __init__(self, inquiry: Inquiry, language: Language) -> None:
        self._inquiry, self._language = inquiry, language
        self._workshop = Workshop(inquiry, language)
        self._scopes: dict[Cases, Scope] = {}
        self._found: list[tuple[Clause, Choice]] = []
        self._clauses: list[Clause] = []

    def trials(self, cluster: Sequence[Point]) -> Iterator[Trial]:
        """The best rules for some of a cluster of discrepancies, of those that survive a replay."""
        self._found = []
        self._explore(cluster)
        best, sound = inf, 0
        for score, clause in self._finalists()[:_MOST_TRIALS]:
            if score > best + _MARGIN or sound == _MOST_SOUND:
                return
            size = clause.size + self._surprise(clause)
            trial = put_on_trial(hypothesis_of(clause, size), self._inquiry)
            if trial and trial.sound:
                sound += 1
                # A rule that leaves errors on its own lines has not shut out the next.
                if trial.after.misses.keys().isdisjoint(trial.mended) or sound > 1:
                    best = min(best, score)
                yield trial

    def _explore(self, cluster: Sequence[Point]) -> None:
        """One discrepancy may be two changes at once. If its rule explains few, others follow."""
        table, left = self._workshop.table, list(cluster)
        explained = np.zeros(len(table.steps), dtype=np.bool_)
        for round_ in range(_MOST_SEEDS):
            seed = left.pop(len(left) // 2 if round_ else 0)
            if (step := table.last_step(seed)) is not None:
                self._explore_from(step, seed, explained)
            for _, clause in self._ranked(clause for clause, _ in self._found)[:1]:
                explained[clause.steps] = True
                left = sorted(set(left) - {table.steps[step].point for step in clause.steps})
                if not clause.conditions or len(left) * 2 < len(cluster):
                    return
            if not left:
                return

    def _explore_from(self, step: int, seed: Point, explained: Flags) -> None:
        workshop, miss = self._workshop, self._inquiry.misses[seed]
        if miss.kind not in EFFECTS:
            self._solve(permission_openings(workshop, step, miss))
            self._solve(ending_openings(workshop, step, miss))
        elif workshop.table.wrong[step].any():
            leads = Leads(workshop, step)
            triggers = Triggers(workshop, step, Happenings(leads), explained)
            openings = [*triggers.openings(), *cause_openings(workshop, step, leads)]
            # Those that need fewest conditions go first, and limit what the rest may spend.
            self._solve(sorted(openings, key=lambda each: -(each.reach**2) / len(each.cases.steps)))
            self._solve(triggers.wide_openings())

    def _solve(self, openings: Iterable[Opening]) -> None:
        for done, opening in enumerate(openings):
            self._inquiry.progress("Proposing rules", done, done + 1)
            size = self._language.size("rule") + opening.cases.size
            if (budget := self._allowance(opening.reach) - size) >= 0 and not self._outdone(
                opening
            ):
                scope = self._scope(opening, min(budget, _LARGEST_LOOKUP))
                problems = (each for each in opening.problems(scope) if each.head.odd[each.seed])
                # Heads that ask for the same conditions are served by the best of them.
                distinct: dict[object, Problem] = {}
                for _, clause in self._ranked(map(Clause, problems)):
                    head = clause.problem.head
                    demands = np.packbits([head.odd, head.ordinary]).tobytes()
                    distinct.setdefault(
                        (demands, clause.problem.seed, len(clause.mended)), clause.problem
                    )
                for problem in list(distinct.values())[:_PROBLEMS_AN_OPENING]:
                    self._choose(problem)

    def _outdone(self, opening: Opening) -> bool:
        """One rule mends as much already, from a trigger that is far more to the point."""
        return any(
            len(clause.mended) >= opening.reach
            and not clause.partners
            and len(clause.problem.scope.steps) * _FAR_FEWER < len(opening.cases.steps)
            for clause, _ in self._found
        )

    def _scope(self, opening: Opening, budget: float) -> Scope:
        known = self._scopes.get(opening.cases)
        barred = self._workshop.unreadable(opening.heads)
        if known is None or known.budget < budget or known.barred > barred:
            known = self._scopes[opening.cases] = Scope(
                self._workshop, opening.cases, barred, budget
            )
        return known.without(barred)

    def _choose(self, problem: Problem) -> None:
        room = self._room(Clause(problem))
        for choice in choices(problem, room) if room >= 0 else ():
            self._inquiry.progress("Choosing conditions", len(self._found), len(self._found) + 1)
            if choice.best and self._room(choice.best) >= -_MARGIN:
                clause = choice.best.settled()
                clause = replace(clause, partners=tuple(problem.partners(clause)))
                if self._earns_its_size(clause):
                    self._found.append((clause, choice))

    def _room(self, clause: Clause) -> float:
        """How much a clause may grow, alone or with partners that mend the rest of its steps."""
        errors = int(self._workshop.table.wrong[clause.steps].sum())
        in_all = self._allowance(errors) - _LEAST_PARTNER
        return max(self._allowance(len(clause.mended)), in_all) - clause.cost

    def _allowance(self, reach: int) -> float:
        """The size beyond which a rule that mends so many errors could not win."""
        beaten = (
            largest_rival(clause.cost + _MARGIN, len(clause.mended) - reach, self._language)
            for clause, _ in self._found
            if len(clause.mended) >= reach
        )
        return min([self._language.size("evidence") * reach, *beaten])

    def _finalists(self) -> list[tuple[float, Clause]]:
        """The best clauses and their close rivals, each said once."""
        best = ranked(self._found, lambda each: (each[0].cost, each[0].mended), self._language)
        clauses = [clause for clause, _ in self._found]
        for _, (clause, choice) in best[:_CHOICES_REFINED]:
            rivals = (each.settled() for each in choice.near_best()[1:] if each.mended)
            for rival in rivals:
                suited = (h for h in clause.partners if not (h.ordinary & rival.fires).any())
                clauses.append(replace(rival, partners=tuple(suited)))
        self._clauses = [each for each in clauses if self._earns_its_size(each)]
        distinct: dict[object, tuple[float, Clause]] = {}
        for score, clause in self._ranked(self._clauses, surprising=True):
            distinct.setdefault(clause.behaviour, (score, clause))
        return list(distinct.values())

    def _ranked(
        self, clauses: Iterable[Clause], *, surprising: bool = False
    ) -> list[tuple[float, Clause]]:
        def measure(clause: Clause) -> tuple[float, frozenset[int]]:
            return clause.cost + (self._surprise(clause) if surprising else 0), clause.mended

        return ranked(clauses, measure, self._language)

    def _surprise(self, clause: Clause) -> float:
        """It only compares rules that explain the same, and a policy must not pass for a rule."""
        alike = (each.surprise for each in self._clauses if each.mended == clause.mended)
        return min(_MOST_SURPRISE, clause.surprise - min(alike)) if clause.surprise else 0

    def _earns_its_size(self, clause: Clause) -> bool:
        return self._language.size("evidence") * len(clause.mended) > clause.cost
