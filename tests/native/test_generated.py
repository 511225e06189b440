"""Generated programs mean the same on every engine. RULESHIFT_EXAMPLES sets how many are tried."""

import os

import pytest
from hypothesis import given, note, reject, settings
from native.programs import cases

from ruleshift.asp import catalogue
from ruleshift.asp.circuit.game import circuit_game
from ruleshift.asp.language.reading import parse_layer, read_layer
from ruleshift.asp.native.game import NativeGame, native_game
from ruleshift.asp.native.verifying import Verifier, play
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Rules


@pytest.mark.usefixtures("early_survey")
@settings(max_examples=int(os.environ.get("RULESHIFT_EXAMPLES", "5")))
@given(cases)
def test_generated_programs(case):
    note(f"{case.game}\n% overlay\n{case.overlay}")
    layers = [parse_layer(case.game, "game"), parse_layer(case.overlay, "overlay")]
    try:
        # The loader's checks are left out, as they would refuse the errors that are to be compared.
        game = native_game(Rules([read_layer(catalogue.FRAME), *layers]))
    except InputError:
        reject()
    assert isinstance(game, NativeGame)
    agrees(game, case, case.predicates)
    if on_circuit := circuit_game(game.rules):
        agrees(on_circuit, case, [("goal", 2)])


def agrees(game, case, predicates):
    verifier = Verifier(game)
    for state, move in case.positions:
        assert [*verifier.legal(state), *verifier.step(state, move)] == []
        for predicate in predicates:
            assert list(verifier.query(predicate, state, move)) == []
    try:
        steps = play(game, 0, 2, "prefer")
    except InputError:  # Only the reference raises a fault, so it has agreed.
        return
    assert [mismatch for step in steps for mismatch in verifier.played(step)] == []
