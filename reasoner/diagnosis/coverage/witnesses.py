"""Finds the steps of a log that would have gone otherwise if the rules were slightly different."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Game, Integers, Steps
from ruleshift.asp.terms import MAX_INTEGER, MIN_INTEGER, Term
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.diagnosis.replay import Replay
from ruleshift.reasoner.diagnosis.unrolling import unroll

# For how many steps a difference in unobserved fluents is followed.
_HORIZON = 8
_BRANCHES = 4
_FIRST_STRETCH, _LONGEST_STRETCH = 16, 512


class Variant(NamedTuple):
    """The rules with one parameter, which may be a switch, at another value."""

    name: Term
    value: int


class Witnesses:
    """The moves of one log that went as predicted, as rows, to be made again on `game`.

    `game` has the rules that the log was replayed under, with switches. `events` gives each row's
    event, and `rows` lists those that are evidence. The other arrays have a row for each move:

    _named    the movers whom the log says were refused
    _judged   the fluents that were seen afterwards
    _slack    how far below and above the prediction each of those may be
    _carried  the fluents that were not seen, and go on unchanged into the next row
    _sound    it went as predicted, from a state in which nothing was in doubt
    """

    def __init__(self, seen: Replay, game: Game, since: int = 0) -> None:
        log, self._game = seen.log, game
        made = unroll(seen, [i for i in range(since, len(log.events)) if i not in seen.misses])
        self.events = made.events
        self._states, self._moves = (recoded(x, seen.game, game) for x in (made.states, made.moves))
        self._usual = game.step(self._states, self._moves, strict=False)
        events = [log.events[index] for index in made.events.tolist()]
        self._accepted = np.array([event.accepted for event in events], np.bool_)
        self._after = np.where(self._accepted[:, None], self._usual.after, self._states)
        self._named = np.zeros(self._moves.shape, np.bool_)
        self._judged = np.zeros(self._states.shape, np.bool_)
        self._slack = np.zeros((2, *self._states.shape), np.int32)
        self._carried = np.zeros(self._states.shape, np.bool_)
        adjacent = np.diff(self.events) < 2
        self._carried[:-1] = (self._after[:-1] == self._states[1:]) & adjacent[:, None]
        self._note_observations(seen, made.depths)
        self._sound = self._permitted(self._usual, np.arange(len(events))) & ~self._usual.faulty
        self._sound &= (self._slack[0] <= 0).all(axis=1) & (self._slack[1] >= 0).all(axis=1)
        self._sound &= np.array([not seen.doubted[at] for at in made.events.tolist()], np.bool_)
        self._carried &= ~self._judged & np.roll(self._sound, -1)[:, None]
        self.rows = np.flatnonzero(self._sound)

    def _note_observations(self, seen: Replay, depths: Integers) -> None:
        slots = self._game.slots
        for row, (index, depth) in enumerate(
            zip(self.events.tolist(), depths.tolist(), strict=True)
        ):
            event = seen.log.events[index]
            if event.refused:
                self._named[row] = [mover in event.refused for mover in self._game.movers]
            if row and not depth:
                self._carried[row - 1, [slots[x] for x in event.given if x in slots]] = False
            if depth + 1 < len(event.moves):
                continue
            self._judged[row] = seen.judge.observed
            for name in event.changes.keys() & slots.keys():
                self._judged[row, slots[name]] = True
            for name in event.unjudged & slots.keys():
                self._judged[row, slots[name]] = self._carried[row, slots[name]] = False
            for name in (event.leeway.keys() - event.unjudged) & slots.keys():
                predicted = int(self._after[row, slots[name]])
                room = [end - predicted for end in event.leeway[name]]
                self._slack[:, row, slots[name]] = np.clip(room, MIN_INTEGER, MAX_INTEGER)

    @property
    def refusals(self) -> Integers:
        """The rows that are refused attempts."""
        return self.rows[~self._accepted[self.rows]]

    def against(
        self, variants: Sequence[Variant], rows: Integers, heirs: Mapping[Variant, Variant]
    ) -> Iterator[tuple[Variant, int]]:
        """The variants that the rows contradict, each with the event where it first goes wrong.

        When one falls, its heir is tried in its place. Common ones fall early, so the later rows
        can be taken in long stretches, few of which are disturbed.
        """
        standing, start = list(variants), 0
        while standing and start < len(rows):
            end = start + min(max(start, _FIRST_STRETCH), _LONGEST_STRETCH)
            tried, stretch, start = standing, rows[start:end], end
            while fallen := self._fallen(tried, stretch):
                yield from ((each, int(self.events[own[0]])) for each, own in fallen.items())
                tried = [heirs[each] for each in fallen if each in heirs]
                standing = [each for each in standing if each not in fallen] + tried
                stretch = np.unique(np.concatenate(list(fallen.values())))

    def _fallen(self, variants: Sequence[Variant], rows: Integers) -> dict[Variant, list[int]]:
        """Tries all the variants at once, and splits a group only on the rows that it disturbs.

        Two that cancel each other out can be missed that way, but none is accused falsely.
        """
        fallen: dict[Variant, list[int]] = {}
        size = len(variants)
        firsts = np.zeros(len(rows), np.int64)
        ends = firsts + size
        while size and len(rows):
            wrong, faulty = self._follow(rows, _varying(self._game, variants, firsts, ends))
            if size == 1:
                for first, row in zip(firsts[wrong].tolist(), rows[wrong].tolist(), strict=True):
                    fallen.setdefault(variants[first], []).append(row)
                break
            size = -(-size // _BRANCHES)
            parts = firsts[:, None] + size * np.arange(_BRANCHES)
            parent, part = np.nonzero((wrong | faulty)[:, None] & (parts < ends[:, None]))
            rows, firsts = rows[parent], parts[parent, part]
            ends = np.minimum(firsts + size, ends[parent])
        return fallen

    def _follow(self, starts: Integers, varied: dict[Term, Integers]) -> tuple[Flags, Flags]:
        """From which rows the varied rules predict what was not seen, and from which they fail."""
        wrong, faulty = np.zeros((2, len(starts)), np.bool_)
        live, rows, states = np.arange(len(starts)), starts, self._states[starts]
        for depth in range(_HORIZON):
            values = {name: column[live] for name, column in varied.items()} if depth else varied
            step = self._game.step(states, self._moves[rows], strict=False, varied=values)
            after = step.after
            np.copyto(after, states, where=~self._accepted[rows, None])
            faulty[live] = step.faulty
            wrong[live] = ~self._permitted(step, rows) & ~step.faulty
            odd = np.flatnonzero((after != self._after[rows]).any(axis=1) & ~step.faulty)
            live, rows, after = live[odd], rows[odd], after[odd]
            shift = after - self._after[rows]
            beyond = (shift < self._slack[0, rows]) | (shift > self._slack[1, rows])
            wrong[live] |= (beyond & self._judged[rows]).any(axis=1)
            carried = (shift != 0) & self._carried[rows]
            going = carried.any(axis=1) & ~wrong[live]
            if not going.any():
                break
            live, rows = live[going], rows[going] + 1
            states = np.where(carried[going], after[going], self._states[rows])
        return wrong, faulty

    def _permitted(self, step: Steps, rows: Integers) -> Flags:
        """Whether the moves are allowed where they were accepted, and forbidden where refused."""
        idle, named = self._moves[rows] == NO_MOVE, self._named[rows]
        as_named = (idle | (step.allowed != named)).all(axis=1)
        refused = np.where(named.any(axis=1), as_named, ~(idle | step.allowed).all(axis=1))
        return np.where(self._accepted[rows], step.allowed.all(axis=1), refused)


def _varying(
    game: Game, variants: Sequence[Variant], firsts: Integers, ends: Integers
) -> dict[Term, Integers]:
    """The parameters for a batch in which each row is under a span of the variants."""
    numbers = np.arange(len(variants))[:, None]
    applies = (firsts <= numbers) & (numbers < ends)
    varied: dict[Term, Integers] = {}
    for number in np.flatnonzero(applies.any(axis=1)).tolist():
        name, value = variants[number]
        usual = varied.get(name, game.encode(game.rules.parameters[name]))
        varied[name] = np.where(applies[number], value, usual)
    return varied
