"""Finds the wires of a circuit that are the same in every state that play reaches.

Each wire is followed on its own, so a value may be thought possible that never comes about.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from ruleshift.asp.circuit.gates import FIRST_PROPOSITION, TRUE, AnyOf, Circuit, Wire
from ruleshift.asp.rules import State


def possible_wires(circuit: Circuit, start: State) -> frozenset[Wire]:
    """Holds a wire if it may be true, and its negative if it may be false."""
    spread, last = _Spread(), circuit.first_gate + len(circuit.gates)
    spare = count(last)
    for wire, gate in enumerate(circuit.gates, circuit.first_gate):
        if isinstance(gate, AnyOf):
            cases = [next(spare) for _ in gate.cases]
            spread.gate(wire, 1, cases)
            for own, case in zip(cases, gate.cases, strict=True):
                spread.gate(own, len(case), case)
        else:
            spread.gate(wire, gate.bound, gate.inputs, gate.weights)
    given = [TRUE, *(-wire for loop in circuit.loops for wire in loop)]
    for wire, legal in enumerate(circuit.legal, circuit.first_move):
        spread.gate(wire, 1, [legal])
        given.append(-wire)
    for wire, (fluent, value) in enumerate(circuit.propositions, FIRST_PROPOSITION):
        spread.gate(wire, 1, [circuit.next[wire - FIRST_PROPOSITION]])
        given.append(wire if start[fluent] == value else -wire)
    return frozenset(each for each in spread.reached(given) if abs(each) < last)


class _Spread:
    """A wire may be true once enough of its inputs may, and false once too many may be false."""

    def __init__(self) -> None:
        self._lacking: dict[Wire, int] = {}
        self._effects: dict[Wire, list[tuple[Wire, int]]] = defaultdict(list)

    def gate(
        self, wire: Wire, bound: int, inputs: Sequence[Wire], weights: Sequence[int] = ()
    ) -> None:
        weights = weights or [1] * len(inputs)
        self._lacking[wire], self._lacking[-wire] = bound, sum(weights) - bound + 1
        for cause, weight in zip(inputs, weights, strict=True):
            self._effects[cause].append((wire, weight))
            self._effects[-cause].append((-wire, weight))

    def reached(self, given: Iterable[Wire]) -> set[Wire]:
        found = {*given, *(each for each, lacking in self._lacking.items() if lacking <= 0)}
        pending = list(found)
        while pending:
            for effect, weight in self._effects.get(pending.pop(), ()):
                self._lacking[effect] -= weight
                if self._lacking[effect] <= 0 and effect not in found:
                    found.add(effect)
                    pending.append(effect)
        return found
