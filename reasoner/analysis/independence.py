"""Asks clingo to refute a division of a game into parts, by `kb/reasoner/independence.lp`."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import cast

from ruleshift.asp.circuit.gates import FIRST_PROPOSITION, TRUE, AnyOf, Circuit, Wire
from ruleshift.asp.language.model import Model
from ruleshift.asp.solver import process
from ruleshift.asp.solver.messages import Limits
from ruleshift.reasoner.analysis.dependence import Dependence, Members, bits, members
from ruleshift.reasoner.analysis.formulas import Formulas
from ruleshift.reasoner.encodings import encoding

SECONDS = 10


@dataclass(frozen=True)
class Refutation:
    """Either a step that leads to a phase which was not listed, or two that end differently.

    reached  the values after the step to a new phase
    fluents  those that differ after the two steps
    moves    those made in only one of the two; if just one changes the fluents, in that
    """

    reached: frozenset[Wire]
    fluents: Members
    moves: Members


class Prover:
    """All its proofs together have SECONDS of CPU time, and then it raises SolverStoppedError."""

    def __init__(self, dependence: Dependence) -> None:
        self._wires = dependence.wires
        self._bits = {wire: bit for bit, wires in enumerate(self._wires) for wire in wires}
        circuit = " ".join(_circuit_facts(dependence.formulas))
        self._program = encoding("reasoner/independence.lp") + circuit
        self._deadline = process.seconds_used() + SECONDS

    def refutation(
        self, clock: Members, parts: Sequence[Members], phases: Iterable[Iterable[Wire]]
    ) -> Refutation | None:
        """None proves that the clock runs by itself, and each part by the clock and its moves."""
        facts = [
            f"part({name}, {wire})."
            for name, part in [("clock", clock), *enumerate(parts)]
            for bit in bits(part)
            for wire in self._wires[bit]
        ]
        facts += [f"phase({at}, {wire})." for at, phase in enumerate(phases) for wire in phase]
        limits = Limits(seconds=max(self._deadline - process.seconds_used(), 0))
        solved = process.solve([self._program + " ".join(facts)], ["--models=0"], limits)
        if solved.errors:
            raise RuntimeError(solved.errors[0].text)
        if not solved.answers:
            return None
        model = Model(solved.answers[-1])
        own, changing = model.rows(("own_move", 2)), model.rows(("changes", 1))
        made = [move for side, move in own if (side,) in changing] or [move for _, move in own]
        return Refutation(
            frozenset(cast(Wire, value) for (value,) in model.rows(("reached", 1))),
            members(self._bits[cast(Wire, value)] for (value,) in model.rows(("differs", 1))),
            members(self._bits[cast(Wire, move)] for move in made),
        )


def _circuit_facts(formulas: Formulas) -> Iterator[str]:
    circuit = formulas.circuit
    outputs = [circuit.terminal, circuit.state_fault, circuit.step_fault]
    yield from (f"stop({wire})." for wire in outputs)
    for fluent, wires in enumerate(circuit.values_of.values()):
        yield from (f"value({fluent}, {at})." for at in wires.values() if at in formulas.possible)
    for value in formulas.next:
        outputs.append(circuit.next[value - FIRST_PROPOSITION])
        yield f"next({value}, {outputs[-1]})."
    for player, wires in enumerate(circuit.actions_of.values()):
        for move in sorted(formulas.legal.keys() & wires.values()):
            outputs.append(circuit.legal[move - circuit.first_move])
            yield f"move({player}, {move}). legal({move}, {outputs[-1]})."
    yield from _gate_facts(circuit, outputs)


def _gate_facts(circuit: Circuit, outputs: Sequence[Wire]) -> Iterator[str]:
    """Long cases become trees of pairs, which ground far sooner than conditional literals."""
    read, spare = set(outputs), count(circuit.first_gate + len(circuit.gates))
    for wire in sorted(each for each in circuit.needed_for(outputs) if each >= circuit.first_gate):
        read.update((gate := circuit.gate(wire)).inputs)
        if isinstance(gate, AnyOf):
            for case in gate.cases:
                pending = deque(case if len(case) > 1 else (*case, TRUE, TRUE)[:2])
                while len(pending) > 1:
                    pending.append(next(spare) if len(pending) > 2 else wire)
                    yield f"both({pending[-1]}, {pending.popleft()}, {pending.popleft()})."
        else:
            yield f"bound({wire}, {gate.bound})."
            weighted = zip(gate.inputs, gate.weights, strict=True)
            yield from (f"weight({wire}, {each}, {weight})." for each, weight in weighted)
    yield from (f"negated({-wire})." for wire in sorted(read) if wire < 0)
