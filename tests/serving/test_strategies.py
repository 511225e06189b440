"""Games that are too large for clingo, or faulty, are still played."""

from time import monotonic

import pytest
from match_manager import STICKS

from ruleshift import InputError, Position
from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.gdl.description import parse_description
from ruleshift.asp.problems import Problem
from ruleshift.asp.rules import load_rules
from ruleshift.asp.solver.program import GroundingStoppedError
from ruleshift.planners.insight import Insight
from ruleshift.serving import searching
from ruleshift.serving.forgiving import ForgivingSearch
from ruleshift.serving.strategies import AnyLegalMove


def first_move(strategy, text):
    playing = strategy(load_rules(parse_description(text, "rules")), "white")
    *_, move = playing.moves(Position.start(playing.game), monotonic() + 100)
    return str(move)


def test_the_reserve_compiles_a_game_that_is_too_much_for_clingo(monkeypatch):
    def give_up(game, states):
        raise GroundingStoppedError(Problem("grounding passed the limit"))

    monkeypatch.setattr(ClingoGame, "legal", give_up)
    assert first_move(AnyLegalMove, STICKS) in ("take(1)", "take(2)")


def test_the_search_forgives_a_missing_goal_and_no_other_fault(monkeypatch):
    monkeypatch.setattr(searching, "study", lambda game, budget: Insight())
    unscored = STICKS.replace("(<= (goal ?p 0) (true (to-move ?p)))", "")
    assert unscored != STICKS
    assert first_move(ForgivingSearch, unscored) == "take(2)"
    with pytest.raises(InputError, match="payoff"):
        first_move(ForgivingSearch, STICKS + "(goal White 50)")
