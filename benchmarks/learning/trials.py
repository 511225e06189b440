"""One trial: draw a world, learn its rules from a few games, and test them on three more."""

from __future__ import annotations

import time
import traceback
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grammar import KINDS, draw_edit
from ingredients import read_ingredients
from recording import UnplayableError, as_log, plain_policy, play
from survey import survey

from ruleshift import Game, InputError, diagnose, load_game, read_log
from ruleshift.asp.logs.events import Log

FRESH_GAMES = 3
# Kinds are drawn afresh only after this many bad worlds, so that redrawing favours none of them.
TRIES_FOR_KINDS = 20
_NAMES = ("alpha", "beta", "gamma")


class Trial(NamedTuple):
    """These settle the world and its games. `size` counts edits, and `training` games."""

    seed: int
    game: str
    size: int
    number: int
    training: int

    def __str__(self) -> str:
        return f"{self.game}-{self.size}-{self.seed}-{self.number}"


@dataclass
class Result:
    """A trial goes no further than `showed` unless every edit showed itself.

    redrawn       how many worlds were thrown away first, by cause
    showed        for each edit, whether the training games break the rules without it
    clean         the saved overlay accounts for the training games
    passed        it accounts for the fresh ones
    tested        the fresh games break the old rules, so that learning nothing would fail
    doubted       the diagnosis called a rule not settled, or left a line unexplained
    error         what the diagnosis raised, or why its overlay could not be used
    seconds       the diagnosis's CPU time, without clingo's; `other_seconds` is all the rest
    """

    trial: Trial
    kinds: list[str] = field(default_factory=list)
    edits: list[str] = field(default_factory=list)
    redrawn: dict[str, int] = field(default_factory=dict)
    showed: list[bool] = field(default_factory=list)
    learned: str = ""
    clean: bool = False
    passed: bool = False
    tested: bool = False
    doubted: bool = False
    timed_out: bool = False
    error: str = ""
    seconds: float = 0
    other_seconds: float = 0


def run(trial: Trial, time_limit: float, keep: Path | None = None) -> Result:
    """With `keep`, the trial's overlays and logs stay in a folder of its own there."""
    survey(trial.game)
    result, started = Result(trial), time.process_time()
    with nullcontext(keep) if keep else TemporaryDirectory() as parent:
        folder = Path(parent) / str(trial)
        folder.mkdir(parents=True, exist_ok=True)
        edits, logs = _draw_world(result, folder)
        training = _written(logs[: trial.training], folder, "training")
        for edit in edits:
            others = [other for other in edits if other != edit]
            result.showed.append(not _accounts_for(trial.game, others, training))
        if all(result.showed):
            fresh = _written(logs[trial.training :], folder, "fresh")
            result.tested = not _accounts_for(trial.game, [], fresh)
            _learn(result, training, fresh, folder / "learned.lp", time_limit)
    result.other_seconds = time.process_time() - started - result.seconds
    return result


def _draw_world(result: Result, folder: Path) -> tuple[list[Path], list[str]]:
    """The overlays of the first playable world, and the text of its training and fresh logs."""
    trial, redrawn = result.trial, Counter[str]()
    random, result.redrawn = Random(str(trial)), redrawn
    files = [folder / f"true-{name}.lp" for name in _NAMES[: trial.size]]
    share = read_ingredients(trial.game).random_share
    while True:
        if redrawn.total() % TRIES_FOR_KINDS == 0:
            result.kinds = random.choices(KINDS, k=trial.size)
        named = zip(result.kinds, _NAMES, strict=False)
        result.edits = [draw_edit(trial.game, kind, name, random) for kind, name in named]
        for file, edit in zip(files, result.edits, strict=True):
            file.write_text(edit)
        world = None
        try:
            world = load_game(trial.game, [*plain_policy(trial.game), *files])
            games = [play(world, share, random) for _ in range(trial.training + FRESH_GAMES)]
            return files, [as_log(world, game, random) for game in games]
        except InputError:
            redrawn["faults in play" if world else "does not load"] += 1
        except UnplayableError as error:
            redrawn[str(error)] += 1


def _written(texts: Sequence[str], folder: Path, stem: str) -> list[Log]:
    files = [folder / f"{stem}-{number}.jsonl" for number in range(1, len(texts) + 1)]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text)
    return [read_log(file) for file in files]


def _learn(
    result: Result, training: Sequence[Log], fresh: Sequence[Log], saved: Path, time_limit: float
) -> None:
    base, started = _base(result.trial.game), time.process_time()
    try:
        try:
            found = diagnose(base, training, time_limit=time_limit)
        finally:
            result.seconds = time.process_time() - started
        result.learned, result.timed_out = found.overlay(), found.timed_out
        result.doubted = bool(found.unexplained) or not all(n.settled for n in found.novelties)
        saved.write_text(result.learned)
        learned = load_game(result.trial.game, [saved])
        result.clean, result.passed = _predicts(learned, training), _predicts(learned, fresh)
    except Exception:  # A crash of the learner is a failed trial, and must not end the run.
        result.error = traceback.format_exc()


def _accounts_for(game: str, overlays: Sequence[Path], logs: Sequence[Log]) -> bool:
    try:
        return _predicts(load_game(game, overlays) if overlays else _base(game), logs)
    except InputError:  # These rules fault where the world did not.
        return False


def _predicts(game: Game, logs: Sequence[Log]) -> bool:
    """Every move, change, refusal, ending and payoff in the logs is as the rules have it."""
    return all(diagnose(game, [log], time_limit=0).first_violation_lines == [None] for log in logs)


@cache
def _base(game: str) -> Game:
    return load_game(game)
