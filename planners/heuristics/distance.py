"""Fuzzy goal distance: how nearly a state satisfies the condition of each player's best payoff.

A true literal has the degree TRUTH, and a false one 1 - TRUTH, or less by the metric. They combine
by Hamacher's product, under which the odds against a conjunction are the sum of the odds against
its parts. So degrees do not vanish in a long conjunction, as they do under the plain product.

>>> from ruleshift.asp.engines import load_game
>>> from ruleshift.asp.terms import parse_term
>>> from ruleshift.reasoner.analysis.analyze import analyze
>>> game = load_game("tic-tac-toe")
>>> cells = ["cell(2,2)", "cell(1,1)", "cell(1,2)"]
>>> states = np.array([game.encode_state({parse_term(cell): "x"}) for cell in cells])
>>> centre, corner, edge = goal_distance(game, analyze(game))(states)[:, game.players.index("x")]
>>> bool(centre < corner < edge)
True
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ruleshift.asp.circuit.gates import FALSE, TRUE, Wire
from ruleshift.asp.game import Floats, Game, Integers
from ruleshift.asp.terms import order
from ruleshift.planners.heuristics.nearness import Neighbourhood, neighbourhoods
from ruleshift.reasoner.analysis.analyze import Analysis
from ruleshift.reasoner.analysis.formulas import Formula, Formulas
from ruleshift.reasoner.analysis.inputs import Propositions

TRUTH = 0.9
MOST_PARTS = 50_000

_FALSE_ODDS = TRUTH / (1 - TRUTH)
_MOST_ODDS = 1e9
_MOST_TARGETS = 256
_CELLS_A_BATCH = 500_000
# Stands for the part by which a recursive rule leads back to itself, as a false literal.
_CIRCULAR = 0


class _Layer(NamedTuple):
    """Nodes that read none of each other, a column each. Only counts have weights and bounds."""

    rows: slice
    parts: Integers
    weights: NDArray[np.float32] | None
    bounds: NDArray[np.float32] | None


def goal_distance(game: Game, analysis: Analysis, *, metric: bool = False) -> GoalDistance | None:
    """None without a circuit, if the goals are too large, or if a metric would change nothing."""
    if not (formulas := analysis.symmetries.formulas):
        return None
    best = {
        player: formulas.goals[player, payoff]
        for player, payoff in sorted(formulas.goals, key=lambda goal: order(goal[1]))
    }
    goals = [best.get(player, FALSE) for player in game.players]
    if sum(len(formulas.nodes[each].parts) for each in formulas.needed_for(goals)) > MOST_PARTS:
        return None
    if not metric:
        return GoalDistance(game, formulas, goals, [])
    targets = _wanted(formulas, goals)[:_MOST_TARGETS]
    near = list(neighbourhoods(game, formulas, analysis, targets))
    return GoalDistance(game, formulas, goals, near) if near else None


class GoalDistance:
    """Gives the logarithm of the odds against each goal. `size` is the work for one state.

    The table has a row of odds for each formula, and in its second half for each negation.
    """

    def __init__(
        self, game: Game, formulas: Formulas, goals: list[Formula], near: list[Neighbourhood]
    ) -> None:
        self._formulas, self._depths = formulas, _depths(formulas, goals)
        nodes = sorted(self._depths, key=self._shape)
        read = {abs(part) for node in nodes for part in formulas.nodes[node].parts}
        read |= {*map(abs, goals), *(wire for each in near for wire in each.wires.tolist())}
        read |= {first for first, second in formulas.opposite.items() if second in read}
        wires = sorted(read & formulas.next.keys())
        self._literals = Propositions(game, formulas.circuit, wires)
        self._rows = {each: row for row, each in enumerate([*wires, TRUE, _CIRCULAR, *nodes])}
        self._layers = [self._layer(list(group)) for _, group in groupby(nodes, self._shape)]
        self._goals = self._rows_of(goals)
        self._targets = self._rows_of(formulas.of(each.target) for each in near)
        self._near = _padded([[self._rows[at] for at in each.wires] for each in near], 0)
        closeness = _padded([(1 - each.distances).tolist() for each in near], 0)
        self._closeness = closeness.astype(np.float32)[:, :, None]
        self._remotest = np.array([[1 - each.distances.max()] for each in near], np.float32)
        self.size = len(self._rows) + self._near.size + sum(x.parts.size for x in self._layers)

    def __call__(self, states: Integers) -> Floats:
        batches = np.array_split(states, len(states) * self.size // _CELLS_A_BATCH + 1)
        return np.asarray(np.log(np.concatenate(list(map(self._odds, batches)))), np.float64)

    def _odds(self, states: Integers) -> NDArray[np.float32]:
        holding, count = np.ascontiguousarray(self._literals.holding(states).T), len(self._rows)
        table = np.empty((2 * count, len(states)), np.float32)
        against, negated, inputs = table[:count], table[count:], len(holding) + 2
        against[: len(holding)] = holding * np.float32(1 / _FALSE_ODDS - _FALSE_ODDS) + _FALSE_ODDS
        against[self._rows[TRUE]], against[self._rows[_CIRCULAR]] = 1 / _MOST_ODDS, _FALSE_ODDS
        negated[:inputs] = 1 / against[:inputs]
        if len(self._targets):
            closeness = np.maximum((holding[self._near] * self._closeness).max(0), self._remotest)
            odds = 1 / np.where(closeness == 1, TRUTH, (1 - TRUTH) * closeness) - 1
            table[self._targets], table[self._targets - count] = odds, 1 / odds
        for rows, parts, weights, bounds in self._layers:
            if weights is None or bounds is None:
                odds = table[parts].sum(axis=0)
            else:
                odds = _FALSE_ODDS ** (bounds - (weights / (1 + table[parts])).sum(axis=0))
            against[rows] = np.minimum(odds, _MOST_ODDS)
            negated[rows] = 1 / np.maximum(odds, 1 / _MOST_ODDS)
        return table[self._goals].T

    def _shape(self, number: int) -> tuple[int, bool, int]:
        node = self._formulas.nodes[number]
        return self._depths[number], bool(node.weights), (len(node.parts) - 1).bit_length()

    def _layer(self, numbers: list[int]) -> _Layer:
        nodes, depth = [self._formulas.nodes[each] for each in numbers], self._depths[numbers[0]]
        settled = (
            [part if self._depths.get(abs(part), 0) < depth else _CIRCULAR for part in node.parts]
            for node in nodes
        )
        rows = slice(self._rows[numbers[0]], self._rows[numbers[-1]] + 1)
        parts = _padded([self._rows_of(each).tolist() for each in settled], self._rows[TRUE])
        if not nodes[0].weights:
            return _Layer(rows, parts, None, None)
        # A count's shortfall is measured in the spread that it would have by chance.
        weights = _padded([node.weights for node in nodes], 0)[:, :, None]
        spread = np.linalg.norm(weights, axis=0)
        bounds = np.array([[node.bound - 0.5] for node in nodes])
        return _Layer(rows, parts, *((x / spread).astype(np.float32) for x in (weights, bounds)))

    def _rows_of(self, formulas: Iterable[Formula]) -> Integers:
        rows = (self._rows[abs(each)] + (each < 0) * len(self._rows) for each in formulas)
        return np.fromiter(rows, np.int64)


def _depths(formulas: Formulas, goals: Sequence[Formula]) -> dict[int, int]:
    """Each node is deeper than its parts, except for one that closes a loop."""
    graph: nx.DiGraph[int] = nx.DiGraph((_CIRCULAR, abs(goal)) for goal in goals)
    for number in formulas.needed_for(goals):
        graph.add_edges_from((number, abs(part)) for part in formulas.nodes[number].parts)
    depths: dict[int, int] = {}
    for number in filter(formulas.nodes.__contains__, nx.dfs_postorder_nodes(graph, _CIRCULAR)):
        depths[number] = 1 + max(depths.get(part, 0) for part in graph[number])
    return depths


def _wanted(formulas: Formulas, goals: Sequence[Formula]) -> list[Wire]:
    """The propositions whose truth would bring some goal nearer."""
    found, pending = set(goals), list(goals)
    while pending:
        if node := formulas.nodes.get(abs(formula := pending.pop())):
            parts = {part if formula > 0 else -part for part in node.parts} - found
            found |= parts
            pending += parts
    return [wire for wire in formulas.next if formulas.of(wire) in found]


def _padded(lists: Sequence[Sequence[float]], filler: int) -> NDArray[Any]:
    """The lists as the columns of one array."""
    return np.array(list(zip_longest(*lists, fillvalue=filler)) or [()])
