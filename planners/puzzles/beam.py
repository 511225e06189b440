"""A beam search that starts again, wider, until it has its answer or the budget is spent.

Each pass goes on a move at a time, and keeps the most promising of the states that are new to it.
A pass that never had to drop a state has seen them all, which proves its best plan the best.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Floats, Integers
from ruleshift.planners.mcts.settings import MAX_PLAYOUT_MOVES
from ruleshift.planners.puzzles.guides import Guides

_FIRST_WIDTH, _WIDENING = 16, 2
# A narrow pass may wander for ever, so it gets only so many moves for each unit of width.
_DEPTH_A_WIDTH = 16
_CELLS_A_BATCH = 250_000
# Half of the memory is for the copies made of a layer, and the rest for hashes and the trail.
_COPIES_OF_A_LAYER, _BYTES_A_HASH, _BYTES_A_LINK = 6, 200, 16


@dataclass(frozen=True)
class Quest:
    """What to search for: an ending that pays `top`, or a state that `reached` accepts.

    `allowed` gives the rows of `Game.legal` that may be played.
    """

    start: Integers
    top: int
    allowed: Callable[[Integers], Integers] = lambda rows: rows
    reached: Callable[[Integers], Flags] | None = None


@dataclass
class Find:
    """The best plan so far, as codes of actions. It is `exhaustive` if there is no better."""

    actions: list[int] = field(default_factory=list)
    payoff: float = -math.inf
    exhaustive: bool = False


class _Layer(NamedTuple):
    """Each state has a link: its parent's row in the layer before, and the action from there."""

    states: Integers
    links: Integers
    novel: Flags

    def part(self, rows: Integers | Flags | slice) -> _Layer:
        return _Layer(self.states[rows], self.links[rows], self.novel[rows])

    @staticmethod
    def joined(parts: list[_Layer]) -> _Layer:
        states, links, novel = zip(*parts, strict=True)
        return _Layer(np.concatenate(states), np.concatenate(links), np.concatenate(novel))


def search(quest: Quest, guides: Guides, memory: int, until: float = 1) -> Find:
    """Stops once that share of the whole allowance is used."""
    found, width = Find(), _FIRST_WIDTH
    widest = max(1, memory // (2 * _COPIES_OF_A_LAYER * (quest.start.nbytes + 4 * _BYTES_A_LINK)))
    while found.payoff < quest.top and not found.exhaustive and guides.allowance.used < until:
        one = _Pass(quest, guides, found, min(width, widest), memory // 4, until)
        found.exhaustive = one.run(depth := min(width * _DEPTH_A_WIDTH, MAX_PLAYOUT_MOVES))
        if one.whole and depth == MAX_PLAYOUT_MOVES:
            break  # A wider pass would see the same states, as where a count of moves never stops.
        width = min(width * _WIDENING, 2**40)
    return found


class _Pass:
    """`room` is in bytes, for the hashes and again for the trail. A `whole` pass drops no state."""

    def __init__(
        self, quest: Quest, guides: Guides, found: Find, width: int, room: int, until: float
    ) -> None:
        self._quest, self._guides, self._game, self._found = quest, guides, guides.game, found
        self._width, self._room, self._until = width, room, until
        self._seen: set[int] = set()
        self._seen_at_any_time: set[int] = set()
        self._trail: list[Integers] = []
        self.whole = True
        self._batch = _CELLS_A_BATCH // (len(quest.start) + 100) + 1

    def run(self, depth: int) -> bool:
        """Whether every state was seen."""
        layer: _Layer | None = self._admitted(self._quest.start[None], np.zeros((1, 2), np.int64))
        room = self._room
        while layer and len(layer.states) and len(self._trail) < depth and room > 0:
            self._trail.append(layer.links)
            room -= layer.links.nbytes
            layer = self._after(layer.states)
        return self.whole and layer is not None and not len(layer.states)

    def _after(self, states: Integers) -> _Layer | None:
        """The next layer, unless it is time to stop."""
        allowance, rows = self._guides.allowance, self._quest.allowed(self._game.legal(states))
        links = rows[:, [0, 2]]
        parts = [_Layer(states[:0], links[:0], np.zeros(0, bool))]
        scores: list[Floats] = []
        while len(links):
            if allowance.used >= self._until or self._found.payoff >= self._quest.top:
                return None
            if len(self._seen) * _BYTES_A_HASH > self._room:
                # A state that is forgotten is at worst searched again.
                self._seen, self._seen_at_any_time = set(), set()
            batch, links = np.split(links, [allowance.batch(self._batch)])
            moves = np.column_stack([batch[:, 1], np.full(len(batch), NO_MOVE)])
            allowance.spend(len(batch))
            parts.append(self._admitted(self._game.step(states[batch[:, 0]], moves).after, batch))
            if sum(len(each.states) for each in parts) > self._width * (2 if len(links) else 1):
                kept, scores = self._narrowed(_Layer.joined(parts), scores)
                parts = [kept]
        return _Layer.joined(parts)

    def _admitted(self, states: Integers, links: Integers) -> _Layer:
        """The states that are new, less the endings, which are scored."""
        keys, timeless = self._guides.keys(states)
        new = _added(self._seen, keys)
        states, links = states[new], links[new]
        novel = _added(self._seen_at_any_time, timeless[new])
        if not len(states):
            return _Layer(states, links, novel)
        now = self._game.playout(states, np.zeros(len(states), np.int64), max_steps=0)
        if self._quest.reached:
            payoffs = np.where(self._quest.reached(states), self._quest.top, -np.inf)
        else:
            payoffs = np.where(now.finished, now.goals[:, 0], -np.inf)
        if payoffs.max() > self._found.payoff:
            self._found.actions = self._way_to(links[payoffs.argmax()])
            self._found.payoff = payoffs.max()
        return _Layer(states, links, novel).part(~now.finished)

    def _narrowed(self, layer: _Layer, scores: list[Floats]) -> tuple[_Layer, list[Floats]]:
        """`scores` has those of the states that were kept before, which come first."""
        self.whole, done = False, sum(map(len, scores))
        for first in range(done, len(layer.states), self._batch):
            states, links, _ = layer.part(slice(first, first + self._batch))
            columns = self._guides.scores(states)
            if self._guides.playouts and not self._quest.reached:
                columns.append(self._by_playouts(states, links))
            scores.append(np.reshape(columns, (len(columns), len(states))).T)
        table = np.concatenate(scores)
        kept = self._guides.best(layer.states, table, layer.novel, self._width)
        return layer.part(kept), [table[kept]]

    def _by_playouts(self, states: Integers, links: Integers) -> Floats:
        """Each state's mean payoff. A playout that beats the best plan so far becomes it."""
        played, seeds = self._guides.played_out(states)
        payoffs = np.where(played.finished, played.goals[:, 0], -np.inf)
        if payoffs[best := int(payoffs.argmax())] > self._found.payoff:
            row, steps = best // self._guides.playouts, int(played.steps.max())
            again = self._game.playout(states[[row]], seeds[[best]], max_steps=steps, record=True)
            (moves,) = again.moves or []
            self._found.actions = self._way_to(links[row]) + moves[:, 0].tolist()
            self._found.payoff = payoffs[best]
        means: Floats = played.goals[:, 0].reshape(len(states), -1).mean(axis=1)
        return means

    def _way_to(self, link: Integers) -> list[int]:
        actions = []
        for links in reversed(self._trail):
            actions.append(int(link[1]))
            link = links[link[0]]
        return actions[::-1]


def _added(seen: set[int], keys: Integers) -> Flags:
    """Adds the keys, and tells which were not there yet."""
    new = np.zeros(len(keys), bool)
    new[np.unique(keys, return_index=True)[1]] = True
    new &= ~np.fromiter(map(seen.__contains__, listed := keys.tolist()), bool, len(keys))
    seen.update(listed)
    return new
