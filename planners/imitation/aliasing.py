"""Finds decisions that look the same to a learner, but in which the exemplar acted differently.

No model can get both right. If their states differ, the features may hide what mattered. If they
do not, the exemplar plays by chance, or by something that is not in the state.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Integers
from ruleshift.asp.language.vocabulary import FEATURE
from ruleshift.asp.problems import Location
from ruleshift.asp.rules import State
from ruleshift.asp.terms import Term
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.imitation.glossary import Glossary
from ruleshift.reasoner.phrases import listed

_MOST_PAIRS, _MOST_NAMED, _MOST_TRIED = 5, 4, 200


@dataclass(frozen=True)
class Pair:
    """Two such decisions. `hidden` has the fluents in which their states differ, unseen."""

    places: tuple[Location, Location]
    actions: tuple[Term, Term]
    hidden: tuple[Term, ...]

    def __str__(self) -> str:
        first, second = (f"{x} at {y}" for x, y in zip(self.actions, self.places, strict=True))
        named = listed(self.hidden, _MOST_NAMED)
        why = (
            f"The states differ in {named}, which the features do not show."
            if self.hidden
            else "The states are the same too, so the player draws lots, or goes by something else."
        )
        return f"  {first}\n  {second}\n  {why}"

    def as_json(self) -> dict[str, object]:
        decisions = [
            {"file": place.file, "line": place.line, "action": str(action)}
            for place, action in zip(self.places, self.actions, strict=True)
        ]
        return {"decisions": decisions, "hidden": list(map(str, self.hidden))}


@dataclass(frozen=True)
class Aliasing:
    """`decisions` counts those in such pairs. No model agrees with more than `ceiling` of all."""

    decisions: int
    ceiling: float
    pairs: tuple[Pair, ...]

    @classmethod
    def of(cls, examples: Examples) -> Aliasing:
        looks, answers = _looks(examples)
        cells, firsts, counts = np.unique(
            np.column_stack([looks, answers]), axis=0, return_index=True, return_counts=True
        )
        _, starts, widths = np.unique(cells[:, 0], return_index=True, return_counts=True)
        mixed = starts[widths > 1]
        found = [_pair(examples, *firsts[at : at + 2]) for at in mixed[:_MOST_TRIED].tolist()]
        # A pair that differs in little shows best what is missing.
        found.sort(key=lambda pair: len(pair.hidden) or np.inf)
        return cls(
            int(np.add.reduceat(counts, starts)[widths > 1].sum()),
            float(np.maximum.reduceat(counts, starts).sum() / len(examples)),
            tuple(found[:_MOST_PAIRS]),
        )

    def __str__(self) -> str:
        if not self.pairs:
            return "The features tell apart all the states in which the player acted differently."
        return (
            f"The features cannot tell apart {self.decisions:,} decisions in which the player "
            f"acted differently, so no model can agree with more than {self.ceiling:.1%} of all. "
            f"For example:\n{self.pairs[0]}"
        )

    def as_json(self) -> dict[str, object]:
        pairs = [pair.as_json() for pair in self.pairs]
        return {"decisions": self.decisions, "ceiling": self.ceiling, "pairs": pairs}


def _looks(examples: Examples) -> tuple[Integers, Integers]:
    """For each example, a 64-bit hash of what is seen and what is legal; and what was done."""
    glossary = Glossary(examples.decisions[0].game)
    looks = np.concatenate(list(_hashes_seen(examples, glossary)))
    codes = np.array(list(map(glossary.encode, examples.actions)), np.int64)
    example, action = examples.options[examples.listed].T
    legal = glossary.seen_from(examples.seats[example], codes[action], glossary.decode)
    np.add.at(looks, example, _scrambled(legal))
    return looks, glossary.seen_from(examples.seats, codes[examples.taken], glossary.decode)


def _hashes_seen(examples: Examples, glossary: Glossary) -> Iterator[Integers]:
    for decisions in examples.decisions:
        rows, names, values = glossary.atoms(decisions.game, decisions.states, decisions.seats).T
        hashes = np.zeros(len(decisions), np.int64)
        np.add.at(hashes, rows, _scrambled(_scrambled(names) + values))
        yield hashes


def _scrambled(numbers: Integers) -> Integers:
    """Products wrap round, which is what mixes the bits."""
    for factor in (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x14057B7EF767814F):
        numbers = (numbers ^ (numbers >> 31) ^ 1) * factor
    return numbers


def _pair(examples: Examples, one: int, other: int) -> Pair:
    one, other = sorted((one, other))
    ours, theirs = _state(examples, one), _state(examples, other)
    return Pair(
        (examples.location(one), examples.location(other)),
        (examples.actions[examples.taken[one]], examples.actions[examples.taken[other]]),
        tuple(fluent for fluent in ours if ours[fluent] != theirs.get(fluent))
        if examples.decisions[0].game.rules.derives(FEATURE)
        else (),
    )


def _state(examples: Examples, example: int) -> State:
    decisions, place = examples.origin(example)
    return decisions.game.decode_state(decisions.states[place])
