"""Edits change only their own lines, however the model is laid out."""

import difflib
from pathlib import Path

import pytest

from ruleshift.asp.language.syntax import Comparison, Variable
from ruleshift.planners.adaptation.edits import Insert, Learn, Move, Place, Remove, Require, Retune
from ruleshift.planners.adaptation.facts import Facts
from ruleshift.planners.adaptation.guards import Guard
from ruleshift.planners.adaptation.means import Means
from ruleshift.planners.adaptation.numbers import numbers_of
from ruleshift.planners.adaptation.patterns import Patterns, families
from ruleshift.planners.tasks.conditions import bodies
from ruleshift.redesign.reading import parse_model
from ruleshift.redesign.rewriting import edited

BLOCK = """\
# Mine.
game: pig  # The dice game.
constants:
    enough: 20  # By trial.
tasks:
    win:
        loop:
        # First things first.
        - keep
        - dare if holds(pot, Pot), Pot < 30  # Nearly always.

    keep:
        given: >
            holds(pot, Pot),
            Pot >= enough
        do: bank

    dare:
        do: roll"""
FLOW = """\
{game: pig, with: [], constants: {enough: 20}, tasks: {
  win: {loop: [keep, "dare if holds(pot, Pot), Pot < 30"]},
  keep: {given: [holds(pot, Pot), Pot >= enough], do: bank}, dare: {do: roll}}}
"""
GUARD = Guard((Comparison(Variable("Me"), "!=", "bob"),))


def at(position):
    return Place("win", "win", "start", position)


@pytest.fixture(params=[BLOCK, FLOW], ids=["block", "flow"])
def file(request):
    return parse_model(request.param, Path("mine.yaml"))


def steps(file):
    return [step.task for step in file.model.root.steps]


def test_inserting_learning_and_moving(file):
    changes = [Insert(Means("bank", GUARD.conditions), at(2)), Move(at(1), at(0)), Learn()]
    new = edited(file, changes, ["low_target"])
    assert steps(new) == ["dare", "keep", "bank"]
    assert new.model.root.steps[0].when.text == "holds(pot, Pot), Pot < 30"
    assert new.model.named["bank"].given.text == "Me != bob"
    assert [layer.name for layer in new.model.overlays] == ["low_target"]


def test_guarding(file):
    new = edited(file, [Require("keep", GUARD), Require("dare", GUARD)]).model
    assert new.named["keep"].given.text == "holds(pot, Pot), Pot >= enough, Me != bob"
    assert new.named["dare"].given.text == "Me != bob"


@pytest.mark.parametrize(
    "given",
    [
        "|\n            holds(pot, Pot),  % So far.\n            Pot >= 9  % Enough.",
        "['holds(pot, Pot) % So far.', 'Pot >= 9 % Enough.']",
        "['holds(score(Rival), 0) : rival(Me, Rival)', 'winner(Any) : player(Any)']",
        "'holds(pot, 9), holds(score(Rival), 0) : rival(Me, Rival)'",
    ],
)
def test_no_condition_swallows_the_next(given):
    file = parse_model(f"{BLOCK}\n        given: {given}\n", Path("mine.yaml"))
    query = edited(file, [Require("dare", GUARD)]).model.named["dare"].given
    (body,) = bodies(query.text, query.location)
    assert (len(body), body[-1]) == (3, *GUARD.conditions)


@pytest.mark.parametrize("move", [Move(at(1), at(0)), Move(at(0), at(2))])
def test_a_step_moves_with_its_comments(move):
    lines = BLOCK.split("\n")
    new = edited(parse_model(BLOCK, Path("mine.yaml")), [move])
    assert new.text.split("\n") == [*lines[:7], lines[9], *lines[7:9], *lines[10:]]


def test_retuning_touches_only_the_numbers(file):
    new = edited(file, [Retune(number, 7) for number in numbers_of(file.model)])
    assert new.text == file.text.replace("20", "7").replace("30", "7")


def test_a_removed_task_takes_its_constant_along(file):
    new = edited(file, [Remove(at(0))])
    assert (list(new.model.named), new.model.constants) == (["win", "dare"], {})


def test_an_insertion_keeps_every_line_and_the_indentation():
    file = parse_model(BLOCK, Path("mine.yaml"))
    new = edited(file, [Insert(Means("bank"), at(0))])
    changed = [e for e in difflib.ndiff(BLOCK.split("\n"), new.text.split("\n")) if e[0] in "+-"]
    assert changed == ["+         - bank", "+ ", "+     bank:", "+         do: bank", "+ "]
    assert "# First things first.\n        - keep" in new.text


def test_the_first_place_is_tried_last_where_a_rival_stands_further_down():
    facts, model = Facts(), parse_model(BLOCK, Path("mine.yaml")).model
    win, keep, dare = (facts.handle("task", task, task.name) for task in model.tasks)
    means, loop = facts.handle("means", Means("bank")), facts.handle("list", at(0))
    for position, task in enumerate([keep, dare]):
        facts.add("step", facts.handle("step", at(position)), loop, position + 1, task)
    for fact in [
        *[("task", win), ("list", loop, win, "loop"), ("kind", means, "bank")],
        *[("serves", means, win, 1, "why"), ("available", means, win)],
        *[("spends", means, "pot"), ("spends", dare, "pot")],
    ]:
        facts.add(*fact)
    tried = [[each.edits[0].gap for each in x] for x in families(Patterns().proposals(facts))]
    assert tried == [[at(1)], [at(0)]]
