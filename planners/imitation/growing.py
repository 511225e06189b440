"""Grows the conditions of one rule, by a beam search on what it would win and lose."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ruleshift.asp.game import Floats, Integers
from ruleshift.asp.terms import Term
from ruleshift.planners.imitation.conditions import Able, Bound, Condition, Fact
from ruleshift.planners.imitation.merits import Rows, Stakes
from ruleshift.planners.imitation.table import Table
from ruleshift.reasoner.diagnosis.round_numbers import digits, roundest

Conditions = tuple[Condition, ...]

_BEAM, _MOST_ROWS, _MOST_TERMS, _MOST_PARTNERS = 2, 3000, 3, 24
# Each further term of a sum must improve on the shorter sum by this much, to be followed up.
_DISCOUNT = 0.95
_NOTHING, _WIDEST_GAP = 1e-9, 2000


class _Lead(NamedTuple):
    condition: Condition
    gain: float
    promise: float
    information: float


def grown(
    table: Table, stakes: Stakes, start: Conditions, steps: int, random: np.random.Generator
) -> Iterator[Conditions]:
    """The likeliest ways to add up to `steps` conditions."""
    beam = [start]
    for _ in range(steps):
        found: dict[Conditions, _Lead] = {}
        for conditions in beam:
            if part := _sampled(table, stakes, conditions, random):
                for lead in _leads(part, conditions):
                    found[(*conditions, lead.condition)] = lead
        yield from (conditions for conditions, lead in found.items() if lead.gain > _NOTHING)
        # A rule that loses nothing has nothing to gain from another condition.
        lossy = [x for x, lead in found.items() if lead.promise > lead.gain + _NOTHING]
        beam = [
            *_best(table, {x: found[x].promise for x in lossy}, _BEAM),
            *_best(table, {x: found[x].information for x in lossy}, 1),
        ]
        beam = list(dict.fromkeys(beam))


def _best(table: Table, scores: Mapping[Conditions, float], count: int) -> list[Conditions]:
    """Conditions that leave the same rows count once."""
    distinct: dict[bytes, Conditions] = {}
    for each in sorted(scores, key=lambda x: -scores[x] * _discount(x[-1])):
        distinct.setdefault(table.covered(each).tobytes(), each)
    return list(distinct.values())[:count]


def retuned(table: Table, stakes: Stakes, conditions: Conditions) -> Conditions:
    """With each limit at its best over all the rows, and as round as those allow."""
    for place, bound in enumerate(conditions):
        others = (*conditions[:place], *conditions[place + 1 :])
        rows = np.flatnonzero(table.covered(others) & (stakes.weights[table.examples] > 0))
        if isinstance(bound, Bound) and len(rows):
            rising, merits = Rows(table, rows, stakes).swept(_signed(table, [bound], rows))
            if merits.gain.max() > _NOTHING:
                bound = _limited(bound, rising[0], merits.gain[0])
                conditions = (*others[:place], bound, *others[place:])
    return conditions


def _sampled(
    table: Table, stakes: Stakes, conditions: Conditions, random: np.random.Generator
) -> Rows | None:
    """Half of the rows that there is time for go to examples that could still be won."""
    kept = table.covered(conditions) & (stakes.weights[table.examples] > 0)
    sizes = np.bincount(table.examples[kept], minlength=len(stakes.weights))
    winnable = np.zeros(len(sizes), np.bool_)
    winnable[table.examples[kept & table.wanted]] = True
    if not (winnable := winnable & (stakes.earned < 1)).any():
        winnable = sizes > 0  # Then the only gain is to lose less.
    weights, room = np.zeros(len(sizes)), _MOST_ROWS // 2
    for group in (winnable, ~winnable & (sizes > 0)):
        examples = random.permutation(np.flatnonzero(group))
        chosen = examples[: 1 + np.searchsorted(sizes[examples].cumsum(), room)]
        weights[chosen] = stakes.weights[chosen] * len(examples) / max(1, len(chosen))
        room = max(room, _MOST_ROWS - sizes[chosen].sum())
    rows = np.flatnonzero(kept & (weights[table.examples] > 0))
    return Rows(table, rows, replace(stakes, weights=weights)) if len(rows) else None


def _leads(part: Rows, conditions: Conditions) -> Iterator[_Lead]:
    """The best flags, the best bounds on one quantity, and then on sums that extend those."""
    yield from _flag_leads(part)
    table, rows = part.table, part.rows
    varying = [x for x in table.quantities if _varies(table.values(x, rows))]
    sums = [Bound((quantity,), (), True, 0) for quantity in varying]
    sums += [x for x in conditions if isinstance(x, Bound) and len(x.added + x.taken_off) > 1]
    partners: list[Term] = []
    for size in range(1, _MOST_TERMS + 1):
        if not sums:
            return
        bounds = [each._replace(at_least=way) for each in sums for way in (True, False)]
        rising, merits = part.swept(_signed(table, bounds, rows))
        for scores in merits:
            best, end = np.unravel_index(scores.argmax(), scores.shape)
            limited = _limited(bounds[best], rising[best], scores[best])
            yield _Lead(limited, *(each[best, end] for each in merits))
        ranked = np.argsort(-merits.promise.reshape(len(sums), -1).max(axis=1), kind="stable")
        partners = partners or [varying[x] for x in ranked if x < len(varying)][:_MOST_PARTNERS]
        sums = _extended([sums[x] for x in ranked[: _MOST_TERMS + 1 - size]], partners)


def _flag_leads(part: Rows) -> Iterator[_Lead]:
    marks = part.table.marks(part.rows)
    telling = np.flatnonzero(marks.any(axis=1) & ~marks.all(axis=1))
    flags = [part.table.flags[each] for each in telling.tolist()]
    negated = {
        n: replace(x, holds=False) for n, x in enumerate(flags) if isinstance(x, Fact | Able)
    }
    flags += negated.values()
    if flags:
        merits = part.flagged(np.vstack([marks[telling], ~marks[telling[list(negated)]]]))
        for scores in merits:
            # Rounding lets the first of equals win, and so the plainest.
            for best in np.argsort(-scores.round(6), kind="stable")[:_BEAM].tolist():
                yield _Lead(flags[best], *(each[best] for each in merits))


def _extended(sums: Sequence[Bound], partners: Sequence[Term]) -> list[Bound]:
    found: dict[object, Bound] = {}
    for each in sums:
        for partner in partners:
            if partner not in (terms := each.added + each.taken_off) and len(terms) < _MOST_TERMS:
                plus = each._replace(added=(*each.added, partner))
                minus = each._replace(taken_off=(*each.taken_off, partner))
                for new in (plus, minus):
                    found.setdefault(frozenset(map(frozenset, new[:2])), new)
    return list(found.values())


def _signed(table: Table, bounds: Sequence[Bound], rows: Integers) -> Floats:
    """Totals that rise as each bound is loosened."""
    values = {x: table.values(x, rows) for x in {x for y in bounds for x in y.added + y.taken_off}}
    totals = np.zeros((len(bounds), len(rows)))
    for total, bound in zip(totals, bounds, strict=True):
        total += sum(values[x] for x in bound.added) - sum(values[x] for x in bound.taken_off)
        total *= -1 if bound.at_least else 1
    return totals


def _limited(bound: Bound, rising: Floats, scores: Floats) -> Bound:
    """The roundest limit among those that score best."""
    ends = np.flatnonzero(np.append(rising[:-1] != rising[1:], True) & ~np.isnan(rising))
    best = scores[ends] >= scores[ends].max() - _NOTHING
    first = int(best.argmax())
    last = first + int(np.append(best[first:], False).argmin())
    inside = int(rising[ends[first]])
    outside = int(rising[ends[last]]) if last < len(ends) else int(rising[ends[-1]]) + 1
    low, high = (1 - outside, -inside) if bound.at_least else (inside + 1, outside)
    found = [bound._replace(limit=_roundest(low, high))]
    if bound.taken_off:  # A difference can be said the other way round.
        found.append(
            Bound(bound.taken_off, bound.added, not bound.at_least, _roundest(1 - high, 1 - low))
        )
    return min(found, key=lambda each: digits(np.array([each.limit]))[0])


def _roundest(low: int, high: int) -> int:
    middle = (low + high) // 2
    return roundest(
        range(max(low, middle - _WIDEST_GAP), min(high, middle + _WIDEST_GAP) + 1), middle
    )


def _discount(condition: Condition) -> float:
    terms = len(condition.added + condition.taken_off) if isinstance(condition, Bound) else 1
    return _DISCOUNT**terms


def _varies(values: Floats) -> bool:
    return bool(np.fmin.reduce(values) < np.fmax.reduce(values))
