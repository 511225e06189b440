"""What an agent has seen hold, how long ago, and so what it would pay to see again.

A world may change between any two games, so a confirmation goes stale. There are three kinds of
claim, and the worth of testing one is in points of the agent's share of the win:

    build_house                  an action works as the rules say
    build_house on boardwalk     it does so for this object too
    build_house despite uneven   it is refused for this reason alone
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from ruleshift.agents.knowledge import Knowledge
from ruleshift.asp.terms import Term, arguments, functor

# For each game that a claim has gone untested.
_ACTION, _PRECONDITION = 0.6, 0.3
# For each game in which an object should have come up since it last did.
_OBJECT = 0.05
_STALEST = 8


class Claims:
    """A view of an agent's knowledge, for one game."""

    def __init__(self, knowledge: Knowledge, players: Sequence[Term]) -> None:
        self._knowledge = knowledge
        self._players = players
        self.about = cache(self._about)
        self._uses: Counter[str] = Counter()
        self.things: set[Term] = set()
        for claim, count in knowledge.arose.items():
            self._count(claim, count)

    def made(self, action: Term) -> None:
        """Counts the first time in each game, unless that was an experiment, and so confirmed."""
        for claim in filter(self.age, self.about(action)):
            self._knowledge.arose[claim] = self._knowledge.arose.get(claim, 0) + 1
            self._count(claim, 1)
            self.confirm([claim])

    def confirm(self, claims: Iterable[str]) -> None:
        self._knowledge.tested.update(dict.fromkeys(claims, self._knowledge.games))

    def age(self, claim: str) -> int:
        return min(self._knowledge.games - self._knowledge.tested.get(claim, -1), _STALEST)

    def of_action(self, action: Term) -> float:
        return _ACTION * self.age(functor(action)) + self.of_objects(action)

    def likelihood(self, action: Term) -> float:
        """The chance that someone makes such an action in a game, with no help from curiosity."""
        knowledge = self._knowledge
        return min(1.0, (knowledge.arose.get(functor(action), 0) + 0.5) / (knowledge.games + 1))

    def of_objects(self, action: Term) -> float:
        name, *objects = self.about(action)
        return self._of_object(name, objects[0]) if objects else 0.0

    def interest_in(self, thing: Term) -> float:
        """The most that an action on it could be worth, if it is such a thing as actions take."""
        if thing not in self.things:
            return 0.0
        return max(self._of_object(name, f"{name} on {thing}") for name in self._uses)

    def of_refusal(self, action: Term, reason: Term) -> tuple[str, float]:
        claim = f"{functor(action)} despite {functor(reason)}"
        return claim, _PRECONDITION * self.age(claim)

    def objects(self, term: Term) -> list[Term]:
        return [x for x in arguments(term) if isinstance(x, str) and x not in self._players]

    def _of_object(self, name: str, claim: str) -> float:
        """A change matters as much as the action is used. What play long avoids is suspect too."""
        rate = self._uses[name] / (len(self.things) or 1) / (self._knowledge.games + 1)
        missed = rate * self.age(claim)
        return _OBJECT * missed * (1 + missed)

    def _count(self, claim: str, games: int) -> None:
        name, _, thing = claim.partition(" on ")
        if thing:
            self._uses[name] += games
            self.things.add(thing)

    def _about(self, action: Term) -> tuple[str, ...]:
        """An action on several objects, such as a deal or a route, is no test of any one."""
        name, objects = functor(action), self.objects(action)
        return (name, f"{name} on {objects[0]}") if len(objects) == 1 else (name,)
