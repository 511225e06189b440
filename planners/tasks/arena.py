"""Plays many games of a model at once, in lock step, so that the engine sees whole batches.

A game's luck depends on its seed and on how many draws chance has made, and not on how many
moves the model made in between. Two models on the same seeds therefore play paired games.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Game, Integers, Policy
from ruleshift.asp.language import vocabulary
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.rules import Move, State
from ruleshift.asp.terms import Term, functor
from ruleshift.planners.tasks.knowledge import SHARED, Answers, Knowledge, Translator
from ruleshift.planners.tasks.model import ME
from ruleshift.planners.tasks.runtime import Run

Against: TypeAlias = Literal["prefer", "random", "self"]
Rivals: TypeAlias = Policy | Knowledge

# As in a tournament, the world moves at random for a player after this many refusals in a state.
MOST_REFUSALS = 20
WORK_A_TURN, _WORK_A_DECISION, _WORK_A_STALL = 50, 4, 10
# Of each kind of move, these are kept as samples. Higher counts come later in the games.
_SAMPLED = frozenset([1, 12, 100, 800])
_SAMPLED_OF_OTHERS = frozenset([1, 12])
_PER_DRAW, _PER_GAME = 2**16, 2**32


@dataclass(frozen=True)
class Played:
    """One game. `score` is the model's own, or else the payoff, which is 0 if it was cut off."""

    run: Run
    score: int
    finished: bool
    steps: int


class Sample(NamedTuple):
    """A move in its state. If it is the model's, `tasks` are those at work, outermost first."""

    state: State
    move: Move
    player: Term | None = None
    tasks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Series:
    """`work` is in units of about ten microseconds, and is counted, so that it repeats exactly."""

    games: list[Played]
    work: int
    samples: list[Sample]


def usual_rivals(world: Game) -> Against:
    """A game without a policy of its own would offer only random play, which tests little."""
    return "prefer" if world.rules.derives(vocabulary.PREFER) else "self"


def first_seed(seed: int) -> int:
    """Runs with neighbouring seeds share no games."""
    return Random(seed).randrange(2**30)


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
    return _Table(knowledge, world, seeds, rivals, tracing).play(limit)


@dataclass(frozen=True)
class _Side:
    """`runs` has the agents that share this knowledge, by game and seat."""

    knowledge: Knowledge
    translate: Translator
    runs: dict[tuple[int, int], Run]


class _Asked(NamedTuple):
    """An agent that is to move, and the state as it sees it."""

    row: int
    seat: int
    run: Run
    state: Integers
    answers: Answers


class _Table:
    def __init__(
        self, knowledge: Knowledge, world: Game, seeds: Sequence[int], rivals: Rivals, tracing: bool
    ) -> None:
        self._world, players = world, world.players
        self._seats = np.array(seeds, np.int64) % len(players)
        self._luck = (np.array(seeds, np.int64) % 2**31) * _PER_GAME
        self._states = np.tile(world.encode_state(world.rules.start), (len(seeds), 1))
        self._policy: Policy = "random" if isinstance(rivals, Knowledge) else rivals
        places = list(enumerate(self._seats.tolist()))
        own = {place: Run(knowledge, players[place[1]], tracing=tracing) for place in places}
        self._sides = [_Side(knowledge, Translator(world, knowledge.game), own)]
        self._modelled = np.zeros((len(seeds), len(world.movers)), np.int64)
        if isinstance(rivals, Knowledge):
            others = {
                (game, seat): Run(rivals, player)
                for game, taken in places
                for seat, player in enumerate(players)
                if seat != taken
            }
            self._sides.append(_Side(rivals, Translator(world, rivals.game), others))
            self._modelled[:, :-1] = 2
        self._modelled[np.arange(len(seeds)), self._seats] = 1
        self._samples: list[Sample] = []
        self._kinds: Counter[object] = Counter()

    def play(self, max_steps: int) -> Series:
        world, count = self._world, len(self._states)
        live, work = np.arange(count), 0
        payoffs, finished = np.zeros(count, np.int64), np.zeros(count, np.bool_)
        steps = np.full(count, max_steps)
        for turn in range(max_steps):
            if not len(live):
                break
            # One step of a playout tells who is to move, and is the move of all but the models.
            drawn = world.playout(
                self._states[live], self._luck[live], max_steps=1, policy=self._policy, record=True
            )
            over = drawn.steps == 0
            after, moves = drawn.last, drawn.all_moves
            if len(ended := live[over]):
                finished[ended], steps[ended] = drawn.finished[over], turn
                payoffs[ended] = drawn.goals[over, self._seats[ended]]
                live, after = live[~over], after[~over]
            if moves is None or not len(live):
                break
            asked = (moves != NO_MOVE) & (self._modelled[live] > 0)
            self._sample_others(live, moves, asked, turn)
            if len(rows := np.flatnonzero(asked.any(axis=1))):
                after[rows] = self._decided(live[rows], moves[rows], after[rows], turn)
            self._states[live] = after
            self._advance_luck(live, moves)
            work += WORK_A_TURN + len(live) + _WORK_A_DECISION * int(asked.sum())
        side = self._sides[0]
        runs = list(side.runs.values())
        last = side.knowledge.answers(side.translate(self._states), [run.player for run in runs])
        for run, answers in zip(runs, last, strict=True):
            run.finish(answers)
        stalls = sum(run.tally.stalls for each in self._sides for run in each.runs.values())
        scores = map(partial(_score, side.knowledge), last, payoffs.tolist())
        games = zip(runs, scores, finished.tolist(), steps.tolist(), strict=True)
        return Series(
            [Played(*each) for each in games], work + _WORK_A_STALL * stalls, self._samples
        )

    def _sample(self, asked: _Asked, state: Integers, move: Integers, accepted: bool) -> None:
        stack, world = asked.run.stack, self._world
        if asked.run.knowledge is not self._sides[0].knowledge:
            return
        self._kinds[kind := (stack[-1].task.name, stack[-2:][0].task.name, accepted)] += 1
        if self._kinds[kind] in _SAMPLED:
            made = world.decode_move(move) if accepted else {}
            tasks = tuple(frame.task.name for frame in stack)
            self._samples.append(Sample(world.decode_state(state), made, asked.run.player, tasks))

    def _sample_others(self, live: Integers, moves: Integers, asked: Flags, turn: int) -> None:
        world, row = self._world, turn % len(live)
        if not asked[row].any():
            self._kinds[kind := functor(world.decode(_first_action(moves[row])))] += 1
            if self._kinds[kind] in _SAMPLED_OF_OTHERS:
                state = world.decode_state(self._states[live[row]])
                self._samples.append(Sample(state, world.decode_move(moves[row])))

    def _advance_luck(self, live: Integers, moves: Integers) -> None:
        moving = moves != NO_MOVE
        luck = self._luck[live] + (moving & (self._modelled[live] == 0)).any(axis=1)
        self._luck[live] = np.where(moving[:, -1], (luck // _PER_DRAW + 1) * _PER_DRAW, luck)

    def _decided(self, games: Integers, drawn: Integers, after: Integers, turn: int) -> Integers:
        """The states after the models have put their own actions in place of the drawn ones."""
        states, moves = self._states[games], drawn.copy()
        waiting = self._asked(games, states, drawn)
        judged = np.zeros(len(games), np.bool_)
        while waiting:
            actions = [
                each.run.decide(each.state, each.answers)
                if len(each.run.barred) < MOST_REFUSALS
                else None
                for each in waiting
            ]
            rows, seats = np.array([each[:2] for each in waiting]).T
            moves[rows, seats] = [
                self._at_random(games[each.row], each, turn)
                if action is None
                else self._world.encode(action)
                for each, action in zip(waiting, actions, strict=True)
            ]
            # A move that happens to be the drawn one is legal, and its effect is known.
            judged[rows] |= (moves[rows] != drawn[rows]).any(axis=1)
            fits, doubtful = np.ones(len(rows), np.bool_), judged[rows]
            if doubtful.any():
                at = rows[doubtful]
                after[at], fits[doubtful] = self._judge(states[at], moves[at], seats[doubtful])
            for each, action, accepted in zip(waiting, actions, fits.tolist(), strict=True):
                if action is not None:
                    each.run.verdict(action, accepted=accepted)
                    self._sample(each, states[each.row], moves[each.row], accepted)
            waiting = [each for each in waiting if each.run.barred]
        return after

    def _asked(self, games: Integers, states: Integers, drawn: Integers) -> list[_Asked]:
        asked: list[_Asked] = []
        for number, side in enumerate(self._sides, 1):
            rows, seats = np.nonzero((drawn != NO_MOVE) & (self._modelled[games] == number))
            if len(rows):
                places = zip(games[rows].tolist(), seats.tolist(), strict=True)
                runs, seen = [side.runs[place] for place in places], side.translate(states[rows])
                answers = side.knowledge.answers(seen, [run.player for run in runs])
                asked += map(_Asked, rows.tolist(), seats.tolist(), runs, seen, answers)
        return asked

    def _judge(self, states: Integers, moves: Integers, seats: Integers) -> tuple[Integers, Flags]:
        """The next states, and whether each seat's action is legal."""
        world = self._world
        step = world.step(states, moves, strict=False)
        fits = step.allowed[np.arange(len(seats)), seats]
        # The effects of an illegal move may be at fault, which hides whether it is legal.
        for row in np.flatnonzero(step.faulty).tolist():
            one = states[row, None], moves[row, None]
            legal = world.query(vocabulary.LEGAL, *one)[:, 1:].tolist()
            made = zip(map(world.encode, world.players), moves[row].tolist(), strict=False)
            allowed = [code == NO_MOVE or [player, code] in legal for player, code in made]
            fits[row] = allowed[seats[row]]
            if all(allowed):
                world.step(*one)  # Raises the rules' own fault.
        return step.after, fits

    def _at_random(self, game: int, asked: _Asked, turn: int) -> int:
        asked.run.overruled()
        seed = self._luck[game, None] + turn
        drawn = self._world.playout(self._states[game, None], seed, max_steps=1, record=True)
        assert drawn.moves
        return int(drawn.moves[0][0, asked.seat])


def _first_action(move: Integers) -> int:
    return int(move[move != NO_MOVE][0])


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
