"""Finds the ways of renaming states and moves that leave a game as it is.

A symmetry maps values of fluents to values of fluents, and each player's actions to their own. It
keeps what is legal, what follows, the ending and every payoff. It need not keep the start.
Symmetries are the automorphisms of the graph of the ground rules, in which nothing has a name.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ruleshift.asp.circuit.gates import FIRST_PROPOSITION, TRUE, Wire
from ruleshift.asp.game import Game, Integers
from ruleshift.asp.terms import Compound
from ruleshift.reasoner.analysis.automorphisms import Chain, automorphisms, refined
from ruleshift.reasoner.analysis.canonical import Canonical, Canoniser
from ruleshift.reasoner.analysis.formulas import Formula, Formulas
from ruleshift.reasoner.analysis.inputs import Propositions

# An edge's label is twice one of these, plus 1 for a negation. A weight is added to _PART.
_VALUE, _LEGAL, _NEXT, _OUTCOME, _PART = range(5)
_UNKNOWN = Chain((), complete=False)


@dataclass(frozen=True)
class Symmetries:
    """A game's group. Two symmetries count as one if they do the same to every state.

    `order_at_start` is how many of them leave the starting state as it is.
    The chain permutes the `propositions` and then the `moves`, which are wires of the circuit.
    """

    game: Game
    formulas: Formulas | None = None
    chain: Chain = _UNKNOWN
    order_at_start: int = 1
    propositions: tuple[Wire, ...] = ()
    moves: tuple[Wire, ...] = ()

    @property
    def order(self) -> int:
        return self.chain.order

    def canonical(self, states: Integers) -> Canonical:
        """One state for each, which is the same for states that are symmetric."""
        return self._canoniser.canonical(states)

    def images(self, states: Integers, random: np.random.Generator) -> Canonical:
        """Each state under a symmetry of its own, drawn uniformly."""
        return self._canoniser.images(states, random)

    def generators(self) -> Iterator[dict[str, str]]:
        """Symmetries that give all the others, each as the atoms that it moves and their images."""
        if not self.formulas:
            return
        circuit = self.formulas.circuit
        held = (circuit.propositions[wire - FIRST_PROPOSITION] for wire in self.propositions)
        made = map(self.formulas.move, self.moves)
        atoms = [str(Compound("holds", pair)) for pair in held]
        atoms += [str(Compound("does", pair)) for pair in made]
        for level in self.chain.levels:
            for generator in level.generators:
                images = enumerate(generator[: len(atoms)].tolist())
                yield {atoms[at]: atoms[image] for at, image in images if at != image}

    @cached_property
    def _canoniser(self) -> Canoniser:
        return Canoniser(self.game, self.formulas, self.chain, self.propositions, self.moves)


def find_symmetries(game: Game, formulas: Formulas, states: Integers) -> Symmetries:
    """`states` are some that play reaches, the start first.

    Fluents that are alike and equal in each of them, such as the unused squares of a board, can be
    shuffled in countless ways to no purpose. A symmetry that does only that is not counted.
    """
    graph = _Graph(formulas)
    points = np.arange(len(graph.points))
    colours = refined(graph.colours, graph.edges, points)
    holding = Propositions(game, formulas.circuit, graph.points).holding(states)
    _, firsts, classes = np.unique(colours[points], return_index=True, return_inverse=True)
    differing = (holding != holding[:, firsts[classes]]).any(axis=0)
    watched = points[np.isin(classes, classes[differing])]
    chain = at_start = automorphisms(colours, graph.edges, watched)
    if chain.order > 1:
        colours = 2 * colours
        colours[points] += holding[0]
        at_start = automorphisms(colours, graph.edges, watched)
    order = min(at_start.order, chain.order)
    return Symmetries(game, formulas, chain, order, graph.points, tuple(formulas.legal))


class _Graph:
    """A vertex for each proposition, move, fluent, node and outcome, in that order."""

    def __init__(self, formulas: Formulas) -> None:
        self._formulas = formulas
        self.points = tuple(formulas.next)
        outcomes = {(): formulas.terminal} | formulas.goals
        roots = [*formulas.legal.values(), *formulas.next.values(), *outcomes.values()]
        nodes = {number: formulas.nodes[number] for number in formulas.needed_for(roots)}
        kinds: dict[Hashable, Hashable] = dict.fromkeys(self.points, "proposition")
        for move in formulas.legal:
            kinds[move] = "move", formulas.move(move)[0]
        kinds |= {("fluent", fluent): "fluent" for fluent in formulas.values}
        kinds |= {number: (node.bound, node.recursive) for number, node in nodes.items()}
        kinds |= {("outcome", outcome): ("outcome", outcome) for outcome in outcomes}
        kinds[TRUE] = "true"
        self._vertices = {key: vertex for vertex, key in enumerate(kinds)}
        palette = {kind: colour for colour, kind in enumerate(dict.fromkeys(kinds.values()))}
        self.colours = np.array([palette[kind] for kind in kinds.values()], np.int64)
        self._edges: list[int] = []
        for fluent, wires in formulas.values.items():
            for wire in wires:
                self._link(("fluent", fluent), wire, _VALUE)
                self._link(wire, formulas.next[wire], _NEXT)
        for move, legal in formulas.legal.items():
            self._link(move, legal, _LEGAL)
        for outcome, formula in outcomes.items():
            self._link(("outcome", outcome), formula, _OUTCOME)
        for number, node in nodes.items():
            for part, weight in zip(node.parts, node.weights or [0] * len(node.parts), strict=True):
                self._link(number, part, _PART + weight)
        self.edges = np.array(self._edges, np.int64).reshape(-1, 3)

    def _link(self, source: Hashable, target: Formula, label: int) -> None:
        target = self._formulas.opposite.get(-target, target)
        self._edges += self._vertices[source], self._vertices[abs(target)], 2 * label + (target < 0)
