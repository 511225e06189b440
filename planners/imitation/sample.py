"""The training examples that rules are learned from, thinned out if they are many."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ruleshift.asp.game import Flags, Floats, Integers
from ruleshift.asp.terms import Term, arguments, signature
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.imitation.glossary import Glossary

MOST_EXAMPLES, MOST_OPTIONS = 20_000, 600_000


@dataclass(frozen=True)
class Sample:
    """Examples are numbered afresh from 0.

    weights  how many training examples each stands for
    options  a row of example and action for each listed legal action, sorted by example
    wanted   for each of those rows, whether it is the one to learn
    made     for each example, the very action that the exemplar took, listed or not
    atoms    a row of example, name and value for all that is seen
    """

    glossary: Glossary
    weights: Floats
    options: Integers
    wanted: Flags
    made: Integers
    atoms: Integers

    def __len__(self) -> int:
        return len(self.weights)

    @cached_property
    def widths(self) -> Integers:
        return np.bincount(self.options[:, 0], minlength=len(self))

    @cached_property
    def exact(self) -> Flags:
        """For each example, whether the action to learn is the very one that was taken."""
        return np.asarray(self.options[self.wanted, 1] == self.made)

    @classmethod
    def of(cls, examples: Examples, training: Flags, random: np.random.Generator) -> Sample:
        targets = _targets(examples)
        chosen, weights = _thinned(examples, training & (targets >= 0), random)
        glossary = Glossary(examples.decisions[0].game)
        kept = examples.listed & chosen[examples.options[:, 0]]
        example, action = examples.options[kept].T
        codes = np.array(list(map(glossary.encode, examples.actions)), np.int64)
        seen = glossary.seen_from(examples.seats[example], codes[action], glossary.decode)
        options = np.column_stack([(chosen.cumsum() - 1)[example], seen])
        atoms = np.concatenate(list(_atoms(examples, chosen, glossary)))
        taken = codes[examples.taken[chosen]]
        made = glossary.seen_from(examples.seats[chosen], taken, glossary.decode)
        return cls(glossary, weights, options, action == targets[example], made, atoms)


def _targets(examples: Examples) -> Integers:
    """The action to learn. For one that was not listed, the listed one nearest in its numbers.

    It is -1 where they all differ in more than that, as no policy could then come close.
    """
    targets, actions = examples.taken.copy(), examples.actions
    firsts = examples.first_options
    for example, taken in examples.options[~examples.listed].tolist():
        others = examples.options[firsts[example] : firsts[example + 1], 1].tolist()
        gaps = ((_gap(actions[taken], actions[other]), other) for other in others if other != taken)
        gap, nearest = min(gaps)
        targets[example] = nearest if gap < np.inf else -1
    return targets


def _gap(one: Term, other: Term) -> float:
    if isinstance(one, int) and isinstance(other, int):
        return abs(one - other)
    if signature(one) != signature(other):
        return np.inf
    return sum(map(_gap, arguments(one), arguments(other)))


def _thinned(
    examples: Examples, usable: Flags, random: np.random.Generator
) -> tuple[Flags, Floats]:
    """Too many examples are thinned out, but not those of a rare situation or a rare answer."""
    most = min(MOST_EXAMPLES, MOST_OPTIONS * len(examples) // len(examples.options))
    if usable.sum() <= most:
        return usable, np.ones(usable.sum())
    marks = random.integers(2**62, size=len(examples.kinds) + 1)
    situations = examples.on_offer @ marks[:-1] + examples.action_kinds[examples.taken] * marks[-1]
    shuffled = random.permutation(np.flatnonzero(usable))
    _, strata, sizes = np.unique(situations[shuffled], return_inverse=True, return_counts=True)
    quota = 1 + np.searchsorted([np.minimum(sizes, n).sum() for n in range(1, most)], most)
    weights = np.zeros(len(examples))
    for stratum, size in enumerate(sizes.tolist()):
        weights[shuffled[strata == stratum][:quota]] = max(1, size / quota)
    return weights > 0, weights[weights > 0]


def _atoms(examples: Examples, chosen: Flags, glossary: Glossary) -> Iterator[Integers]:
    first = 0
    for number, decisions in enumerate(examples.decisions):
        own = chosen[examples.games == number]
        atoms = glossary.atoms(decisions.game, decisions.states[own], decisions.seats[own])
        atoms[:, 0] += first
        first += own.sum()
        yield atoms
