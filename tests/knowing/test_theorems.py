"""The theorems of knowledge-oriented search, on random trees, against every pure strategy."""

from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import prod
from random import Random

import brute_force as brute
import pytest
from modelling import modelled

from ruleshift import Knowledge, Suspicion, parse_tree, solve
from ruleshift.planners.trees import equilibria
from ruleshift.planners.trees.decided import Decided
from ruleshift.planners.trees.searches import Search, Searches
from ruleshift.planners.trees.table import play_of

TREES = 60
MOST_PROFILES = 400
NOTHING = Knowledge(("A", "B"))
at_level = cache(NOTHING.at_level)
told = cache(NOTHING.told)


class Sample:
    """One tree for both sides, with the product's moves in the terms of brute force."""

    def __init__(self, plain, ties="first", players="AB"):
        self.plain, self.height = plain, brute.height(plain)
        self.tree = parse_tree(brute.written(plain), tuple(players))
        self.searches = Searches(self.tree, ties)
        self.paths, self.subtrees = zip(*brute.nodes(plain), strict=True)

    def play(self, name, seat=0):
        return play_of(self.searches, Search.named(name), seat)

    def moves(self, play, seat=None):
        return {
            self.paths[at]: self.paths[play.moves[at]][-1]
            for at, node in enumerate(self.tree.nodes)
            if node.mover >= 0 and seat in (None, node.mover)
        }

    def strategy(self, name, seat):
        return self.moves(self.play(name, seat), seat)

    def worst(self, moves, seat, trusted, rational):
        """Against every opponent who follows some of these profiles at the trusted nodes."""
        own = {
            path: pick
            for path, pick in moves.items()
            if self.subtrees[self.paths.index(path)][0] == seat
        }
        fixed = [path for at, path in enumerate(self.paths) if trusted(at)]
        return min(
            brute.played(self.plain, other | own)[seat]
            for other in brute.strategies(self.plain, 1 - seat)
            if all(
                any(other[path] == each[path] for each in rational) for path in other.keys() & fixed
            )
        )


def samples(seed, count=TREES, ties="first", players="AB", **kind):
    """Trees of heights 2 to 5, of which half have ties."""
    random = Random(seed)
    while count:
        tied = ties == "unknown" or count % 2 == 0
        plain = brute.random_tree(
            random, 2 + count // 2 % 4, ties=tied, players=len(players), **kind
        )
        widths = (len(sub) - 1 for _, sub in brute.nodes(plain) if isinstance(sub, list))
        if prod(widths) <= MOST_PROFILES:
            count -= 1
            yield Sample(plain, ties, players)


@pytest.mark.parametrize("irregular", [False, True])
def test_minimax_finds_the_security_level_and_each_mstar_answers_the_last(irregular):
    for each in samples(1, irregular=irregular):
        assert each.play("minimax").expected[0] == brute.security(each.plain, 0)
        for order in range(1, 7):
            theirs = each.strategy(f"mstar-{order - 1}", 1)
            result = brute.played(each.plain, each.strategy(f"mstar-{order}", 0) | theirs)
            assert result == each.play(f"mstar-{order}").expected
            assert result[0] == brute.best_reply(each.plain, 0, theirs)
        assert each.play("om") == each.play("mstar-1")


def test_mstar_one_short_of_the_height_is_mh():
    for each in samples(2):
        assert each.play(f"mstar-{each.height - 1}").expected == each.play("mh").expected


@pytest.mark.parametrize("order", range(7))
def test_two_short_is_not_always(order):
    random = Random(order)
    trees = (Sample(brute.random_tree(random, order + 2, ties=False)) for _ in range(5000))
    assert any(each.play(f"mstar-{order}").expected != each.play("mh").expected for each in trees)


@pytest.mark.parametrize("irregular", [False, True])
def test_the_mh_strategies_are_mutual_best_replies_worth_the_security_level(irregular):
    for each in samples(3, irregular=irregular):
        result = each.play("mh").expected
        for seat in (0, 1):
            assert result[seat] == brute.best_reply(each.plain, seat, each.strategy("mh", 1 - seat))
            assert result[seat] >= brute.security(each.plain, seat)


def test_a_level_decides_the_heights_up_to_it_and_the_mover_needs_one_less():
    for number, each in enumerate(samples(4, 20)):
        level = number % 5
        decided = Decided(each.tree, at_level(level))
        for at, sub in enumerate(each.subtrees):
            assert (at in decided.nodes) == (brute.height(sub) <= level)
            if isinstance(sub, list):
                assert decided.foresees(sub[0], at) == (brute.height(sub) <= level + 1)


def test_what_a_node_is_said_to_lack_decides_it_and_all_of_it_is_needed():
    for each in samples(14, 8, irregular=True):
        missing = Decided(each.tree, NOTHING).reason.missing
        for count in range(len(missing) + 1):
            knowledge = told(" & ".join(["E_A", *missing[:count]]))
            assert (0 in Decided(each.tree, knowledge).nodes) == (count == len(missing))


def test_one_level_short_of_the_height_makes_mh_optimal():
    for each in samples(5, 20):
        knowledge = told(f"f(A, {each.height - 1})")
        decided = Decided(each.tree, knowledge)
        theirs = each.searches.hybrid(1, lambda at, decided=decided: decided.foresees(1, at))
        (outcome,) = solve(each.tree, knowledge, ["mh"], ties="first").outcomes
        assert outcome.realised == outcome.expected
        assert outcome.guaranteed == brute.best_reply(each.plain, 0, each.moves(theirs, 1))


@pytest.mark.parametrize("irregular", [False, True])
def test_the_hybrid_rises_from_minimax_to_mh_and_its_value_is_guaranteed(irregular):
    for each in samples(6, irregular=irregular):
        plays = [each.play(f"hybrid-{level}") for level in range(each.height + 1)]
        values = [play.expected[0] for play in plays]
        assert values[0] == brute.security(each.plain, 0)
        assert values[-1] == each.play("mh").expected[0]
        assert all(low <= high for low, high in pairwise(values))
        rational = [each.moves(each.play("mh"))]
        for level, play in enumerate(plays):
            low = [brute.height(sub) <= level for sub in each.subtrees]
            assert each.worst(each.moves(play), 0, low.__getitem__, rational) == values[level]


def test_decide_is_sound():
    """Where a world lacks an evaluation, its owner wants the opposite of what they really do."""
    random = Random(13)

    def foreseen(worlds, seat, world, tree):
        """The one leaf that the player can be sure of, if there is one."""
        leaves = {reached(worlds, each, tree) for each in worlds.alike(seat, world)}
        return leaves.pop() if len(leaves) == 1 else None

    def reached(worlds, world, tree):
        if isinstance(tree, tuple):
            return tree
        mover, *children = tree
        leaves = [foreseen(worlds, mover, world, child) for child in children]
        sign = 1 if worlds.true(f"E_{'AB'[mover]}", world) else -1
        return None if None in leaves else max(leaves, key=lambda leaf: sign * leaf[mover])

    for each in samples(13, 30):
        worlds = brute.random_worlds(random, random.randint(2, 6))
        for at in Decided(each.tree, modelled(worlds)).nodes:
            agreed = {foreseen(worlds, seat, 0, each.subtrees[at]) for seat in (0, 1)}
            assert agreed == {Sample(each.subtrees[at]).play("mh").expected}


def test_with_any_knowledge_both_players_secure_their_values():
    random = Random(7)
    for each in samples(7, irregular=True):
        worlds = brute.random_worlds(random, random.randint(2, 6))
        seen = [
            [brute.knows([seat], sub, worlds.chain) for sub in each.subtrees] for seat in (0, 1)
        ]
        induction = each.play("mh")
        plays = [each.searches.hybrid(seat, seen[seat].__getitem__) for seat in (0, 1)]
        for seat, play in enumerate(plays):
            for at in filter(seen[seat].__getitem__, each.tree.upwards):
                assert play.moves[at] == induction.moves[at]
        result = brute.played(each.plain, each.moves(plays[0], 0) | each.moves(plays[1], 1))
        assert result == each.searches.result(plays)
        for seat in (0, 1):
            assert result[seat] >= plays[seat].expected[seat] >= brute.security(each.plain, seat)


@pytest.mark.parametrize(("scheme", "level"), [("evaluations", 1), ("strategy", 2)])
def test_either_announcement_brings_both_to_mh_as_the_advice_says(scheme, level):
    silent = told(f"f(A, {level})")
    announced = silent.announcing(scheme)
    for each in samples(8, 10):
        solution = solve(each.tree, announced, ["kop", "hybrid"], ties="first")
        assert len(solution.decided) == len(each.tree.nodes)
        assert {outcome.realised for outcome in solution.outcomes} == {each.play("mh").expected}
        if advice := solve(each.tree, silent, ["kop"], ties="first").counsel:
            assert advice.after == solution.outcomes[0]


@pytest.mark.parametrize("most", [equilibria.MAX_OUTCOMES, 1], ids=["exact", "sampled"])
@pytest.mark.parametrize("irregular", [False, True])
def test_unknown_ties(irregular, most, monkeypatch):
    monkeypatch.setattr(equilibria, "MAX_OUTCOMES", most)
    for each in samples(9, TREES // 2, "unknown", irregular=irregular):
        profiles = list(brute.equilibria(each.plain))
        payoffs = {brute.played(each.plain, moves) for moves in profiles}
        induction, hybrid = each.play("mh"), each.play("hybrid-9")
        assert induction.expected in payoffs
        assert brute.played(each.plain, each.moves(induction)) == induction.expected
        assert hybrid.expected[0] >= brute.security(each.plain, 0)
        for play in (induction, hybrid, each.play("om")):
            stated = each.searches.guarantee(0, play, lambda at: True)[0]
            worst = each.worst(each.moves(play), 0, lambda at: True, profiles)
            assert stated <= worst
            assert play is not hybrid or stated == play.expected[0]
        if most > 1 and not irregular:
            stated = each.searches.guarantee(0, induction, lambda at: True)[0]
            safest = max(each.worst(moves, 0, lambda at: True, profiles) for moves in profiles)
            assert stated >= safest


def test_three_players():
    for each in samples(10, TREES // 2, "unknown", "ABC", irregular=True):
        payoffs = {brute.played(each.plain, moves) for moves in brute.equilibria(each.plain, 3)}
        assert each.play("mh").expected in payoffs
        others = [
            second | third
            for second in brute.strategies(each.plain, 1)
            for third in brute.strategies(each.plain, 2)
        ]
        assert each.play("minimax").expected[0] == max(
            min(brute.played(each.plain, own | other)[0] for other in others)
            for own in brute.strategies(each.plain, 0)
        )


def test_problog_gives_each_move_the_value_of_the_best_strategy_that_starts_with_it():
    odds = {0: Fraction(1, 5), 1: Fraction(1, 2), 3: Fraction(3, 10)}
    suspicions = [Suspicion(told(f"f(B, {level})"), odds[level]) for level in (1, 3)]
    for each in [*samples(11, 8), *samples(12, 12, irregular=True)]:
        theirs = {}
        for level in odds:
            decided = Decided(each.tree, told(f"f(B, {level})"))
            play = each.searches.hybrid(1, lambda at, decided=decided: decided.foresees(1, at))
            theirs[level] = each.moves(play, 1)
        best = {}
        for own in brute.strategies(each.plain, 0):
            value = sum(odds[n] * brute.played(each.plain, own | theirs[n])[0] for n in odds)
            move = str(own[()]) if () in own else None
            best[move] = max(best.get(move, value), value)
        found = solve(each.tree, NOTHING, ["kop"], suspicions=suspicions).prospects
        assert {one.move: one.value for one in found} == pytest.approx(best)
        assert [sum(one.endings.values()) for one in found] == pytest.approx([1] * len(found))
