"""Seats players at a tree with what they know, and says what comes of each search."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ruleshift.asp.problems import InputError, Problem
from ruleshift.planners.trees.payoffs import Number, Payoffs, exact_data, number_data
from ruleshift.planners.trees.searches import FOR_TWO, Play, Search, Searches
from ruleshift.planners.trees.tree import ROOT, Tree
from ruleshift.reasoner.epistemic.knowledge import Knowledge

KNOWING = Search("kop")


@dataclass(frozen=True)
class Outcome:
    """Three views of one search, in payoffs as they are written.

    expected    if the others play as the search assumes
    guaranteed  the player's own, at worst, if the others play M^h wherever the player foresees it
    realised    against the search that the others do use
    move        the player's first, if they move at the root
    """

    search: Search
    play: Play
    move: str | None
    expected: Payoffs
    guaranteed: Number
    realised: Payoffs

    def as_json(self) -> dict[str, object]:
        return {
            "search": self.search.kind,
            "order": self.search.order,
            "move": self.move,
            "payoffs": list(map(number_data, self.expected)),
            "exact": list(map(exact_data, self.expected)),
            "guaranteed": number_data(self.guaranteed),
            "realised": list(map(number_data, self.realised)),
        }


class Table:
    """The player in `seat` uses `own` searches, and the others `theirs`, which fix their ties."""

    def __init__(
        self,
        own: Searches,
        theirs: Searches,
        seat: int,
        knowledge: Knowledge,
        foresees: Callable[[int, int], bool],
    ) -> None:
        self.own, self.theirs, self.seat = own, theirs, seat
        self.knowledge, self._foresees = knowledge, foresees
        self._plays: dict[tuple[Search, int], Play] = {}
        self._outcomes: dict[tuple[Search, Search], Outcome] = {}

    @property
    def tree(self) -> Tree:
        return self.own.tree

    def knowing(self, knowledge: Knowledge, foresees: Callable[[int, int], bool]) -> Table:
        return Table(self.own, self.theirs, self.seat, knowledge, foresees)

    def outcome(self, search: Search, against: Search) -> Outcome:
        if (search, against) not in self._outcomes:
            tree, play = self.tree, self.play(search, self.seat)
            seats = range(len(tree.players))
            plays = [play if seat == self.seat else self.play(against, seat) for seat in seats]
            worst = self.own.guarantee(self.seat, play, partial(self._foresees, self.seat))
            moves_first = tree.nodes[ROOT].mover == self.seat
            self._outcomes[search, against] = Outcome(
                self._settled(search, self.seat),
                play,
                tree.action(ROOT, play.moves[ROOT]) if moves_first else None,
                tree.written(play.expected),
                tree.written(worst)[self.seat],
                tree.written(self.own.result(plays)),
            )
        return self._outcomes[search, against]

    def play(self, search: Search, seat: int) -> Play:
        if (search, seat) not in self._plays:
            searches = self.own if seat == self.seat else self.theirs
            if search == KNOWING:
                play = searches.hybrid(seat, partial(self._foresees, seat))
            else:
                play = play_of(searches, self._settled(search, seat), seat)
            self._plays[search, seat] = play
        return self._plays[search, seat]

    def _settled(self, search: Search, seat: int) -> Search:
        """M* and the hybrid go as deep as the player's level, and no deeper than the tree."""
        if search.order is not None or search.kind not in ("mstar", "hybrid"):
            return search
        # M* assumes its models, and so with nothing stated it has no reason to stop.
        unchecked = search.kind == "mstar" and not self.knowledge.stated
        unlimited = unchecked or self.knowledge.committed
        level = math.inf if unlimited else self.knowledge.levels.levels[seat]
        return Search(search.kind, int(min(level, self.tree.heights[ROOT])))


def play_of(searches: Searches, search: Search, seat: int) -> Play:
    """The play of a search that reads no knowledge, since its order is fixed."""
    tree, order = searches.tree, search.order or 0
    if search.kind in FOR_TWO and len(tree.players) > 2:
        cause = f"`{search.kind}` is for two players, and the tree has {len(tree.players)}"
        raise InputError(Problem(cause, remedy="Use minimax or mh."))
    match search.kind:
        case "minimax":
            return searches.minimax(seat)
        case "om":
            return searches.mstar(seat, 1)
        case "mstar":
            return searches.mstar(seat, order)
        case "hybrid":
            return searches.hybrid(seat, lambda node: tree.heights[node] <= order)
    return searches.mh(seat)
