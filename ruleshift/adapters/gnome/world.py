"""Plays our agents in the user's checkout of GNOME-p3.

The simulator runs in another process, and all that comes from it is the game's recording and its
questions. So an agent cannot reach the simulator's objects, its rules' values or its seeds.
"""

from __future__ import annotations

import json
from pathlib import Path

from ruleshift.adapters.gnome import terms
from ruleshift.adapters.gnome.checkout import SCHEMA, checked, presets_in
from ruleshift.adapters.gnome.novelties import ALL_PRESETS, PRESETS, read_novelty
from ruleshift.adapters.gnome.process import Host, host_for
from ruleshift.adapters.gnome.reader import Data
from ruleshift.adapters.gnome.seat import Seat
from ruleshift.adapters.gnome.table import Question, Table
from ruleshift.asp.logs.events import Event
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.asp.terms import Term
from ruleshift.tournaments.world import Played, Seating

MOST_TURNS = 2000

# The simulator counts up from its seed to draw cards, so close seeds would deal the same run of
# cards. Ours are spread apart by the golden ratio, with room to count within its 32 bits.
SEEDS, SEED_STRIDE = 2**31, 1_327_217_885

_WIN = 100


def expand(novelty: str) -> list[str]:
    """The novelties that a name stands for.

    >>> len(expand("phase1")), expand("luxury_hotel")
    (55, ['luxury_hotel'])
    """
    return list(PRESETS) if novelty == ALL_PRESETS else [novelty]


def describe(novelty: str) -> tuple[str, str]:
    """A novelty's name and its group, which for a preset is its level.

    >>> describe("M6_L2_T1"), describe("mine/dear_streets.py")
    (('M6_L2_T1', 'attribute'), ('dear_streets', 'custom'))
    """
    return (novelty, PRESETS[novelty]) if novelty in PRESETS else (Path(novelty).stem, "custom")


class GnomeWorld:
    """`novelty` is a preset's name or a Python file. Raises InputError if it cannot be played.

    A player who is given no agent is played by the simulator's background agent. A game is cut
    short after `most_turns` rolls.
    """

    def __init__(
        self, checkout: Path, novelty: str | None = None, *, most_turns: int = MOST_TURNS
    ) -> None:
        self.checkout = checked(Path(checkout))
        self.novelty = novelty
        self.most_turns = most_turns
        self._change = None if novelty is None else read_novelty(novelty)
        self._folders()

    def play(self, seating: Seating, seed: int) -> Played:
        """Raises InputError if the simulator crashes."""
        order = {
            "schema": str(self.checkout / SCHEMA),
            "novelty": self._change,
            "seed": int(seed) * SEED_STRIDE % SEEDS,
            "most_turns": self.most_turns,
        }
        with host_for(*self._folders()) as host:
            host.send(order)
            return self._follow(host, seating)

    def _folders(self) -> tuple[Path, ...]:
        presets = [presets_in(self.checkout)] if self.novelty in PRESETS else []
        return (self.checkout, *presets)

    def _follow(self, host: Host, seating: Seating) -> Played:
        text, message = self._receive(host)
        lines, table = [text], Table(message)
        seats = {player: Seat(agent, table) for player, agent in seating(table.header).items()}
        host.send([table.players[player] for player in seats])
        goals: dict[Term, int] | None = None

        def tell(events: list[Event]) -> None:
            for event in events:
                for seat in seats.values():
                    seat.observe(event)

        while True:
            text, message = self._receive(host)
            if "over" in message:
                return Played(goals, len(lines), lambda: "".join(lines), seconds=message["seconds"])
            if "question" in message:
                question = Question(**message["question"])
                tell(table.catch_up(question))
                host.send(seats[terms.name(question.player)].answer(question))
                continue
            lines.append(text)
            if seats:
                tell(table.read(message))
            if message["event"] == "end" and (winner := message["winner"]):
                goals = {ours: _WIN * (name == winner) for ours, name in table.players.items()}

    def _receive(self, host: Host) -> tuple[str, Data]:
        text = host.receive()
        message: Data = json.loads(text) if text else {"over": "unknown"}
        if "crash" in message or message.get("over"):
            raise InputError(self._crash(message))
        return text, message

    def _crash(self, message: Data) -> Problem:
        under = f" under the novelty `{self.novelty}`" if self.novelty else ""
        if "crash" in message:
            where = Location(message["file"], message["line"])
            return Problem(f"GNOME-p3 crashed{under}: {message['crash']}", where)
        cause = f"GNOME-p3's process died{under} (exit status {message['over']})"
        remedy = "It is stopped if one game takes a minute of CPU time. Look for an endless loop."
        return Problem(cause, Location(str(self.checkout)), remedy)
