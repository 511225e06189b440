"""How far one value of a fluent is from another, by the game's successor relations.

On a board a marker is as far from a cell as the steps along the axes. Elsewhere the steps are
along the fluent's value or, if that is only true or false, along its arguments.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ruleshift.asp.circuit.gates import FIRST_PROPOSITION, Wire
from ruleshift.asp.game import Floats, Game, Integers
from ruleshift.asp.terms import Signature, Term, arguments, signature
from ruleshift.reasoner.analysis.analyze import Analysis
from ruleshift.reasoner.analysis.boards import NUMBERS, axis_of
from ruleshift.reasoner.analysis.formulas import Formulas

_TRUTHS = {"true", "false"}


class Neighbourhood(NamedTuple):
    """The propositions that lead to a target, each with its distance over the domain's size."""

    target: Wire
    wires: Integers
    distances: Floats


def neighbourhoods(
    game: Game, formulas: Formulas, analysis: Analysis, targets: Collection[Wire]
) -> Iterator[Neighbourhood]:
    """Of those targets that have an argument in order."""
    for family, members in _families(formulas).items():
        if members.keys().isdisjoint(targets):
            continue
        wires, columns = np.array(list(members)), list(zip(*members.values(), strict=True))
        movable = _movable(analysis, family, len(columns))
        for target in filter(members.__contains__, targets):
            steps = sum(
                _steps(game, analysis, column, members[target][at], movable=at in movable)
                for at, column in enumerate(columns)
            ) + np.zeros(len(wires))
            if (near := np.isfinite(steps)).sum() > 1:
                yield Neighbourhood(target, wires[near], steps[near] / (steps[near].max() + 1))


def _families(formulas: Formulas) -> dict[Signature, dict[Wire, tuple[Term, ...]]]:
    """Each proposition's arguments, of which the value is the last unless it is a mere `true`."""
    families: dict[Signature, dict[Wire, tuple[Term, ...]]] = defaultdict(dict)
    for wire in formulas.next:
        fluent, value = formulas.circuit.propositions[wire - FIRST_PROPOSITION]
        families[signature(fluent)][wire] = (*arguments(fluent), value)
    for family, members in families.items():
        if {row[-1] for row in members.values()} <= _TRUTHS:
            families[family] = {at: row[:-1] for at, row in members.items() if row[-1] == "true"}
    return families


def _movable(analysis: Analysis, family: Signature, width: int) -> Collection[int]:
    for board in analysis.boards:
        if (board.name, board.arity) == family and any(axis.successors for axis in board.axes):
            return [axis.argument for axis in board.axes]
    _, arity = family
    return [arity] if width > arity else range(arity)


def _steps(
    game: Game, analysis: Analysis, column: Sequence[Term], wanted: Term, *, movable: bool
) -> Floats:
    """Infinite between values that no order connects."""
    codes, code = np.array(list(map(game.encode, column))), np.array(game.encode(wanted))
    orders = axis_of(game, 0, list(set(column)), analysis.successors).successors if movable else ()
    if not orders:
        return np.where(codes == code, 0, np.inf)
    if orders == (NUMBERS,):
        return np.asarray(np.abs(codes - code), np.float64)
    successor = next(each for each in analysis.successors if each.name == orders[0])
    return successor.metric(game)(codes, code)
