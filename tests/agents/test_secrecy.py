"""An agent gets observations, and neither the world's rules nor its seed."""

import gc
from types import FunctionType, ModuleType

import numpy as np
import pytest

from ruleshift import Plan, tournament
from ruleshift.agents import roster
from ruleshift.agents.agent import Agent
from ruleshift.tournaments.plan import Series

SECRET = 271828


@pytest.fixture
def handed(monkeypatch):
    """Everything that the agent named `spy` is given."""
    given = []

    class Spy(Agent):
        def __init__(self, briefing):
            super().__init__(briefing)
            given.append(briefing)

        def act(self, request):
            given.append(request)
            return "bank" if request.state["pot"] else "roll"

        def observe(self, event):
            given.append(event)

    monkeypatch.setitem(roster._BUILT_IN, "spy", Spy)
    return given


def reachable(roots):
    """By any chain of references, except through code and its global variables."""
    seen, pending = {}, list(roots)
    while pending:
        each = pending.pop()
        if id(each) not in seen and not isinstance(each, type | ModuleType):
            seen[id(each)] = each
            if isinstance(each, FunctionType):
                pending += each.__closure__ or ()
            else:
                pending += each.ravel().tolist() if isinstance(each, np.ndarray) else ()
                pending += gc.get_referents(each)
    return list(seen.values())


def mentions(things, number):
    return any(str(number) in str(each) for each in things if isinstance(each, int | str))


def secret_fee(write, pot):
    rule = f"add(score(P), -1, fee) :- does(P, bank), holds(pot, Pot), Pot > {pot}."
    return str(write("fee.lp", rule))


def test_nothing_that_it_is_handed_leads_to_the_novelty_or_the_seed(handed, write):
    novelty = secret_fee(write, SECRET)
    plan = Plan(game="pig", players=("spy", "heuristic"), games=1, novelties=(novelty,))
    tournament(plan)
    things = reachable(handed)
    assert not mentions(things, SECRET)
    assert not mentions(things, plan.luck(Series(novelty, 1, "spy"), "world", 1))

    # The same search does find a rule that the agent is meant to know.
    handed.clear()
    tournament(Plan(game="pig", players=("spy", "heuristic"), games=1, overlays=(novelty,)))
    assert mentions(reachable(handed), SECRET)


def test_two_worlds_look_the_same_until_one_behaves_otherwise(handed, write):
    def seen(pot):
        handed.clear()
        novelties = (secret_fee(write, pot),)
        results = tournament(Plan(game="pig", players=("spy", "spy"), games=1, novelties=novelties))
        briefings = [(x.player, x.header, x.seed, x.game.rules.program) for x in handed[:2]]
        return briefings + handed[2:], results.trials[0].first_break

    (harmless, _), (also_harmless, _), (biting, first_break) = seen(900), seen(800), seen(5)
    assert harmless == also_harmless
    parting = next(one for one, other in zip(biting, harmless, strict=False) if one != other)
    assert parting.line == first_break.line
