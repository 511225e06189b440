"""What a game's results are told in: the payoff, or a loss that result_share/4 names."""

from __future__ import annotations

import numpy as np
from pydantic import BaseModel

from ruleshift.asp.game import FIRST_CODE, Floats, Game, Integers
from ruleshift.asp.language.vocabulary import RESULT_SHARE
from ruleshift.asp.problems import InputError, Problem
from ruleshift.planners.neural.lockstep import Outcomes


class Measure(BaseModel, frozen=True):
    """A loss is in percent, and less is better."""

    name: str = "payoff"
    is_loss: bool = False

    @classmethod
    def of(cls, game: Game, sampled: Outcomes) -> Measure:
        if not game.rules.derives(RESULT_SHARE) or not sampled.finished.any():
            return cls()
        return cls(name=str(game.decode(int(_shares(game, sampled)[0, 0]))), is_loss=True)

    @property
    def sign(self) -> int:
        """Turns a result into a merit, and back."""
        return -1 if self.is_loss else 1

    def results(self, game: Game, outcomes: Outcomes, worst_payoff: int) -> Floats:
        """For each game. One that was cut off is lost altogether, so stalling never pays."""
        if not self.is_loss:
            worst = min(worst_payoff, outcomes.payoffs.min())
            return np.where(outcomes.finished, outcomes.payoffs, worst).astype(np.float64)
        _, amounts, wholes = _shares(game, outcomes).T
        results = np.full(len(outcomes.finished), 100.0)
        results[outcomes.finished] = 100 * amounts / wholes
        return results

    def shown(self, result: float) -> str:
        return f"{result:.1f}%" if self.is_loss else f"{result:,.1f}"


def _shares(game: Game, outcomes: Outcomes) -> Integers:
    """A row of name, amount and whole for each finished game."""
    players = np.array(list(map(game.encode, game.players)))[outcomes.seats[outcomes.finished]]
    atoms = game.query(RESULT_SHARE, outcomes.last[outcomes.finished])
    own = atoms[atoms[:, 1] == players[atoms[:, 0]]]
    once_each = np.array_equal(own[:, 0], np.arange(len(players)))
    if not once_each or (own[:, 3:] >= FIRST_CODE).any() or (own[:, 4] <= 0).any():
        cause = "result_share/4 must give each player one share at the end of a game"
        remedy = "Its last two arguments are numbers: an amount, and a whole above 0."
        raise InputError(Problem(cause, remedy=remedy))
    return np.asarray(own[:, 2:])
