"""The agent that plans by the published rules, whatever it sees."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from ruleshift.agents.agent import Agent, Briefing, Request
from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Term, order
from ruleshift.planners.mcts.planner import Decision, Planner
from ruleshift.reasoner.diagnosis.setting import game_of
from ruleshift.reasoner.diagnosis.watch import Watch
from ruleshift.reasoner.odds.choices import Choices


class Searcher(Agent):
    """Where its choice is refused it takes the next best, and learns nothing from that."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self._events: list[Event] = []
        self._random = Random(briefing.seed)
        self._wishes: Iterator[Term] = iter(())
        self._asked: Request | None = None
        self._adrift = False
        self._planners: dict[Game, Planner] = {}
        self._rules = game_of(briefing.game, replace(briefing.header, public=None))

    @property
    def log(self) -> Log:
        """This game so far."""
        return replace(self.briefing.header, events=tuple(self._events))

    def observe(self, event: Event) -> None:
        self._events.append(event)

    def act(self, request: Request) -> Term | None:
        if not (request.refused and self._asked and self._asked.state == request.state):
            self._wishes = self._in_order(request)
        self._asked = request
        try:
            return next(filter(request.permits, self._wishes), None)
        except InputError:
            # Rules that the world has left behind may make no sense of its state.
            if not self._is_adrift():
                raise
            return None

    def _in_order(self, request: Request) -> Iterator[Term]:
        """Every action that seems legal, best first. Unwise ones are weighed only if need be."""
        if self._rules not in self._planners:
            self._planners[self._rules] = Planner(self._rules)
        planner, player = self._planners[self._rules], self.briefing.player
        position = request.position(planner.game)
        search = partial(planner.search, position, player, self.briefing.budget)
        seed = self._random.getrandbits(63)
        try:
            yield from self._ranking(request, position, search(seed))
            yield from (candidate.action for candidate in search(seed, everything=True).candidates)
        except InputError:
            if not self._is_adrift():
                raise
        yield from _preferred(position, player)

    def _ranking(self, request: Request, position: Position, decision: Decision) -> list[Term]:
        return [decision.action, *(candidate.action for candidate in decision.candidates)]

    def _is_adrift(self) -> bool:
        """Unless play has broken the rules, a fault in them is their author's to mend."""
        self._adrift = self._adrift or bool(Watch(self.briefing.game, self.log).discrepancies)
        return self._adrift


def _preferred(position: Position, player: Term) -> list[Term]:
    game = position.game
    rows = Choices.of(game, position.row[None]).rows.tolist()
    weights = {game.decode(code): n for _, mover, code, n in rows if game.movers[mover] == player}
    actions = position.legal().get(player, [])
    return sorted(actions, key=lambda action: (-weights.get(action, 0), order(action)))
