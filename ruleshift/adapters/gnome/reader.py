"""Reads a game recorded from GNOME-p3 as steps of `kb/games/monopoly`.

The simulator holds a conversation with its agents: menus, skips, batches and a fifth answer that
is dropped. None of that is a rule of the game, so each line's phase, and whose decision it is,
are given to the rules rather than checked. Whose turn it is, is checked.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeAlias

from ruleshift.adapters.gnome import terms
from ruleshift.adapters.gnome.money import with_money
from ruleshift.asp.language.vocabulary import CHANCE_PLAYER
from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.logs.lines import Line, LineError, blaming
from ruleshift.asp.problems import did_you_mean
from ruleshift.asp.terms import Term, checked_integer, compound, functor, term_from_data

Data: TypeAlias = dict[str, Any]

_SUCCESS, _SKIP, _DROPPED = 1, 2, None
PHASES = {
    "pre_roll": "before_roll",
    "out_of_turn": "out_of_turn",
    "post_roll": "after_roll",
    "debt": "after_roll",
}
_BANK_CASH = compound("cash", "bank")
_MEND = "Compare the line with others of its kind in the recording."


def parse_recording(lines: Iterable[Line], file: str) -> Log:
    reader = Reader(next(rest := iter(lines)), file)
    return replace(reader.header, events=[event for line in rest for event in reader.read(line)])


@contextmanager
def _as_line_error() -> Iterator[None]:
    try:
        yield
    except LineError:
        raise
    except KeyError as error:
        raise LineError(f"the field {error} is missing", _MEND) from None
    except (TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise LineError(f"a field has the wrong kind of value ({error})", _MEND) from None


class Reader:
    """Follows the conversation from line to line, so it can read a game that is still going on."""

    def __init__(self, first: Line, file: str) -> None:
        number, data = first
        with blaming(file, number), _as_line_error():
            if data["event"] != "start":
                raise LineError("the recording has no `start` line", "Keep its first line.")
            self.raw = {terms.fluent(key): value for key, value in data["state"].items()}
            self.cash = {
                name: terms.number(raw) for name, raw in self.raw.items() if functor(name) == "cash"
            }
            order = enumerate(map(terms.name, data["order"]), 1)
            seats = {compound("seat", player): seat for seat, player in order}
            seen = {name: terms.value(raw) for name, raw in self.raw.items()}
        layout = {name: value for name, value in seen.items() if functor(name) == "square"}
        state = {name: value for name, value in seen.items() if name not in layout}
        self.header = Log(file, state, (), seats, layout or None, steered=True, first_line=number)
        self.turn: object = None
        self.mover: str | None = None
        self.floor: tuple[str, str] | None = None
        self.high_bid: tuple[str, float] = ("none", 0)
        self.was_in_debt = False

    def read(self, line: Line) -> list[Event]:
        with blaming(self.header.file, line[0]), _as_line_error():
            return list(self._events(*line))

    def _events(self, line: int, data: Data) -> Iterator[Event]:
        kind = data["event"]
        handler = _HANDLERS.get(kind)
        if handler is None:
            if kind == "start":
                raise LineError("a second game starts here", "Keep one game in each file.")
            known = f"The events are {', '.join(_HANDLERS)}."
            raise LineError(f"unknown event `{kind}`", did_you_mean(kind, _HANDLERS) or known)
        if kind == "end" or data["turn"] != self.turn:
            player = terms.name(data["player"]) if "player" in data else None
            yield self.next_turn(line, data["turn"], player)
        raw = {terms.fluent(key): value for key, value in data["changes"].items()}
        changes = {name: terms.value(value) for name, value in raw.items()}
        event = handler(self, Event(line, changes=changes), data)
        yield self._with_money(event, raw)
        self.raw |= raw
        self.cash |= {name: raw[name] for name in raw.keys() & self.cash.keys()}

    def next_turn(self, line: int, turn: object, player: str | None) -> Event:
        """The simulator ends a turn with no line of its own, so that shows on the next one."""
        event = Event(line, changes={"turn": player} if player else {})
        if self.mover:
            event = _doing(event, self.mover, "end_turn", phase="after_roll")
        self.turn, self.mover, self.floor, self.was_in_debt = turn, player, None, False
        return with_money(event, self.cash, {})

    def _with_money(self, event: Event, raw: dict[Term, Any]) -> Event:
        # A handler that gives a balance has replaced the real one for this line.
        before = self.cash | {
            name: cash
            for name, cash in event.given.items()
            if name in self.cash and isinstance(cash, int)
        }
        change = {
            name: terms.number(raw[name]) - before[name] for name in raw.keys() & before.keys()
        }
        for name, cents in self._cents_dropped(event).items():
            if name in change:
                change[name] += cents
        return with_money(event, before, change)

    def _cents_dropped(self, event: Event) -> dict[Term, float]:
        """The rules are told an offer or a bid in whole dollars, so its cents are taken out."""
        taker = event.given.get("deciding", "none")
        if event.moves == ({taker: "accept_offer"},):
            return self._cents_traded(taker) if event.accepted else {}
        if "standing_bid" not in event.given or event.given["phase"] != "sold":
            return {}
        winner, bid = self.high_bid
        self.high_bid = ("none", 0)
        return {compound("cash", winner): bid % 1, _BANK_CASH: -(bid % 1)}

    def _cents_traded(self, taker: Term) -> dict[Term, float]:
        if not (offer := self.raw.get(compound("offer", taker))):
            return {}
        cents = offer["give_cash"] % 1 - offer["take_cash"] % 1
        return {compound("cash", terms.name(offer["from"])): cents, compound("cash", taker): -cents}

    def action(self, event: Event, data: Data) -> Event:
        player, phase, code = terms.name(data["player"]), data["phase"], data["code"]
        failed = isinstance(code, int) and code < 0  # It is -1, unless a novelty renumbers it.
        if phase not in PHASES or not (failed or code in (_SUCCESS, _SKIP, _DROPPED)):
            raise LineError(f"unknown phase or code: {phase!r}, {code!r}", _MEND)
        opening, self.floor = self.floor != (player, phase), (player, phase)
        self.was_in_debt |= phase == "debt" and self.cash.get(compound("cash", player), 0) < 0
        if code is _DROPPED or data["action"] in ("skip_turn", "concluded_actions"):
            return self._pass(event, data, opening=opening)
        action = terms.action(data["action"], data["args"])
        event = _doing(event, player, action, phase=PHASES[phase])
        if not failed:
            return event
        # A failed acceptance loses the offer, and a failed purchase closes it.
        lost = (name for name in event.changes if functor(name) in ("offer", "may_buy"))
        return replace(event, accepted=False, unjudged=frozenset(lost))

    def _pass(self, event: Event, data: Data, *, opening: bool) -> Event:
        """An answer that does nothing. Before the roll, the one that ends the phase is `done`."""
        position, size = data.get("batch", (1, 1))
        late_skip = data["code"] == _SKIP and not opening
        if PHASES[data["phase"]] == "after_roll" or late_skip or position != size:
            return event
        self.floor = None
        return _doing(event, terms.name(data["player"]), "done", phase=PHASES[data["phase"]])

    def roll(self, event: Event, data: Data) -> Event:
        if not isinstance(data["dice"], list):
            raise TypeError("`dice` is not a list")
        dice = (compound("die", i, term_from_data(pips)) for i, pips in enumerate(data["dice"], 1))
        player = terms.name(data["player"])
        given: dict[Term, Term] = {"phase": "rolling", "next_die": 1, "turn": player}
        return replace(event, moves=tuple({CHANCE_PLAYER: die} for die in dice), given=given)

    def card(self, event: Event, data: Data) -> Event:
        card = compound("card", terms.name(data["deck"]), terms.name(data["card"]))
        return replace(event, moves=({CHANCE_PLAYER: card},))

    def buy_decision(self, event: Event, data: Data) -> Event:
        if data["buy"]:
            # A late yes hands the deed over for nothing. That is the simulator's slip.
            handed = (name for name in event.changes if functor(name) in ("owner", "may_buy"))
            return replace(event, unjudged=frozenset(handed))
        action = compound("decline", terms.name(data["asset"]))
        return _doing(event, terms.name(data["player"]), action, phase="after_roll")

    def bid(self, event: Event, data: Data) -> Event:
        """Bids a billionth apart decide an auction, so a raise is judged on the raw numbers."""
        player = terms.name(data["player"])
        amount, standing = terms.number(data["amount"]), terms.number(data["standing"])
        given = self._auction(data) | {"standing_bid": terms.dollars(standing)}
        action: Term = "drop_out"
        if amount > standing:
            action, self.high_bid = (
                compound("bid", checked_integer(math.ceil(amount))),
                (player, amount),
            )
        return _doing(replace(event, given=given), player, action, phase="auction")

    def auction_end(self, event: Event, data: Data) -> Event:
        winner, bid = self.high_bid
        given = self._auction(data) | {"standing_bid": terms.dollars(bid)}
        closer = self.mover if winner == "none" and self.mover else winner
        return _doing(replace(event, given=given), closer, "close_auction", phase="sold")

    def _auction(self, data: Data) -> dict[Term, Term]:
        return {"lot": terms.name(data["asset"]), "high_bidder": self.high_bid[0]}

    def debt_done(self, event: Event, data: Data) -> Event:
        self.was_in_debt |= self.cash.get(compound("cash", terms.name(data["player"])), 0) < 0
        return event

    def bankrupt(self, event: Event, data: Data) -> Event:
        player = terms.name(data["player"])
        cash = compound("cash", player)
        if self.was_in_debt and self.cash.get(cash, 0) >= 0:
            # The limits of the debt phase can bankrupt a player who has just paid up.
            event = replace(
                event,
                given={cash: -1},
                changes={cash: 0, **event.changes},
                unjudged=frozenset([cash]),
            )
        self.mover = None
        return _doing(event, player, "go_bankrupt", phase="after_roll")

    def end(self, event: Event, data: Data) -> Event:
        """The recording names the winner alone, and the rules give a winner 100."""
        winner = data["winner"]
        return replace(event, goals={terms.name(winner): 100} if winner else {})


_HANDLERS = {
    "action": Reader.action,
    "roll": Reader.roll,
    "card": Reader.card,
    "buy_decision": Reader.buy_decision,
    "bid": Reader.bid,
    "auction_end": Reader.auction_end,
    "debt_done": Reader.debt_done,
    "bankrupt": Reader.bankrupt,
    "end": Reader.end,
}


def _doing(event: Event, player: str, action: Term, *, phase: str) -> Event:
    given = {**event.given, "phase": phase, "deciding": player}
    return replace(event, moves=({player: action},), given=given)
