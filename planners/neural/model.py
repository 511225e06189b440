"""One trained network, which can be saved, read again, scored on examples and played."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import Field, StrictInt, StrictStr

from ruleshift.asp.files import write_text
from ruleshift.asp.game import Flags, Floats, Game, Integers
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.asp.terms import term_from_data, term_to_data
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.imitation.view import View
from ruleshift.planners.neural.arena import Arena
from ruleshift.planners.neural.networks import Networks
from ruleshift.planners.neural.settings import Learner
from ruleshift.planners.neural.weights import Weights
from ruleshift.planners.neural.wiring import Harness, Wiring
from ruleshift.planners.stored import Listed, Stored, damaged, read


class _Input(Stored):
    column: Listed[StrictInt | StrictStr] = Field(min_length=1, max_length=2)
    centre: float = Field(gt=-1e20, lt=1e20)
    spread: float = Field(gt=1e-12)


class _File(Stored):
    kind: Literal["ruleshift network"]
    format: Literal[1]
    game: str
    learner: Learner
    inputs: Listed[_Input]
    actions: Listed[StrictInt | StrictStr] = Field(min_length=1)
    weights: Weights


@dataclass(frozen=True)
class Network:
    """It takes the listed legal action with the highest score. `game` is a name."""

    game: str
    learner: Learner
    wiring: Wiring
    weights: Networks

    @property
    def text(self) -> str:
        wiring = self.wiring
        inputs = zip(wiring.view.as_data(), wiring.centre, wiring.spread, strict=True)
        file = _File(
            kind="ruleshift network",
            format=1,
            game=self.game,
            learner=self.learner,
            inputs=[_Input(column=a, centre=b, spread=c) for a, b, c in inputs],
            actions=list(map(term_to_data, wiring.actions)),
            weights=Weights.of(self.weights)[0],
        )
        return file.model_dump_json() + "\n"

    def save(self, path: str | Path) -> None:
        write_text(Path(path), self.text)

    def harness(self, game: Game, file: str = "") -> Harness:
        """Raises InputError if it is another game, or lacks a feature that the network reads."""
        place = Location(file) if file else None
        if game.rules.name != self.game:
            sample, columns = Arena(game).sample, set(self.wiring.view.columns)
            blind = columns and columns.isdisjoint(sample.view.columns)
            if blind or set(self.wiring.actions).isdisjoint(sample.actions):
                cause = f"this network plays `{self.game}`, and not `{game.rules.name}`"
                raise InputError(Problem(cause, place))
        if unseen := self.wiring.view.unseen_in(game):
            cause = f"this network reads `{unseen[0]}`, which `{game.rules.name}` does not show it"
            remedy = "Give the same --with as when it was trained."
            raise InputError(Problem(cause, place, remedy))
        return Harness(self.wiring, game)

    def choices(self, examples: Examples) -> Integers:
        """What it would do in each example, as an index into `examples.actions`."""
        lessons = self.wiring.lessons(examples)
        numbers = {action: number for number, action in enumerate(examples.actions)}
        actions = np.array([numbers.get(action, -1) for action in self.wiring.actions])
        chosen = self.weights.choices(lessons.inputs, lessons.legal)
        rows, listed = examples.options[examples.listed].T
        firsts = listed[np.searchsorted(rows, np.arange(len(examples)))]
        return np.where(chosen >= 0, actions[chosen], firsts)

    def odds(self, examples: Examples, among: Flags) -> Floats:
        rows, actions = examples.options.T
        return np.asarray(self.choices(examples)[rows] == actions, np.float64)

    def __str__(self) -> str:
        return (
            "A network of {inputs:,} inputs, {hidden} hidden units and {actions:,} actions, "
            "learned by {learner}."
        ).format_map(self.as_json())

    def as_json(self) -> dict[str, object]:
        _, hidden, actions = self.weights.outgoing.shape
        inputs = len(self.wiring.centre)
        return {"learner": self.learner, "inputs": inputs, "hidden": hidden, "actions": actions}


def read_network(path: str | Path) -> Network:
    file = read(path := Path(path), _File, "network")
    try:
        view = View.from_data(each.column for each in file.inputs)
        actions = tuple(map(term_from_data, file.actions))
    except (ValueError, TypeError) as error:
        raise damaged(Location(str(path)), "network", str(error)) from None
    if not file.weights.fit(len(file.inputs), len(actions)):
        raise damaged(
            Location(str(path)), "network", "the weights do not fit its inputs and actions"
        )
    centre, spread = np.array([(x.centre, x.spread) for x in file.inputs]).reshape(-1, 2).T
    wiring = Wiring(view, centre, spread, actions)
    return Network(file.game, file.learner, wiring, file.weights.network())
