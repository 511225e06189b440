"""Small agents that drive the adapter."""

import json
import random

from recording import world

from ruleshift.adapters.gnome.reader import parse_recording
from ruleshift.agents.agent import Agent
from ruleshift.asp.terms import compound, functor, parse_term


class Scripted(Agent):
    """Gives these answers and then None, and keeps all that it is told."""

    def __init__(self, *answers):
        self.answers = [parse_term(each) if isinstance(each, str) else each for each in answers]
        self.requests, self.events = [], []

    def act(self, request):
        self.requests.append(request)
        return self.answers.pop(0) if self.answers else None

    def observe(self, event):
        self.events.append(event)


class Restless(Scripted):
    """Follows prefer/3, but this often tries anything: refused options, odd offers, any bid.

    `surprises` holds whatever the rules call legal and the world would not take.
    """

    def __init__(self, seed, often=0.3):
        super().__init__()
        self.random, self.often = random.Random(seed), often
        self.surprises, self.expected = [], None

    def act(self, request):
        position, player = request.position(world("monopoly")), request.state["deciding"]
        legal = position.legal().get(player, [])
        self.surprises += [action for action in legal if functor(action) not in request.menu]
        if self.random.random() < self.often:
            options = [action for _, action in position.query(("option", 2))]
            options += self.inventions(request.state, player)
            kind = functor(self.random.choice(options))
            action = self.random.choice([each for each in options if functor(each) == kind])
        else:
            preferred = position.query(("prefer", 3))
            weights = {a: w for _, a, w in preferred if a in legal and w > 0 and request.permits(a)}
            action = self.random.choices([*weights], [*weights.values()])[0] if weights else None
        self.expected = action if action in legal else None
        return action

    def observe(self, event):
        super().observe(event)
        if self.expected and not event.accepted:
            self.surprises.append(self.expected)
        self.expected = None

    def inventions(self, state, player):
        if state["phase"] == "auction":
            return [compound("bid", state["standing_bid"] + self.random.randrange(-5, 400))] * 3
        rival = self.random.choice([each for each in world("monopoly").players if each != player])
        stakes = [self.stake(state, holder) for holder in (player, rival)]
        cash = [self.random.choice([0, 0, self.random.randrange(-20, 600)]) for _ in stakes]
        return [compound("offer", rival, *stakes, *cash)] * 3

    def stake(self, state, holder):
        held = [key.args[0] for key in state if functor(key) == "owner" and state[key] == holder]
        stake, *more = self.random.sample(held, min(len(held), self.random.randrange(4))) or [
            "nothing"
        ]
        for deed in more:
            stake = compound("and", deed, stake)
        return stake


def lines_of(played):
    return [json.loads(line) for line in played.recording().splitlines()]


def log_of(played):
    return parse_recording(list(enumerate(lines_of(played), 1)), "game.jsonl")
