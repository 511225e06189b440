"""Maps batches of states to one representative of each symmetric set, without listing the group.

A symmetry is one choice at each level of a chain of stabilisers. The choices are made in turn, to
minimise a hash that the later ones cannot change. All that tie go on, up to BEAM for each state.
Past that the result is still symmetric to the state, but two symmetric states may get different
ones, which costs a transposition table a hit and never a wrong answer.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.circuit.gates import FIRST_PROPOSITION, Wire
from ruleshift.asp.game import Flags, Floats, Game, Integers
from ruleshift.reasoner.analysis.automorphisms import Chain, orbits
from ruleshift.reasoner.analysis.formulas import Formulas
from ruleshift.reasoner.analysis.inputs import Moves, Propositions

BEAM = 64

_CELLS_A_BATCH = 200_000


@dataclass(frozen=True)
class Canonical:
    """The images of a batch of states, and which symmetry gave each.

    states   (n, fluents)
    choices  (n, levels)   all 0 for a state that is left as it is
    """

    states: Integers
    choices: Integers
    _canoniser: Canoniser

    def forward(self, moves: Integers, rows: Integers | None = None) -> Integers:
        """Moves in the given states as moves in their images. `rows` says whose each move is."""
        return self._canoniser.mapped(moves, self._choices_of(rows), backward=False)

    def backward(self, moves: Integers, rows: Integers | None = None) -> Integers:
        """Moves in the images as moves in the given states."""
        return self._canoniser.mapped(moves, self._choices_of(rows), backward=True)

    def _choices_of(self, rows: Integers | None) -> Integers:
        return self.choices if rows is None else self.choices[rows]


@dataclass(frozen=True)
class _Choices:
    """A level's symmetries, the identity first.

    Each has a column in `weights`, which hashes what the later levels cannot change of a state's
    image, and one in `prints`, which hashes all of it.
    """

    sources: Integers
    backward: Integers
    forward: Integers
    weights: Floats
    prints: Floats


class Canoniser:
    def __init__(
        self,
        game: Game,
        formulas: Formulas | None,
        chain: Chain,
        propositions: Sequence[Wire],
        moves: Sequence[Wire],
    ) -> None:
        self._width, self._levels = len(game.fluents), _levels(chain, len(propositions), len(moves))
        if formulas:
            circuit = formulas.circuit
            wires = range(FIRST_PROPOSITION, circuit.first_move)
            self._possible = Propositions(game, circuit, sorted(formulas.possible & set(wires)))
            self._propositions = Propositions(game, circuit, propositions)
            self._moves = Moves(game, list(map(formulas.move, moves)))

    def canonical(self, states: Integers) -> Canonical:
        choices = np.zeros((len(states), len(self._levels)), np.int64)
        if self._levels:
            rows = self._covered(states)
            size = max(_CELLS_A_BATCH // len(self._propositions.slots), 1)
            for first in range(0, len(rows), size):
                batch = rows[first : first + size]
                choices[batch] = self._best(self._propositions.holding(states[batch]))
        return self._applied(states, choices)

    def images(self, states: Integers, random: np.random.Generator) -> Canonical:
        choices = np.zeros((len(states), len(self._levels)), np.int64)
        if self._levels:
            rows, sizes = self._covered(states), [len(level.sources) for level in self._levels]
            choices[rows] = random.integers(sizes, size=(len(rows), len(sizes)))
        return self._applied(states, choices)

    def mapped(self, moves: Integers, choices: Integers, *, backward: bool) -> Integers:
        if not self._levels:
            return moves.copy()
        places = given = self._moves.places(np.arange(moves.shape[1]), moves)
        steps = list(zip(self._levels, choices.T, strict=True))
        for level, chosen in reversed(steps) if backward else steps:
            places = (level.backward if backward else level.forward)[chosen[:, None], places]
        return np.where(given < 0, moves, self._moves.codes[places])

    def _covered(self, states: Integers) -> Integers:
        """Nothing is known of a state with a value that play cannot reach."""
        return np.flatnonzero(self._possible.holding(states).sum(axis=1) == self._width)

    def _best(self, holding: Flags) -> Integers:
        owners = np.arange(len(holding))
        choices = np.zeros((len(holding), 0), np.int64)
        for level in self._levels:
            hashes = holding @ level.weights
            least = np.minimum.reduceat(hashes.min(axis=1), _firsts(owners))
            parents, chosen = np.nonzero(hashes == least[owners, None])
            prints = (holding @ level.prints)[parents, chosen]
            kept = _distinct(owners[parents], prints)
            parents, chosen = parents[kept], chosen[kept]
            holding = holding[parents[:, None], level.sources[chosen]]
            owners, choices = owners[parents], np.column_stack([choices[parents], chosen])
        return choices[_firsts(owners)]

    def _applied(self, states: Integers, choices: Integers) -> Canonical:
        images, moved = states.copy(), np.flatnonzero(choices.any(axis=1))
        if len(moved):
            holding = self._propositions.holding(states[moved])
            for level, chosen in zip(self._levels, choices[moved].T, strict=True):
                holding = np.take_along_axis(holding, level.sources[chosen], axis=1)
            rows, held = np.nonzero(holding)
            images[moved[rows], self._propositions.slots[held]] = self._propositions.codes[held]
        return Canonical(images, choices, self)


def _levels(chain: Chain, propositions: int, moves: int) -> list[_Choices]:
    size, levels = propositions + moves, list[_Choices]()
    generators: list[Integers] = []
    fine = _weights(propositions)
    for level in reversed(chain.levels):
        coarse = fine[orbits(generators, propositions)]
        generators += [generator[:size] for generator in level.generators]
        found, seen = [np.arange(size)], {level.base}
        for known in found:
            for generator in generators:
                if (image := int(generator[known[level.base]])) not in seen:
                    seen.add(image)
                    found.append(generator[known])
        table = np.array(found)
        sources, backward = table[:, :propositions], table[:, propositions:] - propositions
        targets = sources.argsort().T
        levels.append(
            _Choices(sources, backward, backward.argsort(), coarse[targets], fine[targets])
        )
    return levels[::-1]


def _weights(count: int) -> Floats:
    """Whole numbers so small that every sum of them is exact."""
    return np.random.default_rng(0).integers(2**53 // (count + 1), size=count).astype(np.float64)


def _firsts(owners: Integers) -> Integers:
    return np.flatnonzero(np.diff(owners, prepend=-1))


def _distinct(owners: Integers, prints: Floats) -> Integers:
    """For each owner, the places of up to BEAM different prints."""
    order = np.lexsort((prints, owners))
    order = order[
        (np.diff(owners[order], prepend=-1) != 0) | (np.diff(prints[order], prepend=0) != 0)
    ]
    rank = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    return np.extract(rank < BEAM, order)
