"""Checks a game against the rules while it is being played.

Unlike a replay, it cannot look ahead, so it never guesses at a fluent that nobody saw.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language.vocabulary import CHANCE_PLAYER
from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.problems import Location
from ruleshift.asp.rules import Move
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.chance.draws import Menu, menus_in
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, describe
from ruleshift.reasoner.diagnosis.replay import closest_reading, replay


class Watch:
    """Starts from the log so far. `game` has that log's own set-up and layout."""

    def __init__(self, game: Game, log: Log) -> None:
        opening = replay(game, replace(log, events=()))
        self.game = opening.game
        self.discrepancies = list(opening.opening)
        self._file, self._judge, self._state = log.file, opening.judge, opening.states[0]
        self._before_draws: list[Integers] = []
        self._picked: list[Term] = []
        self._chosen: list[tuple[Integers, Move]] = []
        for event in log.events:
            self.see(event)

    def see(self, event: Event) -> Discrepancy | None:
        verdict = closest_reading(self._judge, self._state, event)
        self._state = verdict.after[0]
        for move, state, step in zip(event.moves, verdict.states, verdict.steps, strict=False):
            if not event.accepted or step.faulty[0]:
                continue
            if CHANCE_PLAYER in move:
                self._before_draws.append(state[0])
                self._picked.append(move[CHANCE_PLAYER])
            else:
                self._chosen.append((state[0], move))
        if verdict.fits[0]:
            return None
        self.discrepancies.append(describe(self.game, verdict, Location(self._file, event.line)))
        return self.discrepancies[-1]

    def choices(self) -> tuple[Integers, Integers]:
        """The states in which players moved, and their moves."""
        states = [state for state, _ in self._chosen]
        moves = [self.game.encode_move(move) for _, move in self._chosen]
        return np.array(states, np.int64), np.array(moves, np.int64)

    def draws(self) -> list[tuple[Menu, Term]]:
        """What chance could pick and what it did, wherever it had a choice and kept to it."""
        menus = menus_in(self.game, np.array(self._before_draws)) if self._picked else ()
        made = ((menu, self._picked[row]) for row, menu in menus)
        return [(menu, picked) for menu, picked in made if picked in menu and len(menu) > 1]
