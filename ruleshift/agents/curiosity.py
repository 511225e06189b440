"""Picks actions that cost little and would show whether the rules still hold.

An action is worth trying if it tests a stale claim, if it brings such a test nearer, or if the
agent's rival hypotheses disagree on it. It is tried when that is worth more than it would cost.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ruleshift.agents.agent import Briefing, Request
from ruleshift.agents.beliefs import under
from ruleshift.agents.claims import Claims
from ruleshift.agents.knowledge import Knowledge
from ruleshift.agents.prices import least_price, quotes, suspense
from ruleshift.agents.reach import NEARNESS, Reach
from ruleshift.asp.language import vocabulary
from ruleshift.asp.logs.events import Event
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Term, functor, order
from ruleshift.planners.mcts.planner import Decision
from ruleshift.reasoner.diagnosis.telling import differ

# The most that it spends in a game.
ALLOWANCE = 2.0
# What a verdict on a rival hypothesis is worth, in points of the share of the win.
_VERDICT = 1.0
# The chance that an attempt which should be refused goes through, and has to be paid for.
_SLIP = 0.05
# Pricing takes time, so it is done once in so many decisions of a kind, for so many actions.
_PATIENCE, _MOST_PRICED = 8, 12


@dataclass(frozen=True)
class Test:
    """An action, and what trying it is worth.

    hope       the most that it could add as a step toward another test
    redundant  the part of its value that ordinary play is expected to bring anyway
    risk       the chance that it is carried out
    """

    action: Term
    value: float
    claims: Sequence[str] = ()
    hope: float = 0.0
    redundant: float = 0.0
    risk: float = 1.0
    rival: tuple[str, ...] | None = None


class Curiosity:
    """For one game."""

    def __init__(self, briefing: Briefing, knowledge: Knowledge) -> None:
        self._briefing = briefing
        self._knowledge = knowledge
        self._claims = Claims(knowledge, briefing.game.players)
        self._reach = Reach(self._claims, briefing.player)
        self._decisions: Counter[str] = Counter()
        self._priced: Counter[Term] = Counter()
        self._steps: set[Term] = set()
        self._left = ALLOWANCE

    def note(self, event: Event) -> None:
        """Whoever makes a move tests it for everyone."""
        for move in event.moves if event.accepted else ():
            for mover, action in move.items():
                if mover != vocabulary.CHANCE_PLAYER:
                    self._claims.made(action)

    def experiment(self, request: Request, position: Position, decision: Decision) -> Term | None:
        """An action to take in place of the decision's, if any is worth what it would cost."""
        situation = functor(decision.action)
        self._decisions[situation] += 1
        if request.refused or self._decisions[situation] % _PATIENCE != 1:
            return None
        with suppress(InputError):
            for test, price in self._bargains(request, position, decision):
                del self._decisions[situation]
                self._begin(test, price)
                return test.action
        return None

    def _bargains(
        self, request: Request, position: Position, decision: Decision
    ) -> Iterator[tuple[Test, float]]:
        doubt = suspense(position, self._briefing.player)
        least = least_price(position.game, doubt)
        # While the game is open, what play will probably test is not worth paying for.
        found = (
            replace(test, value=test.value - test.redundant * doubt)
            for test in self._tests(position, quiet=not decision.candidates)
            if test.action != decision.action and request.permits(test.action)
        )
        tests = self._shortlist([x for x in found if self._bid(x.value + x.hope) > least * x.risk])
        quoted = quotes(position, self._briefing, decision, [test.action for test in tests])
        for test, quote in zip(tests, quoted, strict=True):
            self._priced[test.action] += 1
            price = (least + quote.price) * test.risk
            if price < self._bid(test.value + test.hope):
                nearer = test.risk * self._reach.gain(position, test.action, quote.changes)
                yield from [(test, price)] if price < self._bid(test.value + nearer) else ()

    def _shortlist(self, tests: Sequence[Test]) -> list[Test]:
        """The most promising of each kind of action, then the second of each, and so on.

        One that has been found too dear gives way to the others.
        """

        def promise(test: Test) -> float:
            return round((test.value + test.hope) / (1 + self._priced[test.action]), 6)

        seen: Counter[tuple[str, float]] = Counter()

        def place(test: Test) -> int:
            seen[kind := (functor(test.action), test.risk)] += 1
            return seen[kind]

        ranked = sorted(tests, key=lambda test: (-promise(test), order(test.action)))
        return sorted(ranked, key=place)[:_MOST_PRICED]

    def _bid(self, value: float) -> float:
        """It pays less the less it has left, so there is always something for a bargain."""
        return min(value / ALLOWANCE, 1) * self._left

    def _begin(self, test: Test, price: float) -> None:
        """Nothing is tried twice in a game, whatever comes of it."""
        self._left -= price
        self._steps.add(test.action)
        self._claims.confirm(test.claims)
        belief = self._knowledge.belief
        standing = tuple(rival for rival in belief.rivals if rival != test.rival)
        self._knowledge.belief = replace(belief, rivals=standing)

    def _tests(self, position: Position, *, quiet: bool) -> Iterator[Test]:
        """A refusal may cost a chance to act, so it is courted only when nothing hangs on it."""
        claims, options = self._claims, self._reach.survey(position)
        interest_in = cache(claims.interest_in)
        for action, reasons in options.items():
            if not reasons:
                things = () if action in self._steps else claims.objects(action)
                hope = max(map(interest_in, things), default=0.0) / (1 - NEARNESS)
                if (value := claims.of_action(action)) or hope:
                    redundant = (value - claims.of_objects(action)) * claims.likelihood(action)
                    yield Test(action, value, claims.about(action), hope, redundant)
            elif quiet and len(set(map(functor, reasons))) == 1:
                claim, value = claims.of_refusal(action, reasons[0])
                yield from [Test(action, value, [claim], risk=_SLIP)] if value else ()
        yield from self._verdicts(position, [x for x in options if quiet or not options[x]])

    def _verdicts(self, position: Position, actions: Sequence[Term]) -> Iterator[Test]:
        briefing, game = self._briefing, position.game
        for rival in self._knowledge.belief.rivals if actions else ():
            other = under(briefing.game, rival)
            if (other.fluents, other.players) == (game.fluents, game.players):
                moves = np.array([game.encode_move({briefing.player: each}) for each in actions])
                telling = differ(game, other, np.tile(position.row, (len(moves), 1)), moves)
                for index in np.flatnonzero(telling).tolist():
                    yield Test(actions[index], _VERDICT, rival=rival)
