"""What it would cost to take another action than the one that was planned."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ruleshift.agents.agent import Briefing
from ruleshift.asp.game import Game
from ruleshift.asp.position import Position
from ruleshift.asp.rules import State
from ruleshift.asp.terms import Term
from ruleshift.planners.lookahead import Lookahead
from ruleshift.planners.mcts.leaves import WHOLE_WIN, Evaluator, shares_of_worth
from ruleshift.planners.mcts.planner import Decision
from ruleshift.planners.mcts.settings import Settings
from ruleshift.planners.payoff_range import shared_win

# A value function misses some of the harm of leaving a plan, and most while the game is open.
_UNSEEN_HARM, _MARKUP = 0.5, 2
# For the time that a test takes.
_FEE = 0.002
_AS_IT_STANDS = Settings(horizon=0, depth=0, rave=0, playouts=1)


@dataclass(frozen=True)
class Quote:
    """`price` is in points of the share of the win. `changes` is the likeliest outcome."""

    price: float
    changes: State = field(default_factory=dict)


def suspense(position: Position, player: Term) -> float:
    """Falls from 1 to 0 as the game is won. One who is behind has nothing to spare."""
    game = position.game
    if not shared_win(game.rules):
        return 1.0
    share = shares_of_worth(game, position.row[None])[0, game.players.index(player)] / WHOLE_WIN
    return float(4 * share * (1 - share)) if share > 1 / 2 else 1.0


def least_price(game: Game, suspense: float) -> float:
    """What a test costs even if it seems to lose nothing."""
    return _FEE + _UNSEEN_HARM * suspense * bool(shared_win(game.rules))


def quotes(
    position: Position, briefing: Briefing, decision: Decision, actions: Sequence[Term]
) -> list[Quote]:
    """On top of the least price: by worth/4 just after each action, or else by the search."""
    game, player = position.game, briefing.player
    if not (actions and shared_win(game.rules)):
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
    # However slim the chance of a win, it is not thrown away.
    losses[losses > now / 2] = math.inf
    prices = (_MARKUP * losses).tolist()
    likeliest = (np.argmax(leaves.odds * (leaves.actions == each)) for each in range(len(prices)))
    changes = (game.changes(position.row, leaves.states[leaf]) for leaf in likeliest)
    return [Quote(price, new) for price, new in zip(prices, changes, strict=True)][1:]
