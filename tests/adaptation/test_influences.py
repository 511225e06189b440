"""Signs come from the shape of the rules, and from play where the shape leaves them open."""

import pytest

from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.rules import load_rules
from ruleshift.reasoner.influences.chains import Influences
from ruleshift.reasoner.influences.changes import touches
from ruleshift.reasoner.influences.clauses import Clauses
from ruleshift.reasoner.influences.evidence import Evidence

GAME = """
    player(solo).
    default(a, 5).  default(minus, -2).
    init(x, 3).  init(points, 0).
    option(solo, go).
    add(x, 1, went) :- does(solo, go).
    add(points, Gain, went) :- does(solo, go), gain(Gain).
    terminal :- holds(x, 9).
    goal(solo, Points) :- holds(points, Points).
"""


def signs(rules, overlay):
    """Of the shortest chain from each touched rule to the points."""
    old = load_rules(parse_layer(GAME + rules, "game"))
    new = old.with_overlays(parse_layer(overlay, "overlay"))
    clauses, steps = Clauses(new), [({**new.start, "x": x}, {"solo": "go"}) for x in (1, 4, 8)]
    influences = Influences(
        clauses, Evidence(clauses, new, steps, frozenset(new.dependencies.dynamic))
    )
    found = set()
    for touch in touches(old, influences):
        chains = (chain for start in touch.chains for chain in influences.spread(start))
        ends = (
            chain for chain in chains if str(chain[-1].quantity.atom).startswith("holds(points")
        )
        found |= {chain[-1].sign for chain in sorted(ends, key=len)[:1]}
    return found


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("gain(A + X) :- param(a, A), holds(x, X).", 1),
        ("gain(X - A) :- param(a, A), holds(x, X).", -1),
        ("gain(A * M * X) :- param(a, A), param(minus, M), holds(x, X).", -1),
        ("gain(G) :- param(a, A), holds(x, X), G = 100 * X / A.", -1),
        ("gain(A * (X - 4)) :- param(a, A), holds(x, X).", 0),
        ("gain(1) :- param(a, A), holds(x, X), X > A.", -1),
        ("gain(-1) :- param(a, A), holds(x, X), X > A.", 1),
        ("gain(1) :- not low. low :- param(a, A), holds(x, X), X < A.", -1),
        ("gain(G) :- G = #sum { N, W : part(W, N) }. part(w, -A) :- param(a, A), holds(x, _).", -1),
        ("gain(1) :- #count { X : holds(x, X), param(a, A), X < A } >= 1.", 1),
        ("gain(1) :- X < A : holds(x, X), param(a, A).", 1),
        ("gain(2) :- low. gain(7) :- not low. low :- param(a, A), holds(x, X), X < A.", -1),
    ],
)
def test_a_higher_parameter(rules, expected):
    assert signs(rules, "override(a, 6).") == {expected}


@pytest.mark.parametrize(
    ("overlay", "expected"),
    [
        ("gain(-3) :- holds(x, 4).", {-1}),
        ("retract(gain(_)) :- holds(x, 4).", {-1}),
        ("override(a, 1) :- holds(x, 4).", {-1}),
        ("refused(solo, go, tired) :- holds(x, 77).", {-1}),
        ("init(tally, 0). add(tally, G, seen) :- gain(G), does(_, go).", set()),
    ],
)
def test_a_new_rule(overlay, expected):
    assert signs("gain(A) :- param(a, A), holds(x, _).", overlay) == expected
