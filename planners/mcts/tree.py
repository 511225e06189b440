"""A search tree in a pool of fixed size, which runs simulations a wave at a time.

Compiled code walks the tree, and the game is asked about a whole wave at once. So any engine will
do, it reports its own faults, and Python sees Ctrl-C between two calls.
"""

from __future__ import annotations

import numpy as np

from ruleshift.asp.game import Floats, Game, Integers
from ruleshift.planners.insight import Insight
from ruleshift.planners.mcts import growth, hints, phases, proofs
from ruleshift.planners.mcts import layout as at
from ruleshift.planners.mcts.choices import choices_in
from ruleshift.planners.mcts.leaves import Evaluator, Leaves
from ruleshift.planners.mcts.pool import Pool, Stakes

_NO_CHOICE = np.full((1, at.CHOICE_SIZE), -1)
# Canonical forms cost as much as the rest of a node, and most games soon lose their symmetry. So
# they are computed for so many nodes, and so many more for each that they merge.
_NODES_ON_TRUST, _NODES_A_MIRROR = 100, 30


class Tree:
    """`choices` are the root's, in the form that `choices_in` gives."""

    def __init__(
        self,
        game: Game,
        evaluator: Evaluator,
        insight: Insight,
        state: Integers,
        choices: Integers,
        stakes: Stakes,
    ) -> None:
        self._game = game
        self._evaluator = evaluator
        self._insight = insight
        self._mover = stakes.searcher
        settings = evaluator.settings
        self._pool = Pool(game, settings, stakes, len(choices))
        self._tally = np.zeros(hints.TALLY_SIZE, np.int64) if settings.rave else None
        self._ended = np.zeros(len(game.players))
        self._endings = 0
        self.unvalued = 0
        lane = np.zeros((1, at.LANE_SIZE), np.int64)
        lane[0, at.LINK] = at.ROOT_LINK
        rows = np.vstack([choices, _NO_CHOICE])
        self._pool.run(growth.grow, 1, lane, state, state, rows)
        self._turn, self._seat = self._pool.root_seat(stakes.searcher)

    @property
    def nodes(self) -> int:
        return self._pool[at.NODES]

    @property
    def bytes_used(self) -> int:
        return self._pool.bytes_used

    @property
    def highest(self) -> float:
        """The best value that anyone has had. It stands for a win, where goals have no bound."""
        return self._pool[at.HIGHEST] / at.VALUE_UNIT

    def simulate(self, seeds: Integers, openings: Integers | int) -> tuple[Integers, Floats, int]:
        """One simulation for each seed. Returns the root's edge and value in each, and all moves.

        A lone mover takes the edges that `openings` numbers, or their own pick for FREE_OPENING.
        With the solver on, the values are as it revised them on the way up. Their spread is the
        doubt that is left, and `estimates` has where they have come to.
        """
        game, pool, count = self._game, self._pool, len(seeds)
        lanes = np.zeros((count, at.LANE_SIZE), np.int64)
        lanes[:, at.SEED], lanes[:, at.OPENING] = seeds, openings
        paths = np.empty((count, pool.path_size), np.int64)
        states = np.empty((count, len(game.fluents)), np.int64)
        moves = np.empty((count, len(game.movers)), np.int64)
        pool.run(phases.descend, count, lanes, paths, states, moves)
        after = game.step(states, moves).after
        leaves = self._evaluator.leaves(after, seeds, lanes[:, at.DRAWS])
        self._fill_in(leaves.values)
        means = self._evaluator.means(after, leaves)
        values = _in_units(means)
        if pool[at.PROVING]:
            self._prove(lanes, after, leaves)
        else:
            self._grow(lanes, after)
        if self._tally is not None:
            played = (leaves.playouts, leaves.steps, leaves.trail, _in_units(leaves.values))
            pool.run(hints.spread_hints, count, lanes, paths, *played, self._tally)
        pool.run(phases.back_up, count, lanes, paths, values)
        taken = paths[:, at.TURNS + self._turn * at.TURN_SIZE + at.EDGE]
        means = values / at.VALUE_UNIT if pool[at.PROVING] else means
        made = count + int(leaves.steps.sum()) // leaves.playouts
        return (taken - self._seat - at.EDGES) // at.EDGE_SIZE, means[:, self._mover], made

    def played(self) -> Integers:
        """How much regret matching has played each of the mover's actions at the root."""
        return self._pool.edges(self._seat)[:, at.PLAYED]

    def estimates(self) -> Floats | None:
        """With the solver on, the latest value of each of the mover's actions, if alone."""
        pool, edges = self._pool, self._pool.edges(self._seat)
        if not (pool[at.PROVING] and pool[at.ROOT + at.CHOOSER] == self._seat):
            return None
        return edges[:, at.TOTAL] / np.maximum(edges[:, at.VISITS], 1) / at.VALUE_UNIT

    def proved(self) -> Floats:
        """The exact value of each of the mover's actions at the root, or NaN."""
        nodes = self._pool.edges(self._seat)[:, at.PROOF]
        values = self._pool.words[nodes + self._pool[at.OUTCOME] + self._mover]
        return np.where(nodes > 0, values / at.VALUE_UNIT, np.nan)

    def solution(self) -> int | None:
        """The number of the action that is proved best, if one is."""
        pool = self._pool
        if not (pool[at.ROOT + at.TO_END] and pool[self._seat + at.SUREST]):
            return None
        return (pool[self._seat + at.SUREST] - self._seat - at.EDGES) // at.EDGE_SIZE

    def _prove(self, lanes: Integers, states: Integers, leaves: Leaves) -> None:
        """A leaf that is within a move of the end gets its node at once, to hold the proof."""
        brief = np.flatnonzero(leaves.ended & (leaves.steps <= 1))
        brief = brief[lanes[brief // leaves.playouts, at.LINK] > 0]
        owners = brief // leaves.playouts
        lanes[owners, at.RIPE] = True
        self._grow(lanes, states)
        found = (lanes[owners, at.LINK], leaves.steps[brief], _in_units(leaves.values[brief]))
        self._pool.run(proofs.prove_leaves, len(brief), *found)

    def _grow(self, lanes: Integers, states: Integers) -> None:
        pool, due = self._pool, lanes[:, at.RIPE] > 0
        if due.any():
            states = forms = states[due]
            hopeful = self.nodes < _NODES_ON_TRUST + _NODES_A_MIRROR * pool[at.MIRRORED]
            if self._insight.symmetries and pool[at.BUCKETS] and hopeful:
                forms = self._insight.symmetries.canonical(states).states
            rows = np.vstack([choices_in(self._game, states, self._insight.factoring), _NO_CHOICE])
            pool.run(growth.grow, len(states), lanes[due], states, forms, rows)
            pool.ration()

    def _fill_in(self, values: Floats) -> None:
        """A playout that has no value counts as the average of those that have."""
        missing = np.isnan(values[:, 0])
        if unvalued := int(np.count_nonzero(missing)):
            values[missing] = 0
        self._ended += np.einsum("sp->p", values)
        self._endings += len(values) - unvalued
        self.unvalued += unvalued
        if unvalued:
            values[missing] = self._ended / max(1, self._endings)


def _in_units(values: Floats) -> Integers:
    return np.ascontiguousarray(np.rint(values * at.VALUE_UNIT), np.int64)
