"""Learns a decision list: rules in order, of which the first that fits a legal action decides.

Rules are added, changed and dropped for as long as that raises agreement and also shortens the
description of the rules and the choices together. So noise, which no short rule describes, is
left unexplained, while a rare exception that is always made gets its rule.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ruleshift.asp.game import Flags, Floats, Integers
from ruleshift.asp.progress import Progress, silent
from ruleshift.planners.imitation.conditions import Bound, Condition, is_fixing
from ruleshift.planners.imitation.growing import Conditions, grown, retuned
from ruleshift.planners.imitation.merits import Stakes
from ruleshift.planners.imitation.sample import Sample
from ruleshift.planners.imitation.table import Table
from ruleshift.reasoner.odds.choices import sums_by

MOST_RULES = 40

_ROUNDS, _DEPTH, _MOST_CONDITIONS, _NOTHING = 3, 3, 5, 1e-6
# In nats: a rule, apart from its conditions, and a limit.
_RULE_COST, _LIMIT_COST = 2.0, 2.0
_DOUBT, _FITTING_STEPS = 0.1, 4


class Learned(NamedTuple):
    """Take a legal action of the table's kind that meets every condition.

    So many training decisions fall to the rule, and it gets this share of them right.
    """

    table: Table
    conditions: Conditions
    decides: int
    agreement: float


@dataclass(frozen=True, eq=False)
class _Rule:
    """By example: how many actions it leaves, and whether the exemplar's is one."""

    table: Table
    conditions: Conditions
    sizes: Integers
    hits: Flags

    @classmethod
    def of(cls, table: Table, conditions: Conditions, examples: int) -> _Rule:
        covered = table.covered(conditions)
        sizes = np.bincount(table.examples[covered], minlength=examples)
        hits = np.bincount(table.examples[covered & table.wanted], minlength=examples) > 0
        return cls(table, conditions, sizes, hits)

    @cached_property
    def record(self) -> tuple[Integers, Floats]:
        """The examples that it fits, and what it earns in each."""
        fits = np.flatnonzero(self.sizes)
        return fits, self.hits[fits] / self.sizes[fits]

    @cached_property
    def cost(self) -> float:
        return _RULE_COST + sum(map(self._cost_of, self.conditions))

    def _cost_of(self, condition: Condition) -> float:
        table = self.table
        if isinstance(condition, Bound):
            terms = len(condition.added + condition.taken_off)
            return _LIMIT_COST + terms * math.log(2 + 2 * len(table.quantities))
        if is_fixing(condition):
            return math.log(table.choices(condition.quantity))
        return math.log(2 + len(table.flags) + len(table.quantities))


class _List:
    """`owners` has the place of the rule that decides each example, or the length of the list."""

    def __init__(self, sample: Sample, rules: Sequence[_Rule]) -> None:
        self.sample, self.rules = sample, tuple(rules)
        self.owners = np.full(len(sample), len(rules))
        self.sizes, self.hits = sample.widths.copy(), np.ones(len(sample), np.bool_)
        for place, rule in reversed(list(enumerate(rules))):
            fits, _ = rule.record
            self.owners[fits], self.sizes[fits] = place, rule.sizes[fits]
            self.hits[fits] = rule.hits[fits]
        self.earned: Floats = self.hits / self.sizes
        self.agreement = float(self.earned @ sample.weights)
        self.cost = sum(rule.cost for rule in rules)

    @cached_property
    def length(self) -> float:
        """In nats, if the exemplar follows each rule some of the time, and else the next."""
        odds = 1 / self.sample.widths
        for place, rule in reversed(list(enumerate(self.rules))):
            fits, earned = rule.record
            own = self.owners[fits] == place
            follows = _share_followed(earned[own], odds[fits[own]])
            odds[fits] = follows * earned + (1 - follows) * odds[fits]
        return self.cost - float(np.log(odds).sum())

    def without(self, place: int) -> _List:
        return _List(self.sample, self.rules[:place] + self.rules[place + 1 :])

    def stakes(self, place: int) -> Stakes:
        return Stakes(self.sample.weights * (self.owners >= place), self.earned)

    def best_place(self, rule: _Rule) -> int:
        """Of equally good places the last, as a general rule belongs below its exceptions."""
        change = (rule.hits / np.maximum(rule.sizes, 1) - self.earned) * (rule.sizes > 0)
        by_owner = sums_by(self.owners, change * self.sample.weights, len(self.rules) + 1)
        return len(self.rules) - int(by_owner[::-1].cumsum().round(6).argmax())

    def with_rule(self, table: Table, conditions: Conditions) -> _List:
        rule = _Rule.of(table, conditions, len(self.sample))
        place = self.best_place(rule)
        if (tuned := retuned(table, self.stakes(place), conditions)) != conditions:
            rule = _Rule.of(table, tuned, len(self.sample))
        return _List(self.sample, (*self.rules[:place], rule, *self.rules[place:]))

    def improves_on(self, other: _List) -> bool:
        gain, saving = self.agreement - other.agreement, other.cost - self.cost
        if gain > -_NOTHING and saving > -_NOTHING:
            return gain > _NOTHING or saving > _NOTHING
        return self.length < other.length and (gain > _NOTHING or saving > _NOTHING)

    def or_better(self, candidates: Iterable[_List]) -> _List:
        better = (each for each in candidates if each.improves_on(self))
        return min(better, key=lambda each: round(each.length, 6), default=self)


def _share_followed(earned: Floats, otherwise: Floats) -> float:
    """The likeliest weight of a rule in a mixture with the rules below it, roughly. Never 1."""
    hits = earned > 0
    ratios = otherwise[hits] / earned[hits]
    share = hits.sum() / (len(hits) + _DOUBT)
    for _ in range(_FITTING_STEPS):
        share = (share / (share + (1 - share) * ratios)).sum() / (len(hits) + _DOUBT)
    return float(share)


def decision_list(
    sample: Sample,
    tables: Sequence[Table],
    random: np.random.Generator,
    progress: Progress = silent,
) -> list[Learned]:
    best = _List(sample, ())
    for table in tables[:MOST_RULES]:
        best = best.or_better([best.with_rule(table, ())])
    best = _improved(best, tables, random, progress)
    # Growing one rule at a time can miss a plain order of preference.
    if (ranking := _simplified(_ranking(sample, tables))).length < best.length:
        best = _improved(ranking, tables, random, progress)
    best = _pruned(_completed(best, tables))
    size = len(best.rules) + 1
    decides = sums_by(best.owners, sample.weights, size)
    right = sums_by(best.owners, sample.weights * best.earned * sample.exact, size)
    return [
        Learned(rule.table, rule.conditions, round(n), hits / n)
        for rule, n, hits in zip(best.rules, decides.tolist(), right.tolist(), strict=False)
        if n
    ]


def _improved(
    best: _List, tables: Sequence[Table], random: np.random.Generator, progress: Progress
) -> _List:
    for done in range(_ROUNDS):
        before = best
        for place, table in enumerate(tables):
            progress("Learning rules", done * len(tables) + place, _ROUNDS * len(tables))
            best = _extended(best, table, random)
        for rule in best.rules:
            best = _revised(best, rule, random)
        if best is before:
            break
    return _simplified(best)


def _simplified(best: _List) -> _List:
    for rule in best.rules:
        best = _revised(best, rule, None)
    return best


def _ranking(sample: Sample, tables: Sequence[Table]) -> _List:
    """Single actions, each the one that is most surely taken where no earlier one is legal."""
    named = [_Rule.of(table, x, len(sample)) for table in tables for x in table.namings()]
    rules: list[_Rule] = []
    undecided = sample.weights.copy()
    while len(rules) < MOST_RULES and (useful := [x for x in named if undecided @ x.hits]):
        rules.append(max(useful, key=lambda x: undecided @ x.hits / (undecided @ x.sizes + _DOUBT)))
        undecided[rules[-1].sizes > 0] = 0
    return _List(sample, rules)


def _completed(best: _List, tables: Sequence[Table]) -> _List:
    """If all that no rule decides went to one kind of action, that needs no more evidence."""
    left = best.owners == len(best.rules)
    for rule in (_Rule.of(table, (), len(left)) for table in tables):
        if left.any() and rule.hits[left].all() and (rule.sizes < best.sizes)[left].any():
            return _List(best.sample, (*best.rules, rule))
    return best


def _pruned(best: _List) -> _List:
    """Without the rules that are never right, as they only stand in for unlisted actions.

    One that gives an amount stays: a bid that is a little off is better than none.
    """
    right = set(best.owners[best.hits & best.sample.exact].tolist())
    kept = [x for place, x in enumerate(best.rules) if place in right or x.table.amount]
    return _List(best.sample, kept)


def _extended(best: _List, table: Table, random: np.random.Generator) -> _List:
    for _ in range(MOST_RULES - len(best.rules)):
        if (best.earned[table.examples[table.wanted]] == 1).all():
            break
        found = dict.fromkeys([(), *grown(table, best.stakes(0), (), _DEPTH, random)])
        if (longer := best.or_better([best.with_rule(table, x) for x in found])) is best:
            break
        best = _revised(longer, next(x for x in longer.rules if x not in best.rules), None)
    return best


def _revised(best: _List, rule: _Rule, random: np.random.Generator | None) -> _List:
    """The list with a rule dropped, moved or simplified or, given `random`, with it regrown."""
    for _ in range(2 * _MOST_CONDITIONS):
        if rule not in best.rules:
            break
        place = best.rules.index(rule)
        rest = best.without(place)
        variants = _variants(rule, rest.stakes(place), random)
        lists = [rest, *(rest.with_rule(rule.table, each) for each in dict.fromkeys(variants))]
        if (revised := best.or_better(lists)) is best:
            break
        best, rule = revised, next((x for x in revised.rules if x not in rest.rules), rule)
    return best


def _variants(
    rule: _Rule, stakes: Stakes, random: np.random.Generator | None
) -> Iterator[Conditions]:
    own = rule.conditions
    for start in (own, *(own[:place] + own[place + 1 :] for place in range(len(own)))):
        yield start
        if random and len(start) < _MOST_CONDITIONS:
            yield from grown(rule.table, stakes, start, 1, random)
