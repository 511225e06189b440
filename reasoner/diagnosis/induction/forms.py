"""Computes the language's tests and amounts over arrays, with clingo's integer arithmetic."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import Any

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language.evaluation import RELATIONS
from ruleshift.asp.language.rewriting import map_leaves
from ruleshift.asp.language.syntax import Comparison, Expression, Operation, Variable
from ruleshift.reasoner.diagnosis.language import Form

Values = Mapping[str, Integers | int]


def _quotient(left: Integers, right: Integers) -> Integers:
    """Rounds toward zero. Division by zero gives 0, where clingo would not fire the rule."""
    return np.asarray(np.sign(left) * np.sign(right) * (abs(left) // np.maximum(abs(right), 1)))


_OPERATORS: dict[tuple[str, int], Callable[..., Any]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("/", 2): _quotient,
    ("\\", 2): lambda left, right: left - right * _quotient(left, right),
    ("-", 1): operator.neg,
    ("|", 1): abs,
}


def computed(template: Comparison | Expression, values: Values) -> Integers:
    """The amount, or whether the test holds, for each combination that the arrays broadcast to."""
    match template:
        case Comparison(left, relation, right):
            return np.asarray(RELATIONS[relation](computed(left, values), computed(right, values)))
        case Operation(symbol, args):
            return np.asarray(
                _OPERATORS[symbol, len(args)](*(computed(arg, values) for arg in args))
            )
        case Variable(name):
            return np.asarray(values[name])
    return np.asarray(template, np.int32)


def as_played(template: Comparison | Expression, values: Values) -> Integers:
    """As `computed`, in the 32 bits of the engines, where a percentage of a fortune overflows."""
    narrow: dict[str, Any] = {name: np.asarray(x).astype(np.int32) for name, x in values.items()}
    return computed(template, narrow).astype(np.int64)


def passed(form: Form, values: Values) -> Flags:
    return computed(form.template, values).astype(np.bool_)


def choices(form: Form) -> Iterator[dict[str, int]]:
    """Each way to pick the form's enumerated numbers."""
    for picked in product(*form.choices.values()):
        yield dict(zip(form.choices, picked, strict=True))


def written(expression: Expression, names: Mapping[str, Expression]) -> Expression:
    """Part of a template with a rule's own variables and numbers put in."""
    return map_leaves(
        expression, lambda leaf: names[leaf.name] if isinstance(leaf, Variable) else leaf
    )
