"""The value of a state by a game's own worth/4 rules.

>>> from ruleshift.asp.engines import load_game
>>> position = Position.start(load_game("pig")).changed({"score(ann)": 12, "pot": 5})
>>> worth(position, "ann")
{'assets': {'score': 12}, 'short_term': {'pot': 5}}
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from ruleshift.asp.game import Floats, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.position import Position, as_term
from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import MAX_INTEGER, Term, Text, order
from ruleshift.reasoner.odds.choices import sums_by
from ruleshift.reasoner.odds.forecasts import with_forecasts


def worth(
    position: Position, player: Term, progress: Progress = silent
) -> dict[Term, dict[Term, int]]:
    """A player's contributions, by term and then by reason. Their sum is the value V."""
    player, valued = known_player(position.game, player), with_worth(position, progress)
    game = valued.game
    found: dict[Term, dict[Term, int]] = {}
    rows = contributions(game, valued.row[None])
    for term, why, amount in rows[rows[:, 1] == game.encode(player), 2:].tolist():
        reasons = found.setdefault(game.decode(term), {})
        reasons[game.decode(why)] = reasons.get(game.decode(why), 0) + amount
    return {
        term: {why: found[term][why] for why in sorted(found[term], key=order)}
        for term in _terms_in_order(game, found)
        if term in found
    }


def with_worth(position: Position, progress: Progress = silent) -> Position:
    """The same position, in a game that has the forecasts which its worth/4 rules ask for."""
    return Position.of(with_forecasts(position.game, progress), position.state)


def known_player(game: Game, player: Term) -> Term:
    # A shell takes the quotes off a name such as "Ada".
    if isinstance(player, str) and player not in game.players and Text(player) in game.players:
        return Text(player)
    with suppress(InputError):
        if (term := as_term(player)) in game.players:
            return term
    known = f"The players are {', '.join(map(str, game.players))}."
    remedy = did_you_mean(player, game.players) or known
    raise InputError(Problem(f"unknown player `{player}`", remedy=remedy))


def appraised(game: Game, states: Integers, player: Term) -> tuple[dict[Term, Floats], Floats]:
    """For each state: the player's terms, and the mean V of those whom worth_rival/2 names."""
    count, code = len(states), game.encode(player)
    rows = contributions(game, states)
    own = rows[rows[:, 1] == code]
    terms: dict[Term, Floats] = {}
    for term in _terms_in_order(game, map(game.decode, set(own[:, 2].tolist()))):
        terms[term] = _sums(own[own[:, 2] == game.encode(term)], count)
    totals, rivals = np.zeros(count), np.zeros(count)
    if game.rules.derives(vocabulary.WORTH_RIVAL):
        pairs = game.query(vocabulary.WORTH_RIVAL, states)
        for rival in map(game.encode, game.players):
            counted = pairs[(pairs[:, 1] == code) & (pairs[:, 2] == rival), 0]
            totals[counted] += _sums(rows[rows[:, 1] == rival], count)[counted]
            rivals[counted] += 1
    return terms, totals / np.maximum(rivals, 1)


def contributions(game: Game, states: Integers) -> Integers:
    """Rows (state, player, term, why, amount)."""
    rows = game.query(vocabulary.WORTH, states)
    for _, *atom in rows[rows[:, 4] > MAX_INTEGER].tolist():
        _, term, why, amount = map(game.decode, atom)
        cause = f"the worth of `{why}` under `{term}` is `{amount}`, which is not a number"
        remedy = "Write worth(Player, Term, Why, Amount), with a whole number last."
        raise InputError(Problem(cause, remedy=remedy))
    return rows


def _sums(rows: Integers, count: int) -> Floats:
    return sums_by(rows[:, 0], rows[:, 4], count)


def _terms_in_order(game: Game, derived: Iterable[Term]) -> list[Term]:
    """Those that the rules name, even if they come to nothing, as written; then any others."""
    rules = (rule for layer in game.rules.layers for rule in layer.rules)
    terms = (rule.head.args[1] for rule in rules if rule.head.signature == vocabulary.WORTH)
    written = [term for term in terms if isinstance(term, str)]
    return list(dict.fromkeys([*written, *sorted(derived, key=order)]))
