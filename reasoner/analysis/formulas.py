"""A circuit in a normal form, which forgets how the author divided the rules among predicates.

Constants are folded, nested conjunctions and disjunctions are flattened, and equal formulas are
one node. So rows, columns and diagonals all become lines, whatever they were called. A formula is
a node's number, or the negative of that for its negation. Inputs keep the numbers of their wires.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple, TypeAlias

from ruleshift.asp.circuit.gates import FALSE, FIRST_PROPOSITION, TRUE, AnyOf, Circuit, Gate, Wire
from ruleshift.asp.rules import State
from ruleshift.asp.terms import Term
from ruleshift.reasoner.analysis.counting import Tally, extended, tally_of
from ruleshift.reasoner.analysis.reachability import possible_wires

Formula: TypeAlias = int

# A conjunction is left nested if flattening would make this many copies of its parts, and all are
# once there are this many parts in all.
_MOST_COPIES = 2000
_MOST_PARTS = 3_000_000


class Node(NamedTuple):
    """A conjunction of its parts or, with `weights`, true when those of true parts reach `bound`.

    A `recursive` node has one part, which leads back to it, and is true only if it must be.
    """

    parts: tuple[Formula, ...]
    weights: tuple[int, ...] = ()
    bound: int = 0
    recursive: bool = False


class Formulas:
    """They agree with the circuit in each state that play reaches; `legal`, only before the end.

    values    the wires of the values that each fluent may take, for those with more than one
    legal     for the wire of each move that may be made, when it is legal
    next      for each wire in `values`, when it holds after the moves
    goals     when a player has a payoff, for those that they may have
    opposite  for the first wire of a fluent with two values, the second, which is its negation
    """

    def __init__(self, circuit: Circuit, start: State) -> None:
        self.circuit = circuit
        self.possible = possible_wires(circuit, start)
        self.nodes: dict[int, Node] = {}
        self._numbers: dict[Node, int] = {}
        self._loop_of: dict[int, range] = {}
        self._size = 0
        self._nested: set[Formula] = set()
        self._tallies: dict[Wire, Tally] = {}
        self._of: dict[Wire, Formula] = {TRUE: TRUE}
        self.values: dict[Term, list[Wire]] = {}
        self.opposite: dict[Wire, Wire] = {}
        self._read_inputs()
        self._read_gates()
        self.terminal = self.of(circuit.terminal)
        self.legal = {
            move: self._before_the_end(legal)
            for move, legal in enumerate(circuit.legal, circuit.first_move)
            if move in self.possible
        }
        self.next = {
            wire: self.of(circuit.next[wire - FIRST_PROPOSITION])
            for wires in self.values.values()
            for wire in wires
        }
        goals = {(player, payoff): self.of(wire) for player, payoff, wire in circuit.goals}
        self.goals = {goal: formula for goal, formula in goals.items() if formula != FALSE}

    def of(self, wire: Wire) -> Formula:
        return self._of[wire] if wire > 0 else -self._of[-wire]

    def move(self, wire: Wire) -> tuple[Term, Term]:
        return self.circuit.moves[wire - self.circuit.first_move]

    def conjunction(self, formula: Formula) -> tuple[Formula, ...] | None:
        """The parts of a formula that is a plain conjunction."""
        node = self.nodes.get(formula)
        return node.parts if node and not (node.weights or node.recursive) else None

    def needed_for(self, formulas: Iterable[Formula]) -> list[int]:
        """The nodes that the formulas depend on, in the order in which they were made."""
        found = set(map(abs, formulas)) & self.nodes.keys()
        pending = list(found)
        while pending:
            for part in map(abs, self.nodes[pending.pop()].parts):
                if part in self.nodes and part not in found:
                    found.add(part)
                    pending.append(part)
        return sorted(found)

    def settle(
        self, values: dict[int, int], value_of: Callable[[Node], int], numbers: Iterable[int]
    ) -> None:
        """Works out the nodes in order. A loop starts at the values given, and repeats to rest."""
        for loop, group in groupby(numbers, self._loop_of.get):
            members, changed = list(group), True
            while changed:
                before = [values[number] for number in members]
                for number in members:
                    values[number] = value_of(self.nodes[number])
                changed = loop is not None and any(
                    values[number] != old for number, old in zip(members, before, strict=True)
                )

    def _read_inputs(self) -> None:
        circuit = self.circuit
        for wire in range(FIRST_PROPOSITION, circuit.first_gate):
            self._of[wire] = wire if wire in self.possible else FALSE
        for fluent, wires in circuit.values_of.items():
            live = [wire for wire in wires.values() if wire in self.possible]
            if len(live) == 1:
                self._of[live[0]] = TRUE
                continue
            self.values[fluent] = live
            if len(live) == 2:
                self._of[live[1]], self.opposite[live[0]] = -live[0], live[1]

    def _read_gates(self) -> None:
        circuit = self.circuit
        loops = {loop.start: loop for loop in circuit.loops}
        readers = Counter(wire for gate in circuit.gates for wire in map(abs, gate.inputs))
        for wire, gate in enumerate(circuit.gates, circuit.first_gate):
            if wire in loops:
                self._read_loop(loops[wire])
            elif wire not in self._of:
                live = wire in self.possible
                self._of[wire] = (self._count(wire, gate) or self._gate(gate)) if live else FALSE
                parts = self.conjunction(abs(self._of[wire])) or ()
                if len(parts) * readers[wire] > _MOST_COPIES:
                    self._nested.add(abs(self._of[wire]))

    def _count(self, wire: Wire, gate: Gate) -> Formula | None:
        """The gate as bounds on a sum, if it says that some but not all of three or more hold."""
        if not isinstance(gate, AnyOf) or [len(case) for case in gate.cases] not in ([2], [2, 2]):
            return None
        tallies = [self._tallies.get(each) or tally_of(self.of(each)) for each in gate.inputs]
        if (tally := extended(list(zip(tallies[::2], tallies[1::2], strict=True)))) is None:
            return None
        self._tallies[wire] = tally
        if len(gate.cases) == 1 or len(tally.counted) < 3:
            return None
        counted = tuple(sorted(tally.counted))
        least, more = (Node(counted, (1,) * len(counted), tally.true + each) for each in (0, 1))
        return self._all_of([self._shared(least), -self._shared(more)])

    def _read_loop(self, loop: range) -> None:
        live = [wire for wire in loop if wire in self.possible]
        self._of |= dict.fromkeys(loop, FALSE)
        first = self._next_number
        for wire in live:
            self._of[wire] = self._new(Node((), recursive=True))
        for wire in live:
            definition = self._gate(self.circuit.gate(wire))
            self.nodes[self._of[wire]] = Node((definition,), recursive=True)
        self._loop_of |= dict.fromkeys(range(first, self._next_number), loop)

    def _before_the_end(self, legal: Wire) -> Formula:
        """The frame makes every move depend on the ending, which would tie all moves together."""
        circuit = self.circuit
        if legal == -circuit.terminal:
            return TRUE
        gate = circuit.gate(legal) if legal >= circuit.first_gate else None
        if not isinstance(gate, AnyOf):
            return self.of(legal)
        cases = (tuple(wire for wire in case if wire != -circuit.terminal) for case in gate.cases)
        return self._gate(AnyOf(tuple(cases)))

    def _gate(self, gate: Gate) -> Formula:
        if isinstance(gate, AnyOf):
            return -self._all_of([-self._all_of(map(self.of, case)) for case in gate.cases])
        weights = Counter[Formula]()
        for wire, weight in zip(gate.inputs, gate.weights, strict=True):
            weights[self.of(wire)] += weight
        bound = gate.bound - weights.pop(TRUE, 0)
        del weights[FALSE]
        if not 0 < bound <= weights.total():
            return TRUE if bound <= 0 else FALSE
        parts = tuple(sorted(weights))
        return self._shared(Node(parts, tuple(weights[part] for part in parts), bound))

    def _all_of(self, formulas: Iterable[Formula]) -> Formula:
        given = set(formulas) - {TRUE}
        if len(given) <= 1:
            return given.pop() if given else TRUE
        parts: set[Formula] = set()
        for formula in given:
            flatten = self._size < _MOST_PARTS and formula not in self._nested
            parts.update((flatten and self.conjunction(formula)) or [formula])
        if FALSE in parts or any(-part in parts for part in parts):
            return FALSE
        return self._shared(Node(tuple(sorted(parts))))

    def _shared(self, node: Node) -> Formula:
        if node not in self._numbers:
            self._numbers[node] = self._new(node)
        return self._numbers[node]

    @property
    def _next_number(self) -> int:
        return self.circuit.first_gate + len(self.nodes)

    def _new(self, node: Node) -> Formula:
        number = self._next_number
        self.nodes[number] = node
        self._size += len(node.parts)
        return number
