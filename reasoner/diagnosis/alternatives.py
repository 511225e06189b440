"""The other values that an unobserved fluent may have, the likeliest first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice, product

import numpy as np

from ruleshift.asp.game import FIRST_CODE, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Expression, Function, expression_of
from ruleshift.asp.terms import (
    MAX_INTEGER,
    Term,
    Text,
    arguments,
    compound,
    functor,
    order,
    signature,
)

_NEARBY = 12
_MOST_GUESSES = 400
_LEAPS = [sign * 2**power for power in range(4, 25) for sign in (1, -1)]


class Alternatives:
    def __init__(self, game: Game) -> None:
        self._game = game

    def near(self, slot: int, history: Integers, misses: Sequence[int]) -> list[int]:
        """What else a fluent might be: what it has been, what rules set it to, or a number near."""
        game = self._game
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
        for layer in self._game.rules.layers:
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
            yield from self._game.players
        else:
            yield from (now, *self._peers(now))
            if isinstance(now, str):  # A name such as `none` may hold a player's place.
                yield from self._game.players

    def _peers(self, value: Term) -> list[Term]:
        """The other players, or the names that the game's own tables list alongside this one."""
        if value in self._game.players:
            return list(self._game.players)
        columns = (column for column in self._columns if value in column)
        return sorted(set[Term]().union(*columns), key=order)

    @cached_property
    def _columns(self) -> list[set[Term]]:
        rules = self._game.rules
        shared = {vocabulary.INIT, vocabulary.START, vocabulary.DEFAULT, vocabulary.PARAM}
        shared |= vocabulary.BOARD
        columns: dict[object, set[Term]] = {}
        for atom in rules.setup.atoms:
            for place, value in enumerate(arguments(atom)):
                if signature(atom) not in shared and not isinstance(value, int):
                    columns.setdefault((signature(atom), place), set()).add(value)
        return list(columns.values())


def far_from(code: int) -> list[int]:
    """Numbers on both sides of one, enough to pass any threshold. A name has none."""
    leaps = _LEAPS if code < FIRST_CODE else ()
    return [code + leap for leap in leaps if abs(code + leap) <= MAX_INTEGER]


def variants(row: Integers, values: dict[int, list[int]], count: int) -> Integers:
    """Some copies of the row with `count` fluents changed. Those with few values come first."""
    groups = combinations(sorted(values, key=lambda slot: len(values[slot])), count)
    every = ((slots, codes) for slots in groups for codes in product(*(values[at] for at in slots)))
    changes = list(islice(every, _MOST_GUESSES))
    rows = np.tile(row, (len(changes), 1))
    for variant, (slots, codes) in zip(rows, changes, strict=True):
        variant[list(slots)] = codes
    return rows
