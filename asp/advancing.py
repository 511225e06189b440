"""`Game.advance` for an engine that has no quicker way: one step at a time."""

from __future__ import annotations

import numpy as np

from ruleshift.asp.game import NO_MOVE, Advances, Game, Integers, Pairing, Policy


def step_by_step(
    game: Game,
    states: Integers,
    seats: Integers,
    actions: Integers,
    seeds: Integers,
    max_steps: int,
    policy: Policy,
) -> Advances:
    last = np.array(states, np.int64)
    steps, finished = np.zeros(len(last), np.int64), np.zeros(len(last), np.bool_)
    goals, options = np.zeros((len(last), len(game.players)), np.int64), []
    for row, (seat, action) in enumerate(zip(seats, actions, strict=True)):
        state, draws, since_draw = last[row, None], 0, 0
        while True:
            legal = game.legal(state)
            own = legal[legal[:, 1] == seat, 2].tolist()
            if action == NO_MOVE and len(own) > 1:
                options += [(row, each) for each in own]
                break
            by_chance = (legal[:, 1] == len(game.players)).any()
            played = game.playout(
                state,
                np.array([int(seeds[row]) ^ (0 if by_chance else since_draw << 32)]),
                max_steps=int(steps[row] < max_steps),
                policy=policy,
                record=True,
                pairing=Pairing(np.array([draws])),
            )
            if not played.steps[0]:
                finished[row], goals[row] = played.finished[0], played.goals[0]
                break
            (move,) = played.moves or []
            move[0, seat] = move[0, seat] if action == NO_MOVE else action
            state[:], action = game.step(state, move).after, NO_MOVE
            steps[row] += 1
            draws, since_draw = (
                (draws + 1, 0) if by_chance and len(legal) > 1 else (draws, since_draw + 1)
            )
    return Advances(last, steps, finished, goals, np.array(options, np.int64).reshape(-1, 2))
