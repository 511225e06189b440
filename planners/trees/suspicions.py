"""Each move's expected value, given the odds of what the opponent knows.

Under each hypothesis the opponent plays by that knowledge. Their moves give it away, so the
player's later moves are the best against the hypotheses that are left. ProbLog then finds where
each first move ends, by `kb/reasoner/opponent.pl`.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import TypeAlias

from ruleshift.asp.problems import InputError, Problem
from ruleshift.planners.trees.decided import Decided
from ruleshift.planners.trees.payoffs import Number, Payoffs, number_data
from ruleshift.planners.trees.table import KNOWING, Table
from ruleshift.planners.trees.tree import CHANCE, ROOT, action_of
from ruleshift.reasoner.epistemic.knowledge import Knowledge
from ruleshift.reasoner.probabilities import Fact, ask

# A node, and the hypotheses that the play up to it leaves.
Belief: TypeAlias = tuple[int, frozenset[int]]

MAX_BRANCHES = 5_000


@dataclass(frozen=True)
class Suspicion:
    """The odds that this is all that the opponent has to go on."""

    knowledge: Knowledge
    odds: Number


@dataclass(frozen=True)
class Prospect:
    """`endings` has the probability of each ending's payoffs. No `move` means the root itself."""

    move: str | None
    value: float
    endings: Mapping[Payoffs, float]

    def as_json(self) -> dict[str, object]:
        endings = [
            {"payoffs": list(map(number_data, payoffs)), "probability": odds}
            for payoffs, odds in self.endings.items()
        ]
        return {"move": self.move, "value": self.value, "endings": endings}


def check_odds(odds: Sequence[Number]) -> None:
    if sum(odds) > 1 or min(odds) < 0:
        remedy = "Each is the chance that the opponent knows just that, so they exclude each other."
        raise InputError(Problem("the odds must be 0 or more, and 1 at most in all", None, remedy))


def prospects(table: Table, suspicions: Sequence[Suspicion]) -> list[Prospect]:
    """The first moves, best first. The odds that are left over go to the table's own knowledge."""
    tree, root = table.tree, table.tree.nodes[ROOT]
    check_odds([each.odds for each in suspicions])
    rest = 1 - sum(each.odds for each in suspicions)
    hypotheses = [each for each in [*suspicions, Suspicion(table.knowledge, rest)] if each.odds]
    future = _Future(table, hypotheses)
    firsts = root.children if root.mover == table.seat else [ROOT]
    facts, endings = future.facts(firsts)
    asked = [(move, payoffs) for move, each in enumerate(endings) for payoffs in each]
    queries = [("reaches", (move, future.number(payoffs))) for move, payoffs in asked]
    odds = dict(zip(asked, ask("opponent.pl", facts, queries), strict=True))
    found = []
    for move, each in enumerate(endings):
        spread = {tree.written(payoffs): odds[move, payoffs] for payoffs in each}
        value = sum(payoffs[table.seat] * chance for payoffs, chance in spread.items())
        likeliest = sorted(spread, key=lambda payoffs: -spread[payoffs])
        name = action_of(root, move) if root.mover == table.seat else None
        found.append(Prospect(name, _tidy(value), {key: _tidy(spread[key]) for key in likeliest}))
    return sorted(found, key=lambda each: each.value, reverse=table.seat not in tree.minimisers)


class _Future:
    """How play goes on under each hypothesis, once the player's best replies are settled."""

    def __init__(self, table: Table, hypotheses: Sequence[Suspicion]) -> None:
        self._nodes, self._seat = table.tree.nodes, table.seat
        self._odds = [each.odds for each in hypotheses]
        self._numbers: dict[Hashable, int] = {}
        others = [seat for seat in range(len(table.tree.players)) if seat != table.seat]
        self._moves = []
        for each in hypotheses:
            told = table.knowing(each.knowledge, Decided(table.tree, each.knowledge).foresees)
            self._moves.append({seat: told.play(KNOWING, seat).moves for seat in others})
        self._all = frozenset(range(len(hypotheses)))
        self._replies = self._best_replies()

    def number(self, point: Hashable) -> int:
        return self._numbers.setdefault(point, len(self._numbers))

    def facts(self, firsts: Sequence[int]) -> tuple[list[Fact], list[list[Payoffs]]]:
        """The facts for ProbLog, and the utilities in which each first move can end."""
        facts: dict[Fact, None] = {("suspected", pair): None for pair in _in_turn(self._odds)}
        endings = []
        for move, first in enumerate(firsts):
            ends: dict[Payoffs, None] = {}
            for truth in self._all:
                pending = [self._skip((first, self._all), truth)]
                facts["opens", (move, truth + 1, self._point(pending[0], truth))] = None
                seen = set(pending)
                while pending:
                    node = self._nodes[(belief := pending.pop())[0]]
                    if not node.children:
                        ends[node.utilities] = None
                    for number, odds in _in_turn(node.weights):
                        after = self._skip((node.children[number - 1], belief[1]), truth)
                        points = self._point(belief, truth), self._point(after, truth)
                        facts["branch", (points[0], number, points[1], odds)] = None
                        if after not in seen and node.weights[number - 1]:
                            seen.add(after)
                            pending.append(after)
                    _check_size(len(facts))
            endings.append(list(ends))
        return list(facts), endings

    def _point(self, belief: Belief, truth: int) -> int:
        node = self._nodes[belief[0]]
        return self.number((belief, truth) if node.children else node.utilities)

    def _skip(self, belief: Belief, truth: int) -> Belief:
        """Play on to a move of chance, or to the end."""
        while (mover := self._nodes[belief[0]].mover) >= 0:
            if mover == self._seat:
                belief = self._replies[belief]
            else:
                belief = next(each for each in self._onward(belief) if truth in each[1])
        return belief

    def _onward(self, belief: Belief) -> list[Belief]:
        at, left = belief
        node = self._nodes[at]
        if node.mover < 0 or node.mover == self._seat:
            return [(child, left) for child in node.children]
        taken = {each: self._moves[each][node.mover][at] for each in left}
        return [
            (child, frozenset(each for each in left if taken[each] == child))
            for child in set(taken.values())
        ]

    def _best_replies(self) -> dict[Belief, Belief]:
        onward: dict[Belief, list[Belief]] = {}
        pending = [(ROOT, self._all)]
        while pending:
            if (belief := pending.pop()) not in onward:
                onward[belief] = self._onward(belief)
                pending += onward[belief]
        # A value is weighted by the odds of the hypotheses that are left.
        values: dict[Belief, float] = {}
        replies = {}
        for belief in sorted(onward, key=lambda each: -each[0]):
            node, later = self._nodes[belief[0]], onward[belief]
            if not later:
                weight = sum(self._odds[each] for each in belief[1])
                values[belief] = float(node.utilities[self._seat]) * weight
            elif node.mover == CHANCE:
                total = sum(node.weights)
                shares = (weight / total for weight in node.weights)
                values[belief] = sum(map(mul, map(values.__getitem__, later), shares))
            elif node.mover == self._seat:
                replies[belief] = max(later, key=values.__getitem__)
                values[belief] = values[replies[belief]]
            else:
                values[belief] = sum(values[each] for each in later)
        return replies


def _in_turn(weights: Sequence[Number]) -> Iterator[tuple[int, float]]:
    """Each alternative's number, and its odds given that no earlier one was taken."""
    left = sum(weights)
    for number, weight in enumerate(weights, 1):
        yield number, float(Fraction(weight) / left) if left else 0.0
        left -= weight


def _check_size(branches: int) -> None:
    if branches > MAX_BRANCHES:
        cause = f"play can take more than the {MAX_BRANCHES:,} branches that ProbLog is given"
        raise InputError(Problem(cause, remedy="Use a shallower tree, or fewer suspicions."))


def _tidy(number: float) -> float:
    return float(f"{number:.12g}")
