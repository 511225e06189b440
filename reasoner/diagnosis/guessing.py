"""Guesses unobserved fluents once they are in doubt: the fewest changes that fit what comes next.

They are in doubt at the start of a resumed log, after a gap and after any discrepancy, until a step
sets them. Where the doubt comes from a gap, they are also unknown: any value is as likely as the
believed one, which therefore cannot make an ending wrong.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from ruleshift.asp.game import FIRST_CODE, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.syntax import Rule, body_atoms, expression_of
from ruleshift.asp.logs.events import Event
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import MAX_INTEGER, Signature
from ruleshift.reasoner.diagnosis.alternatives import Alternatives, far_from, variants
from ruleshift.reasoner.diagnosis.judging import Judge, Verdict

LOOKAHEAD = 8
_MOST_CHANGES = 3


class Doubts:
    """Which unobserved fluents may be wrong, as a log is replayed."""

    def __init__(self, judge: Judge) -> None:
        self._judge, self._alternatives = judge, Alternatives(judge.game)
        self._slots: set[int] = set()
        self._unknown: set[int] = set()

    @property
    def slots(self) -> frozenset[int]:
        return frozenset(self._slots)

    def doubt_all(self) -> None:
        self._slots = set(np.flatnonzero(~self._judge.observed).tolist())

    def note_gap(self) -> None:
        """Play may have gone on unseen."""
        self.doubt_all()
        self._unknown = set(self._slots)

    def settle(self, verdict: Verdict) -> None:
        """Clears the fluents that an event gave, showed or set, unless from a value in doubt."""
        if not self._slots:
            return
        game, event, unknown = self._judge.game, verdict.event, sorted(self._unknown)
        self._slots -= {game.slots.get(fluent) for fluent in event.given}
        for state, move in zip(verdict.states, event.moves if event.accepted else (), strict=False):
            both, moves = state.repeat(2, axis=0), game.encode_move(move)[None].repeat(2, axis=0)
            both[1, [slot for slot in self._slots if state[0, slot] < MAX_INTEGER]] += 1
            with suppress(InputError):
                sets = game.query(vocabulary.SET, both, moves)
                first, nudged = (
                    {*map(tuple, sets[sets[:, 0] == row, 1:3].tolist())} for row in (0, 1)
                )
                unsure = {fluent for fluent, _ in nudged - first}
                self._slots -= {game.slots.get(game.decode(f)) for f, _ in first if f not in unsure}
        self._slots -= {game.slots.get(fluent) for fluent in event.changes}
        self._unknown &= self._slots
        if verdict.fits[0]:
            self._follow_names(verdict, unknown)

    def _follow_names(self, verdict: Verdict, unknown: Sequence[int]) -> None:
        """A name is known once no other fits. Until then, what it decides is unknown too."""
        before = verdict.states[0]
        named = (slot for slot in unknown if before[0, slot] >= FIRST_CODE)
        values = {slot: self._alternatives.near(slot, before, ()) for slot in named}
        others = variants(before[0], values, 1)
        if len(others):
            fits, after = self._judge.advance(others, verdict.event)
            undecided = _differing(after[fits], verdict.after)
            self._unknown = (self._unknown - _differing(others, before)) | undecided
            self._slots |= undecided

    def excuse(self, verdict: Verdict) -> bool:
        """Whether it is an ending, and all that is wrong with it rests on unknown fluents."""
        game, goals = self._judge.game, verdict.event.goals
        if goals is None or not self._unknown or verdict.event.moves or verdict.wrong.any():
            return False
        last = Position(game, verdict.after[0])
        if not (self._is_unknown(vocabulary.TERMINAL) or last.query(vocabulary.TERMINAL)):
            return False
        return self._is_unknown(vocabulary.GOAL) or goals.items() <= last.goals().items()

    def _is_unknown(self, predicate: Signature) -> bool:
        game = self._judge.game
        graph = game.rules.dependencies
        read = slots_read(game, graph.rules_of(graph.needed_for([predicate])))
        return not self._unknown.isdisjoint(read)

    def mended(
        self, verdict: Verdict, history: Integers, coming: Sequence[Event]
    ) -> Integers | None:
        """A state that differs only in doubt, and that the first of the coming events fits."""
        row = history[-1]
        misses = (verdict.after - verdict.states[-1])[verdict.wrong].tolist()
        values = {
            slot: self._alternatives.near(slot, history, misses) for slot in sorted(self._slots)
        }
        far = {slot: far_from(int(row[slot])) for slot in sorted(self._unknown)}
        for choices, count in [*((values, n) for n in range(1, _MOST_CHANGES + 1)), (far, 1)]:
            guesses = variants(row, choices, count)
            if len(guesses) and not coming[0].accepted:
                guesses = self._lasting(guesses, row, coming)
            if len(guesses) and (best := self._longest_fit(guesses, coming)) is not None:
                return best
        return None

    def _lasting(self, guesses: Integers, row: Integers, coming: Sequence[Event]) -> Integers:
        """An attempt changes nothing, so a guess that excuses one must suit the next move too."""
        event = next((each for each in coming if each.accepted), None)
        if event is None or not self._judge.advance(row[None], event)[0][0]:
            return guesses
        return guesses[self._judge.advance(guesses, event)[0]]

    def _longest_fit(self, guesses: Integers, coming: Sequence[Event]) -> Integers | None:
        best, rows = None, guesses
        for event in coming:
            fits, rows = self._judge.advance(rows, event)
            if not fits.any():
                break
            guesses, rows = guesses[fits], rows[fits]
            best = guesses[0]
        return best


def slots_read(game: Game, rules: Iterable[Rule]) -> set[int]:
    """The fluents that these rules may read themselves."""
    read = (atom for rule in rules for atom, _ in body_atoms(*rule.body))
    patterns = {atom.args[0] for atom in read if atom.signature == vocabulary.HOLDS}
    return {
        slot
        for fluent, slot in game.slots.items()
        if any(may_equal(pattern, expression_of(fluent)) for pattern in patterns)
    }


def _differing(rows: Integers, usual: Integers) -> set[int]:
    return set(np.flatnonzero((rows != usual).any(axis=0)).tolist())
