"""Each kind of expectation passes when it is right, and fails when it is wrong."""

import pytest

from ruleshift.asp.catalogue import KB
from ruleshift.runner.running import run_case
from ruleshift.runner.schema import read_cases
from ruleshift.runner.staging import Stage

LOGS = KB.parent / "scenarios" / "logs"
START = "engine: clingo"
ROLLED = "moves: [roll, face(4)]"
ROLLING = "moves: [roll]"
WON = "start: {pot: 50}\nmoves: [bank]"
RICH = "start: {pot: 25, score(ann): 3}"
FEE = f"log: {LOGS / 'pig_banking_fee.jsonl'}"
WHY = "explanation: {query: legal(ann, bank), holds: %s}"


@pytest.fixture(scope="module")
def stage():
    return Stage()


@pytest.fixture
def failures(write, stage):
    def run(setting, expectation):
        path = write("case.yaml", f"expect:\n  {expectation}\ngame: pig\n{setting}\n")
        return run_case(read_cases(path)[0], stage).failures

    return run


@pytest.mark.parametrize(
    ("setting", "form", "right", "wrong", "actual"),
    [
        (ROLLED, "state: {pot: %s}", "4", "5", "4"),
        (START, "parameters: {target: %s}", "50", "30", "50"),
        (START, "terminal: %s", "no", "yes", "false"),
        (WON, "goals: {ann: %s}", "100", "0", "100"),
        (ROLLING, "to_move: %s", "chance", "[]", "chance"),
        (START, "legal: %s", "roll", "bank", "refused: empty_pot"),
        (START, "legal: {%s: roll}", "ann", "bob", "not an option"),
        (START, "illegal: %s", "bank", "roll", "legal"),
        (ROLLING, "illegal: %s", "face(7)", "face(6)", "legal"),
        (ROLLED, "only_legal: %s", "[bank, roll]", "[roll]", "legal"),
        (WON, "only_legal: %s", "[]", "[roll]", "not legal: the game is over"),
        (START, "refused: {%s: empty_pot}", "bank", "roll", "legal"),
        (START, "refused: {%s: {bank: _}}", "ann", "bob", "not an option"),
        (ROLLING, "chance: {face(2): %s}", "2/12", "0.5", "1/6"),
        (WON, "true: winner(%s)", "_", "bob", "false, but these hold: winner(ann)"),
        (WON, "false: winner(%s)", "bob", "_", "true: winner(ann)"),
        (ROLLED, "last_move: {%s: bust}", "false", "true", "false"),
        (ROLLED, "last_move: {explanation: {query: pot, holds: %s}}", "true", "false", "true"),
        (START, WHY, "false", "true", "false"),
        (START, WHY % "no, mentions: %s", "something to bank", "some", "does not"),
        (START, WHY % "no, cites: %s", "pig.lp", "ig.lp", "pig.lp:"),
        (f"{FEE}\nline: 12", "true: does(_, %s)", "bank", "roll", "false"),
        (FEE, "diagnosis: {novel: %s}", "true", "false", "true"),
        (f"{FEE}\nline: 12", "diagnosis: {novel: %s}", "false", "true", "false"),
        (f"{FEE}\nline: 13", "diagnosis: {first_violation_line: %s}", "12", "none", "12"),
        (f"{FEE}\nwith: banking_fee", "diagnosis: {class: %s}", "[]", "new_entity", "none"),
        (f"{FEE}\nwith: banking_fee", "diagnosis: {unexplained: %s}", "0", "1", "0"),
        (RICH, "advice: {action: %s}", "bank", "roll", "bank"),
        (RICH, "advice: {avoids: %s}", "roll", "bank", "bank"),
        (RICH, "advice: {ranks: %s}", "[bank, roll]", "[roll, bank]", " and "),
        (RICH, "worth: {player: ann, term: assets, equals: %s}", "3", "28", "3"),
        (RICH, "worth: {player: ann, why: pot, above: %s}", "24", "25", "25"),
        (RICH, "worth: {player: ann, below: %s}", "29", "28", "28"),
        (ROLLED, "analysis: {symmetries: %s}", "1", "2", "1"),
        (ROLLED, "analysis: {factors: %s}", "1", "2", "1"),
        (f"{FEE}\nwith: banking_fee", "imitation: {agreement: %s}", "0", "1", "0."),
    ],
    ids=lambda value: value[-30:],
)
def test_right_passes_and_wrong_fails(failures, setting, form, right, wrong, actual):
    assert failures(setting, form % right) == ()
    (failure,) = failures(setting, form % wrong)
    assert failure.location.line == 2
    assert actual in failure.actual
    assert failure.proof


@pytest.mark.parametrize("expectation", ["goals: {ann: 0}", "chance: {face(1): 0}"])
def test_nothing_passes_only_because_its_time_has_not_come(failures, expectation):
    (failure,) = failures(START, expectation)
    assert failure.actual.startswith("none: ")


def test_a_wrong_value_is_traced_to_the_move_that_gave_it(failures):
    (failure,) = failures("moves: [roll, face(4), bank, roll]", "state: {score(ann): 5}")
    assert "Move 3" in failure.proof
    assert "Banking scores the pot" in failure.proof


def test_an_illegal_move_fails_its_case_and_ends_it(failures):
    (failure,) = failures("moves:\n  - roll\n  - face(1)\n  - bank", "state: {pot: 99}")
    assert (failure.location.line, failure.subject) == (7, "bob: bank")
    assert "There must be something to bank" in failure.proof


def test_an_action_in_the_place_of_chance_is_shown_the_outcomes(failures):
    (failure,) = failures("moves: [roll, bank]", "terminal: no")
    assert "chance picks from face(1), face(2)" in failure.actual


def test_a_proof_cites_the_line_of_an_inline_rule(failures):
    rules = "rules: |\n  % Ann rests.\n  refused(ann, roll, tired).\nstart: {pot: 1}"
    (failure,) = failures(rules, "legal: roll")
    assert "case.yaml:6" in failure.proof


def test_an_atom_about_an_open_action_is_judged_as_if_it_were_tried(failures):
    rules = "rules: 'open(ann, stake(N)) :- does(ann, stake(N)), N > 2.'"
    expectation = "{true: legal(ann, stake(7)), false: legal(ann, stake(1))}"
    assert failures(rules, expectation) == ()
    (failure,) = failures(rules, "false: legal(ann, stake(7))")
    assert failure.actual == "true: legal(ann,stake(7))"


@pytest.mark.parametrize(
    "rules", ['"% Low.\\noverride(target, 3)."', "override(target, 3). % Low."]
)
def test_a_comment_that_hides_nothing_needs_no_block(failures, rules):
    assert failures(f"rules: {rules}", "parameters: {target: 3}") == ()


def test_a_folder_stands_for_its_logs(failures, write):
    write("games/one.jsonl", '{"format": 1, "state": {"pot": 0}}\n{"does": {"ann": "roll"}}\n')
    expectation = "{to_move: chance, diagnosis: {first_violation_line: null}}"
    assert failures("log: [games, games/one.jsonl]", expectation) == ()


def test_cases_may_share_a_tree_from_another_file(write, stage):
    write("tree.yaml", "tree: {chance: {0: [4, 0], 1: [2, 0]}}")
    cases = "{right: {expect: {security: 3}}, wrong: {expect: {security: 4}}}"
    path = write("cases.yaml", f"tree: tree.yaml\ncases: {cases}")
    assert [len(run_case(case, stage).failures) for case in read_cases(path)] == [0, 1]
