"""A `#const` that replaces nothing, or a name that was not meant for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.overlays import FIRST_OVERLAY
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.syntax import atom_of, symbols
from ruleshift.asp.problems import Problem, did_you_mean

_DECLARES = {vocabulary.DEFAULT: "parameter", vocabulary.INIT: "fluent"}
_RENAME = "A #const replaces its name in every file, so give it a name of its own."


def constant_problems(layers: Sequence[Layer]) -> Iterator[Problem]:
    """The layers are as written, with no name replaced yet."""
    numbers: set[str] = set()
    for level, layer in enumerate(layers):
        numbers |= {each.name for each in layer.constants if not atom_of(each.value)}
        for rule in layer.rules if numbers else ():
            if (kind := _DECLARES.get(rule.head.signature)) and rule.head.args[0] in numbers:
                cause = f"`{rule.head.args[0]}` names both a {kind} and a #const"
                yield rule.source.problem(cause, _RENAME)
        if level >= FIRST_OVERLAY:
            yield from _misplaced(layer, layers[1:level])


def _misplaced(overlay: Layer, below: Sequence[Layer]) -> Iterator[Problem]:
    """An overlay's #const must replace a lower one, or serve the overlay's own rules alone."""
    lower = {constant.name for layer in below for constant in layer.constants}
    for constant in (each for each in overlay.constants if each.name not in lower):
        name = constant.name
        if name not in symbols(*overlay.rules, *(each.value for each in overlay.constants)):
            cause = f"the game has no #const `{name}`, and this overlay does not use it"
            remedy = did_you_mean(name, lower) or "Change a parameter with override/2."
            yield constant.source.problem(cause, remedy)
        elif users := [rule for layer in below for rule in layer.rules if name in rule.symbols]:
            cause = f"`{name}` already means something else, at {users[0].source.location}"
            yield constant.source.problem(cause, _RENAME)
