"""The states that each of a player's actions leads to, once nobody has a choice left to make."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Flags, Floats, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.position import Position
from ruleshift.asp.terms import Term
from ruleshift.reasoner.odds.choices import Choices, Moves, distinct, holds_in, sums_by
from ruleshift.reasoner.odds.effort import affordable_steps

MAX_MOVES_FOLLOWED = 20
MAX_WAYS = 20_000
_FEWEST_WAYS_AN_ACTION = 8


@dataclass(frozen=True)
class Leaves:
    """States, each with the index of the action that leads to it and its odds after that action."""

    states: Integers
    actions: Integers
    odds: Floats

    def where(self, chosen: Flags) -> Leaves:
        return Leaves(self.states[chosen], self.actions[chosen], self.odds[chosen])

    def mean(self, values: Floats) -> Floats:
        """Each action's average of a value that every leaf has."""
        return sums_by(self.actions, self.odds * values)


class Lookahead:
    """Follows chance, and the moves that worth_assumes/3 names, until a real choice comes up.

    It stops early where worth_covers_chance holds. Players who move at the same time as this one
    follow prefer/3. `notes` says where a bound was met.
    """

    def __init__(
        self, position: Position, player: Term, actions: Sequence[Term], seed: int
    ) -> None:
        self._game = game = position.game
        self._player = player
        self._random = np.random.default_rng(seed)
        ways = min(MAX_WAYS, affordable_steps(game) // 6)
        self._ways_an_action = max(_FEWEST_WAYS_AN_ACTION, ways // len(actions))
        self.notes: set[str] = set()
        count = len(actions)
        roots = Leaves(np.tile(position.row, (count, 1)), np.arange(count), np.ones(count))
        self.leaves = self._moved(roots, _openings(position, player, actions))
        if any(map(game.rules.derives, (vocabulary.CHANCE, vocabulary.WORTH_ASSUMES))):
            self.leaves = self._settled(self.leaves)

    def _settled(self, frontier: Leaves) -> Leaves:
        settled = []
        for depth in range(MAX_MOVES_FOLLOWED + 1):
            choices = _unchosen(self._game, frontier.states, self._player)
            moving = choices.counts() > 0
            if depth == MAX_MOVES_FOLLOWED and moving.any():
                self.notes.add(f"Play was followed for only {MAX_MOVES_FOLLOWED} further moves.")
                moving[:] = False
            settled.append(frontier.where(~moving))
            if not moving.any():
                break
            frontier = self._moved(frontier, choices)
        return _merged(settled)

    def _moved(self, leaves: Leaves, choices: Choices) -> Leaves:
        """What follows those leaves that have a move."""
        counts = choices.counts()
        if sums_by(leaves.actions, counts).max() <= self._ways_an_action:
            made = choices.every()
            odds = leaves.odds[made.origins] * made.odds
        else:
            made = self._sample(leaves, choices, np.where(counts > 0, leaves.odds, 0))
            odds = made.odds
        after = self._game.step(leaves.states[made.origins], made.moves).after
        return _merged([Leaves(after, leaves.actions[made.origins], odds)])

    def _sample(self, leaves: Leaves, choices: Choices, weights: Floats) -> Moves:
        ways = self._ways_an_action
        self.notes.add(f"There were too many ways to list, so {ways:,} an action were sampled.")
        origins, odds = [], []
        for action in np.unique(leaves.actions[weights > 0]):
            own = np.flatnonzero(leaves.actions == action)
            total = weights[own].sum()
            origins.append(self._random.choice(own, ways, p=weights[own] / total))
            odds.append(np.full(ways, total / ways))
        drawn = np.concatenate(origins)
        return Moves(drawn, choices.drawn(drawn, self._random), np.concatenate(odds))


def _openings(position: Position, player: Term, actions: Sequence[Term]) -> Choices:
    """One copy of the position for each action, in which the player has no other."""
    game = position.game
    mover = game.movers.index(player)
    others = [row for row in Choices.of(game, position.row[None]).rows.tolist() if row[1] != mover]
    rows = [
        [index, *row[1:]]
        for index, action in enumerate(actions)
        for row in sorted([*others, [0, mover, game.encode(action), 1]], key=lambda row: row[1])
    ]
    return Choices(np.array(rows, dtype=np.int64), len(actions), len(game.movers))


def _unchosen(game: Game, states: Integers, advised: Term) -> Choices:
    """The moves of chance, and of players who all have a legal action that is assumed."""
    rows = game.legal(states)
    rows = rows[~holds_in(game, vocabulary.WORTH_COVERS_CHANCE, states)[rows[:, 0]]]
    kept = rows[:, 1] == len(game.players)
    if game.rules.derives(vocabulary.WORTH_ASSUMES):
        found = game.query(vocabulary.WORTH_ASSUMES, states)
        assumed = set(map(tuple, found[found[:, 1] == game.encode(advised)][:, [0, 2, 3]].tolist()))
        codes = list(map(game.encode, game.movers))
        kept |= np.array(
            [(state, codes[mover], action) in assumed for state, mover, action, _ in rows.tolist()],
            dtype=np.bool_,
        )
    seats = rows[:, 0] * len(game.movers) + rows[:, 1]
    undecided = rows[~np.isin(seats, seats[kept]), 0]
    return Choices(rows[kept & ~np.isin(rows[:, 0], undecided)], len(states), len(game.movers))


def _merged(parts: Sequence[Leaves]) -> Leaves:
    """One leaf for each action and state."""
    rows = np.concatenate([np.column_stack([part.actions, part.states]) for part in parts])
    unlike, back = distinct(rows)
    odds = sums_by(back, np.concatenate([part.odds for part in parts]))
    return Leaves(np.ascontiguousarray(unlike[:, 1:]), unlike[:, 0], odds)
