"""Replaces the names that `#const` defines, in every layer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ruleshift.asp.language.reading import Constant, Layer
from ruleshift.asp.language.rewriting import map_expressions, map_leaves
from ruleshift.asp.language.syntax import Expression, depth, walk
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import MAX_DEPTH

_MOST_NODES = 10_000
_MOST_LEVELS = MAX_DEPTH // 2


def with_constants_replaced(layers: Sequence[Layer]) -> tuple[Layer, ...]:
    """The layers with each name replaced by its value. A later layer's definition wins."""
    definitions = {name: each for layer in layers for name, each in _definitions(layer).items()}
    if not definitions:
        return tuple(layers)
    resolved: dict[str, Expression] = {}

    def expand(expression: Expression, within: tuple[str, ...] = ()) -> Expression:
        return map_leaves(expression, lambda leaf: value_of(leaf, within))

    def value_of(leaf: Expression, within: tuple[str, ...]) -> Expression:
        if not isinstance(leaf, str) or leaf not in definitions:
            return leaf
        if leaf not in resolved:
            source = definitions[leaf].source
            if leaf in within:
                raise InputError(
                    source.problem(f"`{leaf}` is defined by itself", "Give it a value.")
                )
            value = definitions[leaf].value
            above = sum(1 + depth(definitions[name].value) for name in (*within, leaf))
            if above <= 2 * _MOST_LEVELS:
                value = resolved[leaf] = expand(value, (*within, leaf))
            if leaf not in resolved or _too_large(value):
                cause = f"`{leaf}` expands to over {_MOST_NODES:,} terms or {_MOST_LEVELS} levels"
                raise InputError(source.problem(cause, "Compute it with a rule."))
        return resolved[leaf]

    frame, *rest = layers
    expanded = (
        replace(layer, rules=tuple(map_expressions(rule, expand) for rule in layer.rules))
        for layer in rest
    )
    return (frame, *expanded)


def _too_large(value: Expression) -> bool:
    return sum(1 for _ in walk(value)) > _MOST_NODES or depth(value) > _MOST_LEVELS


def _definitions(layer: Layer) -> dict[str, Constant]:
    found: dict[str, Constant] = {}
    for constant in layer.constants:
        if (first := found.setdefault(constant.name, constant)) != constant:
            cause = f"`{constant.name}` already has another value, at {first.source.location}"
            raise InputError(constant.source.problem(cause, "Keep one of the two."))
    return found
