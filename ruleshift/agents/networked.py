"""The agent that a saved network plays as."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path

import numpy as np

from ruleshift.agents.agent import Agent, Briefing, Request
from ruleshift.asp.terms import Term
from ruleshift.planners.neural.model import read_network
from ruleshift.reasoner.diagnosis.setting import game_of


def network_agent(path: Path) -> type[Agent]:
    """Raises InputError if the file holds no network."""
    network = read_network(path)
    harness = lru_cache(1)(network.harness)

    class Networked(Agent):
        def __init__(self, briefing: Briefing) -> None:
            super().__init__(briefing)
            self._game = game_of(briefing.game, briefing.header)
            self._seat = self._game.players.index(briefing.player)
            self._harness = harness(self._game, str(path))

        def act(self, request: Request) -> Term | None:
            game, states = self._game, request.position(self._game).row[None]
            legal = game.legal(states)
            own = legal[legal[:, 1] == self._seat, 2].tolist()
            if not (options := [(0, x) for x in own if request.permits(game.decode(x))]):
                return None
            seats = np.array([self._seat])
            (chosen,) = self._harness.actions(network.weights, states, seats, np.array(options))
            return game.decode(int(chosen))

    return Networked
