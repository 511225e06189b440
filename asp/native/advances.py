"""Drives `runtime.advancing` over a batch of games."""

from __future__ import annotations

import numpy as np

from ruleshift.asp.game import MOST_STEPS, NO_MOVE, Advances, Integers, Policy
from ruleshift.asp.language.vocabulary import PREFER
from ruleshift.asp.native.batches import Batches, address, joined
from ruleshift.asp.native.compiler import PLAY
from ruleshift.asp.native.jobs import Advance
from ruleshift.asp.native.kernel import Stop
from ruleshift.asp.native.playouts import new_games
from ruleshift.asp.native.runtime.layout import Progress
from ruleshift.asp.native.runtime.playing import GOALS, PROGRESS, SEED, STEPS


def advance(
    batches: Batches,
    states: Integers,
    seats: Integers,
    actions: Integers,
    seeds: Integers,
    max_steps: int,
    policy: Policy,
) -> Advances:
    games, states = new_games(batches, seeds, len(states)), states.copy()
    seats, actions = (np.array(each, np.int64).reshape(len(states)) for each in (seats, actions))
    if ((seats < 0) | (seats >= len(batches.compiled.residue.players))).any():
        raise ValueError("a seat is an index into the players")

    def refer(stop: Stop) -> int:
        """The reference plays this game on. Unless it was a false alarm, it raises the fault."""
        one, game, move = slice(stop.row, stop.row + 1), games[stop.row], stop.workspace.move()
        asked = (*PLAY, PREFER) if policy == "prefer" else PLAY
        batches.refuse_limit(stop, states[stop.row], move, asked=asked)
        if (move != NO_MOVE).any():
            batches.reference.step(states[one], move[None])
        given = (states[one], seats[one], actions[one], game[SEED, None])
        rest = batches.reference.advance(*given, max_steps=max_steps - game[STEPS], policy=policy)
        states[one], game[GOALS:], game[STEPS] = (
            rest.last,
            rest.goals[0],
            game[STEPS] + rest.steps[0],
        )
        game[PROGRESS] = Progress.FINISHED if rest.finished[0] else Progress.CUT_SHORT
        stop.answers.append(rest.options + np.array([stop.row, 0]))
        return stop.row + 1

    def play(*, trusting: bool) -> Integers:
        args = [*map(address, (states, games, seats, actions)), min(max_steps, MOST_STEPS)]
        kernel = batches.compiled.kernel(Advance(policy, trusting))
        return joined(kernel.run("advance", len(games), args, batches.parameters, refer, states), 2)

    options = play(trusting=True)
    if (suspect := games[:, PROGRESS] == Progress.SUSPECT).any():
        games[suspect, PROGRESS] = Progress.PLAYING
        options = np.concatenate([options, play(trusting=False)])
        options = options[np.argsort(options[:, 0], kind="stable")]
    finished = games[:, PROGRESS] == Progress.FINISHED
    return Advances(states, games[:, STEPS], finished, games[:, GOALS:], options)
