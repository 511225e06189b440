"""The memory of a search tree, and the compiled code that works in it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from ruleshift.asp.game import Game, Integers
from ruleshift.asp.native.llvm.standalone import Standalone
from ruleshift.asp.native.runtime import luck
from ruleshift.planners.mcts import estimates, growth, hints, phases, proofs, selection
from ruleshift.planners.mcts import layout as at
from ruleshift.planners.mcts.settings import Settings

_WORD_BYTES = 8
_WORDS_A_BUCKET = 256


class Stakes(NamedTuple):
    """For whom the search is, and the least and the most that any player can get."""

    searcher: int
    worst: float
    best: float


@cache
def _code() -> Standalone:
    entries = (phases.descend, phases.back_up, growth.grow, proofs.prove_leaves, hints.spread_hints)
    return Standalone(entries, (luck, selection, growth, proofs, estimates, hints, phases))


class Pool:
    """Laid out as `layout` says. The root always has room, whatever the settings."""

    def __init__(self, game: Game, settings: Settings, stakes: Stakes, root_choices: int) -> None:
        self.path_size = at.TURNS + (at.LONGEST_PATH + len(game.movers)) * at.TURN_SIZE
        assert settings.grow_after, "the settings have not been suited to the game"
        self._grow_after = settings.grow_after
        seats = at.STATE + len(game.fluents) + len(game.players)
        least = at.ROOT + seats + root_choices * (at.EDGES + at.EDGE_SIZE)
        size = max(least, settings.memory // _WORD_BYTES)
        most_buckets = (size - least) // _WORDS_A_BUCKET if settings.transpositions else 0
        buckets = 1 << most_buckets.bit_length() >> 1
        # The system provides a page only when it is first written to.
        self.words = np.empty(size, np.int64)
        self.words[: at.ROOT] = self.words[size - buckets :] = 0
        header = {
            at.FLUENTS: len(game.fluents),
            at.MOVERS: len(game.movers),
            at.EXPLORATION: round(settings.exploration * at.ONE),
            at.GROW_AFTER: self._grow_after,
            at.PATH_SIZE: self.path_size,
            at.FREE: at.ROOT,
            at.LIMIT: size - buckets,
            at.LOWEST: 2**62,
            at.HIGHEST: -(2**62),
            at.OUTCOME: seats - len(game.players),
            at.SEATS: seats,
            at.BUCKETS: buckets,
            at.PROVING: settings.solver,
            at.SEARCHER: stakes.searcher,
            at.WORST: round(stakes.worst * at.VALUE_UNIT),
            at.BEST: round(stakes.best * at.VALUE_UNIT),
            at.MOST_HINTS: settings.rave * hints.HINTS_A_VISIT,
        }
        self.words[list(header)] = list(header.values())

    def __getitem__(self, address: int) -> int:
        return int(self.words[address])

    @property
    def bytes_used(self) -> int:
        return (self[at.FREE] + self[at.BUCKETS]) * _WORD_BYTES

    def run(self, entry: Callable[..., object], *args: int | Integers) -> None:
        words = [x if isinstance(x, int) else np.ascontiguousarray(x, np.int64) for x in args]
        _code().call(entry, self.words, *words)

    def ration(self) -> None:
        """The less room is left, the more tries it takes to earn a node."""
        room = max(1, self[at.LIMIT] - self[at.FREE])
        self.words[at.GROW_AFTER] = self._grow_after * self[at.LIMIT] // room

    def root_seat(self, mover: int) -> tuple[int, int]:
        """How many seats come before the mover's, and its address."""
        before, seat = 0, at.ROOT + self[at.SEATS]
        while self[seat + at.MOVER] != mover:
            before, seat = before + 1, self[seat + at.SEAT_END]
        return before, seat

    def edges(self, seat: int) -> Integers:
        """A row for each."""
        return self.words[seat + at.EDGES : self[seat + at.SEAT_END]].reshape(-1, at.EDGE_SIZE)
