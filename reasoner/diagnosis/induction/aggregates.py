"""The numbers that sum up a look-up with several answers: counts, sums and extremes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ruleshift.asp.game import Integers
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Aggregate,
    Atom,
    Comparison,
    Element,
    Guard,
    Literal,
)
from ruleshift.reasoner.diagnosis.induction.columns import Column, fresh_variable
from ruleshift.reasoner.diagnosis.induction.scope import Probe
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.induction.workshop import Workshop

# In bits, what it costs to leave one thing out.
_APART = 1


class Aggregates:
    """For cases at these `steps`."""

    def __init__(self, workshop: Workshop, steps: Integers) -> None:
        self._relations, self._language, self._steps = workshop.relations, workshop.language, steps

    def of(
        self, function: str, probe: Probe, values: Integers, second: Probe | None = None
    ) -> Column:
        """Over the last free leaf, and only the things that pass a `second` look-up."""
        local = {leaf: fresh_variable() for leaf in (probe.free[-1], *probe.free[:-1])}
        atoms, needs = [probe.atom(local)], probe.needs
        size = probe.size + self._language.size("aggregate") * (1 if probe.links else 2)
        if second:
            atoms.append(second.atom({second.free[0]: local[probe.free[0]]}))
            needs, size = (*needs, *second.needs), size + second.size
        for column in needs:
            values = np.where(column.present, values, MISSING)
        variable = fresh_variable()
        element = Element(tuple(local.values()), tuple(map(Literal, atoms)))
        source = Aggregate(function, (element,), (Guard(variable, "="),))
        return Column(variable, values, source, needs, size)

    def among_others(
        self, probe: Probe, cases: Integers, leaves: Integers, own: Column
    ) -> Iterator[Column]:
        """Of a look-up that gives each of some things a number, such as the best rival bid."""
        others = leaves[:, probe.free[0]] != own.values[cases]
        cases, found = cases[others], leaves[others, probe.free[1]]
        some = np.full(len(self._steps), MISSING)
        some[cases] = found
        for column in self.summaries(probe, cases, found, some):
            assert isinstance(column.source, Aggregate)
            (element,) = column.source.elements
            apart = Comparison(element.terms[1], "!=", own.variable)
            elements = (replace(element, condition=(*element.condition, apart)),)
            source, needs = replace(column.source, elements=elements), (*column.needs, own)
            yield replace(column, source=source, needs=needs, size=column.size + _APART)

    def summaries(
        self, probe: Probe, cases: Integers, found: Integers, some: Integers
    ) -> Iterator[Column]:
        """Of the numbers `found` in `cases`. `some` has one of them for each case, or MISSING."""
        yield self.of("#sum", probe, np.bincount(cases, found, len(some)).astype(np.int64))
        for function, pick in (("#max", np.maximum), ("#min", np.minimum)):
            if (some != MISSING).all():
                pick.at(extremes := some.copy(), cases, found)
                yield self.of(function, probe, extremes)

    def after_additions(self, probe: Probe, before: Column) -> Iterator[Column]:
        """A fluent with this step's additions, such as the cash that a player arrives with."""
        shape = Atom("add", (probe.shape.args[0], ANONYMOUS, ANONYMOUS))
        bound = {leaf: column.values for leaf, column in probe.links.items()}
        cases, rows = self._relations.look_up(shape, self._steps, bound).pairs()
        added = np.bincount(cases, self._relations.of(shape).leaves[rows, -2], len(self._steps))
        if not added.any():
            return
        fluent = probe.atom({}).args[0]
        variable, old, amount, why = (fresh_variable() for _ in range(4))
        elements = (
            Element((old,), (Literal(Atom("holds", (fluent, old))),)),
            Element((amount, why), (Literal(Atom("add", (fluent, amount, why))),)),
        )
        values = np.where(before.present, before.values + added.astype(np.int64), MISSING)
        source = Aggregate("#sum", elements, (Guard(variable, "="),))
        yield Column(variable, values, source, probe.needs, probe.size + 1)
