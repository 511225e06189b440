"""Explains discrepancies one change at a time, until none is left or nothing more fits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import dropwhile

from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import functor
from ruleshift.reasoner.diagnosis.discrepancies import EFFECTS, Discrepancy
from ruleshift.reasoner.diagnosis.effort import Work
from ruleshift.reasoner.diagnosis.hypotheses import Trial
from ruleshift.reasoner.diagnosis.induction.search import Learner
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.language import Language
from ruleshift.reasoner.diagnosis.parameters import ParameterSearch
from ruleshift.reasoner.diagnosis.ranking import ranked

_SEEDS_A_CLUSTER = 3


class Search:
    """Remembers the discrepancies that nothing explained, so as not to try them again.

    A `plain` search stops at the parameters that clear a whole kind of discrepancy.
    """

    def __init__(self, language: Language, *, plain: bool = False) -> None:
        self._language = language
        self._plain = plain
        self._in_vain: set[Discrepancy] = set()

    def next_change(self, inquiry: Inquiry) -> list[Trial]:
        """Rival explanations of some discrepancies, best first, or none.

        Plain changes of a parameter go first: they are cheap, and clear the view for the rest.
        Of those, one with no rival goes first, because it may tell the rivals of another apart.
        """
        clusters = [
            cluster
            for cluster in _clusters(inquiry)
            if not self._in_vain.issuperset(inquiry.misses[point] for point in cluster)
        ]
        searches = cache(lambda seed: ParameterSearch(inquiry, seed, self._language))
        likely: list[list[Trial]] = []
        for done, cluster in enumerate(clusters):
            inquiry.begin(Work.CLUSTER, "Trying parameters", done, len(clusters))
            tried = (list(searches(seed).likely()) for seed in _seeds(cluster))
            likely.append(self._ranked(next(filter(None, tried), [])))
            if self._conclusive(likely[-1], cluster) and len(likely[-1]) == 1:
                return likely[-1]
        for trials, cluster in zip(likely, clusters, strict=True):
            if self._conclusive(trials, cluster):
                return trials
        if self._plain:
            return []
        learner = cache(lambda: Learner(inquiry, self._language))
        for done, (trials, cluster) in enumerate(zip(likely, clusters, strict=True)):
            inquiry.begin(Work.CLUSTER, "Learning rules", done, len(clusters))
            trials = self._ranked([*trials, *searches(cluster[0]).unlikely()])
            if not self._conclusive(trials, cluster):
                trials = self._ranked([*trials, *learner().trials(cluster)])
            if trials := list(dropwhile(lambda trial: not _loads(trial), trials)):
                return trials
            self._in_vain.update(inquiry.misses[point] for point in cluster)
        return []

    def size(self, trial: Trial) -> float:
        changes = bool(trial.earlier) + bool(trial.later)
        return trial.hypothesis.size + changes * self._language.size("onset")

    def _ranked(self, trials: Sequence[Trial]) -> list[Trial]:
        """A change in mid-log can explain any one step, so it must earn its size."""
        worth = self._language.size("evidence")
        credible = (t for t in trials if not t.broken or worth * len(t.mended) > self.size(t))
        distinct: dict[tuple[str, ...], Trial] = {}
        for _, trial in ranked(credible, lambda t: (self.size(t), t.errors_mended), self._language):
            distinct.setdefault(trial.hypothesis.rules, trial)
        return list(distinct.values())

    def _conclusive(self, trials: Sequence[Trial], cluster: Sequence[Point]) -> bool:
        """The best is a plain change of a number, and clears every discrepancy of its kind."""
        if not trials:
            return False
        best, plain = trials[0], self._language.size("parameter_out_of_range")
        return self.size(best) <= plain and all(point in best.mended for point in cluster)


def _clusters(inquiry: Inquiry) -> list[list[Point]]:
    """Discrepancies that look alike, in the order in which each kind first shows."""
    clusters: dict[object, list[Point]] = {}
    for point, miss in inquiry.misses.items():
        kinds = frozenset(map(functor, miss.errors)) if miss.kind in EFFECTS else None
        clusters.setdefault((miss.pattern, kinds), []).append(point)
    return list(clusters.values())


def _seeds(cluster: Sequence[Point]) -> Iterator[Point]:
    yield from dict.fromkeys(
        cluster[len(cluster) * part // _SEEDS_A_CLUSTER] for part in range(_SEEDS_A_CLUSTER)
    )


def _loads(trial: Trial) -> bool:
    try:
        trial.after.theory.check()
    except InputError:
        return False
    return True
