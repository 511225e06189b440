"""New weights as an overlay: by the game's own parameters if it has them, or else by rules."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.model import Model
from ruleshift.asp.terms import Term, arguments
from ruleshift.reasoner.diagnosis.chance.fitting import Fit
from ruleshift.reasoner.diagnosis.chance.weights import Weights
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.suspects import question, read_by
from ruleshift.reasoner.diagnosis.theory import Theory
from ruleshift.reasoner.diagnosis.unrolling import unroll


@dataclass(frozen=True)
class Edit:
    """`revised` has new texts for learned rules, which had to guess a new outcome's weight."""

    rules: tuple[str, ...] = ()
    parameters: Mapping[Term, tuple[Term, Term]] = field(default_factory=dict)
    revised: Mapping[str, str] = field(default_factory=dict)

    def applied_to(self, theory: Theory) -> Theory:
        if self.revised:
            kept = [self.revised.get(rule, rule) for rule in theory.rules]
            theory = replace(theory, rules=()).plus(kept, {})
        return theory.plus(self.rules, self.parameters) if self.rules else theory


class _Change(NamedTuple):
    """With no `old` weight, since that depends on the state, the `new` one multiplies it."""

    outcome: Term
    old: int | None
    new: int


class Writer:
    """Spells out weights for the source of one fit."""

    def __init__(self, inquiry: Inquiry, fit: Fit) -> None:
        self._inquiry, self._fit = inquiry, fit
        self._models: dict[tuple[Point, int], Model] = {}

    def as_parameters(self, weights: Weights) -> Edit | None:
        """Whether the parameters really are the weights is for the caller to try."""
        values: dict[Term, tuple[Term, Term]] = {}
        revised: dict[str, str] = {}
        for outcome, old, new in self._changes(weights):
            if old is None or (name := self._parameter(outcome, old)) is None:
                return None
            if guesses := self._revised("default", name, old, new):
                revised |= guesses
            else:
                values[name] = (old, new)
        rules = tuple(f"override({name}, {new})." for name, (_, new) in values.items())
        return Edit(rules, values, revised)

    def as_rules(self, weights: Weights) -> Edit:
        rules: list[str] = []
        revised: dict[str, str] = {}
        for outcome, old, new in self._changes(weights):
            if old is not None and (guesses := self._revised("chance", outcome, old, new)):
                revised |= guesses
                continue
            was, now = ("Weight", f"{new} * Weight") if old is None else (old, new)
            rules.append(f"retract(chance({outcome}, {old or '_'})).")
            if new:
                rules.append(f"chance({outcome}, {now}) :- was(chance({outcome}, {was})).")
        return Edit(tuple(rules), revised=revised)

    def _changes(self, weights: Weights) -> Iterator[_Change]:
        fit = self._fit
        units = fit.tally.units.tolist()
        for own, steady, old, new in zip(
            fit.kinds.values(), fit.steady, units, weights.values, strict=True
        ):
            if new != old:
                yield from (_Change(outcome, old if steady else None, new) for outcome in own)

    def _parameter(self, outcome: Term, weight: int) -> Term | None:
        """Of those that the weight reads and equals, the one named most like the outcome."""
        draw = next(draw for draw in self._fit.draws if outcome in draw.menu)
        seen = self._inquiry.replays[draw.point.log]
        rules = seen.game.rules
        if draw.when not in self._models:
            state = seen.game.decode_state(unroll(seen, [draw.point.event]).states[draw.depth])
            self._models[draw.when] = rules.model(state, needed_for=[vocabulary.CHANCE])
        read = read_by(rules, self._models[draw.when], [question("chance", outcome, None)])
        equal = (
            name
            for name in read.parameters
            if rules.parameters[name] == weight and name not in seen.log.setup
        )
        parts = {outcome, *arguments(outcome)}
        return max(equal, key=lambda name: len(parts & set(arguments(name))), default=None)

    def _revised(self, predicate: str, subject: Term, old: int, new: int) -> dict[str, str]:
        """An overlay cannot retract its own rules, so a learned one is rewritten instead."""
        head = re.compile(r"\s*".join(map(re.escape, f"{predicate}({subject},{old})")))
        return {
            rule: f"{predicate}({subject}, {new}){rule[found.end() :]}"
            for rule in self._inquiry.theory.rules
            if (found := head.match(rule))
        }
