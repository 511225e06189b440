"""What can be seen of a gameboard, under the keys of a recording. No rule's value is among it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from ruleshift.adapters.gnome.child import Data, Gameboard

_PLAYER = attrgetter(
    "current_cash",
    "current_position",
    "currently_in_jail",
    "status",
    "has_get_out_of_jail_chance_card",
    "has_get_out_of_jail_community_chest_card",
    "_option_to_buy",
    "is_trade_offer_outstanding",
)
_DEED = attrgetter("owned_by", "is_mortgaged")
_BUILDINGS = attrgetter("num_houses", "num_hotels")
_BANK = attrgetter("total_cash_with_bank", "total_houses", "total_hotels")


class Watcher:
    """Holds on to the real players and names, which some novelties swap while an agent thinks."""

    def __init__(self, board: Gameboard) -> None:
        self._board = board
        places = board["location_objects"].values()
        self._names = {id(place): place.name for place in (*places, *board["location_sequence"])}
        players = sorted(board["players"], key=attrgetter("player_name"))
        deeds = [place for place in places if hasattr(place, "owned_by")]
        streets = [deed for deed in deeds if deed.loc_class == "real_estate"]
        # Most lines change nothing, so each part is described only when a glance at it differs.
        self._parts: list[tuple[Callable[[], object], Callable[[], Data]]] = [
            (lambda: list(map(_PLAYER, players)), lambda: self._players(players)),
            (lambda: [*map(_DEED, deeds), *map(_BUILDINGS, streets)], lambda: self._deeds(deeds)),
            (lambda: list(board["location_sequence"]), lambda: self._squares(self.name)),
            (lambda: _BANK(board["bank"]), self._bank),
        ]
        self._glances = [glance() for glance, _ in self._parts]
        self.state = {key: value for _, part in self._parts for key, value in part().items()}

    def changes(self) -> Data:
        """The new values since the last call."""
        changes: Data = {}
        for index, (glance, describe) in enumerate(self._parts):
            if (now := glance()) != self._glances[index]:
                self._glances[index] = now
                changes |= self._differing(describe())
        self.state |= changes
        return changes

    def disguise(self) -> Data:
        """Where the players and squares that the gameboard shows now are not the real ones."""
        shown = self._players(self._board["players"]) | self._squares(attrgetter("name"))
        return self._differing(shown)

    def name(self, thing: Any) -> str:
        """The real name of a player or a place, given as an object or by the name it has now."""
        if isinstance(thing, str):
            called = (place for place in self._board["location_sequence"] if place.name == thing)
            return str(self._names.get(id(next(called, None)), thing))
        return str(self._names.get(id(thing)) or getattr(thing, "player_name", "bank"))

    def deal(self, offer: Data) -> Data:
        return {
            "give": sorted(map(self.name, offer["property_set_offered"])),
            "take": sorted(map(self.name, offer["property_set_wanted"])),
            "give_cash": number(offer["cash_offered"]),
            "take_cash": number(offer["cash_wanted"]),
        }

    def _differing(self, values: Data) -> Data:
        return {key: value for key, value in values.items() if self.state.get(key) != value}

    def _players(self, players: Iterable[Any]) -> Data:
        seen: Data = {}
        for player in players:
            cash, position, jailed, status, chance, chest, may_buy, offered = _PLAYER(player)
            name, offer = player.player_name, player.outstanding_trade_offer
            seen |= {
                f"cash.{name}": number(cash),
                f"position.{name}": None if position is None else int(position),
                f"in_jail.{name}": jailed,
                f"bankrupt.{name}": status == "lost",
                f"jail_card_chance.{name}": chance,
                f"jail_card_community_chest.{name}": chest,
                f"may_buy.{name}": may_buy,
                f"offer.{name}": (
                    {"from": self.name(offer["from_player"]), **self.deal(offer)}
                    if offered
                    else None
                ),
            }
        return seen

    def _deeds(self, deeds: Iterable[Any]) -> Data:
        seen: Data = {}
        for deed in deeds:
            name = self._names[id(deed)]
            seen[f"owner.{name}"] = getattr(deed.owned_by, "player_name", "bank")
            seen[f"mortgaged.{name}"] = deed.is_mortgaged
            if deed.loc_class == "real_estate":
                seen[f"houses.{name}"], seen[f"hotels.{name}"] = _BUILDINGS(deed)
        return seen

    def _squares(self, name: Callable[[Any], str]) -> Data:
        squares = enumerate(self._board["location_sequence"])
        return {f"square.{index}": name(place) for index, place in squares}

    def _bank(self) -> Data:
        cash, houses, hotels = _BANK(self._board["bank"])
        return {"bank.cash": number(cash), "bank.houses": houses, "bank.hotels": hotels}


def number(amount: float) -> float:
    """A plain number, which is written with no fraction if it is whole."""
    return int(amount) if amount == int(amount) else float(amount)
