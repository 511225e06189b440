"""A model of one player: for each habit that the game names, how often they say yes, and when."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ruleshift.asp.catalogue import KB
from ruleshift.asp.engines import engine_of, game_for
from ruleshift.asp.game import Floats, Game, Integers
from ruleshift.asp.language.vocabulary import RIVAL_HABIT
from ruleshift.asp.logs.events import Log
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.terms import Term, compound
from ruleshift.planners.imitation.answers import Answer, Answers, answers_in
from ruleshift.planners.imitation.capture import decisions_in
from ruleshift.planners.imitation.habit_changes import FALSE_ALARM_RATE, first_changed_game
from ruleshift.planners.worth import known_player
from ruleshift.reasoner.diagnosis.round_numbers import roundest
from ruleshift.reasoner.odds.forecasts import with_forecasts

_KEEPING = KB / "habits.lp"
_FEWEST_ANSWERS, _WIDEST_GAP = 5, 1000


class Band(NamedTuple):
    """The answers where a habit's measure was from `low` to `high`."""

    low: int
    high: int
    answers: int
    yeses: int

    @property
    def permille(self) -> int:
        """The odds of a yes, which never rule either answer out."""
        return min(max(round(1000 * (self.yeses + 0.5) / (self.answers + 1)), 1), 999)

    def __str__(self) -> str:
        return f"{self.yeses} of {self.answers} from {self.low} to {self.high}"


class Change(NamedTuple):
    """`game` is the index of the first game that was played otherwise."""

    habit: str
    game: int
    summary: str


@dataclass(frozen=True)
class Habits:
    """`measures` has the name of each habit's measure, and `games` the answers, oldest first."""

    measures: Mapping[str, str]
    games: Sequence[Answers] = field(default_factory=list)

    def bands(self, habit: str) -> list[Band]:
        """Two if the answer turns on a threshold, one if not, and none if too little was seen."""
        return _bands([answer for game in self.games for answer in game.get(habit, ())])

    def change(self, rate: float = FALSE_ALARM_RATE) -> Change | None:
        """A player who keeps their habits is found to have changed with at most this chance."""
        for habit in self.measures:
            answers = [game.get(habit, ()) for game in self.games]
            if game := first_changed_game(answers, rate / len(self.measures)):
                parts = (self.games[:game], self.games[game:])
                old, new = (Habits(self.measures, part)._said(habit) for part in parts)
                return Change(habit, game, f"{self._title(habit)}: {old}; and now {new}")
        return None

    def lines(self) -> list[str]:
        return [f"{self._title(x)}: {self._said(x)}" for x in self.measures if self.bands(x)]

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def _title(self, habit: str) -> str:
        return f"{habit}, by {self.measures[habit]}"

    def _said(self, habit: str) -> str:
        bands = ", and ".join(map(str, self.bands(habit)))
        return f"yes in {bands}" if bands else "too few answers to sum up"


def measures_of(game: Game) -> dict[str, str]:
    return {str(habit): str(measure) for habit, measure in game.rules.setup.rows(RIVAL_HABIT)}


def learn_habits(game: Game, logs: Iterable[Log], player: Term) -> Habits:
    """From logs in the order of play. Raises InputError if the game names no habits."""
    if not (measures := measures_of(game)):
        remedy = "Declare some with rival_habit/2 and rival_choice/6."
        raise InputError(Problem(f"`{game.rules.name}` names no habits", remedy=remedy))
    player, games = known_player(game, player), []
    for log in logs:
        seen = decisions_in(game, log, [player])
        games.append(answers_in(seen.game, seen.states, seen.moves).get(player, {}))
    return Habits(measures, games)


def with_habits(game: Game, habits: Mapping[Term, Habits]) -> Game:
    """The game, in whose playouts these players keep their habits. It is compiled only once."""
    values = (
        pair
        for player, own in habits.items()
        for pair in _parameters(game, known_player(game, player), own)
    )
    return with_forecasts(_able_to_keep_habits(game)).with_parameters(dict(values))


@lru_cache(maxsize=8)
def _able_to_keep_habits(game: Game) -> Game:
    return game_for(game.rules.with_overlays(_KEEPING), engine_of(game))


def _parameters(game: Game, player: Term, habits: Habits) -> Iterator[tuple[Term, Term]]:
    for habit, _ in game.rules.setup.rows(RIVAL_HABIT):
        for number, band in enumerate(habits.bands(str(habit)), 1):
            for part in ("low", "high", "permille"):
                yield compound("_band", player, habit, number, part), getattr(band, part)


def _bands(answers: Sequence[Answer]) -> list[Band]:
    """A threshold must explain more than it costs to say where it is.

    >>> print(*_bands([Answer(pot, pot > 18) for pot in range(2, 30, 3)]), sep=", ")
    0 of 6 from 2 to 19, 4 of 4 from 20 to 29
    """
    if len(answers) < _FEWEST_ANSWERS:
        return []
    amounts, said = np.array(sorted(answers), np.int64).T
    count, yeses, low, high = len(said), int(said.sum()), int(amounts[0]), int(amounts[-1])
    cuts = np.append(np.flatnonzero(np.diff(amounts)) + 1, count)
    below = said.cumsum()[cuts - 1]
    fits = _fit(below, cuts) + _fit(yeses - below, count - cuts)
    if fits.max() - fits[-1] <= 1 + math.log(count):
        return [Band(low, high, count, yeses)]
    cut, lower_yeses = int(cuts[fits.argmax()]), int(below[fits.argmax()])
    last, first = amounts[cut - 1 : cut + 1].tolist()
    gap = range(last + 1, min(first, last + _WIDEST_GAP) + 1)
    limit = roundest(gap, (last + first) // 2)
    return [
        Band(low, limit - 1, cut, lower_yeses),
        Band(limit, high, count - cut, yeses - lower_yeses),
    ]


def _fit(yeses: Integers, answers: Integers) -> Floats:
    """The log likelihood of the answers, at the odds that suit them best."""
    yes, no, both = (n * np.log(np.maximum(n, 1)) for n in (yeses, answers - yeses, answers))
    return np.asarray(yes + no - both)
