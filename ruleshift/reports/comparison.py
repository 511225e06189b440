"""A comparison of the learners as a page: for each policy, its figures, curves and violations."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from ruleshift.contests.heats import CURVE_GAMES
from ruleshift.contests.standings import Comparison, Spread, Standing
from ruleshift.planners.estimates import Estimate
from ruleshift.planners.neural.settings import LEARNERS
from ruleshift.reports.pages import render
from ruleshift.reports.plots import Curve, Mark, axis, chart, lane
from ruleshift.reports.svg import Scale, Style

# Rates lie orders of magnitude apart, so they are drawn by their logarithm.
_DECADES = Scale(-4, 0)
_LABELS = {-4: "\N{LESS-THAN OR EQUAL TO}0.01%", -3: "0.1%", -2: "1%", -1: "10%", 0: "100%"}


class _Section(NamedTuple):
    results: Markup
    agreements: Markup
    violations: dict[str, list[tuple[str, Markup]]]


def comparison_page(comparison: Comparison) -> str:
    learners = dict.fromkeys(each.learner for each in comparison.entries)
    styles = {str(name): Style.of_series(index) for index, name in enumerate(learners)}
    return render(
        "comparison.html",
        rules=None,
        comparison=comparison,
        styles=styles,
        learners=LEARNERS,
        sections={policy: _section(comparison, policy, styles) for policy in comparison.policies},
        decades=axis(_DECADES, _LABELS, _LABELS.__getitem__),
        curve_games=CURVE_GAMES,
    )


def _section(comparison: Comparison, policy: str, styles: dict[str, Style]) -> _Section:
    standings, measure = comparison.standings(policy), comparison.measure
    results, agreements = (list(_curves(standings, styles, x)) for x in ("result", "agreement"))
    violations = {
        rule: [(x.learner, _violations(x, rule, styles[x.learner])) for x in standings]
        for rule in comparison.rules(policy)
    }
    return _Section(
        chart(results, "%" if measure.is_loss else "", f"{measure.name} by CPU time"),
        chart(agreements, "%", "agreement by CPU time"),
        violations,
    )


def _curves(
    standings: Sequence[Standing], styles: dict[str, Style], of: Literal["result", "agreement"]
) -> Iterator[Curve]:
    for standing in standings:
        estimates = {}
        for points in zip(*(each.curve for each in standing.entries), strict=True):
            if spread := Spread.of(
                x.result if of == "result" else 100 * x.agreement for x in points
            ):
                estimates[points[0].seconds] = Estimate(spread.mean, spread[1:])
        if estimates:
            yield Curve(standing.learner, styles[standing.learner], estimates)


def _violations(standing: Standing, rule: str, style: Style) -> Markup:
    marks = [
        Mark(
            math.log10(max(conduct.rate, 10**_DECADES.low)),
            style,
            f"seed {entry.seed}: {conduct.broken:,} of {conduct.applied:,}",
        )
        for entry in standing.entries
        if (conduct := entry.assessment.conduct.get(rule))
    ]
    return lane(_DECADES, marks, label="; ".join(mark.hint for mark in marks) or "never applied")
