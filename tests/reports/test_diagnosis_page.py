import pytest
from reports.samples import diagnosed, write_log

from ruleshift import load_game, shipped
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.rules import load_rules
from ruleshift.reasoner.explanation.proofs import Kind, Proof
from ruleshift.reports.changes import changed_rules
from ruleshift.reports.trees import MOST_NODES, folded

COUNTER = """
    player(ann).
    default(step, 1).  range(step, 1, 3).
    init(count, 0).
    option(ann, (tick; rest)).
    set(count, Step, tick) :- does(ann, tick), param(step, Step).
    terminal :- holds(count, Count), Count >= 1000000.
    goal(ann, 100).
"""


@pytest.fixture(scope="module")
def pig():
    return load_game("pig")


@pytest.fixture
def counter(write):
    return load_game(write("counter.lp", COUNTER), engine="clingo")


def test_a_learned_rule_has_its_lines_its_rival_and_both_proofs(pig):
    page = diagnosed(pig, shipped("logs/pig_banking_fee.jsonl"))
    assert "The rules have changed" in page.text
    assert "12, 24, 33, 50" in page.text
    assert len(page.having("tick", "ink0")) == 4
    assert "kb/games/pig/pig.lp:34 % Banking scores the pot." in page.text
    assert "To tell the two apart, watch for face(1)" in page.text
    old, new = page.text.split("By the old rules")[1].split("By the learned rules")
    assert old.startswith(" score(bob) goes from 0 to 10.")
    assert new.startswith(" score(bob) goes from 0 to 8.")
    assert "add(score(bob),-2,novelty(1)) learned" in new


def test_a_drift_is_an_alarm_that_breaks_no_rule(pig):
    page = diagnosed(pig, shipped("logs/pig_loaded_die.jsonl.gz"))
    assert "0 broke a rule" in page.text
    assert (len(page.having("triangle", "ink0")), page.having("tick")) == (1, [])
    assert "weight(6) was 1" in page.text
    assert "chance may pick face(6), with weight 3" in page.text


def test_a_clean_log_shows_its_coverage(pig):
    page = diagnosed(pig, shipped("logs/pig_clean.jsonl"))
    assert "No rule is broken" in page.text
    assert "rules 12 of 16 parameters 8 of 8" in page.text
    assert "Rules never confirmed 4 kb/games/pig/pig.lp:45 winner(Player)" in page.text


def test_each_change_of_one_parameter_is_proved_with_the_values_of_its_time(counter, tmp_path):
    steps = [1] * 6 + [3] * 6 + [1] * 6
    ticks = ({"does": {"ann": "tick"}, "changes": {"count": step}} for step in steps)
    page = diagnosed(counter, write_log(tmp_path / "log.jsonl", {"count": 0}, *ticks))
    verdicts = [part.split(".")[0] for part in page.text.split(" rules count ")[1:]]
    assert verdicts == ["stays 1", "goes from 1 to 3", "stays 3", "goes from 3 to 1"]
    assert len(page.having("shade")) == 2


def test_a_refusal_is_put_to_the_rules_as_a_question_of_legality(counter, tmp_path):
    refused = {"does": {"ann": "rest"}, "accepted": False}
    page = diagnosed(counter, write_log(tmp_path / "log.jsonl", {"count": 0}, refused), plain=True)
    assert "Play departs from the rules" in page.text
    assert "By the old rules Yes: ann may play rest." in page.text
    assert "By the learned rules" not in page.text


def test_a_flood_of_discrepancies_makes_a_small_page(pig, tmp_path):
    lines = ({"does": {"ann": f"act{line % 100}"}, "changes": {}} for line in range(1000))
    start = {str(fluent): value for fluent, value in pig.rules.start.items()}
    page = diagnosed(pig, write_log(tmp_path / "log.jsonl", start, *lines), time_limit=0)
    assert "1,000 lines unexplained" in page.text
    assert "other unexplained" in page.text
    assert "94 more kinds of unexplained line" in page.text
    assert len(page.html) < 200_000


@pytest.mark.parametrize(
    ("overlay", "fate", "line"),
    [
        ("override(target, 30).", "overridden", 7),
        ("override(weight(Pips + 1), 2) :- Pips = 1..2.", "overridden", 9),
        ("add(score(ann), 1, tip) :- was(add(pot, 6, _)).", "kept", 31),
        ("override(pot, 5).", "overridden", 12),
        ("retract(set(pot, _, new_turn)) :- bust.", "retracted", 41),
        ("add(pot, 1, bonus) :- does(chance, face(6)).", "kept", 31),
        ("refused(ann, roll, tired) :- option(ann, roll).", "kept", 17),
    ],
)
def test_the_old_rule_that_an_overlay_changes(overlay, fate, line):
    [old] = changed_rules(load_rules("pig"), parse_layer(overlay, "overlay"))
    assert (old.fate, [source.location.line for source in old.sources]) == (fate, [line])


def test_a_retraction_spares_the_rules_about_other_things(write):
    prices = """
        fruit(fig). tool(saw).
        ripe(Thing) :- fruit(Thing), holds(count, 0).
        cost(Thing, 1) :- ripe(Thing).
        cost(Thing, 9) :- tool(Thing), holds(count, 0).
    """
    shop = load_rules(write("shop.lp", COUNTER + prices))
    for condition in ("Thing = saw", "tool(Thing)"):
        [old] = changed_rules(
            shop, parse_layer(f"retract(cost(Thing, _)) :- {condition}.", "overlay")
        )
        assert [source.text[:14] for source in old.sources] == ["cost(Thing, 9)"]


def test_a_retraction_of_rents_spares_other_payments():
    overlay = parse_layer("retract(pays(_, _, _, rent(_))).", "overlay")
    old = changed_rules(load_rules("monopoly"), overlay)
    assert old
    assert all("rent(" in source.text for each in old for source in each.sources)


@pytest.mark.parametrize("branches", [1, 3, 20])
def test_an_endless_proof_is_cut_short(branches):
    def endless():
        return Proof(Kind.GROUP, "more", True, lambda: [endless() for _ in range(branches)])

    folds = [folded(endless(), {})]
    for fold in folds:
        folds += fold.children
    assert len(folds) <= MOST_NODES
    assert {fold.elided for fold in folds if not fold.children} == {"cut short"}
