"""Adds to the findings the facts about the model as it now stands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from ruleshift.asp.language.evaluation import may_equal, may_unify
from ruleshift.asp.language.printing import readable
from ruleshift.asp.language.syntax import Expression, variables
from ruleshift.asp.terms import Term, Text
from ruleshift.planners.adaptation.costs import spends
from ruleshift.planners.adaptation.edits import Place, is_task_for
from ruleshift.planners.adaptation.facts import Facts, task_term
from ruleshift.planners.adaptation.findings import Findings
from ruleshift.planners.adaptation.inquiry import action_of
from ruleshift.planners.adaptation.means import Means, offered
from ruleshift.planners.adaptation.numbers import numbers_of
from ruleshift.planners.tasks.model import TaskModel
from ruleshift.planners.tasks.series import Sample


class Situation:
    def __init__(self, findings: Findings) -> None:
        self._findings, self._inquiry = findings, findings.inquiry
        self._spends = cache(lambda action: spends(self._inquiry, action))
        self._offered = cache(lambda action: _by_parent(offered(self._inquiry, action)))
        self._sampled = _by_parent(self._inquiry.samples)

    def facts(self, model: TaskModel, *, informed: bool, felt: bool) -> Facts:
        facts = self._findings.facts.copy()
        for name in ["informed"] * informed + ["felt"] * felt:
            facts.add(name)
        facts.add("root", task_term(model.root.name))
        for task in model.tasks:
            facts.add("task", handle := facts.handle("task", task, task.name))
            if task.action:
                facts.add("primitive", handle)
                self._spending(facts, handle, action_of(task))
        self._control_flow(facts, model)
        self._numbers(facts, model)
        for handle, means in self._findings.means.items():
            self._of_means(facts, model, handle, means)
        return facts

    def _control_flow(self, facts: Facts, model: TaskModel) -> None:
        taken = {pair for s in self._inquiry.samples for pair in pairwise(s.tasks)}
        for task in model.tasks:
            for method in task.methods:
                for name, state in method.written.items():
                    place = Place(task.name, method.name, name, 0)
                    steps = facts.handle("list", place)
                    facts.add("list", steps, task_term(task.name), state.flow)
                    for index, step in enumerate(state.steps):
                        handle = facts.handle("step", place._replace(position=index))
                        facts.add("step", handle, steps, index + 1, task_term(step.task))
                        if (task.name, step.task) in taken:
                            facts.add("taken", handle)

    def _numbers(self, facts: Facts, model: TaskModel) -> None:
        for number in numbers_of(model):
            name = number.name if number.is_constant else f"{number.tasks[0]}: {number.spelt(0)}"
            facts.add("number", handle := facts.handle("number", number, name), number.value)
            for task in number.tasks:
                facts.add("reads", task_term(task), handle)
            for quantity in number.bounds:
                assert quantity.place is not None
                for value in self._inquiry.evidence.amounts(quantity.subject, quantity.place):
                    facts.add("seen", handle, value)
                for other, value, why in self._findings.thresholds:
                    if other.place == quantity.place and may_unify(other.subject, quantity.subject):
                        facts.add("threshold", handle, value, why)

    def _of_means(self, facts: Facts, model: TaskModel, handle: Term, means: Means) -> None:
        self._spending(facts, handle, means.action)
        if means.least is not None:
            facts.add("cheapest", handle)
        narrows = variables(*means.given[: -1 if means.least else None]) & variables(means.action)
        for task in (task for task in model.tasks if task.action):
            if may_equal(action_of(task), means.action):
                facts.add("performs", task_term(task.name), handle)
                if is_task_for(task, means):
                    facts.add("same", task_term(task.name), handle)
                is_own = task.name in self._inquiry.model.named
                if is_own and (
                    narrows or len(variables(means.action)) < len(variables(action_of(task)))
                ):
                    facts.add("selective", handle, task_term(task.name))
        blocked = _by_parent(means.blocked)
        for host in self._hosts(model):
            here, offers = self._sampled[host], self._offered(means.action)
            if not here or offers[host] or (not offers and means.needs):
                facts.add("available", handle, task_term(host))
            if means.blocked and 2 * blocked[host] >= here:
                facts.add("unmet", handle, task_term(host))

    def _hosts(self, model: TaskModel) -> Iterator[str]:
        """The tasks that give orders themselves."""
        for task in model.tasks:
            if any(model.named[step.task].action for step in task.steps):
                yield task.name

    def _spending(self, facts: Facts, handle: Term, action: Expression) -> None:
        for resource in self._spends(action):
            facts.add("spends", handle, Text(readable(resource.args[0])))


def _by_parent(samples: Iterable[Sample]) -> Counter[str]:
    return Counter(sample.tasks[-2] for sample in samples if len(sample.tasks) > 1)
