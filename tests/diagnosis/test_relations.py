"""Rules about related things, and actions with arguments, are learned as they were written."""

from functools import cache

import pytest
from recording import as_log, logs, played, world

from ruleshift import diagnose
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.terms import parse_term
from ruleshift.tournaments.comparing import predicts_fresh_play

# Plots lie in rows. A plot may be planted by the owner of its whole row, and evenly.
FARM = parse_layer(
    """
    player(ada; ben; cy). after(ada, ben; ben, cy; cy, ada).
    row(a1, a; a2, a; a3, a; b1, b; b2, b; b3, b; c1, c; c2, c).
    plot(X) :- row(X, _).
    beside(X, Y) :- row(X, R), row(Y, R), X != Y.
    inn(north; south). milestone(north, 3; south, 7).
    init(turn, ada). init(clock, 0).
    init(owner(X), nobody) :- plot(X).
    init(crops(X), 0) :- plot(X).
    init((coins(P); mile(P)), 0) :- player(P).
    acting(P) :- holds(turn, P).
    owns(P, X) :- holds(owner(X), P), player(P).
    option(P, (rest; walk)) :- acting(P).
    option(P, claim(X)) :- acting(P), holds(owner(X), nobody).
    option(P, plant(X)) :- acting(P), owns(P, X).
    refused(P, plant(X), lacks(Y)) :- option(P, plant(X)), beside(X, Y), not owns(P, Y).
    refused(P, plant(X), uneven(Y)) :-
        option(P, plant(X)), beside(X, Y), holds(crops(X), N), holds(crops(Y), M), M < N.
    set(owner(X), P, claimed) :- does(P, claim(X)).
    add(crops(X), 1, planted) :- does(_, plant(X)).
    add(mile(P), 1, walked) :- does(P, walk).
    pays(bank, P, 3, wage) :- does(P, rest).
    add(coins(P), -N, paid(To, Why)) :- pays(P, To, N, Why), player(P).
    add(coins(P), N, got(From, Why)) :- pays(From, P, N, Why), player(P).
    set(turn, Q, next) :- does(P, _), after(P, Q).
    add(clock, 1, tick) :- does(_, _).
    terminal :- holds(clock, 45).  goal(P, 0) :- player(P).
    """,
    "farm.lp",
)
RIDE = """
    option(P, ride(Inn)) :- acting(P), inn(Inn), owns(P, _).
    set(mile(P), N, x) :- does(P, ride(Inn)), milestone(Inn, N).
    pays(P, bank, 2, x) :- does(P, ride(_))."""
NOVELTIES = {
    "a payment to each neighbour": """
        pays(P, Q, 5, x) :- does(P, claim(X)), beside(X, Y), owns(Q, Y), Q != P.""",
    "two payments at once": """
        pays(P, Q, N, x) :- does(P, claim(_)), after(P, Q), holds(clock, T), N = T + 1.
        pays(P, Q, 7, y) :- does(P, claim(_)), after(Q, P).""",
    "two reasons lifted for a part of the row": """
        retract(refused(P, plant(X), (lacks(Y); uneven(Y)))) :-
            not owns(P, Y), beside(X, Z), owns(P, Z).""",
    "an action with an argument": RIDE,
}


@cache
def learned(novelty, tries=()):
    seen = logs(world(FARM, novelty), range(4), tries=tuple(map(parse_term, tries)))
    return diagnose(world(FARM), seen)


@pytest.mark.parametrize("name", NOVELTIES)
def test_the_rules_agree_on_every_legal_move_though_nothing_was_refused(name):
    found = learned(NOVELTIES[name])
    assert predicts_fresh_play(world(FARM, NOVELTIES[name]), found.game, world(FARM)), str(found)
    assert sum(len(each.rules) for each in found.novelties) <= 3, str(found)


def test_a_condition_that_no_refusal_shows_is_only_presumed():
    (novelty,) = learned(RIDE).novelties
    assert (novelty.as_json()["presumed"], novelty.settled) == (["owns(P, _)"], False)
    assert "inn(" in novelty.rules[0]
    assert "is presumed" in str(novelty)


def test_an_action_seen_once_is_offered_when_others_are_and_for_all_of_a_kind():
    header = played(world(FARM), 0, most_steps=1)[0]
    ride = {"does": {"ada": "ride(north)"}, "changes": {"turn": "ben", "clock": 1}}
    (novelty,) = diagnose(world(FARM), [as_log([header, ride])]).novelties
    rule = "option(P, ride(Thing)) :- player(P), inn(Thing), acting(P)."
    assert (novelty.rules, novelty.settled) == ((rule,), False)


def test_a_refusal_of_one_plot_leaves_open_whether_it_is_about_the_row():
    barred = "refused(P, claim(X), x) :- option(P, claim(X)), row(X, c)."
    (novelty,) = learned(barred, ("claim(c1)",)).novelties
    assert not novelty.settled
    assert "claim(c2)" in novelty.rivals[0].test
