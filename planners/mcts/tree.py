"""A search tree in a pool of fixed size, which runs simulations a wave at a time.

Compiled code walks the tree, and the game is asked about a whole wave at once. So any engine will
do, it reports its own faults, and Python sees Ctrl-C between two calls.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from ruleshift.asp.game import Game, Integers
from ruleshift.asp.native.llvm.standalone import Standalone
from ruleshift.asp.native.runtime import luck
from ruleshift.planners.mcts import layout as at
from ruleshift.planners.mcts import phases, selection
from ruleshift.planners.mcts.choices import choices_in
from ruleshift.planners.mcts.leaves import Evaluator, Leaves
from ruleshift.planners.mcts.settings import Settings
from ruleshift.reasoner.odds.choices import Floats

_WORD_BYTES = 8


@cache
def _code() -> Standalone:
    return Standalone((phases.descend, phases.grow, phases.back_up), (luck, selection, phases))


class Tree:
    """`choices` are the root's, in the form that `choices_in` gives. The root always has room."""

    def __init__(
        self,
        game: Game,
        evaluator: Evaluator,
        settings: Settings,
        state: Integers,
        choices: Integers,
    ) -> None:
        self._game = game
        self._evaluator = evaluator
        self._path_size = at.TURNS + (at.LONGEST_PATH + len(game.movers)) * at.TURN_SIZE
        self._ended = np.zeros(len(game.players))
        self._endings = 0
        self.unvalued = 0
        root_size = at.ROOT + at.STATE + len(state) + len(choices) * (at.EDGES + at.EDGE_SIZE)
        # The system provides a page only when it is first written to.
        self._pool = np.empty(max(root_size, settings.memory // _WORD_BYTES), np.int64)
        header = {
            at.FLUENTS: len(game.fluents),
            at.MOVERS: len(game.movers),
            at.EXPLORATION: round(settings.exploration * at.ONE),
            at.GROW_AFTER: settings.grow_after,
            at.PATH_SIZE: self._path_size,
            at.FREE: at.ROOT,
            at.LIMIT: len(self._pool),
            at.NODES: 0,
            at.LOWEST: 2**62,
            at.HIGHEST: -(2**62),
        }
        self._pool[list(header)] = list(header.values())
        self._grow(np.array([at.ROOT_LINK]), state[None], choices)

    @property
    def nodes(self) -> int:
        return int(self._pool[at.NODES])

    @property
    def bytes_used(self) -> int:
        return int(self._pool[at.FREE]) * _WORD_BYTES

    def simulate(
        self, seeds: Integers, openings: Integers | int, mover: int
    ) -> tuple[Integers, Leaves]:
        """One simulation for each seed. Returns the mover's edge at the root in each, and leaves.

        A lone mover takes the edges that `openings` numbers, or their own pick for FREE_OPENING.
        """
        game, count = self._game, len(seeds)
        lanes = np.zeros((count, at.LANE_SIZE), np.int64)
        lanes[:, at.SEED], lanes[:, at.OPENING] = seeds, openings
        paths = np.empty((count, self._path_size), np.int64)
        states = np.empty((count, len(game.fluents)), np.int64)
        moves = np.empty((count, len(game.movers)), np.int64)
        _code().call(phases.descend, self._pool, count, lanes, paths, states, moves)
        after = game.step(states, moves).after
        ripe = np.flatnonzero(lanes[:, at.RIPE_LINK])
        if len(ripe):
            self._grow(lanes[ripe, at.RIPE_LINK], after[ripe], choices_in(game, after[ripe]))
        leaves = self._evaluator.leaves(after, seeds, lanes[:, at.DRAWS])
        self._fill_in(leaves.values)
        values = np.ascontiguousarray(np.rint(leaves.values * at.VALUE_UNIT), np.int64)
        _code().call(phases.back_up, self._pool, count, paths, values)
        turn, seat = self._root_seat(mover)
        taken = paths[:, at.TURNS + turn * at.TURN_SIZE + at.EDGE]
        return (taken - seat - at.EDGES) // at.EDGE_SIZE, leaves

    def played(self, mover: int) -> Integers:
        """How much regret matching has played each of a mover's actions at the root."""
        _, start = self._root_seat(mover)
        edges = self._pool[start + at.EDGES : self._pool[start + at.SEAT_END]]
        return edges[at.PLAYED :: at.EDGE_SIZE]

    def _root_seat(self, mover: int) -> tuple[int, int]:
        """How many seats come before the mover's, and its address."""
        before, seat = 0, at.ROOT + at.STATE + len(self._game.fluents)
        while self._pool[seat + at.MOVER] != mover:
            before, seat = before + 1, int(self._pool[seat + at.SEAT_END])
        return before, seat

    def _grow(self, links: Integers, states: Integers, choices: Integers) -> None:
        arrays = [np.ascontiguousarray(each, np.int64) for each in (links, states, choices)]
        _code().call(phases.grow, self._pool, *arrays, len(choices))

    def _fill_in(self, values: Floats) -> None:
        """A playout that has no value counts as the average of those that have."""
        missing = np.isnan(values[:, 0])
        self._ended += values[~missing].sum(axis=0)
        self._endings += int((~missing).sum())
        self.unvalued += int(missing.sum())
        values[missing] = self._ended / max(1, self._endings)
