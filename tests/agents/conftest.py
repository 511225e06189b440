import json
from pathlib import Path

import pytest

from ruleshift import Budget, load_game
from ruleshift.agents.agent import Briefing
from ruleshift.agents.unplanned import PolicyAgent
from ruleshift.asp.engines import game_for
from ruleshift.asp.language.reading import parse_layer
from ruleshift.tournaments.referee import RuleWorld


@pytest.fixture(scope="session")
def pig():
    return load_game("pig")


@pytest.fixture(scope="session")
def stall():
    return load_game(Path(__file__).with_name("stall.lp"))


class Career:
    """One agent in the first seat, game after game, against a rival who knows the rules."""

    def __init__(self, agent, published, memory=None):
        self.agent, self.published, self.memory, self.games = agent, published, memory, 0

    def play(self, novelty=""):
        layers = [parse_layer(novelty, "<novelty>")] if novelty else []
        true = game_for(self.published.rules.with_overlays(*layers)) if layers else self.published
        (first, second), seated = true.players, {}

        def seating(header):
            budget, seed = Budget(32), self.games
            own = Briefing(self.published, first, header, budget, seed, self.memory)
            seated[first] = self.agent(own)
            return seated | {second: PolicyAgent(Briefing(true, second, header, budget, seed))}

        self.played = RuleWorld(true, self.published, 2000).play(seating, 100 + self.games)
        told = seated[first].finish()
        self.memory, self.games = json.loads(json.dumps(told.memory)), self.games + 1
        self.lines = [json.loads(line) for line in self.played.recording().splitlines()]
        return told

    def tried(self, action):
        own = [line for line in self.lines if line.get("does") == {"ann": action}]
        return [line.get("accepted", True) for line in own]


@pytest.fixture
def career():
    return Career
