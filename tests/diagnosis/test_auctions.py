"""A change to a sealed-bid auction, whose effects follow from everyone's move at once."""

from dataclasses import replace

import pytest
from recording import logs, world

from ruleshift import diagnose
from ruleshift.asp.language.reading import parse_layer
from ruleshift.reasoner.diagnosis.novelties import with_patches_marked
from ruleshift.tournaments.comparing import predicts_fresh_play

AUCTION = parse_layer(
    """
    player(ada; ben; cy). init(round, 0). init(cash(P), 30) :- player(P).
    option(P, bid(0..6)) :- player(P).
    beaten(P) :- does(P, bid(N)), does(Q, bid(M)), Q != P, M >= N.
    buys(P, N) :- does(P, bid(N)), not beaten(P).
    add(cash(P), -N, price) :- buys(P, N).
    add(round, 1, next) :- does(_, _).
    terminal :- holds(round, 6).  goal(P, 0) :- player(P).
    """,
    "auction.lp",
)
SECOND_PRICE = """
    retract(add(cash(_), _, price)).
    add(cash(P), -S, x) :- buys(P, _), S = #max { N : does(Q, bid(N)), Q != P }."""


@pytest.fixture(scope="module")
def found():
    return diagnose(world(AUCTION), logs(world(AUCTION, SECOND_PRICE), range(6)))


def test_the_best_of_the_rivals_is_a_number_that_a_rule_may_read(found):
    assert [each.settled for each in found.novelties] == [True]
    assert predicts_fresh_play(world(AUCTION, SECOND_PRICE), found.game, world(AUCTION)), str(found)


def test_the_evidence_names_the_whole_joint_move(found):
    headline = found.novelties[0].evidence[0].headline
    assert all(f"by {player}" in headline for player in found.game.players)


def test_a_rule_is_not_settled_beside_like_effects_that_are_unexplained(found):
    (novelty,) = found.novelties
    patch, _ = with_patches_marked([novelty, replace(novelty, hypothesis=None)])
    assert not patch.settled
    assert "may be part of a wider rule" in str(patch)
