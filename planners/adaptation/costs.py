"""What an action uses up, and which of its arguments are cheap."""

from __future__ import annotations

from collections.abc import Iterator

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import (
    Atom,
    Expression,
    Literal,
    Variable,
    expression_of,
    variables,
    walk,
)
from ruleshift.planners.adaptation.inquiry import ACTOR, Inquiry, about
from ruleshift.reasoner.influences.chains import Hop
from ruleshift.reasoner.influences.links import Quantity
from ruleshift.reasoner.influences.unifying import apart, map_all, map_atom, outline, put, unify


def spends(inquiry: Inquiry, action: Expression) -> list[Atom]:
    """The actor's own numbers that the action lowers at once."""
    done = Atom(vocabulary.DOES[0], (_someone(inquiry), action))
    return list(dict.fromkeys(_lowered(inquiry, Quantity(done))))


def price(inquiry: Inquiry, action: Expression) -> tuple[Literal, Expression] | None:
    """A condition that gives what the action costs, if its arguments decide that, and the cost."""
    does, rename = about(vocabulary.DOES[0], action).atom, apart("price")
    option = about(vocabulary.OPTION[0], action)
    for clause in inquiry.clauses.reading(vocabulary.DOES):
        for link in inquiry.influences.links(clause):
            if link.source.place is None or link.test or link.counted:
                continue
            beside = (each for each in map_all(link.beside, rename) if isinstance(each, Literal))
            known = next((k for each in beside if (k := unify(each.atom, does)) is not None), None)
            if known is None:
                continue
            source = Quantity(put(map_atom(link.source.atom, rename), known), link.source.place)
            cost = source.atom.args[link.source.place]
            seen = inquiry.evidence.amounts(source.subject, link.source.place)
            target = put(
                map_atom(link.target.atom, rename), {**known, ACTOR.name: _someone(inquiry)}
            )
            if (
                isinstance(cost, Variable)
                and variables(source.subject) & variables(action)
                and len(set(seen)) > 1
                and any(_lowered(inquiry, Quantity(target, link.target.place), link.sign))
                and not inquiry.clauses.is_event(Literal(source.atom))
                and not inquiry.occasions(option, Literal(source.subject, 1))
            ):
                return Literal(source.atom), cost
    return None


def _someone(inquiry: Inquiry) -> Expression:
    """With a player's name in place of a variable, a chain shows whose numbers it moves."""
    return expression_of(inquiry.clauses.rules.players[0])


def _lowered(inquiry: Inquiry, start: Quantity, way: int = 1) -> Iterator[Atom]:
    player = _someone(inquiry)
    for chain in inquiry.influences.spread((Hop(start, way),), through_time=False):
        (atom, place), sign, _ = chain[-1]
        is_added = len(chain) > 1 and chain[-2].quantity.atom.signature == vocabulary.ADD
        if is_added and place and sign < 0 and player in walk(atom.args[0]):
            fluent = outline(Atom(atom.name, atom.args[:1]))
            yield map_atom(fluent, lambda leaf: ACTOR if leaf == player else leaf)
