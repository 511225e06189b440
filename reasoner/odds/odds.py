"""The chance that a fluent has a value within the next few turns.

>>> from ruleshift.asp.engines import load_game
>>> answer = odds(Position.start(load_game("harbour")), "berth(ada)", "eastport")
>>> round(answer.probability, 4), answer.method
(0.3333, 'exact')
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from typing import Literal

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import symbols
from ruleshift.asp.position import Position, as_term
from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import Term, Text, order, term_to_data
from ruleshift.reasoner.intervals import Z_95
from ruleshift.reasoner.odds.chain import Chain, TooManyWaysError
from ruleshift.reasoner.odds.effort import affordable_steps
from ruleshift.reasoner.odds.sampling import sampled
from ruleshift.reasoner.odds.turns import Turns
from ruleshift.reasoner.phrases import counted

MAX_TURNS = 100
MAX_STEPS_LISTED = 100_000
# Following a fluent alone is worth waiting for even on clingo, since its states soon run out.
_ALONE_STEPS = 20_000


@dataclass(frozen=True)
class Odds:
    """`chances` has every value that may be seen. One game can see several, so they need not sum
    to 1. `games` is the size of the sample, or None if every way was weighed. `from_chance`
    is whether chance was to move at the outset.
    """

    fluent: Term
    value: Term | None
    count: int
    chances: Mapping[Term, float]
    games: int | None
    turns: Turns
    from_chance: bool

    @property
    def probability(self) -> float:
        """The chance of the value that was asked about."""
        if self.value is None:
            raise ValueError("no value was asked about, so read `chances`")
        return self.chances.get(self.value, 0.0)

    @property
    def method(self) -> Literal["exact", "followed_alone", "sampled"]:
        return "sampled" if self.games else "followed_alone" if self.turns.kept else "exact"

    @property
    def margin(self) -> float:
        """Half the width of a 95% interval, at its widest."""
        return Z_95 / 2 / sqrt(self.games) if self.games else 0.0

    def __str__(self) -> str:
        span = f"within {counted(self.count, 'turn')}"
        span += "" if self.turns.owner is None else f" of {self.turns.owner}"
        if self.value is None:
            width = max(len(str(value)) for value in self.chances)
            lines = [f"The chance that {self.fluent} has each value {span}:"]
            lines += [f"  {v!s:>{width}}  {_percent(p):>8}" for v, p in self.chances.items()]
        else:
            chance = _percent(self.probability)
            lines = [f"The chance that {self.fluent} is {self.value} {span}: {chance}"]
        return "\n".join([*lines, "", *self._notes()])

    def as_json(self) -> dict[str, object]:
        return {
            "fluent": str(self.fluent),
            "value": None if self.value is None else term_to_data(self.value),
            "turns": self.count,
            "probability": None if self.value is None else self.probability,
            "values": [
                {"value": term_to_data(value), "probability": chance}
                for value, chance in self.chances.items()
            ],
            "method": self.method,
            "games": self.games,
            "margin": self.margin,
            "notes": self._notes(),
        }

    def _notes(self) -> list[str]:
        notes = []
        if self.turns.kept:
            kept = ", ".join(map(str, self.turns.kept))
            notes.append(f"Followed alone: {kept}. All else is taken to stay as it is now.")
        else:
            if not self.turns.declared:
                notes.append("A turn is one move by any player, with the chance moves after it.")
                if self.from_chance:
                    notes.append("Chance is to move here, so the first turn has no player's move.")
            choosy = self.turns.game.rules.derives(vocabulary.PREFER)
            notes.append(f"Players choose {'by prefer/3' if choosy else 'uniformly at random'}.")
        if self.games:
            return [
                *notes,
                f"Not exact: there are too many ways to list. Estimated from {self.games:,} "
                f"sampled games, within {100 * self.margin:.1f} points at 95% confidence.",
            ]
        return [*notes, "On that footing the odds are exact."]


def odds(
    position: Position,
    fluent: Term,
    value: Term | None = None,
    *,
    turns: int = 1,
    seed: int = 0,
    progress: Progress = silent,
) -> Odds:
    """A value counts when a move gives it to the fluent or a turn ends on it, not for holding now.

    `ruleshift.reasoner.odds.turns` says what a turn is. `seed` matters only if games are sampled.
    """
    game = position.game
    fluent, value = as_term(fluent), None if value is None else as_term(value)
    if not 1 <= turns <= MAX_TURNS:
        remedy = f"Ask about 1 to {MAX_TURNS} turns."
        raise InputError(Problem(f"cannot look {turns} turns ahead", remedy=remedy))
    if position.terminal:
        raise InputError(Problem("the game is over, so there are no more turns"))
    course = Turns(game, fluent, position.row)
    start = course.opening(position.row[None])[0]
    steps = max(min(affordable_steps(game), MAX_STEPS_LISTED), _ALONE_STEPS * bool(course.kept))
    chain, games = Chain(course, steps, progress, watching=True), None
    try:
        by_code = chain.within(chain.number(start), turns)
    except TooManyWaysError:
        by_code, games = sampled(course, start, turns, seed, progress)
    chances = {game.decode(code): min(chance, 1.0) for code, chance in by_code.items() if chance}
    if value is not None and value not in chances:
        _check_spelling(position, value)
    ordered = {each: chances[each] for each in sorted(chances, key=order)}
    return Odds(fluent, value, turns, ordered, games, course, bool(position.outcomes()))


def _check_spelling(position: Position, value: Term) -> None:
    """A name that no rule mentions is a slip, and not an impossible value."""
    rules = position.game.rules.program
    names = {each for each in symbols(*rules) if isinstance(each, str | Text)}
    if isinstance(value, str | Text) and value not in {*names, *position.state.values()}:
        remedy = did_you_mean(value, names)
        raise InputError(Problem(f"unknown value `{value}`: no rule mentions it", remedy=remedy))


def _percent(chance: float) -> str:
    """A chance that is neither 0 nor 1 is never shown as either."""
    if 0 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 - 1e-12 else f"{chance:.2%}"
