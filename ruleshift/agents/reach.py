"""How near an agent is to the tests that it would like to make, and what would bring them nearer.

A test is the nearer, the fewer reasons there are to refuse it. Owning two streets of a colour
leaves one reason to refuse a house there, so it is worth something to buy the second.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from ruleshift.agents.claims import Claims
from ruleshift.asp.game import Flags
from ruleshift.asp.language import vocabulary
from ruleshift.asp.position import Position
from ruleshift.asp.rules import State
from ruleshift.asp.terms import Term, arguments, functor

# What is left of a test's worth for each reason that still forbids it.
NEARNESS = 0.7

Options: TypeAlias = dict[Term, list[Term]]


class Reach:
    """For one game."""

    def __init__(self, claims: Claims, player: Term) -> None:
        self._claims = claims
        self._player = player
        # A phase may offer only a few kinds of action. This is the last one that offered the most.
        self._vantage: Position | None = None
        self._kinds = 0

    def survey(self, position: Position) -> Options:
        """Each listed action, with the reasons for which it would be refused."""
        options = self._options(position)
        kinds = len(set(map(functor, options)))
        if kinds >= self._kinds or (self._vantage and self._vantage.game is not position.game):
            self._vantage, self._kinds = position, kinds
        return options

    def gain(self, position: Position, action: Term, changes: State) -> float:
        """What the action's effect on the things that it names adds to the other tests in reach."""
        game, named = position.game, set(self._claims.objects(action))
        effects = {name: new for name, new in changes.items() if named & {*arguments(name)}}
        if not effects:
            return 0.0
        about_things = _fluents_about(game.fluents, frozenset(self._claims.things))
        now = np.where(about_things, position.row, (self._vantage or position).row)
        then = now.copy()
        for name, new in effects.items():
            then[game.slots[name]] = game.encode(new)
        before, after = (_nearness(self._options(Position(game, row))) for row in (now, then))
        return math.fsum(
            self._claims.of_objects(other) * step
            for other in (before.keys() | after.keys()) - {action}
            if (step := after.get(other, 0) - before.get(other, 0))
        )

    def _options(self, position: Position) -> Options:
        game, states = position.game, position.row[None]
        legal, refused = game.legal(states), game.query(vocabulary.REFUSED, states)
        legal = legal[legal[:, 1] == game.movers.index(self._player), 2]
        options: Options = {game.decode(action): [] for action in legal.tolist()}
        for action, reason in refused[refused[:, 1] == game.encode(self._player), 2:].tolist():
            options.setdefault(game.decode(action), []).append(game.decode(reason))
        return options


def _nearness(options: Options) -> dict[Term, float]:
    return {action: NEARNESS ** len(reasons) for action, reasons in options.items()}


@lru_cache(maxsize=1)
def _fluents_about(fluents: tuple[Term, ...], things: frozenset[Term]) -> Flags:
    return np.array([not things.isdisjoint(arguments(fluent)) for fluent in fluents])
