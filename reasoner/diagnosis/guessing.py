"""Guesses unobserved fluents once they are in doubt: the fewest changes that fit what comes next.

They are in doubt at the start of a resumed log, after a gap and after any discrepancy, until a step
sets them. Where the doubt comes from a gap, they are also unknown: any value is as likely as the
believed one, which therefore cannot make an ending wrong.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations, islice, product

import numpy as np

from ruleshift.asp.game import FIRST_CODE, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal, may_unify
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Expression,
    Function,
    Rule,
    body_atoms,
    expression_of,
)
from ruleshift.asp.logs.events import Event
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import (
    MAX_INTEGER,
    Signature,
    Term,
    Text,
    arguments,
    compound,
    functor,
    order,
    signature,
)
from ruleshift.reasoner.diagnosis.judging import Judge, Verdict

LOOKAHEAD = 8
_NEARBY = 12
_MOST_CHANGES = 3
_MOST_GUESSES = 400
_LEAPS = [sign * 2**power for power in range(4, 25) for sign in (1, -1)]


class Doubts:
    """Which unobserved fluents may be wrong, as a log is replayed."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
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
        """Clears the fluents that an event gave, showed or set, unless from a number in doubt."""
        if not self._slots:
            return
        game, event = self._judge.game, verdict.event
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
        values = {slot: self._values(slot, history, misses) for slot in sorted(self._slots)}
        far = {slot: _far_from(int(row[slot])) for slot in sorted(self._unknown)}
        near = (_variants(row, values, count) for count in range(1, _MOST_CHANGES + 1))
        for variants in (*near, _variants(row, far, 1)):
            guesses = np.array(list(islice(variants, _MOST_GUESSES)))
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

    def _values(self, slot: int, history: Integers, misses: Sequence[int]) -> list[int]:
        """What else a fluent might be: what it has been, what rules set it to, or a number near."""
        game = self._judge.game
        now, fluent = int(history[-1, slot]), game.fluents[slot]
        alike = [i for i, other in enumerate(game.fluents) if functor(other) == functor(fluent)]
        codes = [
            *map(game.encode, self._written_values(fluent, game.decode(now))),
            *np.unique(history[:, alike]).tolist(),
        ]
        if now < FIRST_CODE:
            shifts = [
                *misses,
                *(-miss for miss in misses),
                *sorted(range(-_NEARBY, _NEARBY), key=abs),
            ]
            codes = [now + shift for shift in shifts if abs(now + shift) <= MAX_INTEGER] + codes
        codes += map(game.encode, self._peers(game.decode(now)))
        return [code for code in dict.fromkeys(codes) if code != now]

    def _written_values(self, fluent: Term, now: Term) -> Iterator[Term]:
        effect = Atom("set", (expression_of(fluent), ANONYMOUS, ANONYMOUS))
        for layer in self._judge.game.rules.layers:
            for head in (rule.head for rule in layer.rules if may_unify(rule.head, effect)):
                yield from islice(self._filled_in(head.args[1], now), _MOST_GUESSES)

    def _filled_in(self, written: Expression, now: Term | None) -> Iterator[Term]:
        """What a value such as `(Player, rolling)` may come to, going by the one it replaces."""
        if isinstance(written, Function):
            alike = now is not None and signature(now) == (written.name, len(written.args))
            olds = arguments(now) if now is not None and alike else [None] * len(written.args)
            parts = product(*map(self._filled_in, written.args, olds))
            yield from (compound(written.name, *each) for each in parts)
        elif isinstance(written, int | str | Text):
            yield written
        elif now is None:
            yield from self._judge.game.players
        else:
            yield from (now, *self._peers(now))

    def _peers(self, value: Term) -> list[Term]:
        """The other players, or the names that the game's own tables list alongside this one."""
        if value in self._judge.game.players:
            return list(self._judge.game.players)
        columns = (column for column in self._columns if value in column)
        return sorted(set[Term]().union(*columns), key=order)

    @cached_property
    def _columns(self) -> list[set[Term]]:
        rules = self._judge.game.rules
        shared = {vocabulary.INIT, vocabulary.START, vocabulary.DEFAULT, vocabulary.PARAM}
        shared |= vocabulary.BOARD
        columns: dict[object, set[Term]] = {}
        for atom in rules.setup.atoms:
            for place, value in enumerate(arguments(atom)):
                if signature(atom) not in shared and not isinstance(value, int):
                    columns.setdefault((signature(atom), place), set()).add(value)
        return list(columns.values())


def slots_read(game: Game, rules: Iterable[Rule]) -> set[int]:
    """The fluents that these rules may read themselves."""
    read = (atom for rule in rules for atom, _ in body_atoms(*rule.body))
    patterns = {atom.args[0] for atom in read if atom.signature == vocabulary.HOLDS}
    return {
        slot
        for fluent, slot in game.slots.items()
        if any(may_equal(pattern, expression_of(fluent)) for pattern in patterns)
    }


def _far_from(code: int) -> list[int]:
    """Numbers on both sides of one, enough to pass any threshold. A name has none."""
    leaps = _LEAPS if code < FIRST_CODE else ()
    return [code + leap for leap in leaps if abs(code + leap) <= MAX_INTEGER]


def _variants(row: Integers, values: dict[int, list[int]], count: int) -> Iterator[Integers]:
    """The row with `count` fluents changed. Those with few values come first."""
    for slots in combinations(sorted(values, key=lambda slot: len(values[slot])), count):
        for codes in product(*(values[slot] for slot in slots)):
            variant = row.copy()
            variant[list(slots)] = codes
            yield variant
