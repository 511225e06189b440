"""What chance picked in the logs, and what the believed rules let it pick each time.

Whether a draw counts is decided by what came before it, never by how it fell, so leaving one out
biases nothing. The exception is an outcome that was not on offer, and that is harmless too: given
that the outcome was on offer, the rules' odds among the offers still hold.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import accumulate, groupby
from typing import NamedTuple, TypeAlias

import numpy as np

from ruleshift.asp.game import Flags, Floats, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.overlays import as_written
from ruleshift.asp.language.syntax import body_atoms, expression_of
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Term, order
from ruleshift.reasoner.diagnosis.discrepancies import Kind
from ruleshift.reasoner.diagnosis.guessing import slots_read
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.replay import Replay
from ruleshift.reasoner.diagnosis.unrolling import Unrolled, unroll

Menu: TypeAlias = Mapping[Term, int]

_MOST_OTHER_VALUES = 8


class Draw(NamedTuple):
    """One move of chance. `depth` counts the moves before it in its event."""

    point: Point
    depth: int
    menu: Menu
    picked: Term

    @property
    def when(self) -> tuple[Point, int]:
        """The same under any rules, and in order of time."""
        return self.point, self.depth


@dataclass(frozen=True)
class Draws:
    """Draws in order of time, as arrays. Outcomes are numbered as they are first offered.

    picked   (draws,)   the outcome that came up
    sources  (draws,)   which die or deck it was: draws that share offers share a source
    draw     (offers,)  for each outcome on each menu: its draw,
    outcome  (offers,)  its number,
    weight   (offers,)  and its weight
    """

    each: list[Draw]
    outcomes: list[Term]
    picked: Integers
    sources: Integers
    draw: Integers
    outcome: Integers
    weight: Integers

    @classmethod
    def of(cls, draws: list[Draw]) -> Draws:
        numbers: dict[Term, int] = {}
        homes: list[int] = []
        offered, sources = [], []
        for draw in draws:
            menu = [numbers.setdefault(outcome, len(numbers)) for outcome in draw.menu]
            oldest = min(menu)
            sources.append(homes[oldest] if oldest < len(homes) else oldest)
            homes += sources[-1:] * (len(numbers) - len(homes))
            offered += menu
        column = partial(np.array, dtype=np.int64)
        return cls(
            draws,
            list(numbers),
            column([numbers[draw.picked] for draw in draws]),
            column(sources),
            np.arange(len(draws)).repeat(column([len(draw.menu) for draw in draws])),
            column(offered),
            column([weight for draw in draws for weight in draw.menu.values()]),
        )

    def __len__(self) -> int:
        return len(self.each)

    @cached_property
    def probability(self) -> Floats:
        """Of each offer."""
        return np.asarray(self.weight / np.bincount(self.draw, self.weight)[self.draw])

    @cached_property
    def hit(self) -> Flags:
        """Which offers came up."""
        return np.asarray(self.outcome == self.picked[self.draw])

    def where(self, kept: Flags) -> Draws:
        return Draws.of([self.each[index] for index in np.flatnonzero(kept).tolist()])


def draws_in(learned: Inquiry, given: Inquiry) -> Draws:
    """The draws that can test the `learned` rules, which grew out of those `given`.

    A learned rule may not have held from the start. So an outcome that the given rules lacked is
    on offer only once it has come up, and before a change in mid-log both rules must agree.
    """
    debuts: dict[Term | None, Point] = {}
    for point, miss in given.misses.items():
        if miss.kind == Kind.UNKNOWN_OUTCOME:
            debuts.setdefault(miss.subject, point)
    older = {draw.when: draw.menu for draw in _all_draws(given)} if any(learned.since) else {}
    draws = []
    for draw in _all_draws(learned):
        if draw.point < learned.since and older.get(draw.when) != draw.menu:
            continue
        if unseen := [new for new, debut in debuts.items() if debut >= draw.point]:
            draw = draw._replace(menu={k: v for k, v in draw.menu.items() if k not in unseen})
        if draw.picked in draw.menu and len(draw.menu) > 1:
            draws.append(draw)
    return Draws.of(draws)


def _all_draws(inquiry: Inquiry) -> Iterator[Draw]:
    """A log that is named twice counts once, since its draws were made once."""
    by_file: dict[str, list[Replay]] = {}
    for number, seen in enumerate(inquiry.replays):
        namesakes = by_file.setdefault(seen.log.file, [])
        if all(seen.log != other.log for other in namesakes):
            namesakes.append(seen)
            yield from _draws_of(seen, number)


def _draws_of(seen: Replay, number: int) -> Iterator[Draw]:
    game, events, chance = seen.game, seen.log.events, vocabulary.CHANCE_PLAYER
    by_chance = [
        index
        for index, event in enumerate(events)
        if event.accepted and any(chance in move for move in event.moves)
    ]
    made = unroll(seen, by_chance)
    # Each fault would be put to clingo again, only to find that there is nothing on offer.
    sound = np.flatnonzero(~seen.trace.faulty[seen.trace.starts[made.events] + made.depths])
    menus = {int(sound[row]): menu for row, menu in menus_in(game, made.states[sound])}
    doubtful = set(_doubtful(seen, made, menus)) if any(seen.doubted) else set()
    for row, menu in menus.items():
        index, depth = int(made.events[row]), int(made.depths[row])
        if row not in doubtful and (picked := events[index].moves[depth].get(chance)) is not None:
            yield Draw(Point(number, index), depth, menu, picked)


def _doubtful(seen: Replay, made: Unrolled, menus: Mapping[int, Menu]) -> Iterator[int]:
    """The rows whose odds may be wrong, because they rest on an unobserved fluent in doubt.

    A step that sets such a fluent clears the doubt, but may have computed it from a wrong value.
    So later rows stay doubtful wherever another of its values would give their offers other odds.
    """
    game, deciding = seen.game, cache(partial(_deciding_slots, seen.game))
    ever = list(accumulate(seen.doubted, lambda old, new: old | new))
    suspects: dict[int, list[int]] = {}
    for row, menu in menus.items():
        index = int(made.events[row])
        given = set(map(game.slots.get, seen.log.events[index].given))
        for slot in (deciding(tuple(menu)) & ever[index]) - given:
            if slot in seen.doubted[index]:
                yield row
            else:
                suspects.setdefault(slot, []).append(row)
    for slot, rows in suspects.items():
        for value in np.unique(seen.states[:, slot])[:_MOST_OTHER_VALUES]:
            states = made.states[rows]
            states[:, slot] = value
            for place, other in menus_in(game, states):
                menu = menus[rows[place]]
                if other != menu and not other.keys().isdisjoint(menu):
                    yield rows[place]


def menus_in(game: Game, states: Integers) -> Iterator[tuple[int, Menu]]:
    """For each state in which chance is to move, and the rules are not at fault."""
    try:
        rows = game.legal(states)
    except InputError:
        half = len(states) // 2
        if half:
            yield from menus_in(game, states[:half])
            yield from ((half + row, menu) for row, menu in menus_in(game, states[half:]))
        return
    rows = rows[rows[:, 1] == game.movers.index(vocabulary.CHANCE_PLAYER)]
    terms = {code: game.decode(code) for code in np.unique(rows[:, 2]).tolist()}
    # Engines list outcomes in orders of their own.
    ranks = {code: rank for rank, code in enumerate(sorted(terms, key=lambda c: order(terms[c])))}
    for row, offers in groupby(rows.tolist(), key=lambda offer: offer[0]):
        ordered = sorted(offers, key=lambda offer: ranks[offer[2]])
        yield row, {terms[code]: weight for _, _, code, weight in ordered}


def _deciding_slots(game: Game, outcomes: tuple[Term, ...]) -> set[int]:
    """The fluents that the weights of these outcomes may depend on."""
    graph = game.rules.dependencies
    weighing = [
        rule
        for rule in graph.program
        if as_written(rule.head.signature) == vocabulary.CHANCE
        and any(may_equal(rule.head.args[0], expression_of(each)) for each in outcomes)
    ]
    read = (atom for rule in weighing for atom, _ in body_atoms(*rule.body))
    views = graph.needed_for(
        a.signature for a in read if as_written(a.signature) != vocabulary.CHANCE
    )
    return slots_read(game, [*weighing, *graph.rules_of(views)])
