"""Puts plans for a game's factors together into one plan for the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ruleshift.asp.game import NO_MOVE, Integers
from ruleshift.reasoner.analysis.factors import Factoring

MOST_TRIES = 2000


def joined_plan(
    factoring: Factoring, state: Integers, plans: Sequence[Integers]
) -> Integers | None:
    """Legal joint moves from `state` that make each plan's moves in order, if any are found.

    A plan has a row of `Game.movers` for each of its steps, with NO_MOVE for whoever does nothing
    in that factor. Steps of different plans are made at once where they can be, and otherwise the
    earliest plan goes first, unless the turn forbids it or the game would end too soon. Idle
    players pass. Where factors change as they wait, check that the result does what was meant.
    """
    game, lengths = factoring.game, tuple(map(len, plans))
    pending: list[tuple[Integers, tuple[int, ...], list[Integers]]] = [
        (state, (0,) * len(plans), [])
    ]
    seen: set[tuple[bytes, tuple[int, ...]]] = set()
    while pending and len(seen) < MOST_TRIES:
        state, done, made = pending.pop()
        if done == lengths:
            return np.array(made, np.int64).reshape(len(made), len(game.movers))
        if (key := (state.tobytes(), done)) in seen:
            continue
        seen.add(key)
        heads = {at: plan[done[at]] for at, plan in enumerate(plans) if done[at] < len(plan)}
        if steps := list(_steps(factoring, game.legal(state[None]), heads)):
            moves = np.array([move for _, move in steps])
            following = game.step(np.tile(state, (len(steps), 1)), moves).after
            for (taken, move), after in reversed(list(zip(steps, following, strict=True))):
                further = tuple(count + (at in taken) for at, count in enumerate(done))
                pending.append((after, further, [*made, move]))
    return None


def _steps(
    factoring: Factoring, legal: Integers, heads: dict[int, Integers]
) -> Iterator[tuple[list[int], Integers]]:
    """The plans that could go on now and the joint move that does it, the best first."""
    allowed = set(map(tuple, legal[:, 1:3].tolist()))
    idle = legal[factoring.factor_of(legal[:, 1], legal[:, 2]) < 0]
    passes = np.full(len(factoring.game.movers), NO_MOVE)
    passes[idle[:, 1]] = idle[:, 2]
    acting = {at: set(np.flatnonzero(head != NO_MOVE).tolist()) for at, head in heads.items()}
    ready = [at for at in heads if all((who, heads[at][who]) in allowed for who in acting[at])]
    together = []
    for first in ready:
        taken = [first]
        for other in ready:
            if other != first and all(acting[other].isdisjoint(acting[at]) for at in taken):
                taken.append(other)
        together.append(tuple(sorted(taken)))
    for chosen in dict.fromkeys([*together, *((at,) for at in ready), ()]):
        move = passes
        for at in chosen:
            move = np.where(heads[at] != NO_MOVE, heads[at], move)
        if len(legal) and (move[legal[:, 1]] != NO_MOVE).all():
            yield list(chosen), move
