"""What a network's inputs and outputs stand for in a game."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Flags, Floats, Game, Integers
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.terms import Term, order
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.imitation.view import Lens, View
from ruleshift.planners.neural.networks import Lessons, Networks, Reals

MOST_INPUTS = 5000
MOST_ACTIONS = 500


@dataclass(frozen=True)
class Wiring:
    """An input is asinh((column - centre) / spread), for each column of the view.

    That grows so slowly that a value far beyond those of training does not drown out the rest.
    """

    view: View
    centre: Floats
    spread: Floats
    actions: tuple[Term, ...]

    @classmethod
    def fitted(cls, examples: Examples, among: Flags | None = None) -> Wiring:
        """For what some examples hold. Of too many actions, it keeps those most often taken."""
        among = np.ones(len(examples), np.bool_) if among is None else among
        view = View.of(examples.sightings[each] for each in np.unique(examples.games[among]))
        if (width := len(view.columns)) > MOST_INPUTS:
            cause = f"a network would have {width:,} inputs, and the limit is {MOST_INPUTS:,}"
            raise InputError(Problem(cause, remedy="Say what matters with feature/3 rules."))
        features = examples.seen_through(view)[among]
        taken, (rows, offered) = Counter(examples.taken[among].tolist()), examples.options.T
        listed = np.unique(offered[examples.listed & among[rows]]).tolist()
        kept = sorted(listed, key=lambda each: -taken[each])[:MOST_ACTIONS]
        actions = sorted((examples.actions[each] for each in kept), key=order)
        spread = np.where(np.ptp(features, axis=0) > 0, features.std(axis=0), 1)
        return cls(view, features.mean(axis=0), spread, tuple(actions))

    def inputs(self, features: Floats) -> Reals:
        inputs = np.ones((len(features), len(self.centre) + 1), np.float32)
        inputs[:, :-1] = np.arcsinh((features - self.centre) / self.spread, dtype=np.float32)
        return inputs

    def lessons(self, examples: Examples) -> Lessons:
        """One for each example. Its `taken` is -1 if the network could not take that action."""
        numbers = {action: number for number, action in enumerate(self.actions)}
        outputs = np.array([numbers.get(action, -1) for action in examples.actions])
        rows, actions = examples.options[examples.listed].T
        legal = _mask(len(examples), len(self.actions), rows, outputs[actions])
        taken = outputs[examples.taken]
        taken[~legal[np.arange(len(taken)), taken]] = -1
        return Lessons(self.inputs(examples.seen_through(self.view)), legal, taken)


class Harness:
    """A wiring in one game's codes."""

    def __init__(self, wiring: Wiring, game: Game) -> None:
        self._wiring, self._lens = wiring, Lens(wiring.view, game)
        self._codes = np.array(list(map(game.encode, wiring.actions)), np.int64)
        self._by_code = np.argsort(self._codes)

    def actions(
        self, networks: Networks, states: Integers, seats: Integers, options: Integers
    ) -> Integers:
        """Each state's choice among its `options`, which are rows of state and action.

        A network that has an output for none of them takes the first.
        """
        rows, codes = options.T
        places = np.searchsorted(self._codes, codes, sorter=self._by_code)
        outputs = self._by_code[places % len(self._codes)]
        outputs = np.where(self._codes[outputs] == codes, outputs, -1)
        legal = _mask(len(states), len(self._codes), rows, outputs)
        chosen = networks.choices(self._wiring.inputs(self._lens.matrix(states, seats)), legal)
        firsts = codes[np.searchsorted(rows, np.arange(len(states)))]
        return np.where(chosen >= 0, self._codes[chosen], firsts)


def _mask(height: int, width: int, rows: Integers, columns: Integers) -> Flags:
    """A column of -1 marks nothing."""
    mask = np.zeros((height, width + 1), np.bool_)
    mask[rows, columns] = True
    return mask[:, :-1]
