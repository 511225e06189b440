"""Weights heuristics by least squares, and keeps those that predict games which were held back."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Floats
from ruleshift.planners.heuristics.trials import Trials

FEWEST_GAMES = 60
# To be kept, a heuristic must explain this share more, and by so many standard errors.
LEAST_GAIN, EVIDENCE = 0.02, 3

_FOLDS = 4
# In games: each weight is drawn towards 0 as if so many had shown it to be useless.
_RIDGE = 10


@dataclass(frozen=True)
class Fit:
    """A linear estimate of each player's payoff. A column that is NaN counts as its mean."""

    means: Floats
    weights: Floats
    base: Floats

    @classmethod
    def of(cls, columns: Floats, payoffs: Floats) -> Fit:
        means = np.nansum(columns, axis=0) / np.maximum((~np.isnan(columns)).sum(axis=0), 1)
        centred, base = np.nan_to_num(columns - means), payoffs.mean(axis=0)
        spread = np.maximum(centred.std(axis=0), 1e-6)
        scaled = centred / spread
        products = scaled.T @ scaled + _RIDGE * np.eye(len(means))
        weights = np.linalg.solve(products, scaled.T @ (payoffs - base))
        return cls(means, weights / spread[:, None], base)

    def __call__(self, columns: Floats) -> Floats:
        centred = columns - self.means
        centred[np.isnan(centred)] = 0
        return self.base + centred @ self.weights


class Judge:
    """`noise` is the variance of playouts from one state, and `signal` that of states' values.

    A share is of the signal, so a perfect heuristic has 1, however much luck there is in a playout.
    """

    def __init__(self, trials: Trials) -> None:
        self._columns: Mapping[str, Floats] = trials.columns
        self._payoffs = trials.outcomes.mean(axis=1)
        self.noise = float(trials.outcomes.var(axis=1, ddof=1).mean())
        total = float(self._payoffs.var(axis=0).mean())
        luck = self.noise / trials.outcomes.shape[1]
        # The signal is a small difference. Adding its standard error keeps shares on the low side.
        self.signal = max(total - luck, 1e-9) + luck * math.sqrt(2 / len(self._payoffs))

    def columns(self, names: Sequence[str]) -> Floats:
        return np.hstack([self._payoffs[:, :0], *(self._columns[name] for name in names)])

    def fit(self, names: Sequence[str]) -> Fit:
        return Fit.of(self.columns(names), self._payoffs)

    def share(self, names: Sequence[str]) -> float:
        explained = (self._errors([]) - self._errors(names)).mean()
        return float(np.clip(explained / self.signal, 0, 1))

    def chosen(self) -> list[str]:
        """The heuristics that earn a weight, each the one that adds most to those before it."""
        names: list[str] = []
        while True:
            errors, gains = self._errors(names), {}
            for name in (each for each in self._columns if each not in names):
                gain = errors - self._errors([*names, name])
                luck = EVIDENCE * gain.std() / np.sqrt(len(gain))
                if gain.mean() > max(luck, LEAST_GAIN * self.signal):
                    gains[name] = gain.mean()
            if not gains:
                return names
            names.append(max(gains, key=gains.__getitem__))

    def _errors(self, names: Sequence[str]) -> Floats:
        """Each game's squared error, under weights that were fitted without it."""
        columns, errors = self.columns(names), np.empty(len(self._payoffs))
        for fold in range(_FOLDS):
            held = np.arange(len(errors)) % _FOLDS == fold
            estimates = Fit.of(columns[~held], self._payoffs[~held])(columns[held])
            errors[held] = ((estimates - self._payoffs[held]) ** 2).mean(axis=1)
        return errors
