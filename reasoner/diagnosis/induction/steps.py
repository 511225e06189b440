"""The steps of the logs that rules are learned from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ruleshift.asp.logs.events import Event
from ruleshift.asp.rules import Move
from ruleshift.asp.terms import functor
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point

_MOST_OF_A_KIND = 2500


@dataclass(frozen=True)
class Step:
    """One move of an event, or its ending. Only an event's `last` step is observed."""

    point: Point
    event: Event
    index: int
    miss: Discrepancy | None

    @property
    def move(self) -> Move:
        return self.event.moves[self.index] if self.event.moves else {}

    @property
    def last(self) -> bool:
        return self.index >= len(self.event.moves) - 1

    @property
    def taken(self) -> bool:
        return bool(self.event.moves) and self.event.accepted


def steps_of(inquiry: Inquiry) -> Iterator[Step]:
    """In order. Very long logs are thinned, though never of their discrepancies."""
    kinds: dict[str, list[Point]] = defaultdict(list)
    for log, seen in enumerate(inquiry.replays):
        for index, event in enumerate(seen.log.events):
            if Point(log, index) >= inquiry.since and (event.moves or event.goals is not None):
                actions = (functor(action) for move in event.moves for action in move.values())
                kinds[next(actions, "")].append(Point(log, index))
    thinned = (
        point
        for points in kinds.values()
        for position, point in enumerate(points)
        if position % (len(points) // _MOST_OF_A_KIND + 1) == 0 or point in inquiry.misses
    )
    for point in sorted(thinned):
        event = inquiry.replays[point.log].trace.readings[point.event]
        for index in range(max(1, len(event.moves))):
            yield Step(point, event, index, inquiry.misses.get(point))
