"""Terms as a rule sees them: no player has a name, and no engine a code."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cache

import numpy as np

from ruleshift.asp.codes import Codes
from ruleshift.asp.game import FIRST_CODE, Game, Integers
from ruleshift.asp.language.vocabulary import FEATURE
from ruleshift.asp.terms import Compound, Term, arguments, signature, substituted
from ruleshift.planners.imitation.conditions import seat_variables
from ruleshift.planners.imitation.view import sightings


class Glossary(Codes):
    """Codes for patterns, which are the same for every log. A number is its own."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._players = game.players
        self._numbered = _places_of_players(game)
        self._code = cache(self._code_from)

    def seen_from(self, seats: Integers, codes: Integers, read: Callable[[int], Term]) -> Integers:
        """Each term as the player in the seat beside it would put it."""
        count, found = len(self._players), codes.copy()
        named = codes >= FIRST_CODE
        pairs, places = np.unique(codes[named] * count + seats[named], return_inverse=True)
        own = [self._code(pair % count, read(pair // count)) for pair in pairs.tolist()]
        found[named] = np.array(own, np.int64)[places]
        return found

    def atoms(self, game: Game, states: Integers, seats: Integers) -> Integers:
        """A row of state, name and value for all that the player in each seat sees."""
        # From the first seat, the fluents keep their own names.
        seen = sightings(game, states, seats * game.rules.derives(FEATURE))
        own = (self.seen_from(seats[seen.rows], x, game.decode) for x in (seen.names, seen.values))
        return np.column_stack([seen.rows, *own])

    def _code_from(self, seat: int, term: Term) -> int:
        players = self._players[seat:] + self._players[:seat]
        names: dict[Term, Term] = dict(zip(players, seat_variables(len(players)), strict=True))
        if not any(isinstance(player, int) for player in players):
            return self.encode(substituted(term, names))
        if isinstance(term, Compound):
            args = (
                names.get(arg, arg) if (signature(term), place) in self._numbered else arg
                for place, arg in enumerate(term.args)
            )
            term = Compound(term.name, tuple(args))
        return self.encode(term)


def _places_of_players(game: Game) -> set[object]:
    """A player who is a number shows only as an argument of fluents that takes just the players."""
    taken = defaultdict(set)
    for fluent in game.fluents:
        for place, arg in enumerate(arguments(fluent)):
            taken[signature(fluent), place].add(arg)
    return {place for place, args in taken.items() if args == set(game.players)}
