"""Heads for a wrong ending: a new way to end, one that no longer ends the game, a new payoff."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Literal
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, Kind
from ruleshift.reasoner.diagnosis.induction.amounts import Wanted, fitted
from ruleshift.reasoner.diagnosis.induction.clauses import Head, Problem
from ruleshift.reasoner.diagnosis.induction.permissions import where
from ruleshift.reasoner.diagnosis.induction.relations import Selection
from ruleshift.reasoner.diagnosis.induction.scope import trigger_column
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.induction.triggers import Cases, Workshop, recalled, retraction

_TERMINAL = Atom("terminal")


def ending_problems(workshop: Workshop, step: int, miss: Discrepancy) -> Iterator[Problem]:
    if miss.kind == Kind.PAYOFF:
        yield from _payoffs(workshop, step, miss.differences[0].name)
    elif miss.kind in (Kind.ENDED_EARLY, Kind.PLAYED_ON):
        yield from _endings(workshop, step, miss.kind)


def _endings(workshop: Workshop, step: int, kind: Kind) -> Iterator[Problem]:
    table = workshop.relations.table
    odd = where(table, lambda each: each.miss and each.miss.kind == kind)
    if kind == Kind.ENDED_EARLY:
        ordinary = where(table, lambda each: each.move and each.event.accepted)
        atom, meaning = _TERMINAL, "the game ends"
    else:
        ordinary = where(
            table,
            lambda each: not each.move and not (each.miss and each.miss.kind == Kind.ENDED_EARLY),
        )
        atom, meaning = retraction(_TERMINAL), "the old ending does not count"
    steps = workshop.steps(odd | ordinary)
    for cases in (steps, workshop.for_each_player(steps)):
        seeds = np.flatnonzero(cases.steps == step).tolist()
        scope = workshop.scope(cases, seeds, [vocabulary.TERMINAL])
        head = Head((atom,), odd[cases.steps], ordinary[cases.steps], meaning, size=-1)
        yield from (Problem(scope, head, seed) for seed in seeds)


def _payoffs(workshop: Workshop, step: int, player: Term) -> Iterator[Problem]:
    table = workshop.relations.table
    cases = workshop.for_each_player(workshop.steps(where(table, lambda each: each.event.goals)))
    (players,) = cases.columns
    goal = Atom("goal", (ANONYMOUS, ANONYMOUS))
    old = workshop.relations.look_up(Selection(goal), cases.steps, {0: players.values}, 1).greatest
    payoffs = (
        (table.steps[at].event.goals or {}).get(table.decode(who))
        for at, who in zip(cases.steps, players.values, strict=True)
    )
    seen = np.array([MISSING if payoff is None else table.encode(payoff) for payoff in payoffs])
    wrong = (seen != old) & (seen != MISSING)
    seed = int(np.argmax((cases.steps == step) & (players.values == table.encode(player))))
    if (old != MISSING).all():
        earlier = trigger_column(old)
        trigger = Literal(recalled(Atom("goal", (players.variable, earlier.variable))))
        cases = Cases((trigger,), cases.steps, (players, earlier))
    scope = workshop.scope(cases, [seed], [vocabulary.GOAL])
    undone = retraction(Atom("goal", (players.variable, ANONYMOUS)))
    for payoff in fitted(scope, Wanted(seen, seen), seed, wrong):
        right, fires = payoff.values == seen, (payoff.values != MISSING) & (seen != MISSING)
        atoms = (undone, Atom("goal", (players.variable, payoff.expression)))
        mentions = (players.variable, payoff.expression)
        head = Head(
            atoms,
            wrong & right,
            fires & ~right,
            "{} gets a payoff of {}",
            mentions,
            payoff.needs,
            payoff.size - 1,
        )
        yield Problem(scope, head, seed)
