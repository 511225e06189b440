"""Reads the hypothesis language of `kb/reasoner/hypotheses.lp`, and any extension of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import prod
from pathlib import Path

from ruleshift.asp.catalogue import KB
from ruleshift.asp.language.reading import read_layer
from ruleshift.asp.language.syntax import (
    Atom,
    Comparison,
    Expression,
    Literal,
    Operation,
    Rule,
    Variable,
    variables,
    walk,
)
from ruleshift.asp.problems import InputError, did_you_mean

ARITHMETIC = ("+", "-", "*", "/", "\\", "|")
_MOST_CHOICES = 2000


@dataclass(frozen=True)
class Form:
    """A test or an amount. `number` is learned freely, and each of `choices` from its range."""

    template: Comparison | Expression
    size: int
    quantities: tuple[str, ...]
    number: str | None
    choices: Mapping[str, range]


@dataclass(frozen=True)
class Language:
    tests: tuple[Form, ...]
    amounts: tuple[Form, ...]
    sizes: Mapping[str, int]

    def size(self, part: str) -> int:
        return self.sizes[part]


def read_language(extensions: Iterable[Path] = ()) -> Language:
    """The shipped language with more forms. An extension's sizes replace the shipped ones."""
    tests, amounts = [], []
    sizes: dict[str, int] = {}
    for level, path in enumerate([KB / "reasoner" / "hypotheses.lp", *extensions]):
        for rule in read_layer(path).rules:
            match rule.head:
                case Atom("test", (int(size),)):
                    tests.append(_form(rule, None, size))
                case Atom("amount", (amount, int(size))):
                    amounts.append(_form(rule, amount, size))
                case Atom("size", (str(part), int(size))) if not rule.body:
                    if level and part not in sizes:
                        raise _mistake(rule, f"unknown part `{part}`", did_you_mean(part, sizes))
                    sizes[part] = size
                case _:
                    remedy = "Write test(Size), amount(Amount, Size) or size(Part, Size)."
                    raise _mistake(rule, f"`{rule.head}` is not part of the language", remedy)
    return Language(tuple(tests), tuple(amounts), sizes)


def _form(rule: Rule, amount: Expression | None, size: int) -> Form:
    quantities, numbers, choices = [], [], {}
    templates: list[Comparison | Expression] = [] if amount is None else [amount]
    for part in rule.body:
        match part:
            case Literal(Atom("quantity", (Variable(name),)), 0):
                quantities.append(name)
            case Literal(Atom("number", (Variable(name),)), 0):
                numbers.append(name)
            case Comparison(Variable(name), "=", Operation("..", (int(low), int(high)))):
                choices[name] = range(low, high + 1)
            case Comparison():
                templates.append(part)
            case _:
                raise _mistake(rule, f"`{part}` cannot be used in a form", "Use quantity/1.")
    form = Form(
        templates[0] if templates else 0,
        size,
        tuple(quantities),
        next(iter(numbers), None),
        choices,
    )
    if cause := _flaw(form, len(templates), len(numbers)):
        raise _mistake(rule, cause, "See the forms in kb/reasoner/hypotheses.lp.")
    return form


def _flaw(form: Form, templates: int, numbers: int) -> str | None:
    is_test = isinstance(form.template, Comparison)
    combinations = prod(map(len, form.choices.values()))
    if templates != 1:
        return "a test has one comparison, and an amount has none"
    if not is_test <= len(form.quantities) <= 2 or numbers > 1:
        return "a form has at most two quantities and one free number, and a test needs a quantity"
    if not 0 < combinations <= _MOST_CHOICES:
        return f"its ranges must allow from 1 to {_MOST_CHOICES} combinations"
    if unbound := variables(form.template) - {*form.quantities, form.number, *form.choices}:
        return f"nothing says what `{min(unbound)}` ranges over"
    for node in walk(form.template):
        known = isinstance(node, Operation) and node.operator in ARITHMETIC
        if not (known or isinstance(node, int | Variable | Comparison)):
            return f"`{node}` is not arithmetic on whole numbers"
    return None


def _mistake(rule: Rule, cause: str, remedy: str) -> InputError:
    return InputError(rule.source.problem(cause, remedy))
