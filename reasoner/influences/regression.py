"""Works backwards from a quantity to the actions that would raise or lower it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Comparison,
    Condition,
    Expression,
    Literal,
    Simple,
    Variable,
    variables,
)
from ruleshift.reasoner.influences.chains import Chain, Hop, Influences, is_delay
from ruleshift.reasoner.influences.clauses import Clause
from ruleshift.reasoner.influences.links import Link, Quantity
from ruleshift.reasoner.influences.unifying import (
    MARK,
    NAMELESS,
    Substitution,
    apart,
    map_all,
    map_atom,
    opened,
    outline,
    put,
    put_all,
    unify,
)

_MOST_STEPS = 600
_OFFERING = (vocabulary.OPTION, vocabulary.OPEN)


@dataclass(frozen=True)
class Route:
    """An action that pulls on the first link. Its variables have marked names.

    first       that link, with the route's variables
    wanted      whether its source is to rise or to fall
    conditions  what the rules further along ask of the state
    offer       the body of the rule that makes the action an option
    chain       from the action to the first link's target
    delays      how many states lie between those two
    """

    action: Expression
    first: Link
    wanted: int
    conditions: tuple[Condition, ...]
    offer: tuple[Condition, ...]
    chain: Chain
    delays: int
    known: Substitution


@dataclass(frozen=True)
class _Trail:
    """Conditions on the state last only from one delay to the next: `recent`, and then `held`."""

    quantity: Quantity
    wanted: int
    known: Substitution
    chain: Chain = ()
    delays: int = 0
    fixed: tuple[Condition, ...] = ()
    recent: tuple[Condition, ...] = ()
    held: tuple[Condition, ...] = ()


class Regression:
    """`actor` is the variable that stands for whoever is to act."""

    def __init__(self, influences: Influences, actor: Variable) -> None:
        self._influences, self._clauses, self._actor = influences, influences.clauses, actor
        self._tags = count()

    def routes(
        self, link: Link, way: int, *, aim: Atom | None = None, delays: int = 1, deep: bool = False
    ) -> Iterator[Route]:
        """The actions that move a link's target one `way`, the most direct first.

        `aim` is an instance of the target, whose variables are kept. If `deep`, routes go on to
        the actions that make others possible.
        """
        first = self._apart(link)
        known = unify(first.target.subject, aim or outline(first.target.subject))
        if known is None:
            return
        last = Hop(link.target, way, link.clause.rule.source if link.clause else None)
        for wanted in [way * link.sign] if link.sign else [1, -1]:
            trails, seen = [_Trail(first.source, wanted, known, (last,))], set()
            for trail in trails:
                if trail.quantity.atom.signature == vocabulary.DOES:
                    yield from self._acting(trail, first, wanted)
                    if not (deep or trail.quantity.atom.args[0] == vocabulary.CHANCE_PLAYER):
                        continue
                    trail = replace(trail, fixed=(), recent=(), held=())
                for longer in self._longer(trail):
                    subject = outline(put(longer.quantity.subject, longer.known))
                    key = subject, longer.quantity.place, longer.wanted
                    if longer.delays <= delays and key not in seen and len(trails) < _MOST_STEPS:
                        seen.add(key)
                        trails.append(longer)

    def offers(self, action: Expression) -> list[Clause]:
        heads = (Atom(name, (ANONYMOUS, action)) for name, _ in _OFFERING)
        return [
            each for head in heads for each in self._clauses.deriving(head) if not each.retracts
        ]

    def _longer(self, trail: _Trail) -> Iterator[_Trail]:
        quantity = Quantity(put(trail.quantity.atom, trail.known), trail.quantity.place)
        for written in self._influences.leading_to(quantity):
            # To put off the end of the game helps everything alike.
            if written.source.atom.signature == vocabulary.TERMINAL:
                continue
            link = self._apart(written)
            known = unify(link.target.subject, quantity.subject, trail.known)
            if known is None or not self._clauses.possible(put_all(link.beside, known)):
                continue
            source = link.clause.rule.source if link.clause else None
            chain = (Hop(quantity, trail.wanted, source), *trail.chain)
            beside = untested(link)
            settled = tuple(part for part in beside if self._clauses.is_static(part))
            recent = trail.recent + tuple(part for part in beside if part not in settled)
            longer = replace(trail, quantity=link.source, known=known, chain=chain, recent=recent)
            longer = replace(longer, fixed=trail.fixed + settled)
            if is_delay(link):
                longer = replace(longer, delays=trail.delays + 1, held=trail.recent, recent=())
            for wanted in [trail.wanted * link.sign] if link.sign else [1, -1]:
                yield replace(longer, wanted=wanted)

    def _acting(self, trail: _Trail, first: Link, wanted: int) -> Iterator[Route]:
        does = put(trail.quantity.atom, trail.known)
        if trail.wanted < 0 or does.args[0] == vocabulary.CHANCE_PLAYER:
            return
        # Only some player can be the actor, and not one by name.
        mover = does.args[0] if isinstance(does.args[0], Variable) else self._actor
        for offer in self.offers(does.args[1]):
            tag = next(self._tags)
            head, body = opened(offer.rule.head, tag), map_all(offer.rule.body, apart(tag))
            known = unify(Atom(head.name, (mover,)), Atom(head.name, (self._actor,)), trail.known)
            known = unify(head, Atom(head.name, (self._actor, does.args[1])), known)
            if known is None:
                continue
            # A rule may be about one player by name, and the model still is not.
            known = {name: value for name, value in known.items() if name != self._actor.name}
            conditions = put_all(trail.fixed + trail.held + trail.recent, known)
            if self._clauses.possible(conditions + put_all(body + first.beside, known)):
                done = Atom(does.name, (self._actor, put(head, known).args[1]))
                chain = (Hop(Quantity(done), 1), *trail.chain)
                yield Route(
                    done.args[1],
                    _under(first, known),
                    wanted,
                    conditions,
                    put_all(body, known),
                    chain,
                    trail.delays,
                    known,
                )

    def _apart(self, link: Link) -> Link:
        """Each `_` of the source gets a name too, as an action may need it."""
        rename = apart(next(self._tags))

        def named(leaf: Expression) -> Expression:
            return Variable(f"{NAMELESS}{MARK}{next(self._tags)}") if leaf == ANONYMOUS else leaf

        source = map_atom(map_atom(link.source.atom, rename), named)
        return replace(
            link,
            source=link.source._replace(atom=source),
            target=link.target._replace(atom=map_atom(link.target.atom, rename)),
            beside=map_all(link.beside, rename),
            test=_simple(map_all([link.test], rename)) if link.test else None,
        )


def untested(link: Link) -> tuple[Condition, ...]:
    """The conditions beside a link that do not ask about the very number that is to move."""
    place = link.source.place
    moving = set() if place is None else variables(link.source.atom.args[place])
    for part in link.beside:
        if isinstance(part, Comparison) and part.operator == "=" and variables(part) & moving:
            moving |= variables(part)
    return tuple(part for part in link.beside if not variables(part) & moving)


def is_an_offer(condition: Condition | None) -> bool:
    return isinstance(condition, Literal) and condition.atom.signature in _OFFERING


def _under(link: Link, known: Substitution) -> Link:
    return replace(
        link,
        source=link.source._replace(atom=put(link.source.atom, known)),
        target=link.target._replace(atom=put(link.target.atom, known)),
        beside=put_all(link.beside, known),
        test=_simple(put_all([link.test], known)) if link.test else None,
    )


def _simple(conditions: tuple[Condition, ...]) -> Simple:
    assert isinstance(conditions[0], Literal | Comparison)
    return conditions[0]
