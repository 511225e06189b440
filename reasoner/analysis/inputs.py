"""Translates between a game's arrays and the propositions and moves of its circuit."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import reduce
from operator import and_

import numpy as np

from ruleshift.asp.circuit.gates import FIRST_PROPOSITION, TRUE, Circuit, Wire
from ruleshift.asp.game import NO_MOVE, Flags, Game, Integers
from ruleshift.asp.terms import Term
from ruleshift.reasoner.analysis.formulas import Formula, Formulas, Node


class Propositions:
    """Some wires for the values of fluents. Each has its fluent's slot and its value's code."""

    def __init__(self, game: Game, circuit: Circuit, wires: Sequence[Wire]) -> None:
        pairs = [circuit.propositions[wire - FIRST_PROPOSITION] for wire in wires]
        self.slots = np.array([game.slots[fluent] for fluent, _ in pairs], np.int64)
        self.codes = np.array([game.encode(value) for _, value in pairs], np.int64)

    def holding(self, states: Integers) -> Flags:
        holds: Flags = states[:, self.slots] == self.codes
        return holds


class Moves:
    """Some players, each with an action, whose code is in `codes`."""

    def __init__(self, game: Game, pairs: Sequence[tuple[Term, Term]]) -> None:
        self._movers = len(game.movers)
        movers = np.array([game.movers.index(player) for player, _ in pairs], np.int64)
        self.codes = np.array([game.encode(action) for _, action in pairs], np.int64)
        keys = self.codes * self._movers + movers
        # The last entry matches nothing, and catches searches past the end.
        self._places = np.append(np.argsort(keys), -1)
        self._keys = np.append(np.sort(keys), np.iinfo(np.int64).max)

    def places(self, movers: Integers, actions: Integers) -> Integers:
        """Where each mover's action is among the pairs, or -1."""
        keys = actions * self._movers + movers
        found = np.searchsorted(self._keys, keys)
        return np.where((self._keys[found] == keys) & (actions != NO_MOVE), self._places[found], -1)


def evaluated(
    game: Game, formulas: Formulas, wanted: Collection[Formula], states: Integers
) -> dict[Formula, Flags]:
    """Whether each formula, which may read no move, holds in each state."""

    def packed(flags: Flags) -> int:
        return int.from_bytes(np.packbits(flags).tobytes())

    def lanes(formula: Formula) -> int:
        return values[formula] if formula > 0 else values[TRUE] ^ values[-formula]

    def unpacked(formula: Formula) -> Flags:
        data = np.frombuffer(lanes(formula).to_bytes((len(states) + 7) // 8), np.uint8)
        return np.unpackbits(data, count=len(states)).astype(bool)

    def value_of(node: Node) -> int:
        if node.weights:
            return packed(np.dot(node.weights, list(map(unpacked, node.parts))) >= node.bound)
        return reduce(and_, map(lanes, node.parts))

    wires, numbers = list(formulas.next), formulas.needed_for(wanted)
    holding = Propositions(game, formulas.circuit, wires).holding(states)
    values = dict(zip(wires, map(packed, holding.T), strict=True)) | dict.fromkeys(numbers, 0)
    values[TRUE] = packed(np.ones(len(states), bool))
    formulas.settle(values, value_of, numbers)
    return {formula: unpacked(formula) for formula in wanted}
