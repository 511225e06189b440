"""Mistakes in a task model. Those inside a condition are left to the checks on all rules."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ruleshift.asp.checks.names import names, written
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.overlays import FIRST_OVERLAY
from ruleshift.asp.language.syntax import body_atoms
from ruleshift.asp.problems import Problem, did_you_mean
from ruleshift.asp.rules import Rules
from ruleshift.planners.tasks.conditions import bodies, free_variables, own_knowledge
from ruleshift.planners.tasks.model import END, ME, Method, Step, Task, TaskModel, is_variable
from ruleshift.reasoner.influences.clauses import events


def structure_problems(model: TaskModel) -> Iterator[Problem]:
    """What is wrong whatever the game."""
    if model.root.inputs:
        cause = f"`{model.root.name}` is the first task, so nothing can give it inputs"
        yield Problem(cause, model.root.location, "Put the task that calls it first.")
    for task in model.tasks:
        for method in task.methods:
            yield from _machine_problems(task, method)
        known = _bound_in(task, model)
        for step in task.steps:
            yield from _call_problems(step, model, known)
        for name in sorted(set(task.outputs) - known) if task.given or task.methods else ():
            remedy = "Name it in `given` or `requires`, or take it from a subtask."
            yield Problem(f"nothing gives the output `{name}` a value", task.location, remedy)


def unused(model: TaskModel) -> list[str]:
    called = {task.name for task in model.beneath(model.root.name)}
    return [task.name for task in model.tasks if task.name not in called]


def condition_problems(model: TaskModel, rules: Rules) -> Iterator[Problem]:
    """A model may read the game, and may neither change it nor ask what happens during a move."""
    game = Rules(rules.layers[:FIRST_OVERLAY])
    for rule in own_knowledge(model).rules:
        if rule.head.signature in vocabulary.PREDICATES or game.derives(rule.head.signature):
            cause = f"`{written(rule.head.signature)}` is the game's, and a model cannot change it"
            yield rule.source.problem(cause, "Give the model's own predicate another name.")
    for name in sorted(model.constants.keys() & names(*game.program)):
        cause = f"the constant `{name}` has a name that the game uses"
        yield Problem(cause, model.root.location, "Rename the constant.")
    moves = events(rules)
    for query in model.queries:
        for body in bodies(query.text, query.location):
            for atom, _ in body_atoms(*body):
                if atom.signature in moves:
                    cause = f"`{written(atom.signature)}` holds only while a move is being made"
                    yield Problem(cause, query.location, "Ask about the state.", query.text)


def _machine_problems(task: Task, method: Method) -> Iterator[Problem]:
    states = method.written
    reached = list(states)[:1]
    for name in reached:
        exits = states[name].exits
        for way in exits:
            if way.to not in states and way.to != END:
                remedy = did_you_mean(way.to, [*states, END]) or f"Name a state, or `{END}`."
                yield Problem(f"unknown state `{way.to}`", way.location, remedy)
            elif way.to in states and way.to not in reached:
                reached.append(way.to)
        if shadowed := [late for early, late in pairwise(exits) if not early.when]:
            cause = "this transition is never taken, as one before it has no condition"
            yield Problem(cause, shadowed[0].location, "Put that one last.")
    for name in states:
        if name not in reached:
            cause = f"no transition leads to the state `{name}` of `{task.name}`"
            yield Problem(cause, task.location, "A method starts in its first state.")


def _bound_in(task: Task, model: TaskModel) -> set[str]:
    known = {ME, *task.inputs}
    for query in filter(None, [task.given, *(method.requires for method in task.methods)]):
        known |= set(query.shares)
    for step in task.steps:
        if called := model.named.get(step.task):
            known |= set(step.args[len(called.inputs) :])
    return known


def _call_problems(step: Step, model: TaskModel, known: set[str]) -> Iterator[Problem]:
    if (called := model.named.get(step.task)) is None:
        remedy = did_you_mean(step.task, model.named) or "Define it under `tasks`."
        yield Problem(f"unknown task `{step.task}`", step.location, remedy)
        return
    inputs, places = len(called.inputs), [*called.inputs, *called.outputs]
    if len(step.args) not in (inputs, len(places)):
        cause = f"`{step.task}` takes {', '.join(places) or 'no arguments'}"
        yield Problem(cause, step.location, "Give its inputs, and then its outputs.", str(step))
        return
    here = known | (free_variables(step.when.text, step.location) if step.when else set())
    for name in step.args[:inputs]:
        if is_variable(name) and name not in here:
            remedy = f"Choose one, as in `{step.task}({name}) if ...`, or in the task's `given`."
            yield Problem(f"nothing gives `{name}` a value", step.location, remedy, str(step))
    for name in step.args[inputs:]:
        if not is_variable(name) or name == ME:
            cause = f"`{name}` stands for an output, so it must be a variable"
            yield Problem(cause, step.location, "Start it with a capital letter.", str(step))
