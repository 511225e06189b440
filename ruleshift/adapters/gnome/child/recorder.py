"""Writes the lines of a recording as the simulator plays."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from ruleshift.adapters.gnome.child import Data, Gameboard
from ruleshift.adapters.gnome.child.watcher import Watcher

_DECKS = {"Chance": "chance", "Community Chest": "community_chest"}
_BUILDING_FLAGS = {"improve_property": "add_hotel", "sell_house_hotel": "sell_hotel"}


class Recorder:
    """A line stays open, and gathers what changes, until the next one begins."""

    def __init__(self, simulator: Any, board: Gameboard) -> None:
        self.watcher = Watcher(board)
        self.turn = 0
        self.mover = ""
        self._codes = simulator.flag_config.flag_config_dict
        order = [player.player_name for player in board["players"]]
        self._lines = [{"event": "start", "order": order, "state": dict(self.watcher.state)}]
        self._open: Data | None = None
        self._unplayed: deque[Data] = deque()
        self._listen(simulator, board)

    def note(self, event: str, **fields: object) -> Data:
        return self._begin({"event": event, "turn": self.turn, **fields})

    def close(self) -> None:
        if self._open is not None:
            self._open["changes"], self._open = self.watcher.changes(), None

    def take(self) -> list[Data]:
        """The lines since the last call, all complete."""
        self.close()
        lines, self._lines = self._lines, []
        return lines

    def note_answer(
        self, asked: Data, answer: tuple[Any, Any], menu: Sequence[str], *, dropped: bool
    ) -> None:
        """An answer is one action with its parameters, or a list of each."""
        batch = isinstance(answer[0], list)
        actions = list(zip(*answer, strict=True)) if batch else [answer]
        self._unplayed.clear()
        for index, (action, parameters) in enumerate(actions, 1):
            line = {"event": "action", "turn": self.turn, **asked, "action": action}
            line["args"] = self._arguments(action, parameters)
            line["code"] = None if dropped else self._code_so_far(action)
            if batch:
                line["batch"] = [index, len(actions)]
            if menu and index == 1:
                line["allowed"] = menu
            if dropped or index == 1:
                self._begin(line)
            if not dropped:
                self._unplayed.append(line)

    def _code_so_far(self, action: str) -> int:
        """An auction can start before a call returns: by concluding, or by failing to buy."""
        result = "successful_action" if action == "concluded_actions" else "failure_code"
        return int(self._codes[result])

    def _begin(self, line: Data) -> Data:
        self.close()
        self._lines.append(line)
        self._open = line
        return line

    def _arguments(self, action: str, parameters: Data) -> Data:
        name = self.watcher.name
        if action == "make_trade_offer":
            return {"to": name(parameters["to_player"]), **self.watcher.deal(parameters["offer"])}
        arguments = {"asset": name(parameters["asset"])} if "asset" in (parameters or ()) else {}
        if flag := _BUILDING_FLAGS.get(action):
            arguments["building"] = "hotel" if parameters.get(flag) else "house"
        return arguments

    def _listen(self, simulator: Any, board: Gameboard) -> None:
        """Wraps the routines in which things happen, as any novelty has left them."""
        player, bank = simulator.player.Player, simulator.bank.Bank
        _wrap(player, "_execute_action", self._execute)
        _wrap(player, "begin_bankruptcy_proceedings", self._bankrupt)
        _wrap(simulator.gameplay, "roll_die", self._roll)
        _wrap(bank, "auction", self._auction)
        for place in {*board["location_sequence"]}:
            if place.name in _DECKS:
                _wrap(place, "perform_action", self._drawing_from(_DECKS[place.name]))

    def _execute(self, execute: Callable[..., int], *args: object) -> int:
        if not self._unplayed:
            return execute(*args)
        line = self._unplayed.popleft()
        if "batch" in line and line["batch"][0] > 1:
            self._begin(line)
        code = line["code"] = execute(*args)
        return code

    def _bankrupt(self, proceed: Callable[..., None], player: Any, board: Gameboard) -> None:
        self.note("bankrupt", player=player.player_name)
        proceed(player, board)

    def _roll(self, roll: Callable[..., list[int]], *args: object) -> list[int]:
        dice = roll(*args)
        self.note("roll", player=self.mover, dice=[int(pips) for pips in dice])
        return dice

    def _auction(self, hold: Callable[..., None], first: int, board: Gameboard, lot: Any) -> None:
        hold(first, board, lot)
        self.note("auction_end", asset=self.watcher.name(lot))

    def _drawing_from(self, deck: str) -> Callable[..., None]:
        def draw(pick: Callable[..., None], player: Any, board: Gameboard) -> None:
            line = self.note("card", player=player.player_name, deck=deck, card=None)
            drawn = board[f"picked_{deck}_cards"]
            earlier = len(drawn)
            pick(player, board)
            line["card"] = drawn[earlier].name

        return draw


def _wrap(owner: object, name: str, wrapper: Callable[..., object]) -> None:
    """Calls to the routine go to the wrapper, with the routine as its first argument."""
    routine = getattr(owner, name)
    setattr(owner, name, lambda *args: wrapper(routine, *args))
