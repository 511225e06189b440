"""The agent that closes the loop: observe, detect, characterize, update, and plan again."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import ClassVar

from ruleshift.agents.agent import Alarm, Briefing, Debriefing, Request
from ruleshift.agents.beliefs import under
from ruleshift.agents.curiosity import Curiosity
from ruleshift.agents.knowledge import Knowledge
from ruleshift.agents.searching import Searcher
from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Term
from ruleshift.planners.imitation.habits import measures_of, with_habits
from ruleshift.planners.mcts.planner import Decision
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, Kind
from ruleshift.reasoner.diagnosis.watch import Watch

_MOST_QUICK_REVISIONS = 3
# An action that is refused against the rules goes last for this many decisions, then double.
_SHUNNED_FOR = 8
_OFF_ODDS = "chance does not draw at the odds that the rules give"


class Adaptive(Searcher):
    """A parameter is learned in mid-game, and a new rule once the game is over."""

    remembers = True
    explores: ClassVar[bool] = True

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self._knowledge = Knowledge.model_validate(briefing.memory or {})
        self._watch = Watch(under(briefing.game, self._knowledge.belief.rules), briefing.header)
        self._rules = self._watch.game
        self._curiosity = Curiosity(briefing, self._knowledge)
        self._alarms: dict[object, Alarm] = {}
        self._puzzled = False
        self._revisions = self._decisions = 0
        self._refusals: Counter[Term] = Counter()
        self._shunned_until: dict[Term, int] = {}
        for discrepancy in self._watch.discrepancies:
            self._note(discrepancy)
        self._think_quickly()

    @property
    def log(self) -> Log:
        return replace(super().log, file=f"game {self._knowledge.games + 1}")

    def observe(self, event: Event) -> None:
        super().observe(event)
        if discrepancy := self._watch.see(event):
            self._note(discrepancy)
        self._curiosity.note(event)

    def act(self, request: Request) -> Term | None:
        self._think_quickly()
        self._decisions += 1
        return super().act(request)

    def finish(self) -> Debriefing:
        knowledge, log = self._knowledge, self.log
        if off := knowledge.chance_is_off(self._watch.draws()):
            self._alarms[Kind.DRIFT] = Alarm(log.last_line, _OFF_ODDS, statistical=True)
        held = knowledge.belief
        if not (off or knowledge.doubts_chance or self._watch.discrepancies):
            knowledge.setbacks = knowledge.resting = 0
        elif knowledge.may_think_hard():
            self._watch = knowledge.revise(self.briefing.game, log, self._watch, plain=False)
        knowledge.doubts_chance |= off and knowledge.belief is held
        is_odd = self._alarms and (knowledge.belief.rules or self._watch.discrepancies)
        if is_odd or knowledge.doubts_chance:
            knowledge.keep(log)
        knowledge.games += 1
        alarms = [*self._alarms.values(), *self._changed_habits(log.last_line)]
        memory, habits = knowledge.model_dump(mode="json"), knowledge.rivals.lines(self.briefing)
        return Debriefing(memory, alarms, knowledge.belief.overlay(), habits)

    def _changed_habits(self, line: int) -> list[Alarm]:
        """Rivals are judged only by games that the rules account for."""
        if self._watch.discrepancies or not measures_of(self.briefing.game):
            return []
        try:
            self._knowledge.rivals.hear(self.briefing, self._watch)
        except InputError:
            if not self._is_adrift():
                raise
        return list(self._knowledge.rivals.changes(self.briefing, line))

    def _note(self, discrepancy: Discrepancy) -> None:
        if discrepancy.pattern not in self._alarms:
            line = discrepancy.location.line or 1
            self._alarms[discrepancy.pattern] = Alarm(line, str(discrepancy))
            self._puzzled = True
        action = discrepancy.subject
        if discrepancy.kind == Kind.LEGAL_REFUSED and action is not None:
            pause = _SHUNNED_FOR * 2 ** self._refusals[action]
            self._refusals[action] += 1
            self._shunned_until[action] = self._decisions + pause

    def _think_quickly(self) -> None:
        """Once for each new kind of surprise, unless thinking has lately been in vain."""
        knowledge, puzzled, self._puzzled = self._knowledge, self._puzzled, False
        if puzzled and self._revisions < (1 if knowledge.setbacks else _MOST_QUICK_REVISIONS):
            self._revisions += 1
            self._watch = knowledge.revise(self.briefing.game, self.log, self._watch, plain=True)
            self._rules = self._watch.game

    def _ranking(self, request: Request, position: Position, decision: Decision) -> list[Term]:
        test = self._curiosity.experiment(request, position, decision) if self.explores else None
        ranking = super()._ranking(request, position, decision)
        ranking.sort(key=lambda action: self._shunned_until.get(action, 0) >= self._decisions)
        return ranking if test is None else [test, *ranking]

    def _is_adrift(self) -> bool:
        return bool(self._alarms or self._knowledge.belief.rules)


class Modelling(Adaptive):
    """Also expects its rivals to keep their habits, in its playouts."""

    def _imagined(self) -> Game:
        if not measures_of(self.briefing.game):
            return self._rules
        return with_habits(self._rules, self._knowledge.rivals.habits(self.briefing))


class Passive(Adaptive):
    """Adapts to what it happens to see, and never tries anything just to find out."""

    explores = False
