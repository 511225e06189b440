"""Tidies clingo's ground rules into a circuit."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ruleshift.asp.circuit.gates import (
    FALSE,
    FIRST_PROPOSITION,
    TRUE,
    AnyOf,
    AtLeast,
    Circuit,
    Gate,
    Wire,
)
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.model import Model
from ruleshift.asp.solver.messages import Ground
from ruleshift.asp.terms import Compound, Signature, Term, compound


class _UnfitError(Exception):
    """The ground rules are no circuit."""


def wired(ground: Ground) -> Circuit | None:
    """None if play could depend on its own absence, or the moves decide what is legal."""
    try:
        return _Builder(ground).circuit()
    except _UnfitError:
        return None


class _Builder:
    """Gives each of clingo's atoms a wire. Atoms that are constant, or alike, share one."""

    def __init__(self, ground: Ground) -> None:
        self._atoms, self._model = ground.atoms, Model(ground.atoms)
        self._cases: dict[int, list[Sequence[int]]] = defaultdict(list)
        for head, body in ground.rules:
            self._cases[head].append(body)
        self._sums: dict[int, tuple[int, Sequence[tuple[int, int]]]] = {}
        for own_atom, (head, bound, weighted) in enumerate(ground.sums, ground.atom_count + 1):
            self._cases[head].append([own_atom])
            self._sums[own_atom] = bound, weighted
        self._propositions = self._pairs(vocabulary.HOLDS)
        self._moves = self._pairs(vocabulary.DOES)
        given = [*self._listed(vocabulary.HOLDS), *self._listed(vocabulary.DOES)]
        self._wires = {self._atoms[each]: at for at, each in enumerate(given, FIRST_PROPOSITION)}
        self._first_gate = FIRST_PROPOSITION + len(given)
        self._moving = set(range(self._first_gate - len(self._moves), self._first_gate))
        values: dict[Term, list[tuple[Wire]]] = defaultdict(list)
        for wire, (fluent, _) in enumerate(self._propositions, FIRST_PROPOSITION):
            values[fluent].append((wire,))
        # A fluent always has one of its values.
        self._known: dict[Gate, Wire] = {AnyOf(tuple(each)): TRUE for each in values.values()}
        self._gates: list[Gate] = []
        self._loops: list[range] = []

    def circuit(self) -> Circuit:
        legal = tuple(self._wire_of(Compound("legal", move)) for move in self._moves)
        terminal = self._wire_of("terminal")
        goals = tuple(
            (player, value, self._wire_of(Compound("goal", (player, value))))
            for player, value in self._pairs(vocabulary.GOAL)
        )
        in_state, in_step, own = (
            list(map(self._wire_of, self._listed(each)))
            for each in (vocabulary.STATE_FAULT, vocabulary.STEP_FAULT, vocabulary.FAULT)
        )
        settled = [*legal, terminal, *(wire for _, _, wire in goals), *in_state]
        if not self._moving.isdisjoint(map(abs, settled)):
            raise _UnfitError
        in_state += [wire for wire in own if abs(wire) not in self._moving]
        state_fault, step_fault = (
            self._add(_any_of([wire] for wire in each)) for each in (in_state, in_step + own)
        )
        after = tuple(self._wire_of(Compound("next", each)) for each in self._propositions)
        return Circuit(
            propositions=self._propositions,
            moves=self._moves,
            gates=tuple(self._gates),
            loops=tuple(self._loops),
            legal=legal,
            next=after,
            terminal=terminal,
            goals=goals,
            state_fault=state_fault,
            step_fault=step_fault,
        )

    def _pairs(self, predicate: Signature) -> tuple[tuple[Term, Term], ...]:
        return tuple((first, second) for first, second in self._model.rows(predicate))

    def _listed(self, predicate: Signature) -> list[Term]:
        return [compound(predicate[0], *row) for row in self._model.rows(predicate)]

    def _wire_of(self, term: Term) -> Wire:
        if term not in self._atoms:
            return FALSE
        if (atom := self._atoms[term]) == Ground.FACT:
            return TRUE
        for group, recursive in self._groups(atom):
            if recursive:
                self._add_loop(group)
            else:
                self._wires[group[0]] = self._add(self._gate(group[0]))
        return self._wires[atom]

    def _reads(self, atom: int) -> list[int]:
        if atom in self._sums:
            return [literal for literal, _ in self._sums[atom][1]]
        return [literal for case in self._cases.get(atom, ()) for literal in case]

    def _groups(self, root: int) -> Iterator[tuple[list[int], bool]]:
        """Tarjan's components of the atoms with no wire yet. The caller wires each as it comes."""
        if root in self._wires:
            return
        stack, lowest, recursive = [root], {root: 0}, set()
        path = [(root, 0, iter(self._reads(root)))]
        while path:
            atom, place, unread = path[-1]
            for other in map(abs, unread):
                if other in self._wires:
                    continue
                if other not in lowest:
                    lowest[other] = len(stack)
                    path.append((other, len(stack), iter(self._reads(other))))
                    stack.append(other)
                    break
                lowest[atom] = min(lowest[atom], lowest[other])
                recursive.add(other)
            else:
                path.pop()
                if lowest[atom] == place:
                    yield stack[place:][::-1], atom in recursive
                    del stack[place:]
                else:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[atom])

    def _gate(self, atom: int) -> Gate:
        wires = self._wires
        if atom not in self._sums:
            cases = self._cases.get(atom, ())
            return _any_of([wires[at] if at > 0 else -wires[-at] for at in case] for case in cases)
        bound, weighted = self._sums[atom]
        weights: dict[Wire, int] = defaultdict(int)
        for at, weight in weighted:
            weights[wires[at] if at > 0 else -wires[-at]] += weight
        return _at_least(bound, weights)

    def _add(self, gate: Gate) -> Wire:
        if gate not in self._known:
            match gate:
                case AnyOf([]):
                    return FALSE
                case AnyOf([[]]):
                    return TRUE
                case AnyOf([[wire]]):
                    return wire
            self._known[gate] = wire = self._first_gate + len(self._gates)
            self._gates.append(gate)
            if not self._moving.isdisjoint(map(abs, gate.inputs)):
                self._moving.add(wire)
        return self._known[gate]

    def _add_loop(self, atoms: Sequence[int]) -> None:
        negated = {-atom for atom in atoms}
        if any(not negated.isdisjoint(self._reads(atom)) for atom in atoms):
            raise _UnfitError
        first = self._first_gate + len(self._gates)
        loop = range(first, first + len(atoms))
        self._wires.update(zip(atoms, loop, strict=True))
        gates = list(map(self._gate, atoms))
        self._gates += gates
        self._loops.append(loop)
        if any(not self._moving.isdisjoint(map(abs, gate.inputs)) for gate in gates):
            self._moving.update(loop)


def _any_of(cases: Iterable[Iterable[Wire]]) -> AnyOf:
    kept = {tuple(sorted(case - {TRUE})) for case in map(set, cases) if FALSE not in case}
    return AnyOf(((),) if () in kept else tuple(sorted(kept)))


def _at_least(bound: int, weights: Mapping[Wire, int]) -> Gate:
    bound -= weights.get(TRUE, 0)
    inputs = tuple(sorted(wire for wire in weights if abs(wire) != TRUE and weights[wire]))
    if any(weights[wire] < 0 for wire in inputs):
        raise _UnfitError
    if 0 < bound <= sum(weights[wire] for wire in inputs):
        return AtLeast(bound, inputs, tuple(weights[wire] for wire in inputs))
    return AnyOf(((),) if bound <= 0 else ())
