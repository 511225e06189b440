"""The agent that plans by the published rules, whatever it sees."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from random import Random

from ruleshift.agents.agent import Agent, Briefing, Request
from ruleshift.asp.circuit.grounding import key_of
from ruleshift.asp.game import Game
from ruleshift.asp.language import vocabulary
from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Term, order
from ruleshift.planners.insight import study
from ruleshift.planners.mcts.planner import Decision, Planner
from ruleshift.planners.puzzles.plans import PuzzlePlan, find_plan, is_puzzle, usual_budget
from ruleshift.reasoner.diagnosis.setting import game_of
from ruleshift.reasoner.diagnosis.watch import Watch
from ruleshift.reasoner.odds.choices import Choices
from ruleshift.reasoner.odds.forecasts import with_forecasts

_MOST_REMEMBERED = 8
# Of the usual budget for a plan, which only the search from the start gets in full.
_REPLANNING = 0.1


class _Homework:
    """What follows from the rules alone, so that it is the same whichever game first needs it."""

    def __init__(self, game: Game) -> None:
        valued = with_forecasts(game)
        self.insight = study(valued)
        self.planner = Planner(valued, insight=self.insight)

    @cached_property
    def opening_plan(self) -> PuzzlePlan:
        return find_plan(Position.start(self.planner.game), insight=self.insight)


_remembered: dict[tuple[type[Game], str], _Homework] = {}


def _homework(game: Game) -> _Homework:
    """Done once in a process for each set of rules. With chance there is nothing to keep."""
    if game.rules.derives(vocabulary.CHANCE):
        return _Homework(game)
    key = type(game), key_of(game.rules)
    _remembered[key] = _remembered.pop(key) if key in _remembered else _Homework(game)
    if len(_remembered) > _MOST_REMEMBERED:
        del _remembered[next(iter(_remembered))]
    return _remembered[key]


class Searcher(Agent):
    """Where its choice is refused it takes the next best, and learns nothing from that."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self._events: list[Event] = []
        self._random = Random(briefing.seed)
        self._wishes: Iterator[Term] = iter(())
        self._asked: Request | None = None
        self._adrift = False
        self._homework: dict[Game, _Homework] = {}
        self._plan: PuzzlePlan | None = None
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
        if self._rules not in self._homework:
            self._homework[self._rules] = _homework(self._imagined())
        homework, player = self._homework[self._rules], self.briefing.player
        planner = homework.planner
        position = request.position(planner.game)
        search = partial(planner.search, position, player, self.briefing.budget)
        seed = self._random.getrandbits(63)
        try:
            planned = self._planned(homework, position, seed) if is_puzzle(planner.game) else None
            decision = search(seed) if planned is None else Decision(planned)
            yield from self._ranking(request, position, decision)
            yield from (candidate.action for candidate in search(seed, everything=True).candidates)
        except InputError:
            if not self._is_adrift():
                raise
        yield from _preferred(position, player)

    def _imagined(self) -> Game:
        """The game that is searched, whose prefer/3 says how everyone is expected to play."""
        return self._rules

    def _planned(self, homework: _Homework, position: Position, seed: int) -> Term | None:
        """A plan is followed for as long as the world keeps to it."""
        plan = (self._plan or homework.opening_plan).rest_from(position)
        if not plan or plan.action is None:
            budget = usual_budget(position.game, _REPLANNING)
            plan = find_plan(position, budget, seed, insight=homework.insight, known=plan)
        self._plan = plan
        return plan.action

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
