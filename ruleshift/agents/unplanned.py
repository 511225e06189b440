"""Agents that do not look ahead."""

from __future__ import annotations

from random import Random
from typing import ClassVar

import numpy as np

from ruleshift.agents.agent import Agent, Briefing, Request
from ruleshift.asp.game import NO_MOVE, Policy
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.setting import game_of

# How many times it draws before it concludes that the world permits nothing that it likes.
_DRAWS = 20


class RandomAgent(Agent):
    """Takes any legal action, each as likely as the next."""

    policy: ClassVar[Policy] = "random"

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self._game = game_of(briefing.game, briefing.header)
        self._seat = self._game.players.index(briefing.player)
        self._random = Random(briefing.seed)

    def act(self, request: Request) -> Term | None:
        game, state = self._game, request.position(self._game).row[None]
        for _ in range(_DRAWS):
            seed = np.array([self._random.getrandbits(63)])
            played = game.playout(state, seed, max_steps=1, policy=self.policy, record=True)
            assert played.moves
            moves = played.moves[0]
            if not len(moves) or moves[0, self._seat] == NO_MOVE:
                break
            if request.permits(action := game.decode(int(moves[0, self._seat]))):
                return action
        return None


class PolicyAgent(RandomAgent):
    """Draws its actions by the prefer/3 weights of the rules that it is given."""

    policy = "prefer"
