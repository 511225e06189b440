"""Narrows thousands of candidate conditions to a few dozen, by a beam search over bit masks."""

from __future__ import annotations

from collections.abc import Sequence, Set
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ruleshift.asp.game import Flags
from ruleshift.reasoner.diagnosis.induction.clauses import Clause
from ruleshift.reasoner.diagnosis.induction.columns import Column, closure
from ruleshift.reasoner.diagnosis.induction.comparisons import Test
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate

_WIDTH = 24
_BODIES_KEPT = 24
_MOST_BAGS = 64
_MOST_ALIKE = 4
# Bodies that cost this much more than the best are of no interest, even as rivals.
_MARGIN = 12


class _Body(NamedTuple):
    """Some conditions, with the ordinary cases that they let through and the odd that they keep."""

    members: tuple[int, ...]
    cost: float
    let_through: NDArray[np.uint64]
    kept: NDArray[np.uint8]


def shortlist(bare: Clause, offered: Sequence[Candidate]) -> list[Candidate]:
    """The members of the cheapest bodies that disturb no ordinary case."""
    head, size = bare.problem.head, bare.problem.scope.language.size
    bags, weights = head.mends.bags
    stride = len(bags) // _MOST_BAGS + 1
    bags, worth = bags[::stride], weights[::stride] * stride * size("evidence")
    paid = set(closure(head.needs))
    priced = _distinct(offered, head.odd | bare.ordinary, paid)
    offered, costs = list(priced), np.array(list(priced.values()))
    holds = np.array([each.holds for each in offered])
    passes = _words(holds[:, bare.ordinary])
    keeps = np.packbits(holds[:, bags], axis=-1)[..., 0]
    everything = _words(np.ones((1, bare.ordinary.sum()), dtype=np.bool_))[0]
    beam = [_Body((), 0, everything, np.full(len(bags), 255, dtype=np.uint8))]
    complete: dict[frozenset[int], float] = {}
    for _ in range(size("most_conditions")):
        through = np.array([_count(passes & body.let_through) for body in beam])
        lost = np.array([((keeps & body.kept) == 0) @ worth for body in beam])
        scores = np.array([[body.cost] for body in beam]) + costs + lost
        scores[through == [[_count(body.let_through)] for body in beam]] = np.inf
        for body, member in _least(np.where(through == 0, scores, np.inf), _BODIES_KEPT):
            complete[frozenset([*beam[body].members, member])] = scores[body, member]
        too_dear = scores > min(complete.values(), default=np.inf) + _MARGIN
        scores[(through == 0) | too_dear] = np.inf
        grown = {
            frozenset([*beam[body].members, member]): _Body(
                (*beam[body].members, member),
                beam[body].cost + costs[member],
                beam[body].let_through & passes[member],
                beam[body].kept & keeps[member],
            )
            for body, member in _least(scores + 2 * np.log2(1 + through), 2 * _WIDTH)
        }
        if not (beam := list(grown.values())[:_WIDTH]):
            break
    best = sorted(complete, key=complete.__getitem__)[:_BODIES_KEPT]
    near = (body for body in best if complete[body] <= complete[best[0]] + _MARGIN)
    return [offered[member] for member in sorted(frozenset().union(*near))]


def _distinct(
    offered: Sequence[Candidate], judged: Flags, paid: Set[Column]
) -> dict[Candidate, float]:
    """The costs of the cheapest few that sort the judged cases alike, but differ elsewhere."""
    lookups = cache(lambda needs: sum(c.size for c in closure(needs) if c not in paid))
    costs = np.array([each.size + lookups(each.needs) for each in offered])
    packed = np.packbits([each.holds for each in offered], axis=1)
    alike: dict[bytes, dict[bytes, int]] = {}
    for index, key in sorted(enumerate(packed & np.packbits(judged)), key=lambda e: costs[e[0]]):
        group = alike.setdefault(key.tobytes(), {})
        if len(group) < _MOST_ALIKE and not any(
            _one_test(offered[index], offered[other]) for other in group.values()
        ):
            group.setdefault(packed[index].tobytes(), index)
    return {offered[at]: costs[at] for group in alike.values() for at in group.values()}


def _one_test(one: Candidate, other: Candidate) -> bool:
    """Two thresholds on one quantity are not rivals, but the limits of one."""
    both = isinstance(one.condition, Test) and isinstance(other.condition, Test)
    return both and one.needs == other.needs


def _words(flags: Flags) -> NDArray[np.uint64]:
    packed = np.packbits(np.pad(flags, [(0, 0), (0, -flags.shape[1] % 64)]), axis=1)
    return np.ascontiguousarray(packed).view(np.uint64)


def _count(words: NDArray[np.uint64]) -> NDArray[np.int64]:
    return np.asarray(np.bitwise_count(words).sum(axis=-1, dtype=np.int64))


def _least(scores: NDArray[np.float64], count: int) -> list[tuple[int, int]]:
    """Where the lowest finite scores are, lowest first."""
    finite = np.flatnonzero(np.isfinite(scores))
    places = finite[np.argsort(scores.ravel()[finite], kind="stable")[:count]]
    return [divmod(place, scores.shape[1]) for place in places.tolist()]
