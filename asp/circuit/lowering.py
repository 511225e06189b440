"""Breaks a circuit's wide gates into a netlist's small ones, sharing what their cases share."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ruleshift.asp.circuit.gates import FALSE, TRUE, AnyOf, AtLeast, Circuit, Wire
from ruleshift.asp.circuit.netlist import Bit, Netlist, Number, constant
from ruleshift.asp.terms import Term

_MOST_FACTORS = 20


class Lowering:
    """Gives the bit of any wire, once it has those of the propositions and moves that it reads."""

    def __init__(self, circuit: Circuit, net: Netlist, propositions: Mapping[Wire, Bit]) -> None:
        self._circuit, self._net = circuit, net
        self._bits = {TRUE: TRUE, **propositions}
        self._moved: dict[Term, Bit] = {}
        self._loops = {wire: loop for loop in circuit.loops for wire in loop}
        self._totals: dict[tuple[tuple[Bit, ...], tuple[int, ...]], Number] = {}

    def give_move(self, player: Term, actions: Sequence[Bit], moved: Bit) -> None:
        """`moved` is true where one of the player's actions is."""
        wires = self._circuit.actions_of.get(player, {}).values()
        self._bits.update(zip(wires, actions, strict=True))
        self._moved[player] = moved

    def assume(self, wire: Wire) -> None:
        """What is lowered from now on need only be right where this wire is true."""
        if abs(wire) != TRUE:
            self._bits[abs(wire)] = TRUE if wire > 0 else FALSE

    def bit(self, wire: Wire) -> Bit:
        return self.bits([wire])[0]

    def bits(self, wires: Sequence[Wire]) -> list[Bit]:
        for wire in sorted(self._missing(wires)):
            if wire not in self._loops:
                self._bits[wire] = self._gate(wire)
            elif wire not in self._bits:
                self._loop(self._loops[wire])
        return list(map(self._known, wires))

    def _missing(self, wires: Iterable[Wire]) -> set[Wire]:
        found: set[Wire] = set()
        pending = list(map(abs, wires))
        while pending:
            if (wire := pending.pop()) not in found and wire not in self._bits:
                found.add(wire)
                pending += map(abs, self._circuit.gate(wire).inputs)
                if loop := self._loops.get(wire):
                    pending += loop if wire == loop.start else [loop.start]
        return found

    def _known(self, wire: Wire) -> Bit:
        return self._bits[wire] if wire > 0 else -self._bits[-wire]

    def _loop(self, loop: range) -> None:
        """Only a gate that is read before its turn needs a guess."""
        reads = [(wire, abs(each)) for wire in loop for each in self._circuit.gate(wire).inputs]
        early = sorted({read for wire, read in reads if read >= wire})
        guesses = [self._net.blank() for _ in early]
        self._bits.update(zip(early, guesses, strict=True))
        for wire in loop:
            self._bits[wire] = self._gate(wire)
        feeds = [self._bits[read] for _, read in reads if read not in loop]
        self._net.close_loop(guesses, [self._bits[wire] for wire in early], feeds)

    def _gate(self, wire: Wire) -> Bit:
        gate = self._circuit.gate(wire)
        if isinstance(gate, AtLeast):
            return self._at_least(gate)
        cases = (case - {TRUE} for case in self._moves_merged(gate) if FALSE not in case)
        return self._factored(list(cases), _MOST_FACTORS)

    def _moves_merged(self, gate: AnyOf) -> Iterable[set[Bit]]:
        """Cases that differ only in one player's move become one."""
        circuit = self._circuit
        first, end = circuit.first_move, circuit.first_gate
        alike: dict[tuple[Term, tuple[Wire, ...]], set[Wire]] = defaultdict(set)
        for case in gate.cases:
            if move := next((wire for wire in case if first <= wire < end), None):
                rest = tuple(wire for wire in case if wire != move)
                alike[circuit.moves[move - first][0], rest].add(move)
            else:
                yield set(map(self._known, case))
        for (player, rest), moves in alike.items():
            yield {*map(self._known, rest), *self._one_of(player, moves)}

    def _one_of(self, player: Term, moves: set[Wire]) -> list[Bit]:
        """A player makes one move, so a rule for nearly all of them tests for the few others."""
        every = self._circuit.actions_of[player].values()
        if 2 * len(moves) <= len(every) + 1:
            return [self._net.any_of(map(self._known, moves))]
        others = (self._bits[wire] for wire in every if wire not in moves)
        return [self._moved[player], -self._net.any_of(others)]

    def _factored(self, cases: Sequence[set[Bit]], levels: int) -> Bit:
        """Each case is filed under its commonest bit, which is then tested once for them all."""
        net = self._net
        if len(cases) < 2 or not levels or not all(cases):
            return net.any_of(map(net.all_of, cases))
        uses = Counter(bit for case in cases for bit in case)
        filed: dict[Bit, list[set[Bit]]] = defaultdict(list)
        for case in cases:
            filed[max(case, key=lambda bit: (uses[bit], bit))].append(case)
        return net.any_of(
            net.both(bit, self._factored([case - {bit} for case in group], levels - 1))
            if len(group) > 1
            else net.all_of(group[0])
            for bit, group in filed.items()
        )

    def _at_least(self, gate: AtLeast) -> Bit:
        bits = tuple(map(self._known, gate.inputs))
        if (bits, gate.weights) not in self._totals:
            amounts = (
                [bit if digit == TRUE else FALSE for digit in constant(weight)]
                for bit, weight in zip(bits, gate.weights, strict=True)
            )
            self._totals[bits, gate.weights] = self._net.total(amounts, sum(gate.weights))
        return self._net.subtract(self._totals[bits, gate.weights], constant(gate.bound))[1]
