"""A mistake in a scenario is bad input, with its line. It never passes."""

import pytest

from ruleshift.asp.problems import InputError
from ruleshift.runner.running import run_case, run_scenarios
from ruleshift.runner.schema import read_cases
from ruleshift.runner.staging import Stage

FINE = "expect: {terminal: false}"


@pytest.fixture(scope="module")
def stage():
    return Stage()


@pytest.fixture
def problem(write, stage):
    def run(text):
        path = write("bad.yaml", text)
        with pytest.raises(InputError) as raised:
            [run_case(case, stage) for case in read_cases(path)]
        found = raised.value.problems[0]
        assert found.location.file == str(path)
        return found

    return run


@pytest.mark.parametrize(
    ("expectation", "hint"),
    [
        ("stat: {phase: rolling}", "`state`"),
        ("state: {csh(bank): 0}", "`cash(bank)`"),
        ("state: {phase: befor_roll}", "`before_roll`"),
        ("parameters: {jail_fin: 50}", "`jail_fine`"),
        ("goals: {player1: 0}", "`player_1`"),
        ("to_move: player1", "`player_1`"),
        ("diagnosis: {class: new_entty}", "`new_entity`"),
        ("legal: don", "`done`"),
        ("only_legal: [don]", "`done`"),
        ("illegal: end_trun", "`end_turn`"),
        ("illegal: buy(bordwalk)", "`boardwalk`"),
        ("illegal: buy(boardwalk, 1)", "`buy/1`"),
        ("illegal: {player1: end_turn}", "`player_1`"),
        ("illegal: offer(player_2, brdwk, nothing, 0, 0)", "`boardwalk`"),
        ("refused: {bid(0): to_low}", "`too_low`"),
        ("refused: {bid(0): boardwalk}", "no rule can derive"),
        ("chance: {card(chance, bank_divdend): 0}", "`bank_dividend`"),
        ("chance: {die(1, 1): 6}", "not a probability"),
        ("false: in_det(_)", "`in_debt/1`"),
        ("false: in_debt(_, _)", "`in_debt/1`"),
        ("false: in_debt(player1)", "`player_1`"),
        ("false: holds(cash(boardwalk), 0)", "unknown fluent"),
        ("true: cash(bank)", "is a fluent"),
        ("false: level(_, houses)", "`houses/1`"),
        ("false: lands_on(_, go)", "`last_move:`"),
        ("false: does(_, done)", "`last_move:`"),
        ("true: mover(Player_2)", "lower-case"),
        ("last_move: {terminal: false}", "no move before it"),
        ("explanation: {query: in_det(_), holds: false}", "`in_debt/1`"),
        ("explanation: {query: cash(bank), holds: false}", "`last_move:`"),
        ("explanation: {query: terminal}", "`holds` is missing"),
        ("advice: {avoids: end_trun}", "`end_turn`"),
        ("advice: {player: player_1}", "expects nothing"),
        ("worth: {player: player_1}", "expects nothing"),
        ("worth: {player: player_1, term: asets, equals: 0}", "`assets`"),
        ("diagnosis: {novel: false}", "needs a log"),
        ("diagnosis: {class: action}", "action_effect"),
        ("diagnosis: {}", "The keys here are novel"),
        ("state: {}", "`state` is empty"),
        ("illegal: []", "`illegal` is empty"),
        ("illegal:", "found nothing"),
        ("state: {cash(bank): 1.5}", "whole numbers"),
        ("state: {cash(bank):1}", "cannot read"),
        ("state: [phase]", "must be a mapping"),
        ("terminal: perhaps", "true or false"),
    ],
)
def test_a_bad_expectation(problem, expectation, hint):
    found = problem(f"game: monopoly\nexpect:\n  {expectation}\n")
    assert found.location.line == 3
    assert hint in str(found)
    assert found.remedy


@pytest.mark.parametrize(
    ("setting", "hint"),
    [
        ("wiht: banking_fee", "`with`"),
        ("with: bankng_fee", "`banking_fee`"),
        ("with: [missing.lp]", "nor a built-in novelty"),
        ("rules: override(targt, 3).", "`target`"),
        ("rules: override(target, 3)", "full stop"),
        ("rules: [a]", "must be text"),
        ("engine: fast", "clingo"),
        ("start: {pt: 3}", "`pot`"),
        ("start: {turn: anne}", "`ann`"),
        ("moves: [rol]", "`roll`"),
        ("moves: [anne: roll]", "`ann`"),
        ("moves: [expct: {state: {pot: 0}}]", "`expect`"),
        ("moves: [roll, face(4]", "expected `,` or `)`"),
        ("moves: [[roll]]", "found a list"),
        ("log: nowhere.jsonl", "cannot find the log"),
        ("line: 3", "needs a log"),
        ("game: pig", "duplicate key"),
    ],
)
def test_a_bad_setting(problem, setting, hint):
    found = problem(f"game: pig\n{setting}\n{FINE}\n")
    assert found.location.line == 2
    assert hint in str(found)


@pytest.mark.parametrize(
    ("text", "line", "hint"),
    [
        ("", 1, "The keys here are game"),
        ("- game: pig", 1, "The keys here are game"),
        (FINE, 1, "no `game`"),
        (f"game: pigs\n{FINE}", 1, "`pig`"),
        ("game: pig\nmoves: [roll]", 1, "expects nothing"),
        ("game: pig\nexpect:", 2, "The keys here are state"),
        ("game: pig\ncases: {}", 2, "`cases` is empty"),
        (f"game: pig\ncases:\n  one: {{{FINE}}}\n  two: {{moves: [roll]}}", 4, "`two` expects"),
        (f"game: pig\n{FINE}\ncases:\n  one: {{{FINE}}}", 2, "beside `cases`"),
        ("adapt: city\nexpect: {edits: []}\ncases: {one: {games: 1}}", 2, "beside `cases`"),
        (f"game: pig\nmoves: [roll, six]\n{FINE}", 2, "chance picks from face(1)"),
        (f'game: pig\nrules: "% Short.\n  override(target, 3)."\n{FINE}', 2, "joins these lines"),
        (f"game: pig\nrules: 'a. % One.\n  b.'\n{FINE}", 2, "joins these lines"),
        ("tree:\n  chance: {0.1: [9, 0], 0.9: [1, 0]}\nexpect: {security: 5}", 2, "like odds"),
        ("tree: (2, 1)\nexpect: {searches: {mh: {expected: {2: A, 1: B}}}}", 2, "are a list"),
        ("knows: K_A muddy\nexpect: {does_not_follow: K_A mudy}", 2, "`muddy`"),
    ],
)
def test_a_bad_file(problem, text, line, hint):
    found = problem(text)
    assert found.location.line == line
    assert hint in str(found)


def test_a_line_must_be_in_its_log(problem, write):
    write("short.jsonl", '{"format": 1, "state": {"pot": 0}}\n{"does": {"ann": "roll"}}\n')
    found = problem("game: pig\nlog: short.jsonl\nline: 9\nexpect: {diagnosis: {novel: false}}")
    assert (found.location.line, found.remedy) == (3, "Choose a line from 2 to 3.")


def test_no_scenarios_at_all_are_no_success():
    with pytest.raises(InputError, match="no scenario is named"):
        run_scenarios([])
