"""Reads the pieces of one game from which changes to its rules are composed.

Each piece is clingo text. `Player` is whoever it concerns, and `<a|b>` stands for either `a` or
`b`. A piece that names one of the game's `subjects`, such as `Property`, goes only with an
occasion that binds it.
"""

from __future__ import annotations

import re
from functools import cache
from itertools import product
from pathlib import Path

import yaml
from pydantic import BaseModel

FOLDER = Path(__file__).parent / "ingredients"
GAMES = sorted(path.stem for path in FOLDER.glob("*.yaml"))
AT_THE_END = "terminal, player(Player)"


class Opening(BaseModel, extra="forbid"):
    """Room for a new action or outcome: when it is on offer, and what it must always do."""

    term: str
    when: str
    then: list[str] = []
    effects: int = 1


class Ingredients(BaseModel, extra="forbid"):
    """One file of `ingredients/`.

    random_share     how often a player leaves the game's policy for a random move
    actions, events  occasions for a new effect; `restrictable` ones, for a new precondition
    refusals         preconditions that may be lifted
    cancellable      effects that may be cancelled, as `effect :- context`
    endings          ways to end the game, as `head :- context`
    facts            single literals that a condition may assert or deny
    quantities       ways to bind `Value` to a number; `counts`, to a number of things
    effects          new effects, each with the usual least and most of its `Amount`, if it has one
    """

    subjects: list[str]
    random_share: float
    actions: list[str]
    restrictable: list[str]
    events: list[str]
    refusals: list[str]
    cancellable: list[str]
    endings: list[str]
    facts: list[str]
    quantities: list[str]
    counts: list[str]
    effects: dict[str, tuple[int, int] | None]
    new_actions: list[Opening]
    new_outcomes: list[Opening]

    def subject(self, piece: str) -> str | None:
        return next((name for name in self.subjects if re.search(rf"\b{name}\b", piece)), None)

    def fits(self, piece: str, occasion: str) -> bool:
        return self.subject(piece) in (None, self.subject(occasion))

    def occasions(self) -> list[str]:
        """Every rule body to which an edit may attach conditions and amounts."""
        pieces = [
            *self.actions,
            *self.restrictable,
            *self.events,
            *self.refusals,
            *(as_body(effect) for effect in self.cancellable),
            *(ending.partition(" :- ")[2] for ending in self.endings),
            *(opening.when for opening in [*self.new_actions, *self.new_outcomes]),
            AT_THE_END,
        ]
        return list(dict.fromkeys(variants(*pieces)))


@cache
def read_ingredients(game: str) -> Ingredients:
    return Ingredients.model_validate(yaml.safe_load((FOLDER / f"{game}.yaml").read_text()))


def variants(*pieces: str) -> list[str]:
    """Every way to settle the choices in some pieces.

    >>> variants("<buy|sell>(Good)", "work")
    ['buy(Good)', 'sell(Good)', 'work']
    """
    return [
        "".join(chosen)
        for piece in pieces
        for chosen in product(*(part.split("|") for part in re.split(r"<(\S[^<>]*)>", piece)))
    ]


def as_body(rule: str) -> str:
    """A body that holds whenever `head :- context` has both its head and its context true."""
    return rule.replace(" :- ", ", ")
