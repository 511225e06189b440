"""One network's training as a page: its learning curve, and how it does in fresh games."""

from __future__ import annotations

from ruleshift.asp.rules import Rules
from ruleshift.planners.estimates import Estimate
from ruleshift.planners.neural.assessing import Assessment
from ruleshift.planners.neural.training import Training
from ruleshift.reports.pages import render
from ruleshift.reports.plots import Curve, chart
from ruleshift.reports.svg import Style


def training_page(rules: Rules, training: Training, assessment: Assessment) -> str:
    measure, best = training.measure, training.curve
    results = {**best, training.generations: best[max(best)]}
    points = {float(x): Estimate(y if measure else 100 * y) for x, y in results.items()}
    curve = Curve(training.network.learner, Style.of_series(0), points)
    unit = "" if measure and not measure.is_loss else "%"
    return render(
        "training.html",
        rules=rules,
        training=training,
        assessment=assessment,
        chart=chart([curve], unit, f"{training.measured} by generation"),
    )
