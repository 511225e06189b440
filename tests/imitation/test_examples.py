import json

import numpy as np
import pytest

import ruleshift
from ruleshift.asp.logs.writing import log_of
from ruleshift.planners.imitation.capture import decisions_in
from ruleshift.planners.imitation.examples import Examples, capture
from ruleshift.planners.imitation.view import Lens, View, sightings
from ruleshift.planners.neural.wiring import Wiring


def random_logs(game, count):
    states = game.starts(count)
    played = game.playout(states, np.arange(count), max_steps=200, record=True)
    return [log_of(game, moves) for moves in played.moves]


def test_forced_moves_and_refused_attempts_are_no_examples(pig, write):
    lines = [
        {"format": 1, "state": {"pot": 0}},
        {"does": {"ann": "bank"}, "accepted": False},
        {"does": {"ann": "roll"}},
        {"does": {"chance": "face(4)"}, "changes": {"pot": 4}},
        {"does": {"ann": "bank"}, "accepted": False},
        {"does": {"ann": "roll"}},
        {"does": {"chance": "face(2)"}, "changes": {"pot": 6}},
        {"does": {"ann": "bank"}, "changes": {"pot": 0}},
    ]
    log = ruleshift.read_log(write("game.jsonl", "\n".join(map(json.dumps, lines))))
    examples = capture(pig, [log], ["ann"])
    assert [examples.actions[action] for action in examples.taken] == ["roll", "bank"]
    assert examples.features[:, examples.view.labels.index("pot")].tolist() == [4, 6]
    assert [examples.location(each).line for each in (0, 1)] == [6, 8]
    assert examples.legal.all()
    assert examples.decisions[0].forced == 1


def test_fluents_look_the_same_from_either_seat(pig):
    states = [
        pig.encode_state({"turn": me, ruleshift.parse_term(f"score({me})"): 9})
        for me in pig.players
    ]
    states, seats = np.array(states), np.arange(2)
    view = View.of([sightings(pig, states, seats)])
    first, second = Lens(view, pig).matrix(states, seats).tolist()
    assert first == second
    assert first[view.labels.index("score(ann)")] == 9


@pytest.mark.parametrize("engine", ["clingo", "native"])
def test_features_replace_the_fluents_and_a_view_survives_json(write, engine):
    own = """
        feature(Player, score, Score) :- holds(score(Player), Score).
        feature(Player, name, Player) :- player(Player).
    """
    game = ruleshift.load_game("pig", [write("own.lp", own)], engine)
    states = np.array([game.encode_state({ruleshift.parse_term("score(bob)"): 7})] * 2)
    seats = np.arange(2)
    view = View.of([sightings(game, states, seats)])
    assert view.labels == ["name = ann", "name = bob", "score"]
    stored = View.from_data(json.loads(json.dumps(view.as_data())))
    assert Lens(stored, game).matrix(states, seats).tolist() == [[1, 0, 0], [0, 1, 7]]
    assert Lens(View(view.columns[:1]), game).matrix(states, seats).tolist() == [[1], [0]]


def test_whole_games_are_held_back(pig):
    examples = capture(pig, random_logs(pig, 8), ["ann"])
    held = examples.held_back(seed=3)
    assert len(set(examples.games[held])) == 2
    assert set(examples.games[held]).isdisjoint(examples.games[~held])
    commonest = np.bincount(examples.taken[~held]).argmax()
    share = (examples.taken[held] == commonest).mean()
    assert examples.agreement(examples.most_common(~held), held) == share


def test_a_single_game_holds_back_its_end(pig):
    held = capture(pig, random_logs(pig, 1)).held_back()
    assert held[-1]
    assert not held[0]
    assert (np.diff(held.astype(int)) >= 0).all()


def test_an_unknown_player_is_named(pig):
    with pytest.raises(ruleshift.InputError, match="Did you mean `ann`"):
        capture(pig, random_logs(pig, 1), ["anne"])


def test_a_network_is_wired_for_nothing_that_only_the_games_held_back_show(pig, write):
    own = "feature(P, pot, Pot) :- holds(pot, Pot), player(P).  feature(P, P, yes) :- player(P)."
    game = ruleshift.load_game("pig", [write("own.lp", own)], "clingo")
    (log,) = random_logs(pig, 1)
    examples = Examples([decisions_in(game, log, [player]) for player in game.players])
    assert Wiring.fitted(examples, examples.games == 0).view.labels == ["ann = yes", "pot"]
