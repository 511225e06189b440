"""Finds the steps of a log that would have gone otherwise if the rules were slightly different."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Game, Integers, Steps
from ruleshift.asp.terms import Term, functor
from ruleshift.reasoner.diagnosis.replay import Replay
from ruleshift.reasoner.diagnosis.unrolling import unroll

# For how many steps a difference in unobserved fluents is followed.
_HORIZON = 8
_BRANCHES = 6
_SAMPLES_OF_A_KIND = 2
_MOST_ROWS = 20_000


class Variant(NamedTuple):
    """The rules with one parameter, which may be a switch, at another value."""

    name: Term
    value: int


class Witnesses:
    """The moves of one log that went as predicted, as rows, to be made again on `game`.

    `game` has the rules that the log was replayed under, with switches. `events` gives each row's
    event, and `rows` lists those that are evidence.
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
        self._carried[:-1] = (self._after[:-1] == self._states[1:]) & (np.diff(self.events) < 2)[
            :, None
        ]
        self._note_observations(seen, made.depths)
        self._sound = self._permitted(self._usual, np.arange(len(events))) & ~self._usual.faulty
        self._sound &= (self._slack[0] <= 0).all(axis=1) & (self._slack[1] >= 0).all(axis=1)
        self._sound &= ~_guessed(seen, self.events, self._after != np.roll(self._states, -1, 0))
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
                for side, end in enumerate(event.leeway[name]):
                    self._slack[side, row, slots[name]] = max(
                        -(2**31), min(end - predicted, 2**31 - 1)
                    )

    def sample(self) -> Integers:
        """The first rows of each kind of move, which between them exercise the common rules."""
        kinds: dict[object, list[int]] = {}
        actions = self._moves.min(axis=1).tolist()
        names = {code: functor(self._game.decode(code)) for code in set(actions) - {NO_MOVE}}
        for row in self.rows.tolist():
            kinds.setdefault((names.get(actions[row]), self._accepted[row]), []).append(row)
        return np.sort(
            [row for rows in kinds.values() for row in rows[:_SAMPLES_OF_A_KIND]]
        ).astype(int)

    def against(self, variants: Sequence[Variant], rows: Integers) -> dict[Variant, Integers]:
        """For each variant that the rows contradict, the rows at which it goes wrong.

        Variants are tried together first, and alone only on the rows that the group disturbs.
        Two that cancel each other out can be missed that way, but none is accused falsely.
        """
        if not (variants and len(rows)):
            return {}
        if len(variants) <= _BRANCHES or len(variants) * len(rows) <= _MOST_ROWS // 10:
            return dict(self.each_against(variants, [rows] * len(variants)))
        found: dict[Variant, Integers] = {}
        size = -(-len(variants) // _BRANCHES)
        for start in range(0, len(variants), size):
            group = variants[start : start + size]
            varied = {name: np.full(len(rows), value) for name, value in group}
            wrong, faulty = self._follow(rows, varied)
            found |= self.against(group, rows[wrong | faulty])
        return found

    def each_against(
        self, variants: Sequence[Variant], rows: Sequence[Integers]
    ) -> Iterator[tuple[Variant, Integers]]:
        """The same with each variant alone, on rows of its own."""
        for start in range(0, len(variants), _BRANCHES**2):
            batch, own = (each[start : start + _BRANCHES**2] for each in (variants, rows))
            owners = np.arange(len(batch)).repeat([len(each) for each in own])
            tried = np.concatenate(own)
            wrong, _ = self._follow(tried, varying(self._game, batch, owners))
            for owner in np.unique(owners[wrong]).tolist():
                yield batch[owner], tried[wrong & (owners == owner)]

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


def varying(game: Game, variants: Sequence[Variant], owners: Integers) -> dict[Term, Integers]:
    """The parameters for a batch in which each row is under the variant that owns it."""
    varied: dict[Term, Integers] = {}
    for owner, (name, value) in enumerate(variants):
        varied[name] = np.where(
            owners == owner, value, varied.get(name, game.rules.parameters[name])
        )
    return varied


def recoded(rows: Integers, old: Game, new: Game) -> Integers:
    """Each game has its own codes for terms."""
    rows, coded = rows.copy(), rows > NO_MOVE
    codes, places = np.unique(rows[coded], return_inverse=True)
    rows[coded] = np.array([new.encode(old.decode(code)) for code in codes.tolist()], int)[places]
    return rows


def _guessed(seen: Replay, events: Integers, jumps: Flags) -> Flags:
    """The rows whose state in doubt was not the one predicted, since it was chosen to fit."""
    guessed = np.zeros(len(events), np.bool_)
    for row, index in enumerate(events.tolist()):
        if doubted := seen.doubted[index]:
            guessed[row] = not row or jumps[row - 1, list(doubted)].any()
    return guessed
