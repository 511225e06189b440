"""What a search has found so far: its trials, written up as novelties."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ruleshift.reasoner.diagnosis.classes import classify
from ruleshift.reasoner.diagnosis.discrepancies import Kind, NoveltyClass
from ruleshift.reasoner.diagnosis.hypotheses import Trial
from ruleshift.reasoner.diagnosis.inquiry import Inquiry
from ruleshift.reasoner.diagnosis.language import Language
from ruleshift.reasoner.diagnosis.novelties import LEAST_SHOWN, MOST_RIVALS, Novelty, Onset, Rival
from ruleshift.reasoner.diagnosis.ranking import posteriors
from ruleshift.reasoner.diagnosis.search import Search
from ruleshift.reasoner.diagnosis.telling import telling_case

# A hypothesis that takes this many bits more than the leader has too small a share to show.
_HOPELESS = 8


@dataclass(frozen=True)
class Findings:
    """Some novelties, and the inquiry under them."""

    inquiry: Inquiry
    novelties: tuple[Novelty, ...]

    @property
    def shortfall(self) -> tuple[int, float]:
        """Lower for findings that leave less unexplained, and then for shorter ones."""
        sizes = (each.hypothesis.size for each in self.novelties if each.hypothesis)
        return len(self.inquiry.unexplained), sum(sizes)

    def extended(self, language: Language, *, plain: bool = False) -> Iterator[Findings]:
        """With one more change each time, until nothing is left or nothing more fits."""
        found, search = self, Search(language, plain=plain)
        while found.inquiry.misses and (trials := search.next_change(found.inquiry)):
            found = Findings(trials[0].outcome, _with(found.novelties, _novelty(trials, search)))
            yield found


def _novelty(trials: Sequence[Trial], search: Search) -> Novelty:
    leader, rivals = trials[0], []
    for trial in trials[1 : 1 + MOST_RIVALS]:
        explains_as_much = len(leader.errors_mended - trial.errors_mended) <= 1
        if explains_as_much and search.size(trial) < search.size(leader) + _HOPELESS:
            test = telling_case(leader.after, trial.after)
            # Rules that never differ in play are one rule, said in two ways.
            if test or trial.hypothesis.parameters:
                rivals.append((trial, test))
    weighed = [leader, *(trial for trial, _ in rivals)]
    odds = posteriors([(search.size(each), -len(each.errors_mended)) for each in weighed])
    evidence = list(leader.mended.values())
    return Novelty(
        classify(leader.before.theory.game.rules, evidence, leader.hypothesis),
        evidence,
        leader.hypothesis,
        odds[0],
        [
            Rival(trial.hypothesis, share, test)
            for (trial, test), share in zip(rivals, odds[1:], strict=True)
            if share >= LEAST_SHOWN
        ],
        _onset(leader),
    )


def _onset(trial: Trial) -> Onset | None:
    if trial.onset is None:
        return None
    return Onset(
        trial.after.misses[max(trial.earlier)].location, trial.mended[trial.onset].location
    )


def _with(novelties: Sequence[Novelty], new: Novelty) -> tuple[Novelty, ...]:
    """A new rule joins the novelty that it completes, if there is one."""
    for index, old in enumerate(novelties):
        if _completes(new, old):
            return (*novelties[:index], old.joined(new), *novelties[index + 1 :])
    return (*novelties, new)


def _completes(new: Novelty, old: Novelty) -> bool:
    if any(each.hypothesis and each.hypothesis.parameters for each in (new, old)):
        return False
    if old.evidence[0].kind == Kind.UNKNOWN_FLUENT:
        fluents = {one.name for each in old.evidence for one in each.differences}
        return all(each.errors & fluents for each in new.evidence)
    ours, theirs = ({each.location for each in novelty.evidence} for novelty in (new, old))
    return ours <= theirs if old.novelty_class == NoveltyClass.NEW_ENTITY else ours == theirs
