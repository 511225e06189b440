"""What to play now, by looking one step ahead.

>>> from ruleshift.asp.engines import load_game
>>> start = Position.start(load_game("pig"))
>>> advise(start.changed({"pot": 19})).action, advise(start.changed({"pot": 21})).action
('roll', 'bank')
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import Term
from ruleshift.planners.lookahead import Lookahead
from ruleshift.planners.valuation import valuation
from ruleshift.planners.worth import known_player, with_worth
from ruleshift.reasoner.odds.choices import Floats

# Values that differ only by the order of their sums must tie.
_DIGITS = 6


@dataclass(frozen=True)
class Alternative:
    """An action, and averages over where it leads: value = sum(terms) - rivals + ending.

    terms   the player's own worth, by term; or `goal` alone, in a game without worth/4
    rivals  the mean worth of the player's rivals, if the game names any
    ending  what the action's chances of ending the game are worth
    """

    action: Term
    value: float
    terms: Mapping[Term, float]
    rivals: float = 0.0
    ending: float = 0.0

    def as_json(self) -> dict[str, object]:
        return {
            "action": str(self.action),
            "value": self.value,
            "terms": {str(term): amount for term, amount in self.terms.items()},
            "rivals": self.rivals,
            "ending": self.ending,
        }


@dataclass(frozen=True)
class Advice:
    """`alternatives` has every listed legal action, best first. `notes` tell of any estimate."""

    player: Term
    alternatives: tuple[Alternative, ...]
    notes: tuple[str, ...] = ()

    @property
    def action(self) -> Term:
        return self.alternatives[0].action

    def __str__(self) -> str:
        notes = "\n".join([*self.legend(), *self.notes])
        verdict = f"{self.player} should play {self.action}."
        return "\n\n".join(filter(None, [verdict, self.table(), notes]))

    def legend(self) -> Iterator[str]:
        """What the columns mean that are not the game's own terms."""
        if any(each.rivals for each in self.alternatives):
            yield "A value is the player's own worth, term by term, less the mean of their rivals'."
        if any(each.ending for each in self.alternatives):
            yield "The ending column stakes more on a win or a loss than any position is worth."

    def table(self, most: int | None = None) -> str:
        """The best alternatives, each with its value and the parts that add up to it."""
        shown = self.alternatives[:most]
        columns = {"value": [each.value for each in shown]}
        for term in shown[0].terms:
            columns[f"{term} "] = [each.terms[term] for each in shown]
        for name, column in (
            ("rivals", [0 - each.rivals for each in shown]),
            ("ending", [each.ending for each in shown]),
        ):
            columns |= {name: column} if any(column) else {}
        rows = [["action", *map(str.strip, columns)]]
        for index, each in enumerate(shown):
            rows.append([str(each.action), *(f"{c[index]:.1f}" for c in columns.values())])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(
            "  ".join(["", row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in rows
        )

    def as_json(self) -> dict[str, object]:
        return {
            "player": str(self.player),
            "action": str(self.action),
            "alternatives": [each.as_json() for each in self.alternatives],
            "notes": list(self.notes),
        }


def advise(
    position: Position, player: Term | None = None, progress: Progress = silent, *, seed: int = 0
) -> Advice:
    """Rank a player's listed legal actions. By default the player is the first who is to move.

    Of equal values, the one likelier to win at once comes first, and then clingo's order of terms.
    Raises InputError if the player has no move here.
    """
    player = _mover(position, player)
    actions = position.legal()[player]
    valued = with_worth(position, progress)
    progress("Looking ahead", 0, 1)
    ahead = Lookahead(valued, player, actions, seed)
    found = valuation(valued.game, ahead.leaves.states, player, seed, progress)
    mean = ahead.leaves.mean
    terms = {term: mean(amounts) for term, amounts in found.terms.items()}
    rivals, ending, results = mean(found.rivals), mean(found.ending), mean(found.results)
    totals: Floats = sum(terms.values(), ending - rivals)
    values = list(map(_tidy, totals.tolist()))
    wins = list(map(_tidy, results.tolist()))
    ranking = sorted(range(len(actions)), key=lambda i: (-values[i], -wins[i]))
    alternatives = (
        Alternative(
            actions[index],
            values[index],
            {term: _tidy(amounts[index]) for term, amounts in terms.items()},
            _tidy(rivals[index]),
            _tidy(ending[index]),
        )
        for index in ranking
    )
    return Advice(player, tuple(alternatives), (*sorted(ahead.notes), *found.notes))


def _mover(position: Position, player: Term | None) -> Term:
    named = None if player is None else known_player(position.game, player)
    movers = list(position.legal())
    if position.terminal:
        raise InputError(Problem("the game is over, so there is nothing to advise"))
    if not movers:
        remedy = "Choose a position where a player decides, or ask `ruleshift odds` what may come."
        raise InputError(Problem("chance is to move, so there is nothing to advise", remedy=remedy))
    if named is not None and named not in movers:
        remedy = f"It is the move of {' and '.join(f'`{mover}`' for mover in movers)}."
        raise InputError(Problem(f"`{named}` is not to move here", remedy=remedy))
    return movers[0] if named is None else named


def _tidy(number: float) -> float:
    return round(float(number), _DIGITS) + 0.0
