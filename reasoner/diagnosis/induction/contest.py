"""The clauses found so far for some discrepancies, and what it would take to beat them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ruleshift.reasoner.diagnosis.induction.choosing import Choice
from ruleshift.reasoner.diagnosis.induction.clauses import Clause, Opening
from ruleshift.reasoner.diagnosis.induction.comparisons import Test
from ruleshift.reasoner.diagnosis.induction.conditions import OneOf
from ruleshift.reasoner.diagnosis.induction.presuming import Presumer
from ruleshift.reasoner.diagnosis.language import Language
from ruleshift.reasoner.diagnosis.ranking import largest_rival, ranked

# Rules that take more bits than this beyond the best are not worth finding, nor naming as rivals.
MARGIN = 4
_CHOICES_REFINED = 4
_LEAST_PARTNER = 8
_FAR_FEWER = 4
_MOST_SURPRISE = 8
_FEW_VALUES = 12


class Finalist(NamedTuple):
    """`size` counts how surprising the players' choices would be. The lowest `score` is best."""

    clause: Clause
    size: float
    score: float


class Contest:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._entries: dict[Clause, Choice] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def enter(self, clause: Clause, choice: Choice) -> None:
        if self._eligible(clause):
            self._entries[clause] = choice

    def best_first(self, clauses: Iterable[Clause] | None = None) -> list[Clause]:
        """Some clauses, or those that were entered."""
        rivals = self._entries if clauses is None else clauses
        return [each for _, each in ranked(rivals, lambda c: (c.cost, c.mended), self._language)]

    def allowance(self, reach: int) -> float:
        """The size beyond which a rule that mends so many errors could not win."""
        beaten = (
            largest_rival(clause.cost + MARGIN, len(clause.mended) - reach, self._language)
            for clause in self._entries
            if len(clause.mended) >= reach
        )
        return min([self._language.size("evidence") * reach, *beaten])

    def room(self, clause: Clause) -> float:
        """How much a clause may grow, alone or with partners that mend the rest of its steps."""
        errors = int(clause.problem.scope.table.wrong[clause.steps].sum())
        with_partners = self.allowance(errors) - _LEAST_PARTNER
        return max(self.allowance(len(clause.mended)), with_partners) - clause.cost

    def outdoes(self, opening: Opening) -> bool:
        """One rule mends as much already, from a trigger that is far more to the point."""
        return any(
            len(clause.mended) >= opening.reach
            and not clause.partners
            and len(clause.problem.scope.steps) * _FAR_FEWER < len(opening.cases.steps)
            for clause in self._entries
        )

    def finalists(self) -> list[Finalist]:
        """The best clauses and their close rivals, each said once."""
        clauses = list(self._entries)
        for clause in self.best_first()[:_CHOICES_REFINED]:
            near = (each.settled() for each in self._entries[clause].near_best()[1:] if each.mended)
            for rival in near:
                suited = (h for h in clause.partners if not (h.ordinary & rival.fires).any())
                clauses.append(replace(rival, partners=tuple(suited)))
        presumer = cache(Presumer)
        clauses = [presumer(c.problem).narrowed(c) for c in clauses if self._eligible(c)]
        surprise = {clause: _surprise(clause, clauses) for clause in clauses}
        distinct: dict[object, Finalist] = {}
        for score, each in ranked(
            clauses, lambda c: (c.cost + surprise[c], c.mended), self._language
        ):
            distinct.setdefault(each.behaviour, Finalist(each, each.size + surprise[each], score))
        return list(distinct.values())

    def _eligible(self, clause: Clause) -> bool:
        earned = self._language.size("evidence") * len(clause.mended) > clause.cost
        return earned and not _memorises(clause)


def _memorises(clause: Clause) -> bool:
    """It picks out its only step by an exact number, or by several limits."""
    conditions = [each.condition for each in clause.conditions]
    limits = sum(isinstance(each, Test) for each in conditions)
    exact = any(
        isinstance(each, OneOf) and each.column.numeric and len(each.column.distinct) > _FEW_VALUES
        for each in conditions
    )
    return len(clause.steps) == 1 and (exact or limits > 1)


def _surprise(clause: Clause, among: Sequence[Clause]) -> float:
    """It only compares rules that explain the same, and a policy must not pass for a rule."""
    alike = (each.surprise for each in among if each.mended == clause.mended)
    return min(_MOST_SURPRISE, clause.surprise - min(alike)) if clause.surprise else 0
