"""Puts the simulator's questions to one of our agents."""

from __future__ import annotations

from ruleshift.adapters.gnome import answers
from ruleshift.adapters.gnome.reader import Data
from ruleshift.adapters.gnome.table import Question, Table
from ruleshift.agents.agent import Agent, Request
from ruleshift.asp.logs.events import Event
from ruleshift.asp.rules import State
from ruleshift.asp.terms import Term

# How often an agent is asked one question, while its answers cannot be put to the simulator.
MOST_TRIES = 5


class Seat:
    def __init__(self, agent: Agent, table: Table) -> None:
        self._agent, self._table = agent, table
        self._state: State = {}
        self._refused: list[Term] = []
        self._tried: Term | None = None
        self._passed_on: tuple[int, State] | None = None
        self._gave_up = False

    def observe(self, event: Event) -> None:
        """The first event after an answer is its result."""
        if self._tried is not None and not event.accepted:
            self._refused.append(self._tried)
        self._tried = None
        self._agent.observe(event)

    def answer(self, question: Question) -> Data | None:
        """None leaves a debt to the simulator's own agent, since passing would be bankruptcy."""
        menu = answers.menu(question, self._table)
        if self._gave_up or self._can_only_pass(menu):
            return answers.passing(question)
        state = self._table.state(question)
        # The floor comes round again after anyone's attempt, even one that changed nothing.
        moment = (question.turn, {**state, "phase": "out_of_turn"})
        if question.phase == "out_of_turn" and moment == self._passed_on:
            return answers.passing(question)
        if state != self._state:
            self._state, self._refused = state, []
        for _ in range(MOST_TRIES):
            action = self._agent.act(Request(dict(state), tuple(self._refused), menu))
            if action is None:
                break
            if (answer := answers.translate(action, question, self._table)) is not None:
                self._tried, self._gave_up = action, action == "go_bankrupt"
                self._passed_on = moment if action == "done" else None
                return answer
            self._refused.append(action)
        return None if question.phase == "debt" else answers.passing(question)

    def _can_only_pass(self, menu: frozenset[str]) -> bool:
        others = menu - answers.PASSES
        return not others or (others == {"offer"} and not self._table.landlords())
