"""The rule files of `kb/epistemic/`, against a direct model checker."""

import math
from itertools import product
from random import Random

import pytest
from brute_force import (
    NAMES,
    Worlds,
    chain_formula,
    knows,
    nodes,
    random_formula,
    random_tree,
    random_worlds,
    spelt,
    written,
)
from modelling import modelled

from ruleshift import InputError, Knowledge, parse_tree
from ruleshift.planners.trees.decided import Decided

ROUNDS = 15
NOTHING = Knowledge(("A", "B"))


def as_worlds(countermodel):
    data = countermodel.as_json()
    cells = [[world.cells[seat] for world in countermodel.worlds] for seat in range(2)]
    return Worlds(dict(enumerate(map(set, data["worlds"].values()))), cells)


def true_formula(random, worlds, size):
    formula = random_formula(random, size, len(worlds.cells))
    return formula if worlds.true(formula) else ("not", formula)


def test_truth_in_a_model_before_and_after_announcements():
    random = Random(1)
    for _ in range(ROUNDS):
        players = random.choice([2, 3])
        worlds = random_worlds(random, random.randint(2, 7), players)
        knowledge = modelled(worlds)
        for _ in range(2):
            for size in (2, 4, 6):
                formula = random_formula(random, size, players)
                assert knowledge.ask(spelt(formula)).follows == worlds.true(formula)
            said = true_formula(random, worlds, 2)
            knowledge, worlds = knowledge.announcing(spelt(said)), worlds.announced(said)


def test_what_follows_is_true_in_models_and_a_countermodel_is_one():
    random, verdicts = Random(2), set()
    for _ in range(ROUNDS):
        before = random_worlds(random, random.randint(2, 6))
        given = [true_formula(random, before, size) for size in (2, 3)]
        said = [true_formula(random, before, 2)] * random.randrange(2)
        knowledge = NOTHING.told(spelt(given[0])).told(spelt(given[1]))
        knowledge = knowledge.announcing(spelt(said[0])) if said else knowledge
        after = before.announced(*said) if said else before
        # One that is false in a model of the premises must get a countermodel.
        for question in (("not", true_formula(random, after, 3)), true_formula(random, after, 2)):
            verdict = knowledge.ask(spelt(question))
            verdicts.add(verdict.follows)
            if verdict.follows:
                assert after.true(question)
                continue
            model = as_worlds(verdict.countermodel)
            assert all(map(model.true, given + said))
            assert not (model.announced(*said) if said else model).true(question)
            for seat, world in product(range(2), model.atoms):
                own = f"E_{NAMES[seat]}"
                assert model.true(("->", own, ("K", seat, own)), world)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("formula", "valid"),
    [
        ("K_A p & K_A (p -> q) -> K_A q", True),
        ("K_A p -> p", True),
        ("K_A p -> K_A K_A p", True),
        ("¬K_A p → K_A ¬K_A p", True),
        ("C p <-> p & K_A C p & K_B C p", True),
        ("C (p -> K_A p & K_B p) -> p -> C p", True),
        ("K_A E_A & K_B S_B", True),
        ("f(A, 3) -> f(B, 2) & K_AK_BK_AE_B", True),
        ("f(A, 2) <-> K_A E_B & K_A K_B E_A", True),
        # The second axiom, as the slides print it, would make every truth known.
        ("K_A p & (K_A p -> q) -> K_A q", False),
        ("K_B K_A E_A", False),
        ("K_A K_B E_A -> K_A E_B", False),
        ("f(A, 6) & f(B, 6) -> C E_A", False),
    ],
)
def test_validities(formula, valid):
    assert NOTHING.ask(formula).follows == valid


def test_a_chain_is_the_rung_that_it_normalises_to():
    random = Random(3)
    for _ in range(5):
        owner, seats = random.randrange(2), [random.randrange(2) for _ in range(7)]
        merged = [*seats, owner]
        rung = sum(map(int.__ne__, merged, merged[1:]))
        knowledge = NOTHING.told(spelt(chain_formula(seats, owner)))
        for ladder, length in ((owner, rung), (owner, rung + 1), (1 - owner, 1)):
            chain = chain_formula([(ladder + n) % 2 for n in range(length, 0, -1)], ladder)
            assert knowledge.ask(spelt(chain)).follows == ((ladder, length) == (owner, rung))


def foreseen(tree, knowledge):
    decided = Decided(parse_tree(written(tree), knowledge.players), knowledge)
    seats = range(len(knowledge.players))
    return [[decided.foresees(seat, at) for seat in seats] for at, _ in enumerate(nodes(tree))]


def test_decide_in_a_model():
    random = Random(4)
    for _ in range(ROUNDS):
        worlds = random_worlds(random, random.randint(2, 9))
        tree = random_tree(random, 5, ties=True, irregular=True)
        wanted = [[knows([seat], sub, worlds.chain) for seat in (0, 1)] for _, sub in nodes(tree)]
        assert foreseen(tree, modelled(worlds)) == wanted


def test_decide_from_formulas_uses_just_the_chains_that_follow():
    random = Random(5)
    tree = random_tree(random, 2, ties=True, mover=1)
    chains = ["K_A E_B", "K_B E_A", "K_A K_B E_A", "K_B K_A E_B", "C E_A"]
    for _ in range(ROUNDS // 5):
        one, two, three = random.sample(chains, 3)
        knowledge = NOTHING.told(f"{one} & ({two} | {three})").announcing(f"{two} -> {three}")
        answers = {}

        def holds(seats, knowledge=knowledge, answers=answers):
            if (text := spelt(chain_formula(seats, seats[-1]))) not in answers:
                answers[text] = knowledge.ask(text).follows
            return answers[text]

        wanted = [[knows([seat], sub, holds) for seat in (0, 1)] for _, sub in nodes(tree)]
        assert foreseen(tree, knowledge) == wanted


@pytest.mark.parametrize("level", range(4))
def test_decide_for_three_players_at_a_whole_level(level):
    tree = random_tree(Random(level), 5, ties=True, players=3, irregular=True)

    def holds(seats):
        return sum(map(int.__ne__, seats, seats[1:])) <= level

    wanted = [[knows([seat], sub, holds) for seat in range(3)] for _, sub in nodes(tree)]
    assert foreseen(tree, Knowledge(tuple(NAMES)).at_level(level)) == wanted


def test_levels_are_the_same_whether_stated_or_worked_out():
    for stated, levels in (("f(A, 4)", [4, 3]), ("f(B, 1)", [0, 1]), ("f(A, 11)", [11, 10])):
        assert NOTHING.told(stated).levels.levels == levels
        assert NOTHING.told(f"{stated} & p").levels.levels == levels
    assert NOTHING.told("C E_A & C E_B").levels.levels == [math.inf] * 2
    assert NOTHING.at_level(10**9).levels.levels == [10**9] * 2


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: NOTHING.told("K_A not E_B"), "cannot be true"),
        (lambda: NOTHING.told("not K_A E_A"), "cannot be true"),
        (lambda: NOTHING.told("K_A K_B E_A").told("not K_B E_A"), "contradicts"),
        (lambda: NOTHING.told("not f(B, 1)").at_level("common"), "contradicts"),
        (lambda: NOTHING.at_level(-1), "is not a level"),
        (lambda: NOTHING.told("p").announcing("not p"), "is false"),
        (lambda: NOTHING.announcing("E_B", "A"), "without knowing it"),
        (lambda: NOTHING.announcing("evaluations"), "takes level 1, and A has 0"),
        (lambda: NOTHING.announcing("evaluation"), "Did you mean `evaluations`"),
        (lambda: NOTHING.at_level(1).announcing("strategy", "B"), "takes level 2, and B has 1"),
        (lambda: Knowledge(tuple(NAMES)).at_level(2).announcing("strategy"), "two players"),
        (lambda: NOTHING.at_level(51).told("p"), "limited to 50"),
        (lambda: NOTHING.ask("K_Z p"), "unknown player `Z`"),
        (lambda: NOTHING.ask("k_a e_b"), "unexpected `k_a`"),
        (lambda: NOTHING.ask("(p & q"), "not closed"),
        (lambda: NOTHING.ask("K_A"), "ends too soon"),
        (lambda: NOTHING.ask("not " * 500 + "p"), "limit of 60"),
        (lambda: modelled(Worlds({0: {"E_A"}, 1: set()}, [[0, 0], [0, 1]])), "its owner confuses"),
        (lambda: modelled(Worlds({0: {"p"}, 1: set()}, [[0, 0], [0, 1]])).told("K_A p"), "false"),
        (lambda: modelled(Worlds({0: {"E_A"}}, [[0], [0]])).levels, "lacks an evaluation"),
        (lambda: modelled(Worlds({0: {"rain"}}, [[0], [0]])).ask("rian"), "Did you mean `rain`"),
    ],
)
def test_refusals(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()
