"""The numbers that can be retuned: a model's constants, and those in its comparisons."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ruleshift.asp.checks.names import names
from ruleshift.asp.language.dependencies import Dependencies
from ruleshift.asp.language.syntax import (
    Comparison,
    Condition,
    Expression,
    Literal,
    Variable,
    body_atoms,
)
from ruleshift.planners.tasks.conditions import bodies, own_knowledge
from ruleshift.planners.tasks.model import Task, TaskModel
from ruleshift.reasoner.influences.links import Quantity

_BOUND = re.compile(
    r"(?<![\w.])(?:[A-Z]\w*\s*[<>]=?\s*(?P<right>-?\d+)|(?P<left>-?\d+)\s*[<>]=?\s*[A-Z]\w*)"
    r"(?!\w|\s*[-+*/\\.])"
)


@dataclass(frozen=True)
class Number:
    """`name` is a constant, or else a comparison as its one task spells it.

    `bounds` has the quantities that it is compared with.
    """

    name: str
    value: int
    tasks: tuple[str, ...]
    bounds: tuple[Quantity, ...]
    is_constant: bool = True

    def spelt(self, value: int) -> str:
        """The comparison, with another value."""
        return re.sub(r"(?<!\w)-?\d+(?!\w)", str(value), self.name, count=1)


def numbers_of(model: TaskModel) -> Iterator[Number]:
    own = Dependencies(own_knowledge(model).rules)
    for name, value in model.constants.items():
        through = own.affected_by(r.head.signature for r in own.program if name in names(r))
        names_it = re.compile(rf"\b{name}\b").search
        readers = [
            task
            for task in model.tasks
            if any(names_it(arg) for step in task.steps for arg in step.args)
            or any(names_it(f"{q.text} {q.action}") for q in task.queries)
            or any(atom.signature in through for b in _bodies(task) for atom, _ in body_atoms(*b))
        ]
        if isinstance(value, int) and readers:
            asked = [
                *(b for task in readers for b in _bodies(task)),
                *(r.body for r in own.program),
            ]
            bounds = tuple(quantity for body in asked for quantity in _compared(body, name))
            yield Number(name, value, tuple(task.name for task in readers), bounds)
    for task in model.tasks:
        found = (each for query in task.queries for each in _BOUND.finditer(query.text))
        for text, value in {e[0]: int(e["right"] or e["left"]) for e in found}.items():
            bounds = tuple(
                quantity for body in _bodies(task) for quantity in _compared(body, value)
            )
            yield Number(text, value, (task.name,), bounds, is_constant=False)


def _bodies(task: Task) -> list[tuple[Condition, ...]]:
    return [body for query in task.queries for body in bodies(query.text, query.location)]


def _compared(body: tuple[Condition, ...], number: Expression) -> Iterator[Quantity]:
    for test in body:
        if isinstance(test, Comparison) and number in (test.left, test.right):
            other = test.right if test.left == number else test.left
            for part in body:
                if (
                    isinstance(part, Literal)
                    and isinstance(other, Variable)
                    and other in part.atom.args
                ):
                    yield Quantity(part.atom, part.atom.args.index(other))
