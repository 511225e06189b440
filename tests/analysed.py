"""Games for the tests of `analyze`, each analysed once."""

from functools import cache

import numpy as np

from ruleshift import analyze, load_game
from ruleshift.asp.gdl.description import parse_description
from ruleshift.reasoner.analysis.samples import random_play

CLOCK = """
(init (step 0)) (<= (next (step ?n)) (true (step ?m)) (succ ?m ?n))
(succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (<= terminal (true (step 4)))
(<= (goal ?r 100) (role ?r) won) (<= (goal ?r 0) (role ?r) (not won))
"""
# One player turns two dials, each of which goes round three places.
DIALS = f"""{CLOCK}
(role me) (dial p) (dial q) (round a b) (round b c) (round c a)
(<= (init (at ?d a)) (dial ?d))
(<= (legal me (turn ?d)) (dial ?d)) (legal me wait)
(<= (next (at ?d ?y)) (does me (turn ?d)) (true (at ?d ?x)) (round ?x ?y))
(<= (next (at ?d ?x)) (true (at ?d ?x)) (does me ?move) (distinct ?move (turn ?d)) (dial ?d))
"""
GOOD = "(<= won (true (at p b)) (true (at q b))) (<= won (true (at p b)) (true (at q c)))"
GAMES = {
    "good": DIALS + GOOD,
    "bad": DIALS
    + "(<= won (true (at p b)) (true (at q b))) (<= won (true (at p c)) (true (at q c)))",
    "either": DIALS + "(<= won (true (at p c))) (<= won (true (at q c)))",
    # Only a combination that random play will not find lets one dial disturb the other.
    "secret": f"""{DIALS} {GOOD}
        {" ".join(f"(key {at})" for at in range(12))}
        (<= (legal me (press ?k)) (key ?k))
        (<= (next (down ?k)) (does me (press ?k))) (<= (next (down ?k)) (true (down ?k)))
        (<= (legal me (jolt ?k)) (true (down 0)) (true (down 1)) (true (down 2)) (key ?k))
        (<= (next (at p c)) (does me (jolt 0))) (<= (next (at q c)) (does me (jolt 0)))""",
    "lamps": f"""{CLOCK} (role me) {" ".join(f"(lamp {at})" for at in range(12))}
        (<= (legal me (light ?l)) (lamp ?l) (not (true (lit ?l))))
        (<= (next (lit ?l)) (does me (light ?l))) (<= (next (lit ?l)) (true (lit ?l)))
        (<= won (true (lit ?l)))""",
    # A token walks round a square. The corners that it has left are counted one by one.
    "tally": f"""{CLOCK} (role me) (init (at 1)) (side 1 2) (side 2 3) (side 3 4) (side 4 1)
        (<= (legal me (go ?y)) (true (at ?x)) (or (side ?x ?y) (side ?y ?x)))
        (<= (next (at ?y)) (does me (go ?y)))
        (<= (next (left ?x)) (or (true (at ?x)) (true (left ?x))))
        (count 0 0)
        (<= (count ?y ?n) (succ ?x ?y) (count ?x ?m) (succ ?m ?n) (true (left ?y)))
        (<= (count ?y ?m) (succ ?x ?y) (count ?x ?m) (not (true (left ?y))))
        (<= won (count 4 3))""",
    # Each player has a lever of their own.
    "levers": f"""{CLOCK} (role ann) (role bob)
        (<= (legal ?r pull) (role ?r)) (<= (legal ?r rest) (role ?r))
        (<= (next (pulled ?r)) (does ?r pull)) (<= (next (pulled ?r)) (true (pulled ?r)))
        (<= won (true (pulled ann)) (true (pulled bob)))""",
}


@cache
def analysed(game):
    """A built-in game's name, or the text of one in GDL."""
    return analyze(load_game(parse_description(game, "game") if "(" in game else game))


def published(reference, name):
    return (reference / "data" / "gdl" / f"{name}.kif").read_text(encoding="utf-8")


@cache
def sampled(game):
    """Other games than those that the analysis saw."""
    play = random_play(game, np.random.default_rng(99), games=24)
    assert play.fault is None
    return play
