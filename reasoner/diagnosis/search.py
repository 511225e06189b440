"""Explains discrepancies one change at a time, until none is left or nothing more fits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import functor
from ruleshift.reasoner.diagnosis.discrepancies import EFFECTS, Discrepancy
from ruleshift.reasoner.diagnosis.hypotheses import Trial
from ruleshift.reasoner.diagnosis.induction.search import Learner
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.language import Language
from ruleshift.reasoner.diagnosis.parameters import ParameterSearch

_SEEDS_A_CLUSTER = 3


class Search:
    """Remembers the discrepancies that nothing explained, so as not to try them again."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._in_vain: set[Discrepancy] = set()

    def next_change(self, inquiry: Inquiry) -> list[Trial]:
        """Rival explanations of some discrepancies, best first, or none.

        Plain changes of a parameter go first: they are cheap, and clear the view for the rest.
        """
        clusters = _clusters(inquiry)
        seeds = [
            (seed, cluster)
            for cluster in clusters
            for seed in _seeds(cluster)
            if inquiry.misses[seed] not in self._in_vain
        ]
        searches = {seed: ParameterSearch(inquiry, seed, self._language) for seed, _ in seeds}
        found: dict[Point, list[Trial]] = {}
        for done, (seed, cluster) in enumerate(seeds):
            inquiry.progress("Trying parameters", done, len(seeds))
            if seed == cluster[0] or not found.get(cluster[0]):
                found[seed] = self._ranked(list(searches[seed].likely()))
                if self._conclusive(found[seed], cluster):
                    return found[seed]
        learner = None
        for done, (seed, cluster) in enumerate(seeds):
            inquiry.progress("Learning rules", done, len(seeds))
            trials = self._ranked([*found.get(seed, ()), *searches[seed].unlikely()])
            if not self._conclusive(trials, cluster):
                learner = learner or Learner(inquiry, self._language)
                trials = self._ranked([*trials, *learner.trials(seed)])
            while trials and not _loads(trials[0]):
                trials.pop(0)
            if trials:
                return trials
            self._in_vain.add(inquiry.misses[seed])
        return []

    def size(self, trial: Trial) -> int:
        return trial.hypothesis.size + (self._language.size("onset") if trial.onset else 0)

    def _ranked(self, trials: Sequence[Trial]) -> list[Trial]:
        """A change in mid-log can explain any one step, so it must earn its size."""
        worth = self._language.size("evidence")
        credible = (
            trial
            for trial in trials
            if not trial.onset or worth * len(trial.mended) > self.size(trial)
        )
        ranked = sorted(credible, key=lambda trial: self.size(trial) - worth * trial.errors_mended)
        distinct: dict[tuple[str, ...], Trial] = {}
        for trial in ranked:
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
