"""The balance of a game: who wins, how long it lasts and what gets done, with 95% intervals.

>>> from ruleshift.asp.engines import load_game
>>> (pig,) = simulate(load_game("pig"), Plan(games=3, max_steps=4)).balances
>>> pig.steps, pig.cut_off, pig.mean_goals
(12, 3, {'ann': 0.0, 'bob': 0.0})
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import TypeAlias

import numpy as np

from ruleshift.asp.engines import Engine, engine_of
from ruleshift.asp.game import NO_MOVE, Game
from ruleshift.asp.logs.writing import refuse_to_replace, write_log
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import functor
from ruleshift.planners.estimates import Estimate, Sample, Sums
from ruleshift.planners.payoff_range import stated_payoffs
from ruleshift.planners.simulation import Batch, Plan, play

# A topic, and the player or the kind of action that it is about, if any.
Measure: TypeAlias = tuple[str, str]

WIN_SHARE, GOAL, LENGTH, CUT_OFF, ACTIONS = "win_share", "goal", "length", "cut_off", "actions"
ACTION_SAMPLE = 500


@dataclass
class Tally:
    """Running sums of each measure. Actions are counted in the first ACTION_SAMPLE games."""

    games: int
    sums: defaultdict[Measure, Sums] = field(default_factory=lambda: defaultdict(Sums))

    def add(self, samples: Mapping[Measure, Sample]) -> None:
        for measure, sample in samples.items():
            self.sums[measure].add(sample)

    def mean(self, measure: Measure) -> Estimate:
        size = min(self.games, ACTION_SAMPLE) if measure[0] == ACTIONS else self.games
        return self.sums.get(measure, Sums()).mean(size)


@dataclass
class Balance:
    """A game that is cut off is nobody's win, and pays everyone 0. Ties share a win.

    A lone player has nobody to beat, and so has a payoff but no wins.
    """

    game: Game
    engine: Engine
    tally: Tally
    play_seconds: float = 0

    @property
    def steps(self) -> int:
        return int(self.tally.sums[LENGTH, ""].total)

    @property
    def cut_off(self) -> int:
        return int(self.tally.sums[CUT_OFF, ""].total)

    @property
    def mean_goals(self) -> dict[str, float]:
        return {name: self.tally.mean((GOAL, name)).mean for name in map(str, self.game.players)}

    @property
    def estimates(self) -> dict[Measure, Estimate]:
        return {measure: self._estimate(measure) for measure in sorted(self.tally.sums)}

    def _estimate(self, measure: Measure) -> Estimate:
        if measure[0] in (WIN_SHARE, CUT_OFF):
            return self.tally.sums[measure].share(self.tally.games)
        ends = stated_payoffs([self.game.rules]) if measure[0] == GOAL else (0, inf)
        return self.tally.mean(measure).within(ends)


@dataclass(frozen=True)
class Simulation:
    """The game's balance and, if it was compared, the variant's, with the variant's gains."""

    plan: Plan
    balances: list[Balance]
    differences: dict[Measure, Estimate]


def simulate(
    game: Game,
    plan: Plan,
    *,
    versus: Game | None = None,
    record: Path | None = None,
    progress: Progress = silent,
) -> Simulation:
    """Play the plan, and `versus` on the same seeds. `record` is a folder for `game`'s logs."""
    games = [game, versus] if versus else [game]
    balances = [Balance(each, engine_of(each, plan.policy), Tally(plan.games)) for each in games]
    gains = Tally(plan.games)
    if record:
        refuse_to_replace(_log_path(record, plan, number) for number in range(plan.games))
    for batches in play(games, plan, keep_moves=plan.games if record else ACTION_SAMPLE):
        samples = list(map(_samples, games, batches))
        for balance, batch, sample in zip(balances, batches, samples, strict=True):
            balance.tally.add(sample)
            balance.play_seconds += batch.seconds
        if versus:
            gains.add(_gains(*samples))
        if record:
            for number, moves in zip(batches[0].numbers, batches[0].moves, strict=True):
                write_log(_log_path(record, plan, number), game, moves)
        progress("Playing", batches[0].numbers.stop, plan.games)
    return Simulation(plan, balances, {each: gains.mean(each) for each in sorted(gains.sums)})


def _log_path(folder: Path, plan: Plan, number: int) -> Path:
    return folder / f"seed{plan.seed}_game{number + 1:06}.jsonl"


def _samples(game: Game, batch: Batch) -> dict[Measure, Sample]:
    """Each measure's value in each game of the batch."""
    played = batch.playouts
    best = played.goals == played.goals.max(axis=1, keepdims=True)
    wins = best / best.sum(axis=1, keepdims=True) * played.finished[:, None]
    samples: dict[Measure, Sample] = {
        (LENGTH, ""): played.steps,
        (CUT_OFF, ""): (~played.finished).astype(np.int64),
    }
    for seat, player in enumerate(game.players):
        samples[GOAL, str(player)] = played.goals[:, seat]
        if len(game.players) > 1:
            samples[WIN_SHARE, str(player)] = wins[:, seat]
    counted = batch.moves[: max(0, ACTION_SAMPLE - batch.numbers.start)]
    for index, moves in enumerate(counted):
        by_players = moves[:, : len(game.players)]
        codes, counts = np.unique(by_players[by_players != NO_MOVE], return_counts=True)
        for code, times in zip(codes.tolist(), counts.tolist(), strict=True):
            measure = (ACTIONS, _kind(game, code))
            samples.setdefault(measure, np.zeros(len(counted), np.int64))[index] += times
    return samples


def _kind(game: Game, code: int) -> str:
    action = game.decode(code)
    return "(number)" if isinstance(action, int) else functor(action) or "(tuple)"


def _gains(
    before: Mapping[Measure, Sample], after: Mapping[Measure, Sample]
) -> dict[Measure, Sample]:
    """An action that one side lacks was taken 0 times there. A player has no such default."""
    return {
        measure: np.subtract(after.get(measure, 0), before.get(measure, 0))
        for measure in before.keys() | after.keys()
        if measure[0] == ACTIONS or (measure in before and measure in after)
    }
