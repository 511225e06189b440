"""The actions that pull on one changed rule, and the means that come of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ruleshift.asp.language.syntax import Expression, Literal, variables
from ruleshift.planners.adaptation.inquiry import Inquiry, about
from ruleshift.planners.adaptation.means import Means, completed, means_along, occasion
from ruleshift.planners.adaptation.phrasing import connected
from ruleshift.reasoner.influences.clauses import Clause
from ruleshift.reasoner.influences.links import Link
from ruleshift.reasoner.influences.regression import Route
from ruleshift.reasoner.influences.unifying import apart, map_atom, opened, put, unify

_MOST_DELAYS = 2
_MOST_ROUTES = 3


class Levers:
    """For moving what the rule derives at `place` one `way`.

    A condition that always holds, or that only says when the rule fires, is no lever while there
    are others.
    """

    def __init__(self, inquiry: Inquiry, clause: Clause, place: int | None, way: int) -> None:
        self._inquiry = inquiry
        links = (link for link in inquiry.influences.links(clause) if link.target.place == place)
        found = {link: routes for link in links if (routes := self._most_direct(link, way))}
        telling = {link: routes for link, routes in found.items() if self._tells(routes[0])}
        self._routes = telling or found
        self._novel = {
            link: new
            for link, routes in self._routes.items()
            if (new := [route for route in routes if not inquiry.performers(route.action)])
        }

    @property
    def routes(self) -> list[Route]:
        return [route for routes in self._routes.values() for route in routes]

    @property
    def are_novel(self) -> bool:
        """Whether any calls for an action that the model never takes."""
        return bool(self._novel)

    def means(self) -> Iterator[Means]:
        """What the model does already is taken as given, if something new is called for too."""
        inquiry = self._inquiry
        unmet = [e for e, new in self._novel.items() if e.test and new == self._routes[e]]
        for link, routes in (self._novel or self._routes).items():
            others = [other for other in unmet if other.source.atom != link.source.atom]
            also = tuple(self._as_a_need(other, unmet) for other in others)
            for route in routes:
                for means in means_along(inquiry, route, others):
                    yield replace(means, needs=(*also, *means.needs))

    def _as_a_need(self, link: Link, unmet: list[Link]) -> Means:
        means = next(means_along(self._inquiry, self._novel[link][0], unmet))
        source = link.clause.rule.source if link.clause else None
        return replace(means, blocked=tuple(self._inquiry.occasions()), lifts=source)

    def _most_direct(self, link: Link, way: int) -> list[Route]:
        search = self._inquiry.regression.routes
        for delays in range(1, _MOST_DELAYS + 1):
            if routes := list(islice(search(link, way, delays=delays), 4 * _MOST_ROUTES)):
                soonest = min(route.delays for route in routes)
                return [route for route in routes if route.delays == soonest][:_MOST_ROUTES]
        return []

    def _tells(self, route: Route) -> bool:
        inquiry, link = self._inquiry, route.first
        if not route.delays or not link.test:
            return True
        if inquiry.clauses.is_event(Literal(link.source.atom)):
            return False
        if link.source.place is not None or link.counted:
            return True
        # What the agent has from the start, such as a first city, is not what the rule is about.
        bound = connected(occasion(inquiry, route), variables(link.source.atom))
        settled = [part for part in bound if inquiry.clauses.is_static(part)]
        always = len(inquiry.occasions(Literal(link.source.atom), *settled))
        return always < len(inquiry.occasions())


def plain_means(inquiry: Inquiry, action: Expression) -> Iterator[Means]:
    """The action with no condition, in the words of the rule that offers it."""
    wanted = map_atom(about("", action).atom, apart("wanted"))
    for offer in inquiry.regression.offers(action)[:1]:
        head = replace(opened(offer.rule.head, "offer"), name="")
        if (known := unify(wanted, head)) is not None:
            yield completed(inquiry, Means(put(head, known).args[1]))
