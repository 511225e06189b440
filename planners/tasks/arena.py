"""Plays many games of a model at once, in lock step, so that the engine sees whole batches.

A game's luck depends on its seed and on how many draws chance has made, and not on how many
moves the model made in between. Two models on the same seeds therefore play paired games.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, TypeAlias

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Game, Integers, Policy
from ruleshift.asp.language import vocabulary
from ruleshift.asp.problems import InputError, Problem
from ruleshift.planners.tasks.knowledge import SHARED, Answers, Knowledge
from ruleshift.planners.tasks.model import ME
from ruleshift.planners.tasks.seats import Seats, Side
from ruleshift.planners.tasks.series import Played, Sampler, Series
from ruleshift.planners.trees.tree import in_bulk

Against: TypeAlias = Literal["prefer", "random", "self"]
Rivals: TypeAlias = Policy | Knowledge

WORK_A_TURN, _WORK_A_DECISION, _WORK_A_STALL = 50, 4, 10
_PER_DRAW, _PER_GAME = 2**16, 2**32


def usual_rivals(world: Game) -> Against:
    """A game without a policy of its own would offer only random play, which tests little."""
    return "prefer" if world.rules.derives(vocabulary.PREFER) else "self"


def first_seed(seed: int) -> int:
    """Runs with neighbouring seeds share no games."""
    return Random(seed).randrange(2**30)


@in_bulk()
def play(
    knowledge: Knowledge,
    world: Game,
    seeds: Sequence[int],
    rivals: Rivals,
    *,
    max_steps: int | None = None,
    tracing: bool = False,
) -> Series:
    """One game for each seed, which also decides the model's seat."""
    limit = world.rules.most_steps if max_steps is None else max_steps
    return _Table(knowledge, world, np.array(seeds, np.int64), rivals, tracing).play(limit)


class _Table:
    def __init__(
        self, knowledge: Knowledge, world: Game, seeds: Integers, rivals: Rivals, tracing: bool
    ) -> None:
        self._world, self._sampler, players = world, Sampler(world), len(world.players)
        self._seat, self._luck = seeds % players, seeds % 2**31 * _PER_GAME
        self._states = world.starts(len(seeds))
        self._policy: Policy = "random" if isinstance(rivals, Knowledge) else rivals
        movers = np.arange(len(world.movers))
        own = movers == self._seat[:, None]
        self._own = Side(knowledge, world, own, tracing=tracing)
        sides = [self._own]
        if isinstance(rivals, Knowledge):
            sides.append(Side(rivals, world, ~own & (movers < players)))
        self._seats = Seats(world, sides, self._sampler)

    def play(self, max_steps: int) -> Series:
        world, count = self._world, len(self._states)
        live, work = np.arange(count), 0
        payoffs, finished = np.zeros(count, np.int64), np.zeros(count, np.bool_)
        steps = np.full(count, max_steps)
        for turn in range(max_steps + 1):
            # One step of a playout tells who is to move, and is the move of all but the models.
            drawn = world.playout(
                self._states[live], self._luck[live], max_steps=1, policy=self._policy, record=True
            )
            over = drawn.steps == 0
            after, moves = drawn.last, drawn.all_moves
            if len(ended := live[over]):
                finished[ended], steps[ended] = drawn.finished[over], turn
                payoffs[ended] = drawn.goals[over, self._seat[ended]]
                live, after = live[~over], after[~over]
            if moves is None or not len(live) or turn == max_steps:
                break
            decisions = self._move(live, moves, after, turn)
            work += WORK_A_TURN + len(live) + _WORK_A_DECISION * decisions
        games = list(self._judged(payoffs, finished, steps))
        return Series(games, work + _WORK_A_STALL * self._seats.stalls, self._sampler.samples)

    def _move(self, live: Integers, drawn: Integers, after: Integers, turn: int) -> int:
        """Moves each game on by a step, and returns how many decisions the models made."""
        moving, luck = drawn != NO_MOVE, self._luck[live]
        asked = moving & self._seats.taken[live]
        deciding = asked.any(axis=1)
        if not deciding[row := turn % len(live)]:
            self._sampler.other(self._states[live[row]], drawn[row])
        if len(rows := deciding.nonzero()[0]):
            games, seeds = live[rows], luck[rows] + turn
            states = self._states[games]
            after[rows] = self._seats.decide(games, states, drawn[rows], after[rows], seeds)
        self._states[live] = after
        luck += (moving != asked).any(axis=1)
        self._luck[live] = np.where(moving[:, -1], (luck // _PER_DRAW + 1) * _PER_DRAW, luck)
        return int(np.count_nonzero(asked))

    def _judged(self, payoffs: Integers, finished: Flags, steps: Integers) -> Iterator[Played]:
        side = self._own
        for game, _, run, _, answers in side.asked(
            np.arange(len(steps)), self._states, side.seated
        ):
            run.finish(answers)
            score = _score(side.knowledge, answers, int(payoffs[game]))
            ending = bool(finished[game]), int(steps[game])
            yield Played(score, *ending, run.moves, run.tally, run.traced())


def _score(knowledge: Knowledge, last: Answers, payoff: int) -> int:
    if not (query := knowledge.model.score):
        return payoff
    scores = [knowledge.game.decode(row[SHARED]) for row in last.get(knowledge.numbers[query], [])]
    if len(scores) > 1 or not all(isinstance(score, int) for score in scores):
        cause = f"`score` must be one number, and is {', '.join(sorted(map(str, scores))):.80}"
        raise InputError(
            Problem(cause, query.location, f"Say whose it is with `{ME}`.", query.text)
        )
    return sum(score for score in scores if isinstance(score, int))
