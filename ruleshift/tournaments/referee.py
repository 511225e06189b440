"""The world of a game that rule files describe."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from random import Random

import numpy as np

from ruleshift.agents.agent import Agent, Request
from ruleshift.asp.game import NO_MOVE, Game, Integers, Steps
from ruleshift.asp.logs.events import Event
from ruleshift.asp.logs.writing import header_of, log_text
from ruleshift.asp.position import Position
from ruleshift.asp.terms import Term, functor, order
from ruleshift.planners.tasks.seats import MOST_REFUSALS
from ruleshift.reasoner.diagnosis.judging import allows
from ruleshift.tournaments.comparing import Attempt, departures
from ruleshift.tournaments.world import Played, Seating


class RuleWorld:
    """Play follows `game`. An agent is shown every fluent, but not which actions are legal."""

    def __init__(self, game: Game, published: Game, max_steps: int) -> None:
        self._game = game
        self._published = published
        self._max_steps = max_steps

    def play(self, seating: Seating, seed: int) -> Played:
        game = self._game
        header = replace(header_of(game.rules), file="<game>", state=dict(game.rules.start))
        table = _Table(game, seating(header), seed)
        goals = table.play(self._max_steps)
        log = replace(header_of(game.rules), events=table.events)
        first_break, skewed = departures(game, self._published, table.attempts, table.row, goals)
        recording = partial(log_text, log)
        return Played(goals, log.last_line, recording, first_break, skewed, table.moved_for)


class _Table:
    """One game under way."""

    def __init__(self, game: Game, agents: Mapping[Term, Agent], seed: int) -> None:
        self._game, self._agents = game, agents
        self._state = dict(game.rules.start)
        # Each kind of draw has its own luck, so two games on one seed keep their dice in step.
        self._luck = cache(lambda source: Random(f"{seed} {source}"))
        self._in_order = cache(lambda code: order(game.decode(code)))
        self._nobody = game.encode_move({})
        self.row = game.encode_state(self._state)
        self.events: list[Event] = []
        self.attempts: list[Attempt] = []
        self.moved_for: Counter[Term] = Counter()

    def play(self, max_steps: int) -> dict[Term, int] | None:
        game = self._game
        for _ in range(max_steps):
            rows = game.legal(self.row[None])
            if not len(rows):
                break
            by_chance = rows[0, 1] == len(game.players)
            move, step = self._drawn(rows) if by_chance else self._chosen(rows)
            changes = game.changes(self.row, step.after[0])
            self._state.update(changes)
            self._happened(move, changes, accepted=True)
            self.row = step.after[0]
        if not (last := Position(game, self.row)).terminal:
            return None
        goals = {name: goal for name, goal in last.goals().items() if isinstance(goal, int)}
        self._tell(Event(len(self.events) + 2, goals=goals))
        return goals

    def _drawn(self, rows: Integers) -> tuple[Integers, Steps]:
        move = self._nobody.copy()
        move[-1] = self._at_random(rows)
        return move, self._game.step(self.row[None], move[None])

    def _at_random(self, rows: Integers) -> int:
        weights = dict(rows[:, 2:].tolist())
        codes = sorted(weights, key=self._in_order)
        source = (int(rows[0, 1]), functor(self._game.decode(codes[0])))
        return int(self._luck(source).choices(codes, [weights[code] for code in codes])[0])

    def _chosen(self, rows: Integers) -> tuple[Integers, Steps]:
        """Everyone answers before any refusal is told, so nobody sees a rival's move early."""
        move = self._nobody.copy()
        refused: dict[int, list[Term]] = {seat: [] for seat in dict.fromkeys(rows[:, 1].tolist())}
        while True:
            for seat, tried in refused.items():
                move[seat] = self._answer(seat, tried, rows)
            step = self._game.step(self.row[None], move[None], strict=False)
            refused = {
                seat: tried for seat, tried in refused.items() if not self._fits(seat, move, step)
            }
            if not refused:
                return move, self._game.step(self.row[None], move[None]) if step.faulty[0] else step
            for seat, tried in refused.items():
                tried.append(self._game.decode(int(move[seat])))
                self._happened(np.where(np.arange(len(move)) == seat, move, NO_MOVE), {})

    def _answer(self, seat: int, tried: list[Term], rows: Integers) -> int:
        agent, action = self._agents.get(self._game.players[seat]), None
        if agent and len(tried) < MOST_REFUSALS:
            action = agent.act(Request(self._state.copy(), tuple(tried)))
        if action is None:
            self.moved_for[self._game.players[seat]] += 1
            return self._at_random(rows[rows[:, 1] == seat])
        return self._game.encode(action)

    def _fits(self, seat: int, move: Integers, step: Steps) -> bool:
        if not step.faulty[0]:
            return bool(step.allowed[0, seat])
        game = self._game
        return allows(Position(game, self.row), game.players[seat], game.decode(int(move[seat])))

    def _happened(
        self, move: Integers, changes: Mapping[Term, Term], *, accepted: bool = False
    ) -> None:
        self.attempts.append(Attempt(self.row, move, accepted))
        made = (self._game.decode_move(move),)
        self._tell(Event(len(self.events) + 2, made, changes, accepted=accepted))

    def _tell(self, event: Event) -> None:
        self.events.append(event)
        for agent in self._agents.values():
            agent.observe(event)
