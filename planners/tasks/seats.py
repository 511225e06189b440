"""The seats that models have in a batch of games. They are asked for their moves together."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.planners.tasks.knowledge import Answers, Knowledge, Translator
from ruleshift.planners.tasks.runtime import Run
from ruleshift.planners.tasks.series import Sampler

# Here and in a tournament, the world moves for a player after this many refusals in a state.
MOST_REFUSALS = 20


class Asked(NamedTuple):
    """An agent that is to move, and the state as it sees it."""

    row: int
    seat: int
    run: Run
    state: Integers
    answers: Answers


class Side:
    """The agents that play by one model. `seated` has a row of flags for each game."""

    def __init__(
        self, knowledge: Knowledge, world: Game, seated: Flags, *, tracing: bool = False
    ) -> None:
        self.knowledge, self.seated = knowledge, seated
        self.runs = {
            (game, seat): Run(knowledge, world.players[seat], tracing=tracing)
            for game, seat in np.argwhere(seated).tolist()
        }
        self._translate = Translator(world, knowledge.game)

    def asked(self, games: Integers, states: Integers, moving: Flags) -> Iterable[Asked]:
        rows, seats = np.nonzero(moving & self.seated[games])
        if not len(rows):
            return ()
        runs = [
            self.runs[place] for place in zip(games[rows].tolist(), seats.tolist(), strict=True)
        ]
        seen = self._translate(states[rows])
        answers = self.knowledge.answers(seen, [run.me for run in runs])
        return map(Asked, rows.tolist(), seats.tolist(), runs, seen, answers)


class Seats:
    """The first side is the model under trial, and only its moves are sampled."""

    def __init__(self, world: Game, sides: list[Side], sampler: Sampler) -> None:
        self._world, self._sides, self._sampler = world, sides, sampler
        self.taken: Flags = np.any([side.seated for side in sides], axis=0)

    @property
    def stalls(self) -> int:
        return sum(run.tally.stalls for side in self._sides for run in side.runs.values())

    def decide(
        self, games: Integers, states: Integers, drawn: Integers, after: Integers, seeds: Integers
    ) -> Integers:
        """The next states, once the models have put their actions in place of the `drawn` ones.

        `after` are the states that those lead to. `seeds` are for a model that has no action.
        """
        moves, moving, encode = drawn.copy(), drawn != NO_MOVE, self._world.encode
        waiting = [each for side in self._sides for each in side.asked(games, states, moving)]
        judged, own = np.zeros(len(games), np.bool_), self._sides[0].runs
        while waiting:
            actions = [
                each.run.decide(each.state, each.answers)
                if len(each.run.barred) < MOST_REFUSALS
                else None
                for each in waiting
            ]
            rows, seats = np.array([each[:2] for each in waiting]).T
            moves[rows, seats] = [
                self._at_random(each, states, seeds) if action is None else encode(action)
                for each, action in zip(waiting, actions, strict=True)
            ]
            # A move that happens to be the drawn one is legal, and its effect is known.
            judged[rows] |= (moves[rows] != drawn[rows]).any(axis=1)
            fits, doubtful = np.ones(len(rows), np.bool_), judged[rows]
            if len(at := rows[doubtful]):
                after[at], fits[doubtful] = self._judge(states[at], moves[at], seats[doubtful])
            places = zip(games[rows].tolist(), seats.tolist(), strict=True)
            for each, place, action, fit in zip(
                waiting, places, actions, fits.tolist(), strict=True
            ):
                if action is not None:
                    each.run.verdict(action, accepted=fit)
                    if place in own:
                        self._sampler.own(each.run, states[each.row], moves[each.row], accepted=fit)
            waiting = [each for each in waiting if each.run.barred]
        return after

    def _judge(self, states: Integers, moves: Integers, seats: Integers) -> tuple[Integers, Flags]:
        """The next states, and whether each seat's action is legal."""
        world = self._world
        step = world.step(states, moves, strict=False)
        fits = step.allowed[np.arange(len(seats)), seats]
        # The effects of an illegal move may be at fault, which hides whether it is legal.
        for row in step.faulty.nonzero()[0].tolist():
            one = states[row, None], moves[row, None]
            legal = world.query(vocabulary.LEGAL, *one)[:, 1:].tolist()
            made = zip(map(world.encode, world.players), moves[row].tolist(), strict=False)
            allowed = [code == NO_MOVE or [player, code] in legal for player, code in made]
            fits[row] = allowed[seats[row]]
            if all(allowed):
                world.step(*one)  # Raises the rules' own fault.
        return step.after, fits

    def _at_random(self, asked: Asked, states: Integers, seeds: Integers) -> int:
        asked.run.overruled()
        one = states[asked.row, None], seeds[asked.row, None]
        drawn = self._world.playout(*one, max_steps=1, record=True)
        assert drawn.moves
        return int(drawn.moves[0][0, asked.seat])
