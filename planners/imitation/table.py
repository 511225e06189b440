"""For one kind of action, a row for each time that one was legal, and all that a rule may test."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import starmap

import numpy as np

from ruleshift.asp.game import Flags, Floats, Integers
from ruleshift.asp.terms import Compound, Term, arguments, compound, functor, order
from ruleshift.planners.imitation.conditions import (
    ANY,
    Able,
    Bound,
    Condition,
    Extreme,
    Fact,
    Flag,
    Formula,
    is_variable,
    variables,
)
from ruleshift.planners.imitation.examples import kind_of
from ruleshift.planners.imitation.percepts import Percepts
from ruleshift.planners.imitation.sample import Sample

_MOST_ARGUMENTS, _MOST_NAMED = 64, 40


class Table:
    """Rows are sorted by example. `action` is the kind's pattern, such as `bid(Number)`.

    `amount` is its variable, if it has just one and that is a number.
    """

    def __init__(
        self,
        sample: Sample,
        rows: Flags,
        percepts: Percepts,
        able: dict[Term, Flags],
        formula: Formula | None,
    ) -> None:
        self.examples, self.wanted = sample.options[rows, 0], sample.wanted[rows]
        codes, self._forms = np.unique(sample.options[rows, 1], return_inverse=True)
        forms = list(map(sample.glossary.decode, codes.tolist()))
        self.action = _pattern(forms)
        # An action that is a player is a variable too, but not one of the action's own.
        names = variables(self.action) if _values(forms[0]) else []
        self._bindings = [dict(zip(names, _values(form), strict=True)) for form in forms]
        self._percepts = percepts
        self._amounts: dict[Term, Floats] = {
            name: np.array([each[name] for each in self._bindings], np.float64)
            for name in names
            if all(isinstance(each[name], int) for each in self._bindings)
        }
        self.amount = names[0] if len(names) == len(self._amounts) == 1 else None
        self._numbers = self._about(percepts.numbers.about(self._bindings))
        own = [*self._amounts, *self._numbers]
        self.of_the_state = list(filter(percepts.stands_alone, percepts.numbers.keys))
        for row, name in enumerate(percepts.numbers.keys):
            if percepts.stands_alone(name):
                self._numbers[name] = np.full(len(forms), row)
        self.quantities = [*self._amounts, *self._numbers]
        self._facts = dict(self._seen_facts())
        self._marks: dict[Flag, Flags] = {
            **{x: self.worked_out(x) == self.values(x.variable) for x in filter(None, [formula])},
            **{Able(kind): legal[self.examples] for kind, legal in able.items()},
            **dict(self._argument_facts(names)),
            **dict(self._extremes(own, names)),
        }
        self.flags: list[Flag] = [*self._marks, *self._facts]
        self._fact_rows = np.array(list(self._facts.values()), np.int64).reshape(-1, len(forms))
        self.meeting = lru_cache(256)(self._meeting)

    def __len__(self) -> int:
        return len(self.examples)

    def values(self, quantity: Term, rows: Integers | slice = slice(None)) -> Floats:
        if quantity in self._amounts:
            return self._amounts[quantity][self._forms[rows]]
        chart_rows = self._numbers[quantity][self._forms[rows]]
        return self._percepts.numbers.cells[chart_rows, self.examples[rows]]

    def totals(self, bound: Bound) -> Floats:
        added, taken_off = (sum(map(self.values, side)) for side in (bound.added, bound.taken_off))
        return np.asarray(added - taken_off)

    def worked_out(self, formula: Formula, rows: Integers | slice = slice(None)) -> Floats:
        total = sum(factor * self.values(name, rows) for factor, name in formula.terms)
        return np.asarray(np.trunc((total + formula.offset) / formula.divisor))

    def marks(self, rows: Integers) -> Flags:
        """For each of `flags`, whether it holds in each of these rows."""
        facts = self._percepts.flags.cells[
            self._fact_rows[:, self._forms[rows]], self.examples[rows]
        ]
        return np.vstack([*(marks[rows] for marks in self._marks.values()), facts])

    def covered(self, conditions: Sequence[Condition]) -> Flags:
        met = [np.ones(len(self), np.bool_), *map(self.meeting, conditions)]
        return np.asarray(np.all(met, axis=0))

    def is_extreme(self, amount: Term, highest: bool) -> Flags:
        """Whether a row has the most of an amount on offer, or the least. A lone one has both."""
        return self._marks.get(Extreme(amount, highest), np.ones(len(self), np.bool_))

    def namings(self) -> list[tuple[Condition, ...]]:
        """For each of the actions that were taken most, the conditions that only it meets."""
        counts = np.bincount(self._forms[self.wanted])
        commonest = np.argsort(-counts, kind="stable")[: min(_MOST_NAMED, np.count_nonzero(counts))]
        facts = (starmap(Fact, self._bindings[form].items()) for form in commonest.tolist())
        return [tuple(fact for fact in each if fact in self._marks) for each in facts]

    def choices(self, variable: Term) -> int:
        """How many values an argument of the action has had."""
        return len({each[variable] for each in self._bindings})

    def blanks(self, quantity: Term) -> list[Term]:
        """The values that a quantity has been seen to have, other than numbers."""
        rows = set(self._numbers.get(quantity, np.array([])).tolist()) - {-1}
        names = (self._percepts.numbers.keys[row] for row in rows)
        return sorted({each for name in names for each in self._percepts.blanks[name]}, key=order)

    def _meeting(self, condition: Condition) -> Flags:
        if isinstance(condition, Bound):
            totals = self.totals(condition)
            return totals >= condition.limit if condition.at_least else totals < condition.limit
        if isinstance(condition, Fact | Able) and not condition.holds:
            return ~self.meeting(replace(condition, holds=True))
        if condition in self._marks:
            return self._marks[condition]
        return self._percepts.flags.cells[self._facts[condition][self._forms], self.examples]

    def _about(self, patterns: dict[Term, Integers]) -> dict[Term, Integers]:
        """A name that is all variable could not be told from the action's argument."""
        return {name: rows for name, rows in patterns.items() if not is_variable(name)}

    def _seen_facts(self) -> Iterator[tuple[Flag, Integers]]:
        chart = self._percepts.flags
        for key, rows in chart.about(self._bindings).items():
            if arguments(key) and not is_variable(arguments(key)[0]):
                yield Fact(arguments(key)[0], arguments(key)[1]), rows
        for row, (name, value) in enumerate(map(arguments, chart.keys)):
            if self._percepts.stands_alone(name) and 0 < chart.cells[row].mean() < 1:
                yield Fact(name, value), np.full(len(self._bindings), row)

    def _argument_facts(self, names: Sequence[Term]) -> Iterator[tuple[Flag, Flags]]:
        for name in names:
            values = [each[name] for each in self._bindings]
            if 1 < len(distinct := dict.fromkeys(values)) <= _MOST_ARGUMENTS:
                for value in distinct:
                    yield Fact(name, value), np.array([x == value for x in values])[self._forms]

    def _extremes(self, own: Sequence[Term], names: Sequence[Term]) -> Iterator[tuple[Flag, Flags]]:
        """Of the action's own numbers, and of its arguments in clingo's order of terms."""
        _, firsts, places = np.unique(self.examples, return_index=True, return_inverse=True)
        if len(firsts) == len(self):
            return
        measures = {quantity: self.values(quantity) for quantity in own}
        forms = [Compound("", tuple(each.values())) for each in self._bindings]
        if not any(map(variables, forms)):
            ranks = np.argsort(sorted(range(len(forms)), key=lambda form: order(forms[form])))
            whole = names[0] if len(names) == 1 else Compound("", tuple(names))
            measures[whole] = ranks[self._forms].astype(np.float64)
        for quantity, values in measures.items():
            for highest, best in ((True, np.fmax), (False, np.fmin)):
                yield Extreme(quantity, highest), values == best.reduceat(values, firsts)[places]


def tables(sample: Sample, percepts: Percepts, formulas: Mapping[Term, Formula]) -> list[Table]:
    """One for each kind of action that the exemplar took, the commonest first."""
    codes = defaultdict(list)
    for code in np.unique(sample.options[:, 1]).tolist():
        codes[kind_of(sample.glossary.decode(code))].append(code)
    rows = {kind: np.isin(sample.options[:, 1], own) for kind, own in codes.items()}
    able = {
        kind: np.bincount(sample.options[own, 0], minlength=len(sample)) > 0
        for kind, own in rows.items()
        if kind != ANY
    }
    uses = {
        kind: sample.weights[sample.options[own & sample.wanted, 0]].sum()
        for kind, own in rows.items()
    }
    kinds = sorted(filter(uses.__getitem__, rows), key=lambda kind: -uses[kind])
    return [Table(sample, rows[kind], percepts, able, formulas.get(kind)) for kind in kinds]


def _values(action: Term) -> tuple[Term, ...]:
    return (action,) if kind_of(action) == ANY else arguments(action)


def _pattern(forms: Sequence[Term]) -> Term:
    words = [
        "Number" if all(isinstance(value, int) for value in values) else "Item"
        for values in zip(*map(_values, forms), strict=True)
    ]
    names = [
        f"{word}{words[: place + 1].count(word)}" if words.count(word) > 1 else word
        for place, word in enumerate(words)
    ]
    if kind_of(forms[0]) == ANY:
        return names[0]
    return compound(functor(forms[0]), *names) if names else forms[0]
