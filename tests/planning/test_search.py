import itertools
import signal
import threading
import time
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from ruleshift import Budget, InputError, Planner, Position, load_game
from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.game import NO_MOVE, Pairing
from ruleshift.planners.mcts import meter
from ruleshift.planners.mcts.settings import Settings

GAMES = Path(__file__).parents[1] / "core" / "games"

# Rock beats scissors for double, so the equilibrium plays paper half of the time.
HANDS = """
    player(ann; bob).
    init(hand(Player), none) :- player(Player).
    option(Player, (rock; paper; scissors)) :- holds(hand(Player), none).
    set(hand(Player), Hand, shown) :- does(Player, Hand).
    beats(rock, scissors, 2; scissors, paper, 1; paper, rock, 1).
    terminal :- not holds(hand(ann), none).
    wins(One, Other, N) :- holds(hand(One), A), holds(hand(Other), B), beats(A, B, N).
    goal(Player, Won - Lost) :-
        player(Player),
        Won = #sum { N : wins(Player, _, N) },
        Lost = #sum { N : wins(_, Player, N) }.
"""
# Each of three may stop the game or pass it on. Cleo would stop it, so Ben would, so Ada must.
CENTIPEDE = """
    player(ada; ben; cleo).
    init(turn, ada). init(stopped, no).
    after(ada, ben; ben, cleo; cleo, nobody).
    option(Player, (stop; pass)) :- holds(turn, Player).
    set(stopped, Player, stop) :- does(Player, stop).
    set(turn, Next, pass) :- does(Player, pass), after(Player, Next).
    set(stopped, nobody, pass) :- does(cleo, pass).
    terminal :- not holds(stopped, no).
    pays(ada, 30, 0, 0; ben, 10, 50, 0; cleo, 90, 20, 90; nobody, 100, 100, 40).
    goal(ada, A; ben, B; cleo, C) :- holds(stopped, Who), pays(Who, A, B, C).
"""
# It never ends, and only worth/4 says which way to go.
ENDLESS = """
    player(solo).
    init(place, 0).
    option(solo, go(-1; 1)).
    add(place, Step, walked) :- does(solo, go(Step)).
    terminal :- holds(place, 1000000).
    goal(solo, 100) :- terminal.
"""
UPHILL = "worth(solo, height, place, Place) :- holds(place, Place)."


def search(position, simulations, seed=0, **settings):
    player = next(iter(position.legal()))
    planner = Planner(position.game, Settings(**settings))
    return planner.search(position, player, Budget(simulations), seed)


@cache
def solved(game, row):
    """Each player's value, when everyone plays best for themselves."""
    here = Position(game, np.array(row))
    if here.terminal:
        return np.array([here.goals()[player] for player in game.players], float)
    if outcomes := here.outcomes():
        values = [after(here, "chance", outcome) for outcome in outcomes]
        return np.average(values, axis=0, weights=list(outcomes.values()))
    ((player, actions),) = here.legal().items()
    seat = game.players.index(player)
    return max((after(here, player, action) for action in actions), key=lambda v: v[seat])


def after(here, mover, action):
    return solved(here.game, tuple(here.after({mover: action}).row.tolist()))


def exact_values(position):
    ((player, actions),) = position.legal().items()
    seat = position.game.players.index(player)
    return {each: after(position, player, each)[seat] for each in actions}


def positions_in_play(game, steps, count):
    starts = game.starts(count)
    rows = game.playout(starts, np.arange(count), max_steps=steps).last
    positions = (Position(game, row) for row in np.unique(rows, axis=0))
    return [each for each in positions if sum(map(len, each.legal().values())) > 1]


@pytest.fixture(scope="module")
def pig():
    return Position.start(load_game("pig"))


@pytest.mark.parametrize(("name", "steps"), [("noughts", 3), ("noughts", 4), ("heaps", 1)])
def test_it_plays_as_minimax_does(name, steps):
    mattered = 0
    for position in positions_in_play(load_game(GAMES / f"{name}.lp"), steps, 8):
        exact = exact_values(position)
        assert exact[search(position, 4000).action] == max(exact.values())
        mattered += len(set(exact.values())) > 1
    assert mattered >= 3


def test_it_plays_as_expectimax_does(write):
    short = """
        override(target, 12).
        refused(Player, roll, enough) :- holds(turn, Player), holds(pot, Pot), Pot >= 12.
        init(turns, 0).
        add(turns, 1, passed) :- turn_over.
        terminal :- holds(turns, 3).
    """
    start = Position.start(load_game("pig", [write("short.lp", short)]))
    best = set()
    for pot, rival in itertools.product((2, 5, 8, 11), (0, 10)):
        position = start.changed({"pot": pot, "score(bob)": rival, "score(ann)": 2})
        exact = exact_values(position)
        best.add(max(exact, key=exact.get))
        assert exact[search(position, 10_000).action] > max(exact.values()) - 2
    assert best == {"roll", "bank"}


@pytest.mark.parametrize("engine", ["native", "clingo"])
def test_each_of_three_players_looks_after_themselves(write, engine):
    start = Position.start(load_game(write("centipede.lp", CENTIPEDE), (), engine))
    assert exact_values(start) == {"pass": 10, "stop": 30}
    # Playouts alone would pass, for a mean of 52.
    assert engine == "clingo" or search(start, 100, grow_after=1000, solver=False).action == "pass"
    assert search(start, 600).action == "stop"


def test_it_mixes_as_the_equilibrium_does(write):
    start = Position.start(load_game(write("hands.lp", HANDS)))
    odds = {each.action: each.odds for each in search(start, 20_000).candidates}
    assert odds == pytest.approx({"rock": 0.25, "paper": 0.5, "scissors": 0.25}, abs=0.06)
    assert {search(start, 300, seed).action for seed in range(20)} == set(odds)


def test_a_seed_gives_one_result(pig):
    position = pig.changed({"pot": 15})
    fresh = Position.of(load_game("pig"), position.state)
    assert search(position, 1000, 3) == search(fresh, 1000, 3) != search(position, 1000, 4)


@pytest.mark.parametrize("simulations", [1, 5, 9, 10, 100, 1001])
def test_it_keeps_to_a_number_of_simulations(simulations):
    decision = search(Position.start(load_game(GAMES / "noughts.lp")), simulations)
    assert sum(each.visits for each in decision.candidates) == decision.simulations
    assert simulations - 2 < decision.simulations <= simulations


def test_it_keeps_to_a_number_of_seconds(pig, monkeypatch):
    """On a clock that only playouts move, by a millisecond each."""
    now, playout = [0.0], pig.game.playout

    def timed(states, *args, **options):
        now[0] += len(states) / 1000
        return playout(states, *args, **options)

    monkeypatch.setattr(pig.game, "playout", timed)
    monkeypatch.setattr(meter, "perf_counter", lambda: now[0])
    Planner(pig.game).search(pig.changed({"pot": 9}), "ann", Budget(seconds=1.5))
    assert now[0] == pytest.approx(1.5, abs=0.003)


@pytest.mark.parametrize("limits", [{}, {"simulations": 0}, {"seconds": float("nan")}])
def test_a_budget_must_have_a_limit(limits):
    with pytest.raises(ValueError, match="above 0"):
        Budget(**limits)


@pytest.mark.parametrize("memory", [0, 20_000])
def test_a_full_tree_stops_growing_and_the_search_goes_on(pig, memory):
    position = pig.changed({"pot": 45})
    free, bounded = search(position, 4000), search(position, 4000, memory=memory)
    assert bounded.bytes_used <= max(memory, 600) < free.bytes_used
    assert (bounded.simulations, bounded.action) == (4000, "bank")


def test_a_line_of_play_may_be_longer_than_a_path(write, monkeypatch):
    monkeypatch.setattr(meter, "_LARGEST_WAVE", 32)  # A wave adds one node to the line.
    corridor = ENDLESS.replace("go(-1; 1)", "go(1)")
    start = Position.start(load_game(write("corridor.lp", corridor)))
    planner = Planner(start.game, Settings(depth=0, rave=0))
    decision = planner.search(start, "solo", Budget(10_000), everything=True)
    assert (decision.nodes, decision.unvalued) == (250, 10_000)


def test_ctrl_c_ends_a_search(pig):
    position = pig.changed({"pot": 9})
    search(position, 10)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    started = time.thread_time()
    with pytest.raises(KeyboardInterrupt):
        Planner(pig.game).search(position, "ann", Budget(seconds=60))
    signal.signal(signal.SIGINT, previous)
    assert time.thread_time() - started < 1


def test_worth_judges_a_playout_that_is_cut_off(write):
    start = Position.start(load_game(write("hill.lp", ENDLESS + UPHILL + "worth_scale(1).")))
    decision = search(start, 2, depth=0)
    values = {str(each.action): each.value for each in decision.candidates}
    shares = {"go(1)": 100 / (1 + 1 / np.e), "go(-1)": 100 / (1 + np.e)}
    assert values == pytest.approx(shares, abs=0.01)


def test_unwise_actions_are_left_out_unless_there_are_no_others(write):
    def decide(rule):
        return search(Position.start(load_game(write("g.lp", ENDLESS + UPHILL + rule))), 8, depth=0)

    forced = decide("unwise(solo, go(1)).")
    assert (str(forced.action), forced.simulations) == ("go(-1)", 0)
    assert str(decide("unwise(solo, go(-1; 1)).").action) == "go(1)"


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("set(place, 0, fell) :- holds(place, 3), does(_, _).", "place"),
        ("option(solo, go(X * 2000000000)) :- holds(place, X), X = 3.", "overflows"),
        ("worth_scale(Place - 100) :- holds(place, Place).", "a whole number above 0"),
    ],
)
def test_a_fault_deep_in_the_search_names_its_rule(write, rule, words):
    start = Position.start(load_game(write("faulty.lp", f"{rule}\n{ENDLESS}{UPHILL}")))
    with pytest.raises(InputError, match=words) as raised:
        search(start, 500, depth=4)
    assert "faulty.lp:1" in str(raised.value)


def test_a_game_that_cannot_be_compiled_is_searched(write):
    pairs = """
        player(solo).
        init(score, 0).
        option(solo, pair(X, Y)) :- 0 < X, 0 < Y, X + Y < 5.
        add(score, X * Y, product) :- does(solo, pair(X, Y)).
        terminal :- not holds(score, 0).
        goal(solo, Score) :- holds(score, Score).
    """
    game = load_game(write("pairs.lp", pairs))
    assert isinstance(game, ClingoGame)
    assert str(search(Position.start(game), 12).action) == "pair(2,2)"


def test_only_a_player_who_is_to_move_can_search(pig):
    with pytest.raises(InputError, match="`bob` is not to move"):
        Planner(pig.game).search(pig, "bob", Budget(10))


@pytest.mark.parametrize("engine", ["native", "clingo"])
def test_paired_playouts_throw_the_same_dice_whatever_is_played(engine):
    start = Position.start(load_game("pig", (), engine)).changed({"score(bob)": -500})
    states = np.array([start.row, start.changed({"phase": "rolling"}).row, start.row])
    pairing = Pairing(np.array([0, 0, 3]), horizon=8)
    played = start.game.playout(states, np.full(3, 7), max_steps=99, record=True, pairing=pairing)
    one, other, late = (moves[moves[:, -1] != NO_MOVE, -1].tolist() for moves in played.moves)
    assert len(one) == 8
    assert (other, late) == (one, one[3:])


def test_the_tree_throws_the_dice_that_a_playout_would(write):
    twins = """
        player(solo).
        init(waits, none). init(throws, 0). init(total, 0).
        option(solo, wait(0; 3)) :- holds(waits, none).
        set(waits, N, chosen) :- does(solo, wait(N)).
        option(solo, idle) :- holds(waits, 1..3).
        add(waits, -1, idled) :- does(solo, idle).
        chance(1..6, 1) :- holds(waits, 0).
        add(total, Pips, thrown; throws, 1, thrown) :- does(chance, Pips).
        terminal :- holds(throws, 4).
        goal(solo, Total) :- holds(total, Total).
    """
    one, other = search(Position.start(load_game(write("twins.lp", twins))), 400).candidates
    assert (one.value, other.error) == (other.value, 0)


# A gamble pays 0 or 100, and `prefer` likes to settle for a sure prize.
WAGER = """
    player(solo).
    init(prize, none).
    option(solo, (settle; gamble)) :- holds(prize, none).
    set(prize, {sure}, settled) :- does(solo, settle).
    set(prize, pending, gambled) :- does(solo, gamble).
    chance((0; 100), 1) :- holds(prize, pending).
    set(prize, Prize, drawn) :- does(chance, Prize).
    terminal :- holds(prize, 0..100).
    goal(solo, Prize) :- terminal, holds(prize, Prize).
    prefer(solo, settle, 1).
"""


def wager(write, sure):
    return Position.start(load_game(write("wager.lp", WAGER.format(sure=sure))))


def test_luck_seldom_displaces_the_favourite(write):
    start = wager(write, 52)

    def gambles(**settings):
        return sum(search(start, 32, seed, **settings).action == "gamble" for seed in range(60))

    assert gambles() <= 4 < 15 <= gambles(evidence=0)


@pytest.mark.parametrize(("sure", "best"), [(10, "gamble"), (90, "settle")])
def test_a_clear_choice_ends_the_search_early(write, sure, best):
    decision = search(wager(write, sure), 10_000)
    assert decision.action == decision.candidates[0].action == best
    assert decision.simulations < 300
