"""Rules keep their meaning through parsing, printing and retracing, and overlays combine."""

import re

import clingo
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleshift.asp import catalogue
from ruleshift.asp.engines import game_for
from ruleshift.asp.language.model import Model
from ruleshift.asp.language.reading import parse_layer, read_layer
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import load_rules
from ruleshift.asp.solver.symbols import term_of

# Each is safe once X is bound.
CONDITIONS = [
    "q(X, _)", "not q(X, _)", "not not q(_, X)", "q(X, Y), Y > X", "not p(X + 1)", "p(X..2)",
    "not p(X..2)", "p((X + 1; 0))", "not p((X + 1; 0))", "X != 1..2", "not X = 1..2", "0 < X < 3",
    "not 0 < X < 3", "0 <= Z < 2, q(X, Z)", "q(X, 2 * W + 1)", "(X, V) = (1, 2)",
    "{ q(X, _) } = 1", "{ p(0..2) } >= 2", "1 { p(1; 3); q(X, X) } 2", "{ not p(L) : q(X, L) } > 0",
    "not 2 { q(X, L) : p(L) }", "X = #count { L : q(L, _); 7 }", "#sum { L, M : q(L, M) } > X",
    "#sum { L : q(L, M) } < X", "#sum+ { L - 1 : p(L) } = X", "X <= #min { L : q(X, L) }",
    "0 < #max { L : q(L, X) } < 3", "not #max { L : p(L) } = X", "#count { 1..X } = 2",
    "p(L) : q(X, L)", "not p(L) : q(L, X)", "L < X : p(L), L != X", "#false : q(X, X)",
    "p((L; 0)) : q(X, L)", "p(L) : q((X; 0), L)", "p(L..2) : q(X, L)", "not p(L..2) : q(X, L)",
]  # fmt: skip
SMALL = st.integers(0, 3)


def answer(program):
    control = clingo.Control(["--warn=none"])
    control.add(program)
    control.ground()
    with control.solve(yield_=True) as models:
        return {term_of(atom) for model in models for atom in model.symbols(atoms=True)}


@pytest.mark.parametrize("condition", CONDITIONS)
@settings(max_examples=6)
@given(ps=st.sets(SMALL), qs=st.sets(st.tuples(SMALL, SMALL), min_size=2, max_size=6))
def test_a_rule_means_the_same_written_printed_and_retraced(condition, ps, qs):
    facts = " ".join(["d(0..3).", *(f"p({x})." for x in ps), *(f"q{pair}." for pair in qs)])
    text = f"h(X) :- d(X); {condition}."
    rules, expected, given = parse_layer(text, "t").rules, answer(facts + text), answer(facts)
    printed = " ".join(map(str, rules))
    assert answer(facts + printed) == expected
    assert parse_layer(printed, "t").rules == rules
    assert {atom for rule in rules for atom, _ in Model(given).instances(rule)} == expected - given


def test_shipped_rules_read_back_as_they_print():
    """Of rules that differ only in their names and numbers, one stands for all."""
    layers = map(read_layer, [catalogue.FRAME, *catalogue.games().values()])
    shapes = {re.sub(r"\w+", "", str(rule)): rule for layer in layers for rule in layer.rules}
    rules = tuple(shapes.values())
    assert parse_layer("\n".join(map(str, rules)), "printed").rules == rules


def test_a_rule_keeps_its_line_text_and_comment():
    text = '% Above,\n% in two lines.\na("é"). b :-\n    a(_).\n\nc. % Beside.\n\nd.'
    sources = [rule.source for rule in parse_layer(text, "t").rules]
    assert [(each.location.line, each.text, each.comment) for each in sources] == [
        (3, 'a("é").', "Above, in two lines."),
        (3, "b :-\n    a(_).", "Above, in two lines."),
        (6, "c.", "Beside."),
        (8, "d.", ""),
    ]


def start(*overlays, game="pig"):
    layers = [parse_layer(text, f"overlay{number}") for number, text in enumerate(overlays)]
    return Position.start(game_for(load_rules(game, layers), "clingo"))


def test_the_least_number_can_be_written():
    assert start("override(pot, -2147483648).")["pot"] == -(2**31)


def test_a_later_override_wins():
    rules = start("override(target, 30). override(pot, 2).", "override(target, 20).").game.rules
    assert (rules.parameters["target"], rules.start["pot"]) == (20, 2)


def test_a_precondition_is_lifted_for_one_player():
    position = start("retract(refused(ann, bank, empty_pot)).")
    assert position.legal() == {"ann": ["bank", "roll"]}
    assert position.changed({"turn": "bob"}).legal() == {"bob": ["roll"]}


def test_an_effect_is_cancelled_under_a_condition():
    position = start("retract(set(pot, _, new_turn)) :- bust.").changed({"pot": 7})
    assert position.after({"ann": "roll"}).after({"chance": "face(1)"})["pot"] == 7
    assert position.after({"ann": "bank"})["pot"] == 0


def test_retractions_stack_and_each_sees_the_layers_below():
    halved = "retract(goal(_, _)). goal(P, V / 2) :- was(goal(P, V))."
    position = start(halved, halved, "retract(goal(bob, _)). goal(bob, -1).")
    assert position.changed({"score(ann)": 50}).goals() == {"ann": 25, "bob": -1}


def test_an_override_can_be_retracted_or_built_upon():
    assert (
        start("override(target, 9).", "retract(override(target, _)).").game.rules.parameters[
            "target"
        ]
        == 50
    )
    doubled = start("override(target, 2 * T) :- was(default(target, T)).")
    assert doubled.game.rules.parameters["target"] == 100


def test_an_overlay_builds_on_the_values_that_earlier_ones_leave():
    doubled = "override(target, 2 * T) :- was(param(target, T))."
    raised = "override(pot, P + 2) :- was(start(pot, P))."
    rules = start(doubled + raised, doubled + raised).game.rules
    assert (rules.parameters["target"], rules.start["pot"]) == (200, 4)
    more = "override(target, T + 1) :- was(override(target, T))."
    assert start("override(target, 9).", more, doubled).game.rules.parameters["target"] == 20


def test_one_who_has_left_the_game_has_no_payoff():
    assert start("retract(player(bob)). goal(bob, 0).").goals() == {"ann": 0}


def test_a_third_player_joins():
    position = start("player(cid). retract(rival(bob, ann)). rival(bob, cid). rival(cid, ann).")
    after = position.changed({"turn": "bob", "pot": 3}).after({"bob": "bank"})
    assert (after["turn"], after["score(cid)"]) == ("cid", 0)


def test_rules_may_go_idle_under_an_overlay(write):
    game = write(
        "row.lp",
        """
        #const last = 3.
        default(size, last). seat(a, 1; b, 2; c, 3).
        player(P) :- seat(P, N), param(size, Size), N <= Size.
        init(cell(1..Size), 0) :- param(size, Size).
        option(P, fill(N)) :- player(P), holds(cell(N), 0).
        refused(c, fill(3), corner) :- holds(cell(3), 0).
        """,
    )
    corner = "refused(a, fill(3), mine) :- holds(cell(3), 0)."
    for overlays in (["#const last = 2."], ["override(size, 2).", corner]):
        assert set(start(*overlays, game=game).legal()) == {"a", "b"}
    assert set(start("retract(player(c)).", game=game).legal()) == {"a", "b"}


def test_an_illegal_move_is_not_blamed_on_the_rules():
    start = Position.start(game_for(load_rules("pig"), "clingo"))
    with pytest.raises(InputError, match=r"^`chance` cannot `bank` here$"):
        start.after({"ann": "roll"}).after({"chance": "bank"})
