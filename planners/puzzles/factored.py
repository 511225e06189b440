"""Searches each factor of a puzzle alone, and puts the plans together."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Integers
from ruleshift.planners.puzzles.beam import Quest, search
from ruleshift.planners.puzzles.guides import Guides
from ruleshift.reasoner.analysis.factors import Factoring
from ruleshift.reasoner.analysis.goals import Join
from ruleshift.reasoner.analysis.plans import joined_plan


def openings(
    factoring: Factoring, start: Integers, guides: Guides, memory: int, until: float
) -> Iterator[list[int]]:
    """Legal plans that meet the factors' shares of the best payoff. The game may not be over."""
    goal = factoring.best(factoring.game.players[0])
    if not goal or goal.kind == "lossy":
        return
    needed, plans = [at for at, piece in enumerate(goal.pieces) if any(piece)], []
    for done, factor in enumerate(needed):
        quest = Quest(
            start, 1, partial(_own, factoring, factor), partial(_met, factoring, goal, factor)
        )
        used = guides.allowance.used
        share = until if goal.kind == "all" else used + (until - used) / (len(needed) - done)
        found = search(quest, guides, memory, share)
        if found.payoff == quest.top and goal.kind == "any":
            yield found.actions
        elif found.payoff == quest.top:
            plans.append(np.array([(each, NO_MOVE) for each in found.actions]).reshape(-1, 2))
        elif goal.kind == "all":
            return
    if plans and (joined := joined_plan(factoring, start, plans)) is not None:
        yield joined[:, 0].tolist()


def _own(factoring: Factoring, factor: int, rows: Integers) -> Integers:
    """The factor's moves, and those that only pass the time."""
    own: Integers = rows[np.isin(factoring.factor_of(rows[:, 1], rows[:, 2]), (factor, -1))]
    return own


def _met(factoring: Factoring, goal: Join, factor: int, states: Integers) -> Flags:
    return factoring.satisfied(goal, states)[:, factor]
