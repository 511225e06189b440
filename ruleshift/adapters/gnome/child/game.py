"""Plays one game, and answers the simulator's callbacks for all four seats."""

from __future__ import annotations

import json
import random
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from typing import IO, Any

import numpy as np

from ruleshift.adapters.gnome.child import Data, Gameboard
from ruleshift.adapters.gnome.child.recorder import Recorder
from ruleshift.adapters.gnome.child.watcher import number

_PLAYERS = [f"player_{seat}" for seat in range(1, 5)]
_PHASES = {
    "make_pre_roll_move": "pre_roll",
    "make_out_of_turn_move": "out_of_turn",
    "make_post_roll_move": "post_roll",
}
_ANSWERS_CARRIED_OUT = 4
_CONCLUDE: tuple[str, Data] = ("concluded_actions", {})
_encode = json.JSONEncoder(separators=(",", ":")).encode


class Link:
    """The pipes to ruleshift's own process."""

    def __init__(self, incoming: IO[str], outgoing: IO[str]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send(self, messages: Iterable[Data]) -> None:
        self._outgoing.write("".join(_encode(message) + "\n" for message in messages))
        self._outgoing.flush()

    def receive(self) -> Any:
        if not (text := self._incoming.readline()):
            raise BrokenPipeError
        return json.loads(text)


class _TooLongError(Exception):
    pass


class Game:
    """It alters the simulator's modules for good, so a process can play only one."""

    def __init__(
        self, simulator: Any, link: Link, order: Data, novelty: Callable[[Gameboard], object]
    ) -> None:
        self._simulator, self._link, self._order = simulator, link, order
        self._background = simulator.background_agent_v3_1.decision_agent_methods
        self._answers = 0
        self._ours: list[str] = []
        _hash_repeatably(simulator.location.Location)
        callbacks = {
            **self._background,
            **{callback: partial(self._move, callback) for callback in _PHASES},
            "handle_negative_cash_balance": self._raise_cash,
            "make_buy_property_decision": self._take_for_nothing,
            "make_bid": self._bid,
        }
        agents = {name: simulator.agent.Agent(**callbacks) for name in _PLAYERS}
        self._board = simulator.gameplay.set_up_board(order["schema"], agents)
        random.seed(order["seed"])
        np.random.seed([order["seed"], 1])  # A novelty's draws must not foretell the dice.
        novelty(self._board)
        self._recorder = Recorder(simulator, self._board)

    def play(self) -> None:
        self._link.send(self._recorder.take())
        self._ours = self._link.receive()
        players, seed = self._board["players"], self._order["seed"]
        # The game begins by shuffling the players, and this is the order that it will put right.
        shuffled = np.random.RandomState(seed).permutation(len(players))
        players[:] = [players[index] for index in np.argsort(shuffled)]
        try:
            winner = self._simulator.gameplay.simulate_game_instance(self._board, np_seed=seed)
        except _TooLongError:
            pass
        else:
            left = sum(player.status != "lost" for player in players)
            reason = "last_standing" if left == 1 else "limit"
            self._recorder.note("end", winner=winner, reason=reason)
        self._link.send(self._recorder.take())

    def _ask(self, player: Any, phase: str, **details: object) -> Any:
        recorder = self._recorder
        lines = recorder.take()
        question = {
            "phase": phase,
            "player": player.player_name,
            "turn": recorder.turn,
            "disguise": recorder.watcher.disguise() if self._order["novelty"] else {},
            **details,
        }
        self._link.send([*lines, {"question": question}])
        return self._link.receive()

    def _move(
        self, callback: str, player: Any, board: Gameboard, allowed: set[str], code: object
    ) -> tuple[Any, Any]:
        phase, menu, opening = _PHASES[callback], sorted(allowed), code == 0
        if opening and phase == "pre_roll":
            if self._recorder.turn == self._order["most_turns"]:
                raise _TooLongError
            self._recorder.turn += 1
            self._recorder.mover = player.player_name
        self._answers = 1 if opening else self._answers + 1
        late = self._answers > _ANSWERS_CARRIED_OUT
        if player.player_name not in self._ours:
            answer = self._background[callback](player, board, allowed, code)
        else:
            answer = _CONCLUDE if late else _call(player, self._ask(player, phase, allowed=menu))
        asked = {"player": player.player_name, "phase": phase}
        self._recorder.note_answer(asked, answer, menu, dropped=late and answer[0] != _CONCLUDE[0])
        return answer[0], answer[1]

    def _raise_cash(self, player: Any, board: Gameboard) -> tuple[Any, Any]:
        reply = self._ask(player, "debt") if player.player_name in self._ours else None
        if reply is None:
            answer = self._background["handle_negative_cash_balance"](player, board)
        elif reply["action"] == _CONCLUDE[0]:
            result = "failure_code" if player.current_cash < 0 else "successful_action"
            answer = None, self._simulator.flag_config.flag_config_dict[result]
        else:
            answer = _call(player, reply)
        if answer[0] is None:
            self._recorder.note("debt_done", player=player.player_name, code=answer[1])
        else:
            asked = {"player": player.player_name, "phase": "debt"}
            self._recorder.note_answer(asked, answer, (), dropped=False)
        return answer[0], answer[1]

    def _take_for_nothing(self, player: Any, board: Gameboard, asset: Any) -> bool:
        """A yes to the closing question gets the deed with no payment, so our agents say no."""
        name, decide = player.player_name, self._background["make_buy_property_decision"]
        buy = name not in self._ours and bool(decide(player, board, asset))
        self._recorder.note("buy_decision", player=name, asset=asset.name, buy=buy)
        return buy

    def _bid(self, player: Any, board: Gameboard, asset: Any, standing: float) -> float:
        auction = {"asset": asset.name, "standing": number(standing)}
        if player.player_name in self._ours:
            amount: float = self._ask(player, "auction", **auction)["amount"]
        else:
            amount = self._background["make_bid"](player, board, asset, standing)
        self._recorder.note("bid", player=player.player_name, **auction, amount=number(amount))
        self._recorder.close()  # The sale belongs to the line that ends the auction.
        return amount


def _call(player: Any, reply: Data) -> tuple[str, Data]:
    """An action, written as in a recording, with the parameters that the simulator takes."""
    action, args = reply["action"], reply["args"]
    if action in ("skip_turn", "concluded_actions"):
        return action, {}
    if action == "make_trade_offer":
        offer = {
            "property_set_offered": set(args["give"]),
            "property_set_wanted": set(args["take"]),
            "cash_offered": args["give_cash"],
            "cash_wanted": args["take_cash"],
        }
        return action, {"from_player": player.player_name, "to_player": args["to"], "offer": offer}
    parameters = {"player": player.player_name, "current_gameboard": None}
    if "asset" in args:
        parameters["asset"] = args["asset"]
    if "building" in args:
        verb = "add" if action == "improve_property" else "sell"
        parameters |= {f"{verb}_{kind}": kind == args["building"] for kind in ("house", "hotel")}
    return action, parameters


def _hash_repeatably(kind: Any) -> None:
    """Sets of places are walked in the order of their hashes, which are otherwise addresses."""
    serials = count()

    def serial(place: Any) -> int:
        if "_serial" not in place.__dict__:
            place._serial = next(serials)
        return int(place._serial)

    kind.__hash__ = serial
