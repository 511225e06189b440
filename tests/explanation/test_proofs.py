import json

import pytest

from ruleshift.asp.engines import load_game
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.reasoner.explanation.explain import explain
from ruleshift.reasoner.explanation.proofs import MAX_DEPTH, Kind


def claims(proof):
    return [child.claim for child in proof.children]


def nodes(tree):
    yield tree
    for child in tree["children"]:
        yield from nodes(child)


def test_a_proof_cites_file_line_text_and_comment(start_of, tmp_path):
    position = start_of("""
        % It is early at first.
        early :- holds(clock, Time), Time < 2.
    """)
    root = explain(position, "early").as_json()["proof"]
    assert (root["file"], root["line"]) == (str(tmp_path / "game.lp"), 2)
    assert root["rule"] == "early :- holds(clock, Time), Time < 2."
    assert (root["comment"], root["values"]) == ("It is early at first.", {"Time": 0})
    assert [child.get("detail") for child in root["children"]] == [None, "0 < 2"]


def test_a_loop_is_proved_from_outside_it(start_of):
    position = start_of("a :- b. b :- a. b :- c. c :- a. c :- holds(clock, 0).")
    proof = explain(position, "a").proof
    assert [node.claim for node in proof.walk()] == ["a", "b", "c", "holds(clock,0)"]


def test_the_why_not_of_an_endless_descent_stops(start_of):
    position = start_of("down(9). down(M) :- down(N), M = N - 1, N > 5.")
    answer = explain(position, "down(20)")
    assert not answer.holds
    assert len(answer.tree_text().splitlines()) < 100


def test_a_very_deep_proof_is_written_in_parts(start_of):
    position = start_of("step(0) :- holds(clock, 0). step(N + 1) :- step(N), N < 1200.")
    answer = explain(position, "step(1200)")
    data = json.loads(json.dumps(answer.as_json()))
    found = [node for part in [data["proof"], *data["continued"]] for node in nodes(part)]
    expanded = [node["id"] for node in found if node["kind"] == "rule" and node["children"]]
    assert len(expanded) == len(set(expanded)) == 1201
    assert {node["id"] for node in found if node.get("continued")} == {
        part["id"] for part in data["continued"]
    }
    indents = [len(line) - len(line.lstrip()) for line in answer.tree_text().splitlines()]
    assert max(indents) == 2 * MAX_DEPTH
    assert len(str(answer).splitlines()) < 12


def test_a_shared_proof_is_written_once(start_of):
    position = start_of("""
        both(0).
        left(N) :- both(N).
        right(N) :- both(N).
        both(N + 1) :- left(N), right(N), N < 60.
    """)
    text = explain(position, "both(60)").tree_text()
    assert len(text.splitlines()) < 400
    assert "(shown elsewhere)" in text


def test_an_aggregate_lists_each_element_once(start_of):
    position = start_of("""
        coin(a, 5). coin(b, 5). coin(c, 2).
        kinds(Sum) :- Sum = #sum { Value : coin(_, Value) }.
        rich :- #sum { Value, Coin : coin(Coin, Value) } > 20.
    """)
    [aggregate] = explain(position, "kinds(7)").proof.children
    assert sorted(claims(aggregate)) == ["2", "5"]
    assert "the sum is 12 (5 for a, 5 for b, 2 for c), which is not > 20" in str(
        explain(position, "rich")
    )


def test_a_failed_conditional_names_only_the_cases_that_fail(start_of):
    position = start_of("item(1..3). packed(2). ready :- packed(Item) : item(Item).")
    [miss] = explain(position, "ready").proof.children
    assert claims(miss.children[0]) == ["Item = 1", "Item = 3"]


def test_a_negation_has_the_why_not_beneath_it(pig):
    proof = explain(pig, "goal(ann, 0)").proof
    negation = proof.children[1]
    assert (negation.claim, negation.holds) == ("not winner(ann)", True)
    assert negation.children[0].children[-1].detail == "0 >= 50"


def test_the_nearest_rule_and_binding_come_first(start_of):
    position = start_of("""
        size(a, 1). size(b, 8).
        big :- holds(clock, 1), holds(clock, 2).
        big :- holds(clock, 0), size(_, Size), Size > 9.
    """)
    near, far = explain(position, "big").proof.children
    assert (near.source.location.line, far.source.location.line) == (3, 2)
    assert near.children[-1].detail == "8 > 9"


def test_a_partly_open_query_constrains_the_rule(start_of):
    position = start_of("""
        init(at, (1, 1)).
        seen(Cell) :- holds(at, Cell).
        flipped(-Cell) :- seen(Cell).
    """)
    assert "but at is (1,1), not (4,Cell'1)" in str(explain(position, "seen((4, _))"))
    assert explain(position, "flipped(-(1, 1))").holds
    assert not explain(position, "param(_, _)").holds


def test_a_rule_that_gives_another_value_says_so(start_of):
    position = start_of("later(Time + 5) :- holds(clock, Time).")
    answer = explain(position, "later(6)")
    assert answer.verdict == "No: later(5) holds, not later(6)."
    assert "but it gives later(5)" in str(answer)


def test_rules_without_comments_are_quoted(start_of):
    position = start_of("late :- holds(clock, Time), Time > 1.")
    assert "late :- holds(clock, Time), Time > 1." in str(explain(position, "late"))


def test_unusual_arithmetic_is_traced(start_of):
    position = start_of("""
        n(0..2).
        zero(0 * N) :- n(N).
        share(N, 6 / N) :- n(N), N != 0.
        between :- 1 < X < 4, n(X).
    """)
    assert explain(position, "zero(0)").proof.kind is Kind.RULE
    assert "N != 0 fails (0 != 0)" in str(explain(position, "share(0, _)"))
    assert explain(position, "between").proof.binding == {"X": 2}


def test_a_retracted_atom_cites_the_retraction(start_of, tmp_path):
    position = start_of("bonus(5).", "% No bonus at first.\nretract(bonus(_)) :- holds(clock, 0).")
    answer = explain(position, "bonus(5)")
    [retraction] = answer.proof.children
    assert (answer.holds, retraction.kind) == (False, Kind.RETRACTED)
    assert str(retraction.source.location) == f"{tmp_path / 'overlay1.lp'}:2"
    assert "bonus(5) is retracted: clock is 0" in str(answer)
    kept = explain(position.changed({"clock": 1}), "bonus(5)").proof
    assert (kept.kind, kept.source.text) == (Kind.FACT, "bonus(5).")


def test_stacked_overlays_show_only_what_their_authors_wrote(start_of):
    doubled = "retract(bonus(_)).\nbonus(2 * Old) :- was(bonus(Old))."
    answer = explain(start_of("bonus(5).", doubled, doubled), "bonus(20)")
    assert [node.claim for node in answer.proof.walk()] == [
        "bonus(20)",
        "was(bonus(10))",
        "was(bonus(5))",
    ]
    assert "_was" not in json.dumps(answer.as_json())


def test_an_atom_that_passes_one_overlay_cites_the_later_one_that_retracts_it(start_of):
    position = start_of("bonus(5; 6).", "retract(bonus(6)).", "retract(bonus(5)).")
    assert [each.source.text for each in explain(position, "bonus(5)").proof.children] == [
        "retract(bonus(5))."
    ]


def test_a_parameter_cites_the_override_that_won(write):
    later = write("later.lp", "override(target, 20).")
    position = Position.start(load_game("pig", ["low_target", later], "clingo"))
    assert f"{later}:1" in str(explain(position, "param(target, Value)"))
    assert "low_target" not in str(explain(position, "param(target, 30)"))
    assert "override(target,30) is overruled" in str(explain(position, "override(target, 30)"))
    assert "pig.lp:8" in str(explain(position, "param(bust_face, _)"))


def test_conflicting_effects_are_reported_and_not_explained_away(start_of):
    position = start_of("set(clock, 9, jump) :- does(solo, wait), holds(clock, 77).")
    with pytest.raises(InputError, match="clock"):
        explain(position.changed({"clock": 77}), "clock", [{"solo": "wait"}])
