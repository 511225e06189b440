"""Joins a model's goals to the rules of the world, so that chains of influence can end in them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.syntax import (
    Atom,
    Comparison,
    Condition,
    Expression,
    Literal,
    Rule,
    Source,
    Variable,
    body_atoms,
)
from ruleshift.asp.rules import Rules
from ruleshift.planners.tasks.conditions import as_layer, bodies, expression
from ruleshift.planners.tasks.model import ME, SCORE, Query, Task, TaskModel
from ruleshift.planners.tasks.series import Sample
from ruleshift.reasoner.influences.chains import Chain, Hop, Influences
from ruleshift.reasoner.influences.changes import Touch, touches
from ruleshift.reasoner.influences.clauses import Clause, Clauses
from ruleshift.reasoner.influences.evidence import Evidence
from ruleshift.reasoner.influences.links import Link, Quantity
from ruleshift.reasoner.influences.regression import Regression

ACTOR = Variable(ME)
AIM, ASKS = "_task_aim", "_task_asks"

_PLAY = (vocabulary.LEGAL, vocabulary.SET, vocabulary.ADD, vocabulary.GOAL, vocabulary.HOLDS)
_MOST_TOUCHES = 16


def action_of(task: Task) -> Expression:
    return expression(task.action, task.location)


def about(predicate: str, *args: Expression) -> Literal:
    """An atom of the vocabulary whose first argument is the agent."""
    return Literal(Atom(predicate, (ACTOR, *args)))


class Inquiry:
    """`known` are the rules that the model was written for, and `samples` its play in `world`."""

    def __init__(
        self, model: TaskModel, known: Rules, world: Rules, samples: Sequence[Sample]
    ) -> None:
        self.model, self.known, self.samples = model, known, samples
        own = as_layer(model, world)
        more = as_layer(model, world, _sinks(model)).rules
        self.clauses = Clauses(world, more)
        informed = world.with_overlays(own) if own.rules else world
        read = [atom.signature for rule in more for atom, _ in body_atoms(*rule.body)]
        needed = informed.dependencies.needed_for([*_PLAY, *read])
        steps = [(sample.state, sample.move) for sample in samples]
        self.evidence = Evidence(self.clauses, informed, steps, needed)
        # A policy can be larger than its game, so it is followed only if nothing else changed.
        policy = world.dependencies.needed_for([vocabulary.PREFER])
        aside = frozenset(world.dependencies.rules_for) - needed
        self.influences, self._aside = Influences(self.clauses, self.evidence, aside), aside
        self.touches = self._touches(aside)
        if not self.touches:
            widened = Influences(self.clauses, self.evidence, aside - policy)
            plain, self.influences = self.influences, widened
            self.touches = self._touches(aside - policy)
            self.influences = widened if self.touches else plain
        self.unfollowed = len(self.touches[_MOST_TOUCHES:])
        del self.touches[_MOST_TOUCHES:]
        self.regression = Regression(self.influences, ACTOR)
        self.goals_of, self._occasions = cache(self._goals_of), cache(self._find_occasions)

    def askers_of(self, quantity: Quantity) -> dict[str, Chain]:
        """The tasks whose conditions read it in the same state."""
        found: dict[str, Chain] = {}
        for chain in self.influences.spread((Hop(quantity, 1),), through_time=False):
            if name := self._task_at(chain, AIM) or self._task_at(chain, ASKS):
                found.setdefault(name, chain[1:-1])
        return found

    def toward(self, task: Task) -> list[Link]:
        """The links into a task's goal."""
        aim = Atom(AIM, (self.model.tasks.index(task), ACTOR))
        return list(self.influences.leading_to(Quantity(aim)))

    def is_policy(self, clause: Clause) -> bool:
        """Whether it only says how rivals play."""
        return clause.rule.head.signature in self._aside

    def performers(self, action: Expression) -> list[Task]:
        return [t for t in self.model.tasks if t.action and may_equal(action_of(t), action)]

    def occasions(self, *conditions: Condition) -> list[Sample]:
        """The model's own samples in which the conditions hold."""
        return self._occasions(conditions)

    def _find_occasions(self, conditions: Sequence[Condition]) -> list[Sample]:
        return [
            sample
            for step, sample in enumerate(self.samples)
            if sample.player is not None
            and self.evidence.holds(step, conditions, {ME: sample.player})
        ]

    def _touches(self, aside: frozenset[tuple[str, int]]) -> list[Touch]:
        found = touches(self.known, self.influences)
        return [t for t in found if not t.clause or t.clause.rule.head.signature not in aside]

    def _goals_of(self, quantity: Quantity) -> dict[str, Chain]:
        """The shortest chain from more of it to each task's goal, nearest first."""
        found: dict[str, Chain] = {}
        aims = sum(bool(task.makes) or task is self.model.root for task in self.model.tasks)
        for chain in self.influences.spread((Hop(quantity, 1),)):
            if name := self._task_at(chain, AIM):
                found.setdefault(name, chain[1:])
                if len(found) == aims:
                    break
        return found

    def _task_at(self, chain: Chain, sink: str) -> str | None:
        atom, place = chain[-1].quantity
        is_sink = atom.name == sink and place in (None, 2)
        return self.model.tasks[int(str(atom.args[0]))].name if is_sink else None


def _sinks(model: TaskModel) -> Iterator[Rule]:
    """The root aims at a high score, whatever else it says."""
    payoff = Query(f"{vocabulary.GOAL[0]}({ME}, {SCORE})", location=model.root.location)
    for rule in _rules(Atom(AIM, (0, ACTOR)), model.score or payoff):
        yield replace(rule, body=(*rule.body, Comparison(Variable(SCORE), ">", 0)))
    for number, task in enumerate(model.tasks):
        for query in task.queries:
            ranked = query.least or query.most
            rank = expression(ranked, query.location) if ranked else 0
            is_goal = query is task.makes
            head = Atom(AIM, (number, ACTOR)) if is_goal else Atom(ASKS, (number, ACTOR, rank))
            yield from _rules(head, query)


def _rules(head: Atom, query: Query) -> Iterator[Rule]:
    actions = [expression(query.action, query.location)] if query.action else []
    legal = [about(vocabulary.LEGAL[0], action) for action in actions]
    for body in bodies(query.text, query.location):
        yield Rule(head, (*legal, *body), Source(query.location, query.text))
