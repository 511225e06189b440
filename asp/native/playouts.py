"""Drives `runtime.playing` over a batch of games."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import MOST_STEPS, NO_MOVE, Integers, Pairing, Playouts, Policy
from ruleshift.asp.language.vocabulary import PREFER
from ruleshift.asp.native.batches import Batches, address, joined
from ruleshift.asp.native.compiler import PLAY
from ruleshift.asp.native.jobs import Playout
from ruleshift.asp.native.kernel import Stop
from ruleshift.asp.native.runtime.layout import Progress
from ruleshift.asp.native.runtime.playing import (
    DRAWS,
    GOALS,
    HORIZON,
    LAST_DRAW,
    PROGRESS,
    SEED,
    STEPS,
    UNPAIRED,
)
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.solver.program import GroundingStoppedError


def new_games(batches: Batches, seeds: Integers, count: int) -> Integers:
    """The rows in which compiled code keeps each game's progress."""
    games = np.zeros((count, GOALS + len(batches.compiled.residue.players)), np.int64)
    games[:, SEED] = np.asarray(seeds).astype(np.uint64).view(np.int64).reshape(count)
    games[:, HORIZON] = UNPAIRED
    return games


def play_out(
    batches: Batches,
    states: Integers,
    seeds: Integers,
    max_steps: int,
    policy: Policy,
    record: bool,
    pairing: Pairing | None,
) -> Playouts:
    players = len(batches.compiled.residue.players)
    games = new_games(batches, seeds, len(states))
    if pairing:
        games[:, DRAWS], games[:, HORIZON] = pairing.draws, max(0, pairing.horizon)
    batch = _Batch(batches, states.copy(), games, min(max_steps, MOST_STEPS), policy, record)
    made = batch.play(trusting=True)
    if (suspect := games[:, PROGRESS] == Progress.SUSPECT).any():
        games[suspect, PROGRESS] = Progress.PLAYING
        made += batch.play(trusting=False)
    moves = None
    if record:
        rows = joined(made, 2 + players)
        moves = rows[rows[:, 0].argsort(kind="stable"), 1:]
    finished = games[:, PROGRESS] == Progress.FINISHED
    return Playouts(batch.states, games[:, STEPS].copy(), finished, games[:, GOALS:].copy(), moves)


@dataclass(frozen=True)
class _Batch:
    batches: Batches
    states: Integers
    games: Integers
    max_steps: int
    policy: Policy
    record: bool

    def play(self, *, trusting: bool) -> list[Integers]:
        """Play on the games that are PLAYING, and return any recorded rows of game and move."""
        kernel = self.batches.compiled.kernel(Playout(self.policy, trusting))
        args = [address(self.states), address(self.games), self.max_steps, self.record]
        parameters = self.batches.parameters
        return kernel.run("playout", len(self.games), args, parameters, self._on_stop, self.states)

    def _on_stop(self, stop: Stop) -> int:
        try:
            return self._refer(stop)
        except GroundingStoppedError as error:
            cause = (
                f"the rules seem to be at fault after {self.games[stop.row, STEPS]:,} steps of a "
                "game, and the game is too large for clingo to say how"
            )
            remedy = (
                "Check that every ending gives each player one payoff, and that play can go on."
            )
            raise InputError(Problem(cause, remedy=remedy), *error.problems) from None

    def _refer(self, stop: Stop) -> int:
        """The reference takes this step. Unless it was a false alarm, it raises the fault."""
        reference = self.batches.reference
        state, game, move = self.states[stop.row, None], self.games[stop.row], stop.workspace.move()
        asked = (*PLAY, PREFER) if self.policy == "prefer" else PLAY
        self.batches.refuse_limit(stop, state[0], move, asked=asked)
        if (move != NO_MOVE).any():
            state[:], moves = reference.step(state, move[None]).after, move[None]
        else:
            seed, left = game[SEED, None] ^ game[STEPS] << 32, self.max_steps - game[STEPS]
            paired = game[HORIZON] != UNPAIRED
            pairing = Pairing(game[DRAWS, None], game[HORIZON]) if paired else None
            played = reference.playout(
                state,
                seed,
                max_steps=int(left > 0),
                policy=self.policy,
                record=True,
                pairing=pairing,
            )
            state[:], (moves,) = played.last, played.moves or []
            if played.finished[0] or not len(moves):
                game[PROGRESS] = Progress.FINISHED if played.finished[0] else Progress.CUT_SHORT
                game[GOALS:] = played.goals[0]
        game[STEPS] += len(moves)
        if (moves[:, -1] != NO_MOVE).any():
            game[DRAWS], game[LAST_DRAW] = game[DRAWS] + 1, game[STEPS]
        if self.record:
            stop.answers.append(np.insert(moves, 0, stop.row, axis=1))
        return stop.row
