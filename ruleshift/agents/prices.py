"""What it would cost to take another action than the one that was planned."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ruleshift.agents.agent import Briefing
from ruleshift.asp.language import vocabulary
from ruleshift.asp.position import Position
from ruleshift.asp.rules import State
from ruleshift.asp.terms import Term
from ruleshift.planners.lookahead import Lookahead
from ruleshift.planners.mcts.leaves import WHOLE_WIN, Evaluator
from ruleshift.planners.mcts.planner import Decision
from ruleshift.planners.mcts.settings import Settings

# A value function misses some of the harm of leaving a plan, and most while the game is open.
LEAST_PRICE, _UNSEEN_HARM, _MARKUP = 0.05, 0.5, 2
_AS_IT_STANDS = Settings(horizon=0, depth=0, rave=0, playouts=1)


@dataclass(frozen=True)
class Quote:
    """`price` is in points of the share of the win. `changes` is the likeliest outcome.

    `suspense` falls from 1 to 0 as the game is decided.
    """

    price: float
    suspense: float = 1.0
    changes: State = field(default_factory=dict)


def quotes(
    position: Position, briefing: Briefing, decision: Decision, actions: Sequence[Term]
) -> list[Quote]:
    """By worth/4 just after each action or, in a game without it, by the search's values."""
    game, player = position.game, briefing.player
    if not (actions and game.rules.derives(vocabulary.WORTH)):
        best = max((each.value for each in decision.candidates), default=0.0)
        gaps = {each.action: best - each.value + each.error for each in decision.candidates}
        return [Quote(gaps.get(action, math.inf)) for action in actions]
    leaves = Lookahead(position, player, [decision.action, *actions], briefing.seed).leaves
    states, seat = np.vstack([position.row, leaves.states]), game.players.index(player)
    zeros = np.zeros(len(states), np.int64)
    shares = Evaluator(game, _AS_IT_STANDS).leaves(states, zeros, zeros).values
    now, then = shares[0, seat], shares[1:, seat]
    # An action that leaves the planned one open does not forgo what that would gain.
    moves = np.tile(game.encode_move({player: decision.action}), (len(then), 1))
    still_open = game.step(leaves.states, moves, strict=False).allowed[:, seat]
    losses = leaves.mean(np.where(still_open, now, leaves.mean(then)[0]) - then).clip(0)
    suspense = 4 * (now / WHOLE_WIN) * (1 - now / WHOLE_WIN)
    # However slim the chance of a win, it is not thrown away.
    losses[losses > now / 2] = math.inf
    prices = (_MARKUP * losses + LEAST_PRICE + _UNSEEN_HARM * suspense).tolist()
    likeliest = (np.argmax(leaves.odds * (leaves.actions == each)) for each in range(len(prices)))
    changes = (game.changes(position.row, leaves.states[leaf]) for leaf in likeliest)
    return [Quote(price, suspense, new) for price, new in zip(prices, changes, strict=True)][1:]
