"""Our actions as answers to the simulator's questions.

The simulator checks little: it would take a move that is off its menu, the purchase of any deed
from anywhere, or a bid with no cash behind it. None of those has a translation.
"""

from __future__ import annotations

from ruleshift.adapters.gnome import terms
from ruleshift.adapters.gnome.reader import PHASES, Data
from ruleshift.adapters.gnome.table import Question, Table
from ruleshift.asp.terms import MAX_INTEGER, Compound, Term, arguments, functor

PASSES = frozenset(["done", "end_turn", "decline", "drop_out", "go_bankrupt"])

_PLAIN = {ours: theirs for theirs, ours in terms.PLAIN.items()}
_ON_DEED: dict[str, tuple[str, Data]] = {
    **{ours: (theirs, {}) for theirs, ours in terms.ON_PROPERTY.items()},
    **{
        f"{verb}_{building}": (theirs, {"building": building})
        for theirs, verb in terms.ON_BUILDING.items()
        for building in ("house", "hotel")
    },
}
_THEIRS = {
    **_PLAIN,
    **{ours: theirs for ours, (theirs, _) in _ON_DEED.items()},
    "offer": "make_trade_offer",
}
_RAISING_CASH = frozenset(["mortgage", "sell", "sell_house", "sell_hotel"])


def menu(question: Question, table: Table) -> frozenset[str]:
    """The names of the actions that may be tried."""
    player = terms.name(question.player)
    cash = table.cash(player)
    if question.phase == "auction":
        # Under one novelty the last bidder is asked again, and could only outbid themselves.
        may_bid = cash // 1 > question.standing and table.high_bidder != player
        return frozenset(["drop_out", "bid"] if may_bid else ["drop_out"])
    if question.phase == "debt" and cash < 0 and player in table.landlords():
        return _RAISING_CASH | {"go_bankrupt"}
    if PHASES[question.phase] != "after_roll":
        way_out = "done"
    elif table.on_sale(player):
        way_out = "decline"
    else:
        way_out = "go_bankrupt" if cash < 0 else "end_turn"
    listed = (ours for ours, theirs in _THEIRS.items() if theirs in question.allowed)
    return frozenset([way_out, *listed])


def passing(question: Question) -> Data:
    """The answer that does nothing. Only a skip lets the round before the dice end early."""
    if question.phase == "auction":
        return {"amount": 0}
    action = "skip_turn" if "skip_turn" in question.allowed else "concluded_actions"
    return {"action": action, "args": {}}


def translate(action: Term, question: Question, table: Table) -> Data | None:
    """The answer for an action, or None if it is unfair or the simulator has no such move."""
    player, name, args = terms.name(question.player), functor(action), arguments(action)
    if name not in menu(question, table):
        return None
    if name in ("buy", "decline") and args != (table.on_sale(player),):
        return None
    match args:
        case () if name in _PLAIN:
            return {"action": _PLAIN[name], "args": {}}
        case _ if name in PASSES and (not args or name == "decline"):
            return passing(question)
        case (int(amount),) if name == "bid" and question.standing < amount <= table.cash(player):
            return {"amount": int(amount)}
        case (str(deed),) if name in _ON_DEED and deed in table.deeds:
            theirs, details = _ON_DEED[name]
            return {"action": theirs, "args": {"asset": table.deeds[deed], **details}}
        case (str(to), give, take, int(paid), int(asked)) if name == "offer":
            return _offer(table, player, to, (give, take), (int(paid), int(asked)))
    return None


def _offer(
    table: Table, player: Term, to: Term, stakes: tuple[Term, Term], cash: tuple[int, int]
) -> Data | None:
    give, take = (_deeds(stake, table) for stake in stakes)
    if to == player or to not in table.players or give is None or take is None:
        return None
    spare = max(table.cash(player) - table.promised(player), 0)
    if cash[0] > spare or max(map(abs, cash)) > MAX_INTEGER:
        return None
    deal = {"give": give, "take": take, "give_cash": cash[0], "take_cash": cash[1]}
    return {"action": _THEIRS["offer"], "args": {"to": table.players[to], **deal}}


def _deeds(stake: Term, table: Table) -> list[str] | None:
    """The simulator's names for what is in a stake, or None if it has anything but deeds."""
    parts, found = [stake], set()
    while parts:
        match parts.pop():
            case Compound("and", (item, more)):
                parts += [item, more]
            case str(deed) if deed in table.deeds:
                found.add(table.deeds[deed])
            case other if other != "nothing":
                return None
    return sorted(found)
