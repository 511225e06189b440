"""Binds a route to an action with its conditions, and recurses for what the action needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.printing import readable
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Comparison,
    Condition,
    Expression,
    Literal,
    Source,
    Variable,
    variables,
)
from ruleshift.planners.adaptation.costs import price
from ruleshift.planners.adaptation.inquiry import ACTOR, Inquiry, about
from ruleshift.planners.adaptation.phrasing import (
    Conditions,
    absence,
    connected,
    needful,
    on_the_state,
    renamed,
)
from ruleshift.planners.tasks.series import Sample
from ruleshift.reasoner.influences.chains import Chain
from ruleshift.reasoner.influences.clauses import Clause
from ruleshift.reasoner.influences.links import Link, negated
from ruleshift.reasoner.influences.regression import Route, is_an_offer, untested
from ruleshift.reasoner.influences.unifying import apart, map_all, map_atom, put, put_all, unify

MOST_DEPTH = 3

_OPTION, _REFUSED = vocabulary.OPTION[0], vocabulary.REFUSED[0]
# Where each further one helps, stop at so many more than the fewest that were seen.
_ENOUGH = (1, 2, 4)


@dataclass(frozen=True, eq=False)
class Means:
    """An action to take while `given` holds, with the arguments for which `least` is least.

    needs    the means to its preconditions
    lifts    the rule that stands in the way of another action, if this one is such a need
    blocked  the samples in which that rule does so
    chain    from the action to what it is for
    """

    action: Expression
    given: Conditions = ()
    least: Expression | None = None
    needs: tuple[Means, ...] = ()
    lifts: Source | None = None
    blocked: tuple[Sample, ...] = ()
    chain: Chain = ()

    def __str__(self) -> str:
        return readable(self.action)


def occasion(inquiry: Inquiry, route: Route, without: Sequence[Link] = ()) -> Conditions:
    """All that the route's rules ask of the state, but for the sources of some other links."""
    dropped = {link.source.atom.signature for link in without}
    beside = (
        part
        for part in untested(route.first)
        if not (isinstance(part, Literal) and part.atom.signature in dropped)
    )
    return on_the_state((*beside, *route.conditions), inquiry.clauses)


def means_along(
    inquiry: Inquiry, route: Route, others: Sequence[Link] = (), *, endless: bool = False
) -> Iterator[Means]:
    """`others` are links of the same rule that other means will see to.

    An `endless` one has no condition that says when it has done enough.
    """
    conditions, own = occasion(inquiry, route, others), variables(route.action)
    for wanting in [()] if endless else _unachieved(inquiry, route, conditions, alone=not others):
        used = own | variables(*wanting)
        chosen = connected(conditions, used) if route.delays else conditions
        kept = needful(chosen, own, used, route.offer)
        bound = own | variables(*kept) | {ACTOR.name}
        given = needful((*kept, *(_loosened(part, bound) for part in wanting)), own, used)
        yield completed(inquiry, Means(route.action, given, chain=route.chain))


def completed(inquiry: Inquiry, means: Means, depth: int = 1) -> Means:
    """With readable variables, the cheapest arguments first, and its needs."""
    (action,), given = renamed([means.action], means.given)
    means = replace(means, action=action, given=given)
    needs = tuple(_needs(inquiry, means, depth)) if depth < MOST_DEPTH else ()
    if cost := price(inquiry, action):
        (_, least), given = renamed([action, cost[1]], (*given, cost[0]))
        means = replace(means, given=given, least=least)
    return replace(means, needs=needs)


def lifting(inquiry: Inquiry, parent: Means, refusal: Clause, depth: int = 1) -> Means | None:
    """A way round one reason for refusing the parent's action, and a new one if there is any."""
    aim = about(_REFUSED, parent.action, Variable("Reason#why")).atom
    links = (link for link in inquiry.influences.links(refusal) if not is_an_offer(link.test))
    routes = [
        route
        for link in links
        if link.target.place is None
        for route in inquiry.regression.routes(link, -1, aim=aim)
        if route.delays and not may_equal(route.action, parent.action)
    ]
    if not routes:
        return None
    route = min(routes, key=lambda e: (bool(inquiry.performers(e.action)), len(e.chain)))
    refused = Literal(put(aim, route.known))
    known = variables(route.action, refused)
    own = connected(occasion(inquiry, route), variables(route.action))
    given = (*put_all(parent.given, route.known), refused, *needful(own, known, (), route.offer))
    found = Means(route.action, given, lifts=refusal.rule.source, chain=route.chain)
    return completed(inquiry, found, depth + 1)


def refusals(inquiry: Inquiry, action: Expression) -> Iterator[tuple[Clause, list[Sample]]]:
    """Each rule that may refuse the action, and the samples in which it does, or else would."""
    aim, is_offered = about(_REFUSED, action, ANONYMOUS).atom, bool(offered(inquiry, action))
    for clause in inquiry.clauses.deriving(aim):
        rename = apart("refusal")
        head, body = map_atom(clause.rule.head, rename), map_all(clause.rule.body, rename)
        if not clause.retracts and (known := unify(head, aim)) is not None:
            asked = (part for part in put_all(body, known) if is_offered or not is_an_offer(part))
            yield clause, inquiry.occasions(*asked)


def offered(inquiry: Inquiry, action: Expression) -> list[Sample]:
    return inquiry.occasions(about(_OPTION, action))


def _needs(inquiry: Inquiry, means: Means, depth: int) -> Iterator[Means]:
    if not offered(inquiry, means.action):
        yield from _offering(inquiry, means, depth)
    for refusal, blocked in refusals(inquiry, means.action):
        if blocked and (need := lifting(inquiry, means, refusal, depth)):
            yield replace(need, blocked=tuple(blocked))


def _offering(inquiry: Inquiry, means: Means, depth: int) -> Iterator[Means]:
    """For an action that was never on offer, the means to each condition that never held."""
    aim, always = about(_OPTION, means.action).atom, tuple(inquiry.occasions())
    for offer in inquiry.regression.offers(means.action):
        for link in inquiry.influences.links(offer):
            route = next(inquiry.regression.routes(link, 1, aim=aim), None)
            if not (route and route.delays and route.first.test):
                continue
            conditions = occasion(inquiry, route)
            wanting = next(_unachieved(inquiry, route, conditions, alone=False))
            used = variables(route.action, *wanting)
            kept = needful(connected(conditions, used), variables(route.action), used, route.offer)
            given = (*kept, *wanting)
            if not inquiry.occasions(*_flipped(route)):
                found = Means(route.action, given, None, (), offer.rule.source, always, route.chain)
                yield completed(inquiry, found, depth + 1)


def _flipped(route: Route) -> Conditions:
    """What the route is to make true."""
    link = route.first
    assert link.test
    test = link.test if link.fires * route.wanted >= 0 else negated(link.test)
    if isinstance(test, Literal):
        return (test,)
    steps = (part for part in link.beside if part not in untested(link) and part != link.test)
    return (Literal(link.source.atom), *steps, test)


def _unachieved(
    inquiry: Inquiry, route: Route, conditions: Conditions, *, alone: bool
) -> Iterator[Conditions]:
    """Ways to say that the action is still worth taking."""
    link = route.first
    lever, head = link.source.atom, link.target.subject
    if not route.delays:
        yield ()
    elif not link.test:
        yield from _limits(inquiry, route)
    elif alone and _shows_in_its_head(inquiry, route):
        yield (Literal(head, 1),)
    elif not isinstance(aim := (flipped := _flipped(route))[-1], Literal):
        assert isinstance(aim, Comparison)
        yield (*flipped[:-1], negated(aim))
    elif aim.negations:
        yield (Literal(lever),)
    else:
        # One instance is enough, unless the rule counts them or tells them apart.
        spare = set() if link.counted else variables(lever) - variables(head) - {ACTOR.name}
        further = tuple(part for part in conditions if variables(part) & spare)
        yield absence((Literal(lever), *further), variables(lever, *further) - spare)


def _shows_in_its_head(inquiry: Inquiry, route: Route) -> bool:
    link, head = route.first, route.first.target.subject
    return (
        link.fires * route.wanted > 0
        and not link.counted
        and not inquiry.clauses.is_event(Literal(head))
        and not head.name.startswith("_")
        and inquiry.clauses.deriving(head) == [link.clause]
    )


def _limits(inquiry: Inquiry, route: Route) -> Iterator[Conditions]:
    lever, place = route.first.source
    assert place is not None
    seen = inquiry.evidence.amounts(route.first.source.subject, place)
    if seen and route.wanted > 0 and route.delays == 1:
        for more in _ENOUGH:
            yield Literal(lever), Comparison(lever.args[place], "<", seen[0] + more)
    yield ()


def _loosened(part: Condition, bound: set[str]) -> Condition:
    """In a denial, a variable that nothing binds means any."""
    if not (isinstance(part, Literal) and part.negations):
        return part
    loose = variables(part) - bound
    return Literal(map_atom(part.atom, lambda e: ANONYMOUS if str(e) in loose else e), 1)
