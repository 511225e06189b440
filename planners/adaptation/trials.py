"""Measures edits in paired games, and gives most games to those that are hardest to judge."""

from __future__ import annotations

import itertools
import time
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from ruleshift.asp.game import Game
from ruleshift.asp.problems import InputError
from ruleshift.planners.adaptation.effects import Aim, Effect, Verdict
from ruleshift.planners.clock import cpu_seconds
from ruleshift.planners.tasks.arena import (
    WORK_A_TURN,
    Against,
    Rivals,
    first_seed,
    play,
    usual_rivals,
)
from ruleshift.planners.tasks.knowledge import Knowledge
from ruleshift.planners.tasks.model import TaskModel
from ruleshift.planners.tasks.series import Played, Series
from ruleshift.planners.tasks.traces import Trace

FINAL_GAMES = 200
FIRST_LOOK = 48
_FINAL_LONG_GAMES = 16

_WORK_A_SECOND = 100_000
_WORK_A_RULE, _WORK_A_RULE_OF_THE_WORLD = 150, 700  # To compile it.
_GROWTH, _MOST_GAMES, _FINALISTS = 3, 4000, 3
_DEAREST_LOOK, _DEAREST_FINAL = 250_000, 350_000
_LONG_GAME, _PROBES = 1000, 8
_CUT_OFF = 3  # Times the length of a long game.
_FINAL_SEEDS = 2**24
# Counted work repeats exactly. On a slow machine, or on clingo, the clock ends the search.
_CLOCK_ALLOWANCE = 1.75


class Trials:
    """`published` is the game on which each model lays its own overlays, and `world` the real one.

    Rivals that play `self` keep to the `original` model.
    """

    def __init__(
        self,
        original: TaskModel,
        published: Game,
        world: Game,
        *,
        against: Against | None = None,
        seconds: float,
        max_steps: int | None = None,
        seed: int = 0,
    ) -> None:
        self._published, self.world, self._original = published, world, original
        self._first_seed = first_seed(seed)
        self._left = seconds * _WORK_A_SECOND
        self._deadline = cpu_seconds(time.process_time) + _CLOCK_ALLOWANCE * seconds
        self._knowledge: dict[TaskModel, Knowledge] = {}
        self._records: dict[tuple[TaskModel, Game], list[Played]] = {}
        self.against = against or usual_rivals(world)
        self._max_steps = max_steps or world.rules.most_steps // 2
        are_long = self._games_are_long()
        self.first_look = FIRST_LOOK // 2 if are_long else FIRST_LOOK
        # The first games tell what a game costs, and where to cut off one that has become endless.
        pilot = self._play(original, world, 0, self.first_look)
        self._records[original, world], self.samples = pilot.games, pilot.samples
        longest = max(game.steps for game in pilot.games)
        self._max_steps = min(self._max_steps, max(100, _CUT_OFF * longest))
        self._fixed = WORK_A_TURN * longest
        self._each = max(1.0, (pilot.work - self._fixed) / self.first_look)
        affordable = int((_DEAREST_FINAL - self._fixed) / self._each)
        self._final_games = min(FINAL_GAMES, max(self.first_look, affordable))
        if are_long and not self.is_cheap:
            self._final_games = _FINAL_LONG_GAMES
        if are_long:
            # Such games tend to have large states, each of which is slow to ground as evidence.
            self.samples = list({sample.kind: sample for sample in self.samples}.values())
        self._left -= 2 * self._cost(self._final_games)
        self._left -= _WORK_A_RULE_OF_THE_WORLD * len(world.rules.program)

    @property
    def hurried(self) -> bool:
        return cpu_seconds(time.process_time) > self._deadline

    @property
    def exhausted(self) -> bool:
        return self._left < self._cost(self.first_look) or self.hurried

    @property
    def is_cheap(self) -> bool:
        return self._cost(self.first_look) < _DEAREST_LOOK

    def knowledge(self, model: TaskModel) -> Knowledge:
        """Raises InputError if the model does not fit the game."""
        if model not in self._knowledge:
            self._knowledge[model] = Knowledge(model, self._published)
            self._left -= _WORK_A_RULE * len(self._published.rules.program)
        return self._knowledge[model]

    def games(self, model: TaskModel, count: int, world: Game | None = None) -> list[Played]:
        """The first so many of the games that choose edits, each of which is played once."""
        record = self._records.setdefault((model, world or self.world), [])
        if len(record) < count:
            record += self._play(model, world or self.world, len(record), count).games
        return record[:count]

    def traces(self) -> list[Trace]:
        model, count = self._original, self.first_look if self.is_cheap else self.first_look // 3
        games = self._play(model, self.world, 0, count, tracing=True).games
        return [game.trace for game in games]

    def effect(
        self, before: TaskModel, after: TaskModel, count: int, world: Game | None = None
    ) -> Effect:
        return Effect(self.games(before, count, world), self.games(after, count, world))

    def race(
        self, before: TaskModel, entrants: Mapping[TaskModel, Aim]
    ) -> tuple[TaskModel, Effect, Verdict] | None:
        """The best of some alternatives, or None if none of them can be played."""
        found: dict[TaskModel, tuple[Effect, Verdict]] = {}
        running = list(entrants)
        for look in itertools.count():
            games = self.first_look * _GROWTH**look
            last = not self._affords(games)
            for model in running:
                if look or not found or not self.exhausted:
                    # An edit may not fit the game, or may lead to a state where the rules fail.
                    with suppress(InputError):
                        effect = self.effect(before, model, games).toward(entrants[model])
                        if effect.is_none and games < FIRST_LOOK and not self.hurried:
                            # What the edit is about may be rare.
                            effect = self.effect(before, model, FIRST_LOOK).toward(effect.aim)
                        found[model] = effect, effect.verdict(look, last=last)
            if not found:
                return None
            hopeful = [e for e in running if e in found and found[e][1] in ("helps", "undecided")]
            ranked = sorted(hopeful or found, key=lambda model: found[model][0].merit, reverse=True)
            lead = found[ranked[0]][0]
            close = [model for model in ranked if not lead.outdoes(found[model][0])]
            running = close[: max(1, _FINALISTS - look)]
            is_won = found[running[0]][1] == "helps" and (look or len(running) == 1)
            if last or is_won or not hopeful:
                break
        best = next((model for model in ranked if found[model][1] == "helps"), ranked[0])
        return best, *found[best]

    def final(self, before: TaskModel, after: TaskModel, count: int | None) -> Effect:
        """On seeds that had no part in choosing."""
        count = count or self._final_games
        played = {
            model: self._play(model, self.world, _FINAL_SEEDS, _FINAL_SEEDS + count).games
            for model in dict.fromkeys([before, after])
        }
        return Effect(played[before], played[after])

    def _play(
        self, model: TaskModel, world: Game, start: int, stop: int, *, tracing: bool = False
    ) -> Series:
        seeds = range(self._first_seed + start, self._first_seed + stop)
        knowledge, rivals = self.knowledge(model), self._rivals()
        series = play(knowledge, world, seeds, rivals, max_steps=self._max_steps, tracing=tracing)
        self._left -= series.work
        return series

    def _games_are_long(self) -> bool:
        """Play by the rivals' own policy tells, at next to no cost."""
        if self.against == "self":
            return False
        world = self.world
        starts = world.starts(_PROBES)
        probes = world.playout(
            starts, np.arange(_PROBES), max_steps=_LONG_GAME, policy=self.against
        )
        return 2 * int(probes.finished.sum()) < _PROBES

    def _cost(self, games: int) -> float:
        return self._fixed + self._each * games

    def _affords(self, count: int) -> bool:
        """Whether there can be another look after one of so many games."""
        cost = self._cost(count * (_GROWTH - 1))
        fits = count * _GROWTH <= _MOST_GAMES and cost <= min(_DEAREST_LOOK, self._left / 2)
        return fits and not self.hurried

    def _rivals(self) -> Rivals:
        return self.knowledge(self._original) if self.against == "self" else self.against
