"""What an adaptive agent carries from game to game, and how it changes its mind."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic import BaseModel

from ruleshift.agents.beliefs import Belief, under
from ruleshift.agents.packing import packed, unpacked
from ruleshift.agents.rivals import Rivals
from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Log
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Term, parse_term
from ruleshift.reasoner.diagnosis.chance.betting import first_alarm
from ruleshift.reasoner.diagnosis.chance.draws import Draw, Draws, Menu
from ruleshift.reasoner.diagnosis.diagnose import diagnose
from ruleshift.reasoner.diagnosis.inquiry import Point
from ruleshift.reasoner.diagnosis.watch import Watch

# The work that a diagnosis may do, in mid-game and between games. Seconds would not repeat.
QUICK_EFFORT, EFFORT = 2, 12
_MOST_FORMER, _MOST_DRAWS = 3, 1500
_FEWEST_LOGS, _MOST_LOGS, _MOST_CHARACTERS = 3, 100, 150_000
# In nats: how badly a wrong prediction counts, and how much better new rules must fit.
_MISS, _MARGIN = 20, 3


class _Candidate(NamedTuple):
    """One taken `afresh` voids the earlier evidence. One that is `recalled` must fit every line."""

    belief: Belief
    afresh: bool = False
    recalled: bool = False


class Knowledge(BaseModel):
    """Plain data, and so an agent's memory.

    former         beliefs that the world has left, and may come back to
    evidence       the latest games that were surprising under the present rules, packed
    setbacks       how many thorough revisions there have been since a game last held no surprise
    resting        how many more games must pass before the next, which spares a hopeless search
    doubts_chance  the odds have failed their test, and no better ones have been found yet
    menus          what chance has had on offer; `draws` has an index into them, and the outcome
    tested         the last game in which each claim about the rules was seen to hold
    arose          in how many games ordinary play tested it
    rivals         how each has played under the present rules
    """

    games: int = 0
    belief: Belief = Belief()
    former: list[Belief] = []
    evidence: list[str] = []
    setbacks: int = 0
    resting: int = 0
    doubts_chance: bool = False
    menus: list[dict[str, int]] = []
    draws: list[tuple[int, str]] = []
    tested: dict[str, int] = {}
    arose: dict[str, int] = {}
    rivals: Rivals = Rivals()

    def revise(self, published: Game, log: Log, watch: Watch, *, plain: bool) -> Watch:
        """Takes up the belief that best fits this game, which `watch` has seen under the old one.

        Returns a watch under whichever is now held. A `plain` revision only changes parameters.
        """
        # One short game says too little about the odds.
        also = list(map(unpacked, self.evidence)) if self.doubts_chance else []

        def misfit(seen: Watch, belief: Belief) -> float:
            earlier = (Watch(under(published, belief.rules), each) for each in also)
            return _misses(seen) + sum(map(_luck, (seen, *earlier)))

        best, least = _Candidate(self.belief), misfit(watch, self.belief)
        tried = {self.belief.rules}
        for candidate in self._candidates(published, log, plain):
            if (rules := candidate.belief.rules) in tried:
                continue
            tried.add(rules)
            with suppress(InputError):
                other = Watch(under(published, rules), log)
                if candidate.recalled and other.discrepancies:
                    continue
                if (score := misfit(other, candidate.belief)) < least - _MARGIN:
                    best, least, watch = candidate, score, other
                    if not other.discrepancies:
                        break
        if best.belief is not self.belief:
            self._adopt(best)
        return watch

    def _adopt(self, candidate: _Candidate) -> None:
        if candidate.afresh:
            left = [x for x in (self.belief, *self.former) if x.rules and x != candidate.belief]
            self.former, self.evidence = left[:_MOST_FORMER], []
        self.belief, self.menus, self.draws, self.doubts_chance = candidate.belief, [], [], False
        # Rivals have reason to play otherwise under other rules.
        self.rivals = Rivals()

    def _candidates(self, published: Game, log: Log, plain: bool) -> Iterator[_Candidate]:
        """A surprise suggests that a settled belief is out of date, and another a bad guess."""
        former = [_Candidate(x, afresh=True, recalled=True) for x in (*self.former, Belief())]
        yield from former if self.belief.settled else ()
        earlier = list(map(unpacked, self.evidence))
        yield _Candidate(_diagnosed(published, [*earlier, log], plain))
        yield from former
        if earlier and self.belief.settled and self.belief.rules:
            yield _Candidate(_diagnosed(published, [log], plain), afresh=True)

    def keep(self, log: Log) -> None:
        """The shorter the games, the more of them are kept."""
        self.evidence.append(packed(log))
        while len(self.evidence) > _FEWEST_LOGS and (
            len(self.evidence) > _MOST_LOGS or sum(map(len, self.evidence)) > _MOST_CHARACTERS
        ):
            del self.evidence[0]

    def may_think_hard(self) -> bool:
        """Each time that it does so in vain, it waits twice as long."""
        if self.resting:
            self.resting -= 1
            return False
        self.resting, self.setbacks = 2**self.setbacks - 1, self.setbacks + 1
        return True

    def chance_is_off(self, drawn: Sequence[tuple[Menu, Term]]) -> bool:
        """Tests these draws together with those of recent games, and starts afresh if they fail."""
        old = [tuple((parse_term(x), weight) for x, weight in menu.items()) for menu in self.menus]
        pooled = [(old[index], parse_term(picked)) for index, picked in self.draws]
        pooled = pooled[-_MOST_DRAWS:] + [(tuple(menu.items()), picked) for menu, picked in drawn]
        menus = {menu: dict(menu) for menu, _ in pooled}
        draws = (Draw(Point(0, 0), 0, menus[menu], picked) for menu, picked in pooled)
        if first_alarm(Draws.of(list(draws))):
            self.menus, self.draws = [], []
            return True
        numbers = {menu: index for index, menu in enumerate(menus)}
        self.menus = [{str(outcome): weight for outcome, weight in menu} for menu in menus]
        self.draws = [(numbers[menu], str(picked)) for menu, picked in pooled]
        return False


def _diagnosed(published: Game, logs: Sequence[Log], plain: bool) -> Belief:
    effort = QUICK_EFFORT if plain else EFFORT
    try:
        return Belief.of(diagnose(published, logs, time_limit=math.inf, effort=effort, plain=plain))
    except InputError:  # A changed world can reach states that the published rules cannot compute.
        return Belief()


def _luck(watch: Watch) -> float:
    """How surprising the game's draws were, in nats."""
    return sum(math.log(sum(menu.values()) / menu[picked]) for menu, picked in watch.draws())


def _misses(watch: Watch) -> float:
    """The same for its wrong predictions. Mending a part of one counts."""
    return _MISS * sum(len(each.errors) or 1 for each in watch.discrepancies)
