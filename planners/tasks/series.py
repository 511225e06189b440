"""What a batch of games leaves behind: how each went, and a sample of their moves."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ruleshift.asp.game import NO_MOVE, Game, Integers
from ruleshift.asp.rules import Move, State
from ruleshift.asp.terms import Term, functor
from ruleshift.planners.tasks.runtime import Run
from ruleshift.planners.tasks.traces import Tally, Trace

# Of each kind of move, these are kept as samples. Higher counts come later in the games.
_SAMPLED = frozenset([1, 12, 100, 800])
_SAMPLED_OF_OTHERS = frozenset([1, 12])


@dataclass(frozen=True)
class Played:
    """One game. `score` is the model's own, or else the payoff, which is 0 if it was cut off.

    `moves` are the model's, and `steps` everybody's. `trace` is empty unless it was asked for.
    """

    score: int
    finished: bool
    steps: int
    moves: int
    tally: Tally
    trace: Trace


class Sample(NamedTuple):
    """A move in its state. If it is the model's, `tasks` are those at work, outermost first."""

    state: State
    move: Move
    player: Term | None = None
    tasks: tuple[str, ...] = ()

    @property
    def kind(self) -> object:
        return self.tasks, tuple(map(functor, self.move.values()))


@dataclass(frozen=True)
class Series:
    """`work` is in units of about ten microseconds, and is counted, so that it repeats exactly."""

    games: list[Played]
    work: int
    samples: list[Sample]


class Sampler:
    def __init__(self, world: Game) -> None:
        self.samples: list[Sample] = []
        self._world = world
        self._kinds: Counter[object] = Counter()

    def own(self, run: Run, state: Integers, move: Integers, *, accepted: bool) -> None:
        stack, world = run.stack, self._world
        self._kinds[kind := (stack[-1].task.name, stack[-2:][0].task.name, accepted)] += 1
        if self._kinds[kind] in _SAMPLED:
            made = world.decode_move(move) if accepted else {}
            tasks = tuple(frame.task.name for frame in stack)
            self.samples.append(Sample(world.decode_state(state), made, run.player, tasks))

    def other(self, state: Integers, move: Integers) -> None:
        world = self._world
        self._kinds[kind := functor(world.decode(int(move[move != NO_MOVE][0])))] += 1
        if self._kinds[kind] in _SAMPLED_OF_OTHERS:
            self.samples.append(Sample(world.decode_state(state), world.decode_move(move)))
