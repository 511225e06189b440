"""Finds the successor and order relations among those of two arguments that play cannot change."""

from __future__ import annotations

from dataclasses import dataclass

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term, order


@dataclass(frozen=True)
class Successor:
    """An antisymmetric, functional and injective relation: chains, and rings of three or more."""

    name: str
    chains: tuple[tuple[Term, ...], ...]
    rings: tuple[tuple[Term, ...], ...]

    def metric(self, game: Game) -> Metric:
        return Metric(self, game)


@dataclass(frozen=True)
class Order:
    """An antisymmetric and transitive relation. No element comes before one that is below it."""

    name: str
    elements: tuple[Term, ...]
    strict: bool
    total: bool


class Metric:
    """The number of steps between values, which on a ring is the shorter way round."""

    def __init__(self, successor: Successor, game: Game) -> None:
        runs = [(chain, 2 * len(chain)) for chain in successor.chains]
        runs += [(ring, len(ring)) for ring in successor.rings]
        rows = sorted(
            (game.encode(value), number, place, circuit)
            for number, (run, circuit) in enumerate(runs)
            for place, value in enumerate(run)
        )
        self._codes, self._runs, self._places, self._circuits = np.array(rows, np.int64).T

    def __call__(self, these: Integers, those: Integers) -> NDArray[np.float64]:
        """Infinite for values that the relation does not connect. The arrays broadcast."""
        one, other = (np.searchsorted(self._codes[:-1], each) for each in (these, those))
        known = (self._codes[one] == these) & (self._codes[other] == those)
        steps = np.abs(self._places[one] - self._places[other])
        steps = np.minimum(steps, self._circuits[one] - steps)
        return np.where(known & (self._runs[one] == self._runs[other]), steps, np.inf)


def find_relations(rules: Rules) -> tuple[tuple[Successor, ...], tuple[Order, ...]]:
    """A relation counts only if it leads through three values, which a mere table does not."""
    successors, orders = [], []
    for predicate in sorted(rules.dependencies.rules_for.keys() - vocabulary.PREDICATES):
        name, arity = predicate
        if arity != 2 or name.startswith("_") or predicate in rules.dependencies.dynamic:
            continue
        pairs = rules.setup.rows(predicate)
        graph: nx.DiGraph[Term] = nx.DiGraph((one, other) for one, other in pairs if one != other)
        strict = graph.number_of_edges() == len(pairs)
        leads_on = any(graph.pred[value] and graph.succ[value] for value in graph)
        if not leads_on or any(graph.has_edge(other, one) for one, other in graph.edges):
            continue
        if strict and all(len(graph.pred[at]) <= 1 >= len(graph.succ[at]) for at in graph):
            successors.append(_successor(name, graph))
        elif _is_transitive(graph):
            size = len(graph)
            elements = tuple(nx.lexicographical_topological_sort(graph, key=order))
            total = graph.number_of_edges() == size * (size - 1) // 2
            orders.append(Order(name, elements, strict, total))
    return tuple(successors), tuple(orders)


def _successor(name: str, graph: nx.DiGraph[Term]) -> Successor:
    chains: list[tuple[Term, ...]] = []
    rings: list[tuple[Term, ...]] = []
    for run in nx.weakly_connected_components(graph):
        firsts = [value for value in run if not graph.pred[value]]
        values = tuple(nx.dfs_preorder_nodes(graph, min(firsts or run, key=order)))
        (chains if firsts else rings).append(values)
    return Successor(name, tuple(chains), tuple(rings))


def _is_transitive(graph: nx.DiGraph[Term]) -> bool:
    places = {value: 1 << place for place, value in enumerate(graph)}
    above = {value: sum(map(places.__getitem__, graph.succ[value])) for value in graph}
    return not any(above[other] & ~above[one] for one, other in graph.edges)
