"""The agent that plays by a task model, whether that was read from YAML or generated as code."""

from __future__ import annotations

from functools import lru_cache
from typing import ClassVar

from ruleshift.agents.agent import Agent, Briefing, Debriefing, Request
from ruleshift.asp.logs.events import Event
from ruleshift.asp.terms import Term
from ruleshift.planners.tasks.knowledge import Knowledge
from ruleshift.planners.tasks.model import TaskModel
from ruleshift.planners.tasks.runtime import Run
from ruleshift.reasoner.diagnosis.setting import game_of

_knowledge = lru_cache(maxsize=8)(Knowledge)


class TaskAgent(Agent):
    """It knows the published rules and the model's own overlays, and is told of no novelty."""

    model: ClassVar[TaskModel]

    def __init__(self, briefing: Briefing, *, tracing: bool = False) -> None:
        super().__init__(briefing)
        knowledge = _knowledge(self.model, briefing.game)
        self._knowledge = knowledge.on(game_of(knowledge.game, briefing.header))
        self.run = Run(self._knowledge, briefing.player, tracing=tracing)
        self._state = dict(briefing.header.state)
        self._tried: Term | None = None

    def act(self, request: Request) -> Term | None:
        run, self._state = self.run, dict(request.state)
        if not request.refused:
            run.overruled()
        row = self._knowledge.game.encode_state(request.state)
        (answers,) = self._knowledge.answers(row[None], [run.me])
        while (action := run.decide(row, answers)) is not None and not request.permits(action):
            run.verdict(action, accepted=False)
        self._tried = action
        return action

    def observe(self, event: Event) -> None:
        self._state.update(event.changes)
        if self._tried is not None and any(self.run.player in move for move in event.moves):
            self.run.verdict(self._tried, accepted=event.accepted)
            self._tried = None

    def finish(self) -> Debriefing:
        run, row = self.run, self._knowledge.game.encode_state(self._state)
        run.finish(self._knowledge.answers(row[None], [run.me])[0])
        return Debriefing()


def agent_for(design: TaskModel) -> type[TaskAgent]:
    class Modelled(TaskAgent):
        model = design

    return Modelled
