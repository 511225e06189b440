"""GNOME-p3's names, states and actions as the terms of `kb/games/monopoly`."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ruleshift.asp.logs.lines import LineError
from ruleshift.asp.terms import Term, checked_integer, compound, term_from_data

_RENAMED = {"In Jail/Just Visiting": "jail"}
_BANK = {"cash": compound("cash", "bank"), "houses": "houses_left", "hotels": "hotels_left"}
ON_PROPERTY = {
    "buy_property": "buy",
    "sell_property": "sell",
    "mortgage_property": "mortgage",
    "free_mortgage": "lift_mortgage",
}
ON_BUILDING = {"improve_property": "build", "sell_house_hotel": "sell"}
PLAIN = {
    "pay_jail_fine": "pay_jail_fine",
    "use_get_out_of_jail_card": "use_jail_card",
    "accept_trade_offer": "accept_offer",
}


@lru_cache(maxsize=4096)
def name(text: str) -> str:
    """A constant for any name. A letter of another alphabet is spelt by its code point.

    >>> name("B&O Railroad"), name("St. James Place"), name("Café 東")
    ('b_o_railroad', 'st_james_place', 'cafe_u6771')
    """
    letters = unicodedata.normalize("NFKD", text).lower()
    spelt = re.sub(r"[^\W\0-\x7f]", lambda letter: f"u{ord(letter[0]):04x}", letters)
    plain = spelt.encode("ascii", "ignore").decode()
    word = _RENAMED.get(text) or "_".join(re.findall(r"[a-z0-9]+", plain))
    return word if word[:1].isalpha() and word != "not" else f"named_{word}"


@lru_cache(maxsize=4096)
def fluent(key: str) -> Term:
    """The fluent for a key of the state, such as `cash.player_1`."""
    kind, _, subject = key.partition(".")
    if kind == "bank" and subject in _BANK:
        return _BANK[subject]
    if kind.startswith("jail_card_"):
        return compound("jail_card", name(subject), name(kind.removeprefix("jail_card_")))
    if kind == "square":
        return compound(kind, checked_integer(int(subject)))
    return compound(name(kind), *([name(subject)] if subject else []))


def value(data: object) -> Term:
    """A value of the state. Money is rounded down, so that the least debt is still one."""
    match data:
        case None:
            return "none"
        case str():
            return name(data)
        case dict():
            return compound("deal", name(data["from"]), *_deal(data))
        case float():
            return dollars(data)
    return term_from_data(data)


def dollars(amount: object) -> int:
    return checked_integer(math.floor(number(amount)))


def number(amount: object) -> float:
    if isinstance(amount, bool) or not isinstance(amount, int | float):
        raise LineError(f"{amount!r:.40} is not a number", "Write it with no quotes.")
    return amount


def action(kind: str, args: Mapping[str, Any]) -> Term:
    if kind in ON_PROPERTY:
        return compound(ON_PROPERTY[kind], name(args["asset"]))
    if kind in ON_BUILDING:
        return compound(f"{ON_BUILDING[kind]}_{name(args['building'])}", name(args["asset"]))
    if kind == "make_trade_offer":
        return compound("offer", name(args["to"]), *_deal(args))
    return compound(PLAIN.get(kind, name(kind)), *map(value, args.values()))


def _deal(offer: Mapping[str, Any]) -> tuple[Term, ...]:
    stakes = (_stake(offer["give"]), _stake(offer["take"]))
    return (*stakes, dollars(offer["give_cash"]), dollars(offer["take_cash"]))


def _stake(properties: list[str]) -> Term:
    first, *more = sorted(map(name, properties)) or ["nothing"]
    return compound("and", first, _stake(more)) if more else first
