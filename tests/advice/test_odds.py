"""Odds are compared with sums worked out here, which share no code or rule file with them."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleshift import InputError, Position, load_game, odds
from ruleshift.reasoner.odds.forecasts import with_forecasts
from ruleshift.reasoner.odds.inference import Turn, odds_of

# A token on a ring of five. It is thrown one step on, two steps on or back to the start.
RING = """
    player(solo).
    init(at, 0). init(phase, waiting).
    option(solo, throw) :- holds(phase, waiting).
    set(phase, thrown, throw) :- does(solo, throw).
    chance(step(1), 3; step(2), 2; home, 1) :- holds(phase, thrown).
    set(phase, waiting, settled) :- does(chance, _).
    set(at, (At + Steps) \\ 5, moved) :- does(chance, step(Steps)), holds(at, At).
    set(at, 0, moved) :- does(chance, home).
"""


def ring_matrix():
    matrix = np.zeros((5, 5))
    for at in range(5):
        for to, weight in (((at + 1) % 5, 3), ((at + 2) % 5, 2), (0, 1)):
            matrix[at, to] += weight / 6
    return matrix


def gnome_turn(start):
    """Where one throw ends on GNOME-p3's board, whose decks have 17 cards."""
    ends = Counter()
    for one, other in product(range(1, 7), repeat=2):
        square = (start + one + other) % 40
        cards = [10 if square == 30 else square]
        if square in (2, 17, 33):
            cards = [0, 10, *[square] * 15]
        elif square in (7, 22, 36):
            railroad, utility = (
                min(places, key=lambda place: abs(place - square))
                for places in ((5, 15, 25, 35), (12, 28))
            )
            cards = [0, 24, 11, 5, 39, utility, railroad, railroad, square - 3, 10, *[square] * 7]
        for end in cards:
            ends[end] += Fraction(1, 36 * len(cards))
    return {end: float(chance) for end, chance in ends.items()}


@pytest.fixture(scope="module")
def monopoly():
    return load_game("monopoly")


@settings(max_examples=25)
@given(st.lists(st.lists(st.integers(0, 9), min_size=5, max_size=5), min_size=4, max_size=4))
def test_problog_weighs_a_turn_as_the_sum_over_its_paths(weights):
    branches = []
    for at, row in enumerate(weights):
        ahead = {to: weight + (to == at + 1) for to, weight in enumerate(row, 1) if to > at}
        branches += [(at, to, w / sum(ahead.values())) for to, w in ahead.items() if w]

    def paths(at, passed):
        onward = [(to, chance) for origin, to, chance in branches if origin == at]
        if not onward:
            yield at, passed, 1.0
        for to, chance in onward:
            for end, seen, rest in paths(to, passed or to == 2):
                yield end, seen, chance * rest

    expected_ends, expected_past = Counter(), Counter()
    for end, seen, chance in paths(0, False):
        expected_ends[end] += chance
        if seen:
            expected_past[end, 7] += chance
    ends, past = odds_of(Turn(tuple(branches), shows=((2, 7),)))
    assert ends == pytest.approx(dict(expected_ends))
    assert past == pytest.approx(dict(expected_past))


@pytest.mark.parametrize("engine", ["clingo", "native"])
@pytest.mark.parametrize("turns", [1, 2, 7])
def test_the_chance_within_some_turns_is_that_of_a_first_visit(write, engine, turns):
    answer = odds(Position.start(load_game(write("ring.lp", RING), (), engine)), "at", turns=turns)
    for square in range(5):
        avoiding = ring_matrix()
        avoiding[:, square] = 0
        missed = np.linalg.matrix_power(avoiding, turns)[0].sum()
        assert answer.chances.get(square, 0) == pytest.approx(1 - missed)
    assert (answer.method, answer.margin) == ("exact", 0)


def test_the_long_run_is_the_stationary_distribution(write):
    asking = """
        forecast_question(long_run(start, at)).
        worth(solo, visits, At, Odds) :- forecast_answer(long_run(start, at), At, Odds).
    """
    game = with_forecasts(load_game(write("ring.lp", RING + asking), (), "clingo"))
    found = [share for _, _, share in game.rules.setup.rows(("forecast_answer", 3))]
    assert found == pytest.approx(10_000 * np.linalg.matrix_power(ring_matrix(), 200)[0], abs=0.51)


def test_a_turn_with_no_bound_is_sampled_within_its_margin():
    @cache
    def sees_ten(pot):
        """Ann tosses a coin between rolling and banking, once she has something to bank."""
        if pot >= 10:
            return pot == 10
        return (0.5 if pot else 1) * sum(sees_ten(pot + pips) for pips in range(2, 7)) / 6

    start = Position.start(load_game("pig"))
    answer = odds(start, "pot", 10)
    assert answer.method == "sampled"
    assert abs(answer.probability - sees_ten(0)) < answer.margin < 0.01
    assert odds(start, "pot", 10).chances == answer.chances != odds(start, "pot", seed=1).chances


def test_players_follow_prefer(write):
    hold_at_one = write("timid.lp", "prefer(Player, bank, 1) :- option(Player, bank).")
    answer = odds(Position.start(load_game("pig", [hold_at_one])), "score(ann)")
    assert answer.chances == pytest.approx(dict.fromkeys((0, 2, 3, 4, 5, 6), 1 / 6))


@pytest.mark.parametrize("square", [0, 15, 24, 31])
def test_landing_odds_follow_the_dice_the_board_and_the_cards(monopoly, square):
    answers = with_forecasts(monopoly).rules.setup.rows(("next_square", 3))
    found = {end: share / 10_000 for spot, end, share in answers if str(spot) == f"on({square})"}
    assert found == pytest.approx(gnome_turn(square), abs=0.000051)


def test_a_square_that_a_card_moves_one_off_still_counts(monopoly):
    start = Position.start(monopoly)
    assert odds(start, "position(player_2)", 7).probability == pytest.approx(6 / 36)
    assert odds(start, "position(player_2)", 39).probability == pytest.approx(gnome_turn(0)[39])


def test_a_novelty_changes_the_odds_with_no_further_edit(write):
    leap = write("leap.lp", "chance(step(4), 2) :- holds(phase, thrown).")
    start = Position.start(load_game(write("ring.lp", RING), [leap], "clingo"))
    assert odds(start, "at", 4).probability == pytest.approx(2 / 8)


def test_a_finished_game_has_no_odds():
    with pytest.raises(InputError, match="the game is over"):
        odds(Position.start(load_game("pig")).changed({"score(bob)": 50}), "pot")


def test_the_command_takes_a_negative_value(cli, write):
    debt = write("debt.lp", "init(coins, 0). add(coins, -2, fee) :- does(chance, home).")
    run = cli("odds", write("ring.lp", RING), "coins", -2, "--with", debt, "--json")
    assert (run.json["probability"], run.json["method"]) == (pytest.approx(1 / 6), "exact")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["pto"], "Did you mean `pot`?"),
        (["turn", "bobb"], "Did you mean `bob`?"),
        (["pot", "--turns", 101], "1 to 100 turns"),
        (["pot", "--set", "phase=chosing"], "Did you mean `choosing`?"),
        (["pot", "--line", 3], "--line needs a log"),
    ],
)
def test_bad_questions_are_refused(cli, args, words):
    run = cli("odds", "pig", *args)
    assert run.status == 2
    assert words in run.err


def test_a_turn_that_starts_with_chance_is_said_to_have_no_other_move(write):
    waiting = Position.start(load_game(write("ring.lp", RING), engine="clingo"))
    note = "the first turn has no player's move"
    assert note in str(odds(waiting.after({"solo": "throw"}), "at", 1))
    assert note not in str(odds(waiting, "at", 1))


def test_a_misspelt_string_is_refused(write):
    rules = RING + 'init(mood, "très bien"). terminal :- holds(at, 4). goal(solo, 0).'
    position = Position.start(load_game(write("ring.lp", rules), engine="clingo"))
    with pytest.raises(InputError, match='Did you mean `"très bien"`'):
        odds(position, "mood", '"tres bien"')
