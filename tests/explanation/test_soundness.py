"""Every proof is checked, step by step, against the whole answer set that clingo gives."""

import graphlib
import random

import pytest

from ruleshift.asp.engines import load_game
from ruleshift.asp.language.evaluation import all_values
from ruleshift.asp.language.overlays import is_join
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Literal
from ruleshift.asp.position import Position
from ruleshift.asp.rules import input_facts
from ruleshift.asp.terms import compound, order, signature
from ruleshift.reasoner.explanation.proofs import Kind
from ruleshift.reasoner.explanation.prover import Prover
from ruleshift.reasoner.explanation.scene import Scene, pattern_of, term_of
from ruleshift.reasoner.explanation.summary import summary

NETWORK = """
player(cutter). node(1..5).
init(link(A, B), up) :- node(A), node(B), A != B, |A - B| < 3.
option(cutter, cut(A, B)) :- holds(link(A, B), up).
set(link(A, B), down, cut) :- does(_, cut(A, B)).
path(A, B) :- holds(link(A, B), up).
path(A, C) :- path(A, B), path(B, C).
even(1).
odd(B) :- even(A), holds(link(A, B), up).
even(B) :- odd(A), holds(link(A, B), up).
hub(A) :- node(A), path(A, B) : node(B).
lonely(A) :- node(A), not path(A, _), not not node(A).
patchy(A) :- node(A), not path(A, 1..5).
busiest(Most) :- Most = #max { Count : fans(_, Count) }.
fans(A, Count) :- node(A), Count = #count { B : holds(link(B, A), up) }.
middling :- 2 <= #sum { A : hub(A) } <= 9.
terminal :- not holds(link(_, _), up).
goal(cutter, 0).
"""
SAMPLED = 50


def random_steps(game, seed, count, stride):
    """Some positions of a random game, each with the move that was made from it."""
    dice, position = random.Random(seed), Position.start(game)
    for number in range(count * stride):
        choices = position.legal() or {"chance": list(position.outcomes())}
        if position.terminal:
            yield position, {}
            return
        move = {mover: dice.choice(actions) for mover, actions in choices.items()}
        if number % stride == stride - 1:
            yield position, move
        position = position.after(move)


def holds(model, condition, binding):
    return next(model.satisfying(condition, binding), None) is not None


def check_true(node, model, inputs):
    if node.kind is Kind.INPUT:
        assert term_of(node.atom) in inputs
        return
    rule = node.rule
    assert not is_join(rule)
    assert (node.kind is Kind.FACT) == (not rule.body)
    assert all(holds(model, condition, node.binding) for condition in rule.body)
    heads = {compound(rule.head.name, *args) for args in all_values(rule.head.args, node.binding)}
    assert heads <= model.atoms
    if node.atom.name not in ("was", "retract"):
        own = {compound(node.atom.name, *args) for args in all_values(rule.head.args, node.binding)}
        assert term_of(node.atom) in own
    assert len(node.children) == len(rule.body)
    for condition, child in zip(rule.body, node.children, strict=True):
        assert child.holds
        if isinstance(condition, Literal) and child.atom.name == condition.atom.name:
            assert holds(model, Literal(child.atom, condition.negations), {})


def check_miss(node, model):
    failing = [child for child in node.children if not child.holds]
    assert bool(failing) == (next(model.solutions(node.rule.body, node.binding), None) is None)
    written = {str(condition): condition for condition in node.rule.body}
    for child in failing:
        if child.atom is None:
            assert not holds(model, written[child.claim], node.binding)
        elif child.atom.name != "was":
            assert any(model.matching(child.atom, {})) == (child.kind is Kind.NEGATION)


def check(roots, model, inputs):
    """Returns how many rule instances and misses were checked."""
    graph, pending = {}, list(roots)
    while pending:
        if (node := pending.pop()) not in graph:
            graph[node] = node.children
            pending += node.children
    for node in graphlib.TopologicalSorter(graph).static_order():
        assert not node.claim.startswith(("_was", "_gone", "_said"))
        if node.kind in (Kind.INPUT, Kind.FACT, Kind.RULE):
            check_true(node, model, inputs)
        elif node.kind is Kind.MISS:
            check_miss(node, model)
    return [sum(node.kind is kind for node in graph) for kind in (Kind.RULE, Kind.MISS)]


def false_goals(model, predicates, dice):
    """True atoms with one argument swapped for another's, and predicates with no true atom."""
    for predicate in predicates:
        if not (rows := model.rows(predicate)):
            yield Atom(predicate[0], (ANONYMOUS,) * predicate[1])
        elif predicate[1]:
            args = [dice.choice(rows)[place] for place in range(predicate[1])]
            if (atom := compound(predicate[0], *args)) not in model:
                yield pattern_of(atom)


@pytest.mark.parametrize(
    ("game", "overlays", "count", "stride"),
    [
        ("pig", [], 6, 3),
        ("pig", ["inherited_pot", "low_target", "minimum_pot", "banking_fee"], 12, 3),
        ("network", [], 5, 3),
        ("harbour", ["cargo_duty", "second_price"], 2, 9),
        ("monopoly-classic", ["rent_relief"], 1, 8),
    ],
)
def test_proofs_and_why_nots_of_random_positions_are_sound(write, game, overlays, count, stride):
    game = load_game(
        write("network.lp", NETWORK) if game == "network" else game, overlays, "clingo"
    )
    rules, dice = game.rules, random.Random(1)
    predicates = sorted({r.head.signature for r in rules.program if r.head.name[0] != "_"})
    for position, move in random_steps(game, 7, count, stride):
        model = rules.model(position.state, move, predicates)
        prover = Prover(Scene(rules, position.state, move, predicates))
        true = sorted((atom for atom in model.atoms if signature(atom) in predicates), key=order)
        false = list(false_goals(model, predicates, dice))
        roots = [
            *map(prover.why, dice.sample(true, min(SAMPLED, len(true)))),
            *map(prover.why_not, dice.sample(false, min(SAMPLED, len(false)))),
        ]
        instances, misses = check(roots, model, set(input_facts(position.state, move)))
        assert min(instances, misses) > 0
        assert all(0 < len(list(summary(root, "Verdict."))) <= 40 for root in roots)
