"""Tests all that chance picked in the logs, and learns new weights wherever the test objects."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ruleshift.asp.problems import InputError, Location
from ruleshift.reasoner.diagnosis.chance.betting import first_alarm
from ruleshift.reasoner.diagnosis.chance.draws import Draw, Draws, draws_in
from ruleshift.reasoner.diagnosis.chance.drifts import Drift, estimates, source_name, summary
from ruleshift.reasoner.diagnosis.chance.fitting import Fit, best_fit
from ruleshift.reasoner.diagnosis.chance.weights import Weights
from ruleshift.reasoner.diagnosis.chance.writing import Edit, Writer
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, Kind
from ruleshift.reasoner.diagnosis.hypotheses import Bounds, Hypothesis
from ruleshift.reasoner.diagnosis.inquiry import Inquiry
from ruleshift.reasoner.diagnosis.novelties import LEAST_SHOWN, MOST_RIVALS, Novelty, Onset, Rival

# How far, in log likelihood, an overlay may fall short of the weights that it was meant to say.
_SHORTFALL = 2.0

_PASSING = "No lasting change of weights accounts for it."
_UNWRITABLE = "No overlay was found that gives these weights."
_MISFIT = "Chance fails the test under these weights too. They may depend on the state, or on time."


class _Success(NamedTuple):
    """A way to write weights down, and the logs and their draws under the best weights."""

    write: Callable[[Weights], Edit | None]
    edit: Edit
    inquiry: Inquiry
    draws: Draws


def with_drifts(
    given: Inquiry, learned: Inquiry, novelties: Sequence[Novelty]
) -> tuple[Inquiry, list[Novelty]]:
    """The inquiry and its novelties, with the weights of each loaded die or changed deck added."""
    found = list(novelties)
    untested = draws = draws_in(learned, given)
    while alarm := first_alarm(untested):
        fit = best_fit(untested, alarm.sources)
        drift = _drift(fit, learned, untested.each[alarm.draw])
        if not drift.estimates:
            found.append(replace(drift, caveat=_PASSING))
        elif success := _written(fit, given, learned, draws):
            learned, draws = success.inquiry, success.draws
            found = _added(found, _explained(drift, fit, success), fit, success.edit)
        else:
            found.append(replace(drift, caveat=_UNWRITABLE))
        # One parameter may weigh several sources, so the others are tested under the new rules.
        left = {draw.when for draw in untested.each} - {draw.when for draw in fit.draws}
        untested = Draws.of([draw for draw in draws.each if draw.when in left])
    return learned, found


def _drift(fit: Fit, inquiry: Inquiry, alarm: Draw) -> Drift:
    def place(draw: Draw) -> Location:
        log = inquiry.replays[draw.point.log].log
        return Location(log.file, log.events[draw.point.event].line)

    evidence = Discrepancy(place(alarm), Kind.DRIFT, source_name(fit))
    onset = None
    if fit.between:
        onset = Onset(place(fit.draws[fit.between[0] - 1]), place(fit.draws[fit.between[1]]))
    count = len(fit.draws) - fit.since
    return Drift(
        evidence.novelty_class,
        [evidence],
        onset=onset,
        alarm=evidence.location,
        draws=count,
        estimates=estimates(fit),
    )


def _written(fit: Fit, given: Inquiry, learned: Inquiry, draws: Draws) -> _Success | None:
    """The first way of writing the weights that has their effect on the real rules."""
    writer = Writer(learned, fit)
    for write in (writer.as_parameters, writer.as_rules):
        if (edit := write(fit.weights)) is None:
            continue
        try:
            after = learned.under(edit.applied_to(learned.theory))
        except InputError:
            continue
        if all(point < fit.start.point for point in after.worse_than(learned)):
            redrawn = draws_in(after, given)
            if _gain(fit, draws, redrawn) >= fit.gains.sum() - _SHORTFALL:
                return _Success(write, edit, after, redrawn)
    return None


def _gain(fit: Fit, before: Draws, after: Draws) -> float:
    """How much likelier all the draws since the change have become, as a logarithm."""
    old, new = (
        dict(zip((draw.when for draw in each.each), each.probability[each.hit], strict=True))
        for each in (before, after)
    )
    # A draw drops out if it is left with a single offer, which is then certain.
    return float(sum(np.log(new.get(key, 1) / old[key]) for key in old if key >= fit.start.when))


def _explained(drift: Drift, fit: Fit, success: _Success) -> Drift:
    def hypothesis(weights: Weights) -> Hypothesis:
        edit = success.write(weights) or Edit()
        rules = (*edit.revised.values(), *edit.rules)
        return Hypothesis(summary(fit, weights), rules, len(rules), edit.parameters)

    (leader, probability), *others = fit.tally.ranked
    rivals = [
        Rival(hypothesis(weights), share, None)
        for weights, share in others[:MOST_RIVALS]
        if share >= LEAST_SHOWN
    ]
    bounds = tuple(
        Bounds(
            f"the weight of {each.outcome}",
            math.floor(each.low),
            math.ceil(each.high) if math.isfinite(each.high) else None,
        )
        for each in drift.estimates
    )
    recent = {draw.when for draw in fit.draws[fit.since :]}
    misfit = first_alarm(Draws.of([draw for draw in success.draws.each if draw.when in recent]))
    return replace(
        drift,
        hypothesis=replace(hypothesis(leader), rules=success.edit.rules, bounds=bounds),
        probability=probability,
        rivals=rivals,
        caveat=_MISFIT if misfit else None,
    )


def _added(novelties: Sequence[Novelty], drift: Drift, fit: Fit, edit: Edit) -> list[Novelty]:
    """The weights of outcomes that are themselves new join the novelty that brought them in."""
    found = [_revised(each, edit) for each in novelties]
    changed = {outcome for each in drift.estimates for outcome in fit.kinds[each.outcome]}
    picked = {draw.picked for draw in fit.draws}
    for index, each in enumerate(found):
        new = {line.subject for line in each.evidence if line.kind == Kind.UNKNOWN_OUTCOME}
        about_new = (changed <= new or picked <= new) and not drift.onset
        if each.hypothesis and (about_new or each is not novelties[index]):
            return [*found[:index], drift.including(each), *found[index + 1 :]]
    return [*found, drift]


def _revised(novelty: Novelty, edit: Edit) -> Novelty:
    if not novelty.hypothesis or edit.revised.keys().isdisjoint(novelty.rules):
        return novelty
    rules = tuple(edit.revised.get(rule, rule) for rule in novelty.rules)
    outcomes = ", ".join(dict.fromkeys(str(each.subject) for each in novelty.evidence))
    revised = replace(novelty.hypothesis, summary=f"chance may pick {outcomes}", rules=rules)
    return replace(novelty, hypothesis=revised)
