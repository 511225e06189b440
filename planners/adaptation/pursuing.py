"""Chains backward from a task's goal, as when it has been missed, to the actions that serve it."""

from __future__ import annotations

from dataclasses import replace

from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, walk
from ruleshift.planners.adaptation.blame import Fault
from ruleshift.planners.adaptation.facts import task_term
from ruleshift.planners.adaptation.findings import Findings
from ruleshift.planners.adaptation.inquiry import Inquiry, action_of
from ruleshift.planners.adaptation.means import means_along, refusals
from ruleshift.planners.adaptation.reasons import Reason, to_a_goal
from ruleshift.planners.tasks.model import Task
from ruleshift.reasoner.influences.regression import Route
from ruleshift.reasoner.influences.unifying import outline

_MOST_TO_A_GOAL = 10
_DELAYS_TO_A_GOAL = 4


def blame(findings: Findings, fault: Fault) -> None:
    facts, model = findings.facts, findings.inquiry.model
    facts.add("at_fault", task_term(fault.task), findings.why(Reason((str(fault),))))
    for name, condition in fault.idle.items():
        why = findings.why(Reason((f"`{name}` never began, as this never held: {condition}.",)))
        facts.add("idle", task_term(name), why)
        if (task := model.named[name]).action:
            blocking = refusals(findings.inquiry, action_of(task))
            findings.unblock(task, (clause for clause, samples in blocking if samples), ())
    for name in fault.unreached:
        why = findings.why(Reason((f"`{name}` was never tried.",)))
        facts.add("unreached", task_term(name), why)
    for name in fault.earlier:
        facts.add("earlier", task_term(name))
    task = model.named[fault.task]
    pursue(findings, task if task.makes else model.root)


def pursue(findings: Findings, task: Task, *, doubtful: bool = False) -> None:
    """Chains backward from a goal to the actions that serve it."""
    distinct: dict[Atom, Route] = {}
    for route in _routes_to(findings.inquiry, task, _DELAYS_TO_A_GOAL, deep=True):
        distinct.setdefault(outline(Atom("", (route.action,))), route)
    particular = [
        route
        for kind, route in distinct.items()
        if not any(may_unify(kind, other) and _size(other) > _size(kind) for other in distinct)
    ]
    for route in particular[:_MOST_TO_A_GOAL]:
        freed = replace(route, first=replace(route.first, beside=()), delays=route.delays or 1)
        for means in means_along(findings.inquiry, freed, endless=True):
            why = findings.why(to_a_goal(route.chain, task.name))
            handle = findings.kept(means, doubtful=doubtful)
            findings.facts.add("serves", handle, task_term(task.name), len(route.chain), why)


def survey(findings: Findings) -> None:
    """Which primitive tasks bring a goal about by themselves."""
    for task in findings.inquiry.model.tasks:
        for route in _routes_to(findings.inquiry, task, 1) if task.makes else ():
            for doer in findings.inquiry.performers(route.action):
                findings.facts.add("achieves", task_term(doer.name), task_term(task.name))


def _routes_to(inquiry: Inquiry, task: Task, delays: int, *, deep: bool = False) -> list[Route]:
    search = inquiry.regression.routes
    # That the game must end first is no way to reach a goal.
    links = {outline(e.source.atom): e for e in inquiry.toward(task) if e.source.atom.args}
    found = (
        route for link in links.values() for route in search(link, 1, delays=delays, deep=deep)
    )
    return sorted(found, key=lambda route: len(route.chain))


def _size(kind: Atom) -> int:
    return sum(node != ANONYMOUS for node in walk(kind))
