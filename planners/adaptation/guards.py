"""Conditions that keep a primitive task from an action that is refused, or does harm."""

from __future__ import annotations

from dataclasses import dataclass

from ruleshift.asp.checks.names import names
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Comparison,
    Expression,
    Literal,
    Variable,
    body_atoms,
    variables,
)
from ruleshift.planners.adaptation.inquiry import ACTOR, Inquiry, about, action_of
from ruleshift.planners.adaptation.means import occasion
from ruleshift.planners.adaptation.phrasing import (
    Conditions,
    absence,
    connected,
    denial,
    needful,
    on_the_state,
    renamed,
)
from ruleshift.planners.tasks.conditions import bodies
from ruleshift.planners.tasks.model import Task
from ruleshift.reasoner.influences.clauses import Clause
from ruleshift.reasoner.influences.regression import Route
from ruleshift.reasoner.influences.unifying import (
    Substitution,
    apart,
    map_all,
    map_atom,
    put,
    put_all,
    resolved,
    unify,
)


@dataclass(frozen=True)
class Guard:
    """With no `conditions`, nothing of the action is left. `foreign` ones need the new rules."""

    conditions: Conditions
    foreign: bool = False


def against_ban(inquiry: Inquiry, task: Task, ban: Clause) -> Guard | None:
    """`ban` refuses actions, or retracts options. None if it never concerns the task's action."""
    action, rename = action_of(task), apart("ban")
    head, body = map_atom(ban.rule.head, rename), map_all(ban.rule.body, rename)
    known = unify(Atom("", head.args[:2]), Atom("", (ACTOR, action)))
    if known is None or not inquiry.clauses.possible(body := put_all(body, known)):
        return None
    own = variables(action)
    when = _particular(inquiry, action, known) + needful(on_the_state(body, inquiry.clauses), own)
    if not when or (plain := denial(when, own)) or ban.retracts:
        return _guard(inquiry, task, when and (plain or absence(when, own)))
    reason = map_atom(put(head, known), lambda e: ANONYMOUS if isinstance(e, Variable) else e)
    return _guard(inquiry, task, (Literal(about(head.name, action, reason.args[2]).atom, 1),))


def against_harm(inquiry: Inquiry, task: Task, route: Route) -> Guard | None:
    """None unless play has shown occasions on which the harm comes, and others."""
    action = action_of(task)
    if (known := unify(Atom("", (route.action,)), Atom("", (action,)))) is None:
        return None
    own, conditions = variables(action), put_all(occasion(inquiry, route), known)
    chosen = connected(conditions, own) if route.delays else conditions
    when = _particular(inquiry, action, known) + needful(
        chosen, own, (), put_all(route.offer, known)
    )
    guard = absence(when, own) if when else ()
    option = about(vocabulary.OPTION[0], action)
    is_seen = guard and inquiry.occasions(option, *when) and inquiry.occasions(option, *guard)
    return _guard(inquiry, task, guard) if is_seen else None


def _particular(inquiry: Inquiry, action: Expression, known: Substitution) -> Conditions:
    """What a rule about one case asks of the action's arguments, and of who acts."""
    who = [ACTOR] * (len(inquiry.known.players) > 1)
    named = (Variable(name) for name in sorted(variables(action, *who)))
    return tuple(Comparison(e, "=", value) for e in named if (value := resolved(e, known)) != e)


def _guard(inquiry: Inquiry, task: Task, conditions: Conditions) -> Guard:
    assert task.given
    written = (part for body in bodies(task.given.text, task.location) for part in body)
    taken = variables(action_of(task), *written) | {*task.inputs, *task.given.shares}
    _, conditions = renamed([], conditions, taken)
    new, old = inquiry.clauses.rules, inquiry.known
    changed = {rule.head.signature for rule in set(new.program) - set(old.program)}
    stale = new.dependencies.affected_by(changed)
    foreign = any(atom.signature in stale for atom, _ in body_atoms(*conditions))
    return Guard(conditions, foreign or not names(*conditions) <= names(*old.program))
