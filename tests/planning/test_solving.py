"""The search in games without chance: proofs, transpositions, symmetries and RAVE."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from ruleshift import Budget, Planner, Position, advise, load_game
from ruleshift.planners.insight import Insight, study
from ruleshift.planners.mcts.settings import Settings

# Any lattice of choices: a player steps along a rail, and many lines of play meet again.
LATTICE = """
    player(0..{players} - 1).
    init(depth, 0). init(place, 0).
    turn(Depth \\ {players}) :- holds(depth, Depth).
    option(Player, go(0..2)) :- turn(Player).
    option(Player, wait) :- player(Player), not turn(Player).
    set(depth, Depth + 1, went) :- holds(depth, Depth), Depth < 5, does(_, go(_)).
    set(place, Place + Step, went) :- holds(place, Place), Place < 9, does(_, go(Step)).
    terminal :- holds(depth, 5).
    terminal :- holds(depth, Depth), holds(place, Place), pit(Depth, Place).
    goal(Player, Pay) :- terminal, holds(place, Place), pays(Player, Place, Pay).
    {facts}
"""
# Only the lamp counts. The dials give something else to do.
LAMP = """
    player(ann; bob). rival(ann, bob; bob, ann).
    init(turn, ann). init(lamp, 0). init(clock, 0). init(dial(1..3), 0).
    option(Player, (brighten(1..2); spin(1..3))) :- holds(turn, Player).
    set(turn, Rival, moved) :- does(Player, _), rival(Player, Rival).
    set(clock, Time + 1, moved) :- holds(clock, Time), Time < 6, does(_, _).
    set(lamp, Light + By, lit) :- holds(lamp, Light), Light < 4, does(_, brighten(By)).
    set(dial(Dial), 1 - Side, spun) :- holds(dial(Dial), Side), does(_, spin(Dial)).
    won :- holds(lamp, 4).
    terminal :- holds(clock, 6).
    goal(ann, 100; bob, 0) :- won.
    goal(ann, 0; bob, 100) :- not won.
"""
# Eight presses, in any order. Most keys do harm.
PANEL = """
    player(solo).
    init(pressed(1..30), no). init(clock, 0).
    option(solo, press(Key)) :- holds(pressed(Key), no).
    set(pressed(Key), yes, pressed) :- does(solo, press(Key)).
    set(clock, Time + 1, ticked) :- holds(clock, Time), Time < 8, does(_, _).
    terminal :- holds(clock, 8).
    harm(Count) :- Count = #count { Key : holds(pressed(Key), yes), Key <= 22 }.
    goal(solo, 100 - 12 * Count) :- harm(Count), Count <= 8.
"""
# Random play flatters the traps, out of which Bob has one narrow way. The slog pays a little.
TRAPS = """
    player(ann; bob). init(way, none). init(clock, 0). init(right, 0).
    option(ann, go(trap(1..3); slog)) :- holds(way, none).
    option(bob, press(1..6)) :- holds(way, trap(_)).
    option(ann, press(1..6)) :- holds(way, slog).
    set(way, Way, gone) :- does(ann, go(Way)).
    set(clock, Time + 1, ticked) :- holds(clock, Time), Time < 9, does(_, press(_)).
    set(right, Count + 1, hit) :- holds(right, Count), Count < 9, does(_, press(6)).
    terminal :- holds(clock, 9).
    terminal :- holds(way, trap(_)), holds(clock, Time), not holds(right, Time).
    pay(100) :- holds(way, trap(_)), not holds(right, 9).
    pay(0) :- holds(way, trap(_)), holds(right, 9).
    pay(1 + Count) :- holds(way, slog), holds(right, Count).
    goal(ann, Pay; bob, 100 - Pay) :- pay(Pay).
"""
# Ann may win whenever she likes. Numbers are added, so there is no circuit to bound the goals.
DAWDLE = """
    player(ann; bob). init(prize, 0). init(rests, 0).
    option(ann, (take; rest)).
    add(prize, 1, taken) :- does(ann, take).
    add(rests, 1, rested) :- does(ann, rest).
    terminal :- holds(prize, 1).
    goal(ann, 1; bob, 0).
"""
# Listing the 300 actions takes 90,000 rule instances.
HEAVY = """
    player(ann; bob). rival(ann, bob; bob, ann). size(1..300). init(turn, ann). init(total, 0).
    option(Player, pick(Size)) :-
        holds(turn, Player), holds(total, Total), size(Size), size(Other), Size + Total >= Other.
    add(total, Size, picked) :- does(_, pick(Size)).
    set(turn, Rival, moved) :- does(Player, _), rival(Player, Rival).
    terminal :- holds(total, Total), Total > 700.
    goal(Player, 100; Rival, 0) :- holds(turn, Player), rival(Player, Rival).
"""


def lattice(write, players, seed, engine):
    random = Random(seed)
    seats = product(range(players), range(11))
    facts = [f"pays({player}, {place}, {random.choice([0, 50, 100])})." for player, place in seats]
    facts += [f"pit({depth}, {random.randrange(2 * depth)})." for depth in (2, 3, 4)]
    text = LATTICE.format(players=players, facts=" ".join(facts))
    return Position.start(load_game(write("lattice.lp", text), (), engine))


def exact_values(start, searcher):
    """Each action's value, where rivals break their ties against the searcher."""
    players = start.game.players

    def outcomes(here):
        legal = here.legal()
        mover = max(legal, key=lambda player: len(legal[player]))
        waiting = {player: actions[0] for player, actions in legal.items()}
        return mover, {each: here.after({**waiting, mover: each}) for each in legal[mover]}

    @cache
    def solved(row):
        """Every outcome that best play allows."""
        here = Position(start.game, np.array(row))
        if here.terminal:
            return {tuple(here.goals()[player] for player in players)}
        mover, following = outcomes(here)
        own, ours = players.index(mover), players.index(searcher)
        found = set()
        for picks in product(*(solved(tuple(x.row.tolist())) for x in following.values())):
            best = max((pick[own], -pick[ours]) for pick in picks)
            found |= {pick for pick in picks if (pick[own], -pick[ours]) == best}
        return found

    return {
        action: {each[players.index(searcher)] for each in solved(tuple(after.row.tolist()))}
        for action, after in outcomes(start)[1].items()
    }


@pytest.fixture(scope="module")
def noughts():
    game = load_game("tic-tac-toe")
    return Position.start(game), study(game)


@pytest.mark.parametrize(("players", "seed"), [(1, 0), (2, 1), (2, 2), (2, 3), (3, 4), (3, 5)])
def test_what_is_proved_is_what_brute_force_finds(write, players, seed):
    start = lattice(write, players, seed, "native")
    exact, planner = exact_values(start, 0), Planner(start.game)
    weighed = planner.search(start, 0, Budget(5000), seed, everything=True)
    assert all(each.proved and each.value in exact[each.action] for each in weighed.candidates)
    decision = planner.search(start, 0, Budget(5000), seed)
    assert max(exact[decision.action]) >= max(map(min, exact.values()))
    assert decision.candidates[0].proved
    assert decision.simulations < 1000


def test_a_player_who_waits_does_not_make_the_move_a_gamble(write):
    start = lattice(write, 2, 1, "native")
    decision = Planner(start.game, Settings(solver=False)).search(start, 0, Budget(200))
    assert [each.odds for each in decision.candidates] == [1, 0, 0]


def test_transpositions_and_symmetries_each_shorten_the_proof_of_a_draw(noughts):
    start, insight = noughts

    def nodes(insight, **settings):
        planner = Planner(start.game, Settings(**settings), insight=insight)
        decision = planner.search(start, "x", Budget(200_000))
        assert {(each.value, each.proved) for each in decision.candidates} == {(50, True)}
        return decision.nodes

    assert nodes(insight) < 766 < nodes(Insight()) < 5479 < nodes(Insight(), transpositions=False)


def test_a_win_is_taken_at_once_though_slower_ones_are_proved_too(noughts):
    marks = {"cell(1,1)": "x", "cell(2,2)": "x", "cell(1,2)": "o", "cell(3,2)": "o"}
    position = noughts[0].changed(marks)
    for everything in (False, True):
        decision = Planner(position.game).search(position, "x", Budget(500), everything=everything)
        assert str(decision.action) == "mark(3,3)"


def test_a_proof_survives_a_tree_that_is_nearly_full(noughts):
    position = noughts[0].changed({"cell(1,1)": "x", "cell(1,2)": "x", "cell(2,2)": "o"})
    position = position.changed({"turn": "o"})
    decision = Planner(position.game, Settings(memory=8000)).search(position, "o", Budget(3000))
    assert (str(decision.action), decision.bytes_used <= 8000) == ("mark(1,3)", True)


def test_moves_in_a_factor_that_does_not_matter_count_as_one(write):
    start = Position.start(load_game(write("lamp.lp", LAMP)))
    whole = Planner(start.game).search(start, "ann", Budget(5000))
    factored = Planner(start.game, insight=study(start.game)).search(start, "ann", Budget(5000))
    assert (len(whole.candidates), len(factored.candidates)) == (5, 3)
    assert factored.candidates[0].value == whole.candidates[0].value
    assert factored.nodes < whole.nodes
    assert whole.candidates[0].proved
    assert not factored.candidates[0].proved


def test_rave_learns_of_an_action_from_playouts_that_took_it_later(write):
    start = Position.start(load_game(write("panel.lp", PANEL)))

    def best_line(rave):
        planner = Planner(start.game, Settings(rave=rave))
        found = (planner.search(start, "solo", Budget(600), seed) for seed in range(5))
        return np.mean([decision.candidates[0].value for decision in found])

    assert best_line(rave=4) > best_line(rave=0) + 10


def test_a_dropped_action_returns_when_those_that_beat_it_are_proved_to_lose(write):
    start = Position.start(load_game(write("traps.lp", TRAPS)))
    for simulations in (400, 500):
        decision = Planner(start.game).search(start, "ann", Budget(simulations), everything=True)
        assert str(decision.action) == "go(slog)"
        assert all(0 <= each.value <= 100 for each in decision.candidates)


def test_a_win_is_not_put_off_because_it_will_keep(write):
    start = Position.start(load_game(write("dawdle.lp", DAWDLE)))
    assert Planner(start.game).search(start, "ann", Budget(100)).action == "take"


def test_where_moves_are_costly_the_budget_comes_before_trying_every_action(write, monkeypatch):
    monkeypatch.setattr("ruleshift.planners.advice.study", lambda *_: Insight())
    start = Position.start(load_game(write("heavy.lp", HEAVY)))
    advice = advise(start, budget=Budget(moves=40))
    assert advice.simulations < 40
    assert len(advice.alternatives) == 300
    assert advice.alternatives[0].visits
    assert "actions untried" in advice.notes[0]
