"""A live game as anyone at the table sees it, known from the lines of its recording alone."""

from __future__ import annotations

from dataclasses import dataclass, field

from ruleshift.adapters.gnome import terms
from ruleshift.adapters.gnome.reader import PHASES, Data, Reader
from ruleshift.asp.logs.events import Event
from ruleshift.asp.rules import State
from ruleshift.asp.terms import Term, compound

_LOG_NAME = "GNOME-p3"


@dataclass(frozen=True)
class Question:
    """One of the simulator's callbacks.

    phase     as in a recording, or `auction`
    allowed   the simulator's menu, in the phases that have one
    disguise  the values that a novelty shows this player in place of the real ones
    """

    phase: str
    player: str
    turn: int
    allowed: list[str] = field(default_factory=list)
    disguise: Data = field(default_factory=dict)
    asset: str | None = None
    standing: float = 0


class Table:
    """`players` and `deeds` give the simulator's name for each of ours."""

    def __init__(self, start: Data) -> None:
        self._reader = Reader((1, start), _LOG_NAME)
        self.header = self._reader.header
        self.players: dict[Term, str] = {terms.name(name): name for name in start["order"]}
        owned = (key.removeprefix("owner.") for key in start["state"] if key.startswith("owner."))
        self.deeds: dict[Term, str] = {terms.name(name): name for name in owned}
        self._seen: dict[Term, Term] = {**self.header.state, "next_die": 1, "dice_total": 0}
        self._dropped_out: set[Term] = set()
        self._line = 1

    def read(self, line: Data) -> list[Event]:
        self._line += 1
        events = self._reader.read((self._line, line))
        for key, value in line["changes"].items():
            self._seen[terms.fluent(key)] = terms.value(value)
        match line["event"]:
            case "roll":
                self._seen["dice_total"] = sum(line["dice"])
            case "bid" if line["amount"] <= line["standing"]:
                self._dropped_out.add(terms.name(line["player"]))
            case "auction_end":
                self._dropped_out.clear()
        return events

    def catch_up(self, question: Question) -> list[Event]:
        """The end of the last turn, if the question opens a new one: no line shows that yet."""
        if question.turn == self._reader.turn:
            return []
        return [self._reader.next_turn(self._line + 1, question.turn, terms.name(question.player))]

    def state(self, question: Question) -> State:
        """Money is rounded down: what looks affordable is, and what looks like a raise is one."""
        state = self._seen | {
            "turn": self._reader.mover or "none",
            "deciding": terms.name(question.player),
            "phase": PHASES.get(question.phase, question.phase),
            "lot": terms.name(question.asset) if question.asset else "none",
            "standing_bid": terms.dollars(question.standing),
            "high_bidder": self.high_bidder,
        }
        for player in self.players:
            out = player in self._dropped_out or self._seen[compound("bankrupt", player)] == "true"
            state[compound("bidding", player)] = "true" if question.asset and not out else "false"
        for key, value in question.disguise.items():
            state[terms.fluent(key)] = terms.value(value)
        return state

    @property
    def high_bidder(self) -> Term:
        return self._reader.high_bid[0]

    def cash(self, player: Term) -> float:
        return self._reader.cash[compound("cash", player)]

    def promised(self, player: Term) -> float:
        """The cash in the player's offers that are still waiting."""
        offers = (self._reader.raw[compound("offer", other)] for other in self.players)
        ours = (offer for offer in offers if offer and offer["from"] == self.players[player])
        return float(sum(offer["give_cash"] for offer in ours))

    def on_sale(self, player: Term) -> Term | None:
        """The property that the player may buy now."""
        raw = self._reader.raw
        if not raw[compound("may_buy", player)]:
            return None
        return terms.name(raw[compound("square", raw[compound("position", player)])])

    def landlords(self) -> set[Term]:
        """The players who own anything."""
        return {self._seen[compound("owner", deed)] for deed in self.deeds} - {"bank"}
