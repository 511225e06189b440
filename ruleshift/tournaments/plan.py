"""Which games a tournament has. Everything here is plain data, and decides every result."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from os import PathLike
from typing import Annotated, NamedTuple, TypeAlias

from pydantic import BeforeValidator, Field

from ruleshift.asp.engines import Engine
from ruleshift.documents.naming import unmistakable
from ruleshift.planners.stored import Stored

DEFAULT_SIMULATIONS = 256
MOST_GAMES = 10_000_000

_ADAPTING = ("adaptive", "modelling", "passive")
_NEW_AGENT = "agent:"


# A path is kept as text, since a plan is stored as JSON.
_Name: TypeAlias = Annotated[
    str, BeforeValidator(lambda name: unmistakable(name) if isinstance(name, PathLike) else name)
]
_Names: TypeAlias = Annotated[
    tuple[_Name, ...],
    BeforeValidator(lambda names: [names] if isinstance(names, str | PathLike) else names),
]


def watches(agent: str) -> bool:
    """Whether the name is of an agent that may raise alarms, as a user's own class may.

    >>> watches("mine.py:Own"), watches("C:/agents/network.json")
    (True, False)
    """
    _, colon, class_name = agent.rpartition(":")
    return agent in _ADAPTING or (bool(colon) and class_name.isidentifier())


def newcomer(novelty: str | None) -> str | None:
    """The agent who takes a rival's place, if the novelty is that and no change of rules.

    >>> newcomer("agent:random"), newcomer("jail_fine")
    ('random', None)
    """
    return novelty.removeprefix(_NEW_AGENT) if novelty and novelty.startswith(_NEW_AGENT) else None


class Series(NamedTuple):
    """`agent` plays the subject's part. Series that differ only in that have the same seeds."""

    novelty: str | None
    number: int
    agent: str


class Plan(Stored):
    """The fields are the options of `ruleshift tournament`, as its `--help` has them."""

    game: _Name
    players: _Names = Field(min_length=1)
    games: int = Field(default=20, ge=1)
    series: int = Field(default=1, ge=1)
    novelties: _Names = ()
    onset: int | None = Field(default=None, ge=1)
    versus: _Names | None = None
    overlays: _Names = ()
    gnome: _Name | None = None
    simulations: int | None = Field(default=None, ge=1)
    seconds: float | None = Field(default=None, gt=0)
    max_steps: int | None = Field(default=None, ge=0)
    engine: Engine | None = None
    seed: int = Field(default=0, ge=0)

    @property
    def subject(self) -> int:
        """The entry whose alarms are marked: the first that adapts, or else the first."""
        adapting = (i for i, name in enumerate(self.players) if name in _ADAPTING)
        return next(adapting, 0)

    @property
    def replaced(self) -> int:
        """The entry whose place a newcomer takes: the first that is not the subject."""
        return int(self.subject == 0)

    @property
    def newcomers(self) -> list[str]:
        return [name for name in map(newcomer, self.novelties) if name is not None]

    @property
    def arms(self) -> tuple[str, ...]:
        """The subject, and then each agent that plays the same games in its place."""
        own = self.players[self.subject]
        usual = ("mcts",) if len(self.novelties) > len(self.newcomers) and own in _ADAPTING else ()
        return tuple(dict.fromkeys((own, *(usual if self.versus is None else self.versus))))

    @property
    def total(self) -> int:
        return self.games * self.series * len(self.arms) * max(1, len(self.novelties))

    def every_series(self) -> Iterator[Series]:
        for novelty in self.novelties or (None,):
            for number in range(1, self.series + 1):
                yield from (Series(novelty, number, agent) for agent in self.arms)

    def lineup(self, series: Series, game: int) -> list[str]:
        names = [series.agent if i == self.subject else x for i, x in enumerate(self.players)]
        if (name := newcomer(series.novelty)) and self.is_novel(series, game):
            names[self.replaced] = name
        return names

    def seats(self, series: Series, game: int) -> list[int]:
        """Each entry's place among the game's players."""
        count = len(self.players)
        return [(entry + game + series.number - 2) % count for entry in range(count)]

    def is_novel(self, series: Series, game: int) -> bool:
        """Unless it is fixed, the onset is drawn to leave a game before it and half after it."""
        if series.novelty is None:
            return False
        drawn = 2 + self.luck(series, "onset") % (self.games // 2) if self.games > 1 else 1
        return game >= (self.onset or drawn)

    def luck(self, series: Series, *purpose: object) -> int:
        """A 32-bit seed, unrelated to that for any other purpose."""
        label = repr((self.seed, series.novelty, series.number, *purpose))
        return int.from_bytes(hashlib.blake2b(label.encode(), digest_size=4).digest())
