"""Picks actions that cost little and would show whether the rules still hold.

A world may change between any two games, so a confirmation goes stale. Three kinds of claim are
kept, each with the last game that tested it:

    build_house                  an action works as the rules say
    build_house on boardwalk     it does so for this object too
    build_house despite uneven   it is refused for this reason alone

The longer a claim has gone untested, the more the agent will pay to test it. It pays most for an
action on which its rival hypotheses disagree. Prices are in points of its share of the win.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ruleshift.agents.agent import Briefing, Request
from ruleshift.agents.beliefs import under
from ruleshift.agents.knowledge import Knowledge
from ruleshift.asp.language import vocabulary
from ruleshift.asp.logs.events import Event
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Term, arguments, functor, order
from ruleshift.planners.lookahead import Lookahead
from ruleshift.planners.mcts.leaves import Evaluator
from ruleshift.planners.mcts.planner import Decision
from ruleshift.reasoner.diagnosis.telling import differ

ALLOWANCE = 2.0
# What it will pay for each game that a claim has gone untested, and for a verdict on a rival.
_ACTION, _OBJECT, _PRECONDITION, _RIVAL = 0.3, 0.02, 0.3, 1.0
_STALEST = 6
# The chance that an attempt which should be refused goes through, and has to be paid for.
_SLIP = 0.05
# Pricing takes time, so an action is weighed once in so many of the decisions that offer it.
_PATIENCE = 12
_MOST_PRICED = 12


@dataclass(frozen=True)
class Test:
    """`risk` is the chance that the action is carried out."""

    action: Term
    value: float
    claims: Sequence[str] = ()
    risk: float = 1.0
    rival: tuple[str, ...] | None = None


class Curiosity:
    """For one game, in which it spends no more than ALLOWANCE."""

    def __init__(self, briefing: Briefing, knowledge: Knowledge) -> None:
        self._briefing = briefing
        self._knowledge = knowledge
        self._left = ALLOWANCE
        self._offered: Counter[str] = Counter()
        self._claims: dict[Term, tuple[str, ...]] = {}

    def note(self, event: Event) -> None:
        """Whoever makes a move tests it for everyone."""
        for move in event.moves if event.accepted else ():
            for mover, action in move.items():
                if mover != vocabulary.CHANCE_PLAYER:
                    self._confirm(self._claims_of(action))

    def test(self, request: Request, position: Position, decision: Decision) -> Test | None:
        """An action to take in place of the decision's, if any is worth what it would cost."""
        if request.refused or not self._is_time(decision):
            return None
        with suppress(InputError):
            found = self._tests(position, quiet=not decision.candidates)
            tests = [x for x in found if x.action != decision.action and request.permits(x.action)]
            tests = _varied(tests)[:_MOST_PRICED]
            prices = self._prices(position, decision, tests) if tests else ()
            for test, price in zip(tests, prices, strict=True):
                if (expected := price * test.risk) <= min(test.value, self._affordable(test)):
                    self._take(test, expected)
                    del self._offered[functor(decision.action)]
                    return test
        return None

    def _is_time(self, decision: Decision) -> bool:
        """The action that the planner chose stands for the kind of situation."""
        situation = functor(decision.action)
        self._offered[situation] += 1
        return self._offered[situation] % _PATIENCE == 1

    def _affordable(self, test: Test) -> float:
        """Half of the allowance is kept for the tests that matter most."""
        return max(0.0, self._left - (ALLOWANCE / 2 if test.value < _ACTION else 0))

    def _take(self, test: Test, price: float) -> None:
        self._left -= price
        self._confirm(test.claims)
        belief = self._knowledge.belief
        standing = tuple(rival for rival in belief.rivals if rival != test.rival)
        self._knowledge.belief = replace(belief, rivals=standing)

    def _tests(self, position: Position, *, quiet: bool) -> Iterator[Test]:
        """A refusal may cost a chance to act, so it is courted only when nothing hangs on it."""
        player = self._briefing.player
        legal = position.legal().get(player, [])
        refusals: dict[Term, list[Term]] = {}
        for mover, action, reason in position.query(vocabulary.REFUSED):
            if mover == player:
                refusals.setdefault(action, []).append(reason)
        obstacles = self._obstacles(refusals)
        for action in legal:
            clears = max((obstacles.get(each, 0.0) for each in arguments(action)), default=0.0)
            step = f"{action} as a step"
            value = self._value(action) + (clears if self._age(step) else 0)
            if value:
                yield Test(action, value, (*self._claims_of(action), *([step] if clears else [])))
        for action, reasons in refusals.items() if quiet else ():
            claim = f"{functor(action)} despite {functor(reasons[0])}"
            if len(set(map(functor, reasons))) == 1 and (age := self._age(claim)):
                yield Test(action, _PRECONDITION * age, [claim], _SLIP)
        yield from self._verdicts(position, [*legal, *(refusals if quiet else ())])

    def _obstacles(self, refusals: Mapping[Term, Sequence[Term]]) -> dict[Term, float]:
        """The objects that stand in the way of a test. An action that names one may clear it."""
        obstacles: dict[Term, float] = {}
        for action, reasons in refusals.items():
            share = self._value(action) / len(reasons)
            for each in {each for reason in reasons for each in self._objects(reason)}:
                obstacles[each] = obstacles.get(each, 0.0) + share
        return obstacles

    def _verdicts(self, position: Position, actions: Sequence[Term]) -> Iterator[Test]:
        briefing, game = self._briefing, position.game
        for rival in self._knowledge.belief.rivals if actions else ():
            other = under(briefing.game, rival)
            if (other.fluents, other.players) == (game.fluents, game.players):
                moves = np.array([game.encode_move({briefing.player: each}) for each in actions])
                telling = differ(game, other, np.tile(position.row, (len(moves), 1)), moves)
                for index in np.flatnonzero(telling).tolist():
                    yield Test(actions[index], _RIVAL, rival=rival)

    def _prices(self, position: Position, decision: Decision, tests: Sequence[Test]) -> list[float]:
        """By worth/4 just after each action or, in a game without it, by the search's values."""
        game, player = position.game, self._briefing.player
        if not game.rules.derives(vocabulary.WORTH):
            best = max((each.value for each in decision.candidates), default=0.0)
            gaps = {each.action: best - each.value + each.error for each in decision.candidates}
            return [gaps.get(test.action, ALLOWANCE) for test in tests]
        actions = [decision.action, *(test.action for test in tests)]
        leaves = Lookahead(position, player, actions, self._briefing.seed).leaves
        states, seat = np.vstack([position.row, leaves.states]), game.players.index(player)
        zeros = np.zeros(len(states), np.int64)
        shares = Evaluator(game, horizon=0, depth=0).leaves(states, zeros, zeros).values
        now, own = shares[0, seat], shares[1:, seat]
        planned = leaves.mean(own)[0]
        # A test that leaves the planned action open does not forgo what that would gain.
        moves = np.tile(game.encode_move({player: decision.action}), (len(own), 1))
        still_open = game.step(leaves.states, moves, strict=False).allowed[:, seat]
        _, *prices = leaves.mean(np.where(still_open, now, planned) - own).clip(0).tolist()
        return prices

    def _value(self, action: Term) -> float:
        whole, *objects = self._claims_of(action)
        return _ACTION * self._age(whole) + _OBJECT * max(map(self._age, objects), default=0)

    def _claims_of(self, action: Term) -> tuple[str, ...]:
        if action not in self._claims:
            name = functor(action)
            self._claims[action] = (name, *(f"{name} on {x}" for x in self._objects(action)))
        return self._claims[action]

    def _objects(self, term: Term) -> list[Term]:
        players = self._briefing.game.players
        return [each for each in arguments(term) if isinstance(each, str) and each not in players]

    def _age(self, claim: str) -> int:
        return min(self._knowledge.games - self._knowledge.tested.get(claim, -1), _STALEST)

    def _confirm(self, claims: Sequence[str]) -> None:
        self._knowledge.tested.update(dict.fromkeys(claims, self._knowledge.games))


def _varied(tests: Sequence[Test]) -> list[Test]:
    """The most valuable of each kind of action first, and then the second of each, and so on."""
    ranked = sorted(tests, key=lambda test: (-round(test.value, 6), order(test.action)))
    seen: Counter[tuple[str, float]] = Counter()

    def place(test: Test) -> int:
        seen[kind := (functor(test.action), test.risk)] += 1
        return seen[kind]

    return sorted(ranked, key=place)
