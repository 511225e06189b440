"""What an agent takes the rules to be: the published ones, under an overlay that it learned."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from ruleshift.asp.engines import engine_of, game_for
from ruleshift.asp.game import Game
from ruleshift.asp.language.reading import parse_layer
from ruleshift.reasoner.diagnosis.novelties import Novelty
from ruleshift.reasoner.diagnosis.report import Diagnosis

_MOST_RIVALS = 2


@dataclass(frozen=True)
class Belief:
    """With no rules, it is that the published ones hold. Each rival is a whole other overlay.

    `doubts` says in words what the evidence left open when the rules were learned.
    """

    rules: tuple[str, ...] = ()
    summaries: tuple[str, ...] = ()
    settled: bool = True
    rivals: tuple[tuple[str, ...], ...] = ()
    doubts: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, diagnosis: Diagnosis) -> Belief:
        theory = diagnosis.inquiry.theory
        overrides = (f"override({name}, {value})." for name, value in theory.parameters.items())
        rules = (*theory.rules, *overrides)
        explained = [each for each in diagnosis.novelties if each.hypothesis]
        return cls(
            rules,
            tuple(each.summary for each in explained),
            all(each.settled for each in explained),
            tuple(_rivals(diagnosis, rules))[:_MOST_RIVALS],
            tuple(doubt for each in explained for doubt in _doubts(each)),
        )

    def overlay(self) -> str:
        doubts = (f"Not settled: when this was learned, {doubt}." for doubt in self.doubts)
        lines = (*map(_comment, self.summaries), *self.rules, *map(_comment, doubts))
        return "".join(f"{line}\n" for line in lines)


@lru_cache(maxsize=8)
def under(published: Game, rules: tuple[str, ...]) -> Game:
    """Raises InputError if the rules do not load."""
    if not rules:
        return published
    layer = parse_layer("\n".join(rules), "<learned>")
    return game_for(published.rules.with_overlays(layer), engine_of(published))


def _comment(text: str) -> str:
    return f"% {' '.join(text.split())}"


def _doubts(novelty: Novelty) -> list[str]:
    if novelty.settled or novelty.hypothesis is None:
        return []
    doubts = [f"the evidence showed only that {each}" for each in novelty.hypothesis.bounds]
    doubts += [f"`{each}` was only presumed" for each in novelty.hypothesis.presumed]
    doubts += [f"it could also be that {each.hypothesis.summary}" for each in novelty.rivals[:1]]
    return doubts or ["there was little evidence for it"]


def _rivals(diagnosis: Diagnosis, rules: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Those that some move would tell from the leader."""
    for novelty in diagnosis.novelties:
        others = tuple(rule for rule in rules if rule not in novelty.rules)
        yield from (others + each.hypothesis.rules for each in novelty.rivals if each.test)
