"""Measures how soon a loaded die is caught, and how often fair play raises a chance alarm.

A roll is one die thrown. Each trial plays fresh games, writes them as logs, and diagnoses them
together. `--test-alone` instead gives the sequential test draws from the same dice with no game
around them, which allows many more trials of Monopoly.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import median

import numpy as np

from ruleshift import Game, Position, diagnose, load_game
from ruleshift.asp.game import NO_MOVE, Integers
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.logs.events import Log
from ruleshift.asp.logs.writing import log_of
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.chance.betting import first_alarm
from ruleshift.reasoner.diagnosis.chance.draws import Draw, Draws
from ruleshift.reasoner.diagnosis.chance.drifts import Drift
from ruleshift.reasoner.diagnosis.inquiry import Point

LOADED_ROLLS = 300
FAIR_ROLLS = (0, 2000)
LONGEST_GAME = 1500
WEIGHT = 3


@dataclass(frozen=True)
class Case:
    """`counted` starts the outcomes that count as rolls, and each of `dice` is a state to throw."""

    name: str
    game: str
    parameter: str
    counted: str
    dice: tuple[dict[Term, Term], ...]

    def loaded(self, face: int) -> Game:
        return world(self.game, f"override({self.parameter.format(face)}, {WEIGHT}).")


_TWO_DICE = tuple({"phase": "rolling", "next_die": die} for die in (1, 2))
CASES = (
    Case("Pig's die", "pig", "weight({})", "face(", ({"phase": "rolling"},)),
    Case("one Monopoly die", "monopoly", "weight(2, {})", "die(2,", _TWO_DICE),
    Case("both Monopoly dice", "monopoly", "weight(1..2, {})", "die(", _TWO_DICE),
)


@cache
def world(game: str, overlay: str = "") -> Game:
    plain = Path(__file__).with_name("plain").glob(f"{game}.lp")
    return load_game(game, [*plain, *([parse_layer(overlay, "loaded.lp")] if overlay else [])])


def played(game: Game, random: np.random.Generator) -> Integers:
    start, seeds = game.starts(1), random.integers(2**62, size=1)
    games = game.playout(start, seeds, max_steps=LONGEST_GAME, policy="prefer", record=True)
    assert games.moves
    return games.moves[0]


def logged(game: Game, moves: Integers, name: str) -> Log:
    return replace(log_of(game, moves), file=name)


def logs_of(game: Game, rolls: int, case: Case, random: np.random.Generator) -> Iterator[Log]:
    """Games that hold just so many rolls: the last is cut short."""
    while rolls:
        moves = played(game, random)
        counted = [
            step
            for step, code in enumerate(moves[:, -1].tolist())
            if code != NO_MOVE and str(game.decode(code)).startswith(case.counted)
        ]
        if len(counted) >= rolls:
            moves = moves[: counted[rolls - 1] + 1]
        yield logged(game, moves, f"{id(game)}_{rolls}.jsonl")
        rolls -= min(rolls, len(counted))


def caught_in_logs(case: Case, fair: int, random: np.random.Generator) -> bool:
    """An alarm during the fair rolls is a false one, and does not count."""
    before = list(logs_of(world(case.game), fair, case, random))
    after = list(logs_of(case.loaded(int(random.integers(1, 7))), LOADED_ROLLS, case, random))
    found = diagnose(world(case.game), [*before, *after]).novelties
    alarms = [each.alarm.file for each in found if isinstance(each, Drift)]
    return bool(alarms) and alarms[0] in {log.file for log in after}


def rolls_to_alarm(case: Case, fair: int, random: np.random.Generator) -> int | None:
    """None if there was no alarm in time, or a false one."""
    believed = [Position.of(world(case.game), die).outcomes() for die in case.dice]
    draws: list[Draw] = []
    rolled: list[int] = []
    loaded = case.loaded(int(random.integers(1, 7)))
    count = 0
    for game, total in ((world(case.game), fair), (loaded, fair + LOADED_ROLLS)):
        bags = [
            [
                face
                for face, weight in Position.of(game, die).outcomes().items()
                for _ in range(weight)
            ]
            for die in case.dice
        ]
        while count < total:
            die = len(draws) % len(bags)
            picked = bags[die][random.integers(len(bags[die]))]
            draws.append(Draw(Point(0, len(draws)), 0, believed[die], picked))
            count += str(picked).startswith(case.counted)
            rolled.append(count - fair)
    alarm = first_alarm(Draws.of(draws))
    return rolled[alarm.draw] if alarm and rolled[alarm.draw] > 0 else None


def false_alarms(name: str, games: int, random: np.random.Generator) -> int:
    game = world(name)
    logs = (logged(game, played(game, random), "clean.jsonl") for _ in range(games))
    return sum(any(isinstance(x, Drift) for x in diagnose(game, [log]).novelties) for log in logs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=["pig", "monopoly"], default=["pig"])
    parser.add_argument("--trials", type=int, default=100, help="for each way of loading")
    parser.add_argument("--clean", type=int, default=1000, help="fair games, each diagnosed alone")
    parser.add_argument("--test-alone", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random, trials = np.random.default_rng(options.seed), range(options.trials)
    for case in (case for case in CASES if case.game in options.games and trials):
        for fair in FAIR_ROLLS:
            if options.test_alone:
                delays = [rolls for _ in trials if (rolls := rolls_to_alarm(case, fair, random))]
                typical = median(delays or [0])
                result = f"{len(delays)} of {len(trials)} caught, median {typical:.0f} rolls"
            else:
                caught = sum(caught_in_logs(case, fair, random) for _ in trials)
                result = f"{caught} of {len(trials)} caught"
            print(f"{case.name}, after {fair} fair rolls: {result}", flush=True)
    for name in options.games if options.clean else ():
        alarms = false_alarms(name, options.clean, random)
        print(f"{name}: {alarms} of {options.clean} clean games raised a chance alarm", flush=True)


if __name__ == "__main__":
    main()
