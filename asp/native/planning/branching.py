"""Makes a tree of paths, so that steps with which they start alike run once."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import or_

from ruleshift.asp.native.planning.steps import During, Path, Step

_GATES_A_GROUP = 5


def branches(paths: Iterable[Path]) -> dict[Step, list[Path]]:
    """The rest of each path, under its first step."""
    grouped: dict[Step, list[Path]] = {}
    for path in paths:
        if path:
            grouped.setdefault(path[0], []).append(path[1:])
    return grouped


def with_gates_nested(grouped: dict[Step, list[Path]]) -> dict[Step, list[Path]]:
    """Many gates in a row are put behind a few wider ones, so that a move meets fewer tests."""
    gates = sorted((step for step in grouped if isinstance(step, During)), key=lambda at: at.gate)
    if len(gates) <= 2 * _GATES_A_GROUP:
        return grouped
    nested = {step: rests for step, rests in grouped.items() if not isinstance(step, During)}
    for first in range(0, len(gates), _GATES_A_GROUP):
        group = gates[first : first + _GATES_A_GROUP]
        wider = During(reduce(or_, (step.gate for step in group)))
        nested.setdefault(wider, []).extend(
            (step, *rest) for step in group for rest in grouped[step]
        )
    return nested
