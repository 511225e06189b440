"""Heads for a wrong ending: a new way to end, one that no longer ends the game, a new payoff."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Literal, Variable
from ruleshift.asp.terms import Signature, Term
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, Kind
from ruleshift.reasoner.diagnosis.induction.amounts import Wanted, fitted, revisions
from ruleshift.reasoner.diagnosis.induction.clauses import Head, Opening, Problem
from ruleshift.reasoner.diagnosis.induction.columns import Cases, trigger_column
from ruleshift.reasoner.diagnosis.induction.mends import Mends
from ruleshift.reasoner.diagnosis.induction.relations import plain
from ruleshift.reasoner.diagnosis.induction.scope import Scope
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.induction.workshop import Workshop, recalled, retraction

_TERMINAL = Atom("terminal")


def ending_openings(workshop: Workshop, step: int, miss: Discrepancy) -> Iterator[Opening]:
    if miss.kind == Kind.PAYOFF:
        yield _payoffs(workshop, step, miss.differences[0].name)
    elif miss.kind == Kind.ENDED_EARLY:
        yield from _new_endings(workshop, step)
    elif miss.kind == Kind.PLAYED_ON:
        yield from _lifted_endings(workshop, step)


def _new_endings(workshop: Workshop, step: int) -> Iterator[Opening]:
    """By what the game's own endings rest on, such as being a winner, or by `terminal` itself."""
    table = workshop.table
    odd = table.where(lambda each: each.miss and each.miss.kind == Kind.ENDED_EARLY)
    steps = workshop.steps(odd | table.taken)
    players = workshop.for_each_player(steps)
    payoffs = _seen_payoffs(workshop, players)
    rows = np.where(payoffs == MISSING, -MISSING, payoffs).reshape(len(steps.steps), -1)
    for name, arity in _grounds(workshop):
        cases = players if arity else steps
        atom = Atom(name, tuple(column.variable for column in cases.columns))
        ended = odd[cases.steps]
        for best in (rows.max, rows.min) if arity else ():
            chosen = ended & (rows == best(axis=1, keepdims=True)).ravel()
            yield _opening(cases, step, atom, "{} holds", chosen)
        if not arity:
            yield _opening(cases, step, atom, "{} holds", ended)
    for cases in (players, steps):
        yield _opening(cases, step, _TERMINAL, "the game ends", odd[cases.steps])


def _grounds(workshop: Workshop) -> Iterator[Signature]:
    """The predicates of no argument or one that end the game whenever they hold."""
    graph = workshop.table.game.rules.dependencies
    for rule in graph.rules_for[vocabulary.TERMINAL]:
        match rule.body:
            case (Literal(Atom(name, () | (Variable(),) as args), 0),):
                if (name, len(args)) in workshop.table.views:
                    yield name, len(args)


def _lifted_endings(workshop: Workshop, step: int) -> Iterator[Opening]:
    table = workshop.table
    odd = table.where(lambda each: each.miss and each.miss.kind == Kind.PLAYED_ON)
    ended = table.where(lambda s: not (s.move or (s.miss and s.miss.kind == Kind.ENDED_EARLY)))
    steps = workshop.steps(odd | ended)
    for cases in (steps, workshop.for_each_player(steps)):
        meaning = "the old ending does not count"
        yield _opening(cases, step, retraction(_TERMINAL), meaning, odd[cases.steps])


def _opening(cases: Cases, step: int, atom: Atom, meaning: str, odd: Flags) -> Opening:
    """The rule must fire for some case of each odd step, and for no other."""
    head = Head((atom,), Mends.where(odd, cases.steps), ~odd, meaning, (atom,))
    seeds = np.flatnonzero(odd & (cases.steps == step)).tolist()
    derived = vocabulary.TERMINAL if atom.signature == vocabulary.RETRACT else atom.signature
    return Opening(
        cases, [derived], lambda scope: (Problem(scope, head, s) for s in seeds), head.mends.count
    )


def _seen_payoffs(workshop: Workshop, cases: Cases) -> Integers:
    table = workshop.table
    pairs = zip(cases.steps.tolist(), cases.columns[0].values.tolist(), strict=True)
    seen = ((table.steps[at].event.goals or {}).get(table.decode(who)) for at, who in pairs)
    return np.array([MISSING if payoff is None else table.encode(payoff) for payoff in seen])


def _payoffs(workshop: Workshop, step: int, player: Term) -> Opening:
    table, goal = workshop.table, plain(vocabulary.GOAL)
    ends = table.where(lambda s: s.event.goals and not (s.miss and s.miss.kind != Kind.PAYOFF))
    cases = workshop.for_each_player(workshop.steps(ends))
    (players,) = cases.columns
    having, rows = workshop.relations.look_up(goal, cases.steps, {0: players.values}).pairs()
    old = np.full(len(cases.steps), MISSING)
    old[having] = workshop.relations.of(goal).leaves[rows, 1]
    if (old != MISSING).all():
        earlier = trigger_column(old)
        trigger = Literal(recalled(Atom("goal", (players.variable, earlier.variable))))
        cases = Cases((trigger,), cases.steps, (players, earlier))
    seen = _seen_payoffs(workshop, cases)
    wrong = (seen != old) & (seen != MISSING)
    problems = partial(_payoff_problems, cases.find(step, [table.encode(player)]), seen, wrong)
    return Opening(cases, [vocabulary.GOAL], problems, int(wrong.sum()))


def _payoff_problems(seed: int, seen: Integers, wrong: Flags, scope: Scope) -> Iterator[Problem]:
    (player, *old), wanted = scope.cases.columns, Wanted(seen, seen)
    undone = retraction(Atom("goal", (player.variable, old[0].variable if old else ANONYMOUS)))
    amounts = (
        revisions(scope, old[0], wanted, seed, wrong) if old else fitted(scope, wanted, seed, wrong)
    )
    for payoff in amounts:
        right, fires = payoff.values == seen, (payoff.values != MISSING) & (seen != MISSING)
        head = Head(
            (undone, Atom("goal", (player.variable, payoff.expression))),
            Mends.where(wrong & right, scope.steps, player.values - MISSING),
            fires & ~right,
            "{} gets a payoff of {}",
            (player.variable, payoff.expression),
            payoff.needs,
            payoff.size,
        )
        yield Problem(scope, head, seed)
