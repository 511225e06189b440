"""Finds the decisions that players made in a log."""

from __future__ import annotations

import hashlib
import uuid
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Game, Integers
from ruleshift.asp.language.vocabulary import CHANCE_PLAYER
from ruleshift.asp.logs.events import Log
from ruleshift.asp.logs.writing import header_of
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.replay import replay

# Games with fewer draws than this may well be the same by coincidence.
_TELLING_DRAWS = 10


@dataclass(frozen=True)
class Decisions:
    """The choices made in one game, in order, in the codes of `game`. Forced moves are left out.

    states    (n, fluents)  where each was made
    seats     (n,)          who made it, as an index into `game.players`
    taken     (n,)          the action
    options   (m, 2)        rows of decision and legal action, sorted; an open action that was
                            taken is among them
    listed    (n,)          whether the action was listed, and not just open
    lines     (n,)          its line in the log
    header                  that log, without its events
    forced                  how many moves had no alternative
    unlawful                how many were left out because the rules do not allow them
    """

    game: Game
    header: Log
    states: Integers
    seats: Integers
    taken: Integers
    options: Integers
    listed: Flags
    lines: Integers
    forced: int = 0
    unlawful: int = 0

    def __len__(self) -> int:
        return len(self.taken)

    @property
    def moves(self) -> Integers:
        return lone_moves(self.game, self.seats, self.taken)

    @classmethod
    def among(
        cls,
        game: Game,
        states: Integers,
        moves: Integers,
        players: Collection[Term] | None = None,
        *,
        header: Log | None = None,
        lines: Integers | None = None,
    ) -> Decisions:
        """Of joint moves, each made in the state beside it, the choices of some players or all."""
        wanted = [players is None or player in players for player in game.players]
        rows, seats = np.nonzero((moves[:, :-1] != NO_MOVE) & wanted)
        lawful = game.step(states[rows], moves[rows], strict=False).allowed
        lawful = lawful[np.arange(len(rows)), seats]
        rows, seats = rows[lawful], seats[lawful]
        legal = game.legal(states[rows])
        listed = legal[legal[:, 1] == seats[legal[:, 0]]][:, [0, 2]]
        made = np.column_stack([np.arange(len(rows)), moves[rows, seats]])
        is_listed = np.isin(made[:, 0], listed[listed[:, 1] == made[listed[:, 0], 1], 0])
        options = np.concatenate([listed, made[~is_listed]])
        options = options[np.lexsort(options.T[::-1])]
        free = np.bincount(options[:, 0], minlength=len(rows)) > 1
        options = options[free[options[:, 0]]]
        options[:, 0] = (free.cumsum() - 1)[options[:, 0]]
        rows, seats = rows[free], seats[free]
        return cls(
            game,
            header or header_of(game.rules),
            states[rows],
            seats,
            moves[rows, seats],
            options,
            is_listed[free],
            rows + 2 if lines is None else lines[rows],
            forced=int((~free).sum()),
            unlawful=int((~lawful).sum()),
        )


def lone_moves(game: Game, seats: Integers, actions: Integers) -> Integers:
    """Joint moves in which each seat takes the action beside it, and nobody else moves."""
    moves = np.full((len(actions), len(game.movers)), NO_MOVE)
    moves[np.arange(len(actions)), seats] = actions
    return moves


def decisions_in(game: Game, log: Log, players: Collection[Term] | None = None) -> Decisions:
    """Attempts that the world turned down are no decisions. Its game has the log's own set-up."""
    seen = replay(game, log)
    trace, widths = seen.trace, np.diff(seen.trace.starts)
    accepted = np.array([event.accepted for event in trace.readings], np.bool_).repeat(widths)
    lines = np.array([event.line for event in trace.readings], np.int64).repeat(widths)
    states, moves = trace.before[accepted], trace.moves[accepted]
    header = replace(log, events=())
    return Decisions.among(seen.game, states, moves, players, header=header, lines=lines[accepted])


def identity_of(log: Log) -> bytes:
    """The same for two logs of one game. One with little luck in it is known by its file."""
    moves = [move for event in log.events for move in event.moves]
    is_lucky = sum(CHANCE_PLAYER in move for move in moves) >= _TELLING_DRAWS
    path = Path(log.file)
    file = str(path.resolve()).removesuffix(".gz") if path.is_file() else uuid.uuid4()
    return hashlib.sha256(ascii([log.setup, log.state, moves, is_lucky or file]).encode()).digest()
