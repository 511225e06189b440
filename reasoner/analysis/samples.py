"""A few random games, which suggest what to prove and show how the fluents are used."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ruleshift.asp.branches import Branches
from ruleshift.asp.game import Game, Integers
from ruleshift.asp.problems import InputError
from ruleshift.asp.solver.program import GroundingStoppedError

GAMES = 64
MOST_STEPS = 200

_MOST_CELLS = 5_000_000


@dataclass(frozen=True)
class Sample:
    """One row for each step that was played, in order of time.

    before, after  (n, fluents)
    moves          (n, movers)
    times          (n,)  how many steps came earlier in that game
    fault          what cut play short, if anything
    """

    before: Integers
    moves: Integers
    after: Integers
    times: Integers
    fault: str | None


def random_play(
    game: Game, random: np.random.Generator, games: int = GAMES, most_steps: int = MOST_STEPS
) -> Sample:
    """Each legal move and each outcome of chance is as likely as any other."""
    width = len(game.fluents)
    games = min(games, max(_MOST_CELLS // (most_steps * width + 1), 2))
    states = game.starts(games)
    none = np.zeros((0, len(game.movers)), np.int64)
    steps, fault = [(states[:0], none, states[:0], none[:, 0])], None
    try:
        for time in range(most_steps):
            branches = Branches(game, states)
            playing = np.flatnonzero(branches.counts)
            if not len(playing):
                break
            before = states[playing]
            moves = branches.moves(playing, random.integers(2**62, size=len(playing)))
            states = game.step(before, moves).after
            steps.append((before, moves, states, np.full(len(playing), time)))
    except GroundingStoppedError:
        fault = "one of clingo's limits"
    except InputError as error:
        fault = f"a mistake in the rules: {error.problems[0].cause}"
    before, moves, after, times = map(np.concatenate, zip(*steps, strict=True))
    return Sample(before, moves, after, times, fault)
