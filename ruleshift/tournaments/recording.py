"""Writes each game's log and, for each task model that played in it, a trace."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from ruleshift.adapters.logs import read_log
from ruleshift.agents.agent import Briefing, Request
from ruleshift.agents.tasked import agent_for
from ruleshift.asp.files import write_text
from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Log
from ruleshift.asp.logs.writing import refuse_to_replace
from ruleshift.asp.terms import Term
from ruleshift.planners.mcts.settings import Budget
from ruleshift.planners.tasks.model import TaskModel
from ruleshift.planners.tasks.seats import MOST_REFUSALS
from ruleshift.planners.tasks.traces import Trace
from ruleshift.tournaments.plan import Series
from ruleshift.tournaments.records import Heading
from ruleshift.tournaments.stage import Stage


@dataclass(frozen=True)
class Recorder:
    folder: Path
    stage: Stage
    heading: Heading

    def refuse_to_replace(self, done: Mapping[Series, Container[int]]) -> None:
        plan = self.stage.plan
        games = ((x, game) for x in plan.every_series() for game in range(1, plan.games + 1))
        refuse_to_replace(self._path(x, game) for x, game in games if game not in done.get(x, ()))

    def write(self, series: Series, game: int, log: str) -> None:
        """For the log `game.jsonl` and the player `red`, the trace is `traces/game-red.jsonl`."""
        stage, plan = self.stage, self.stage.plan
        write_text(path := self._path(series, game), log)
        for name, seat in zip(plan.lineup(series, game), plan.seats(series, game), strict=True):
            if (model := stage.entrants[name].model) and not plan.gnome:
                player = stage.rules.players[seat]
                trace = _trace_of(model, stage.published, read_log(path), player)
                write_text(self.folder / "traces" / _file(path.stem, player), trace.text())

    def _path(self, series: Series, game: int) -> Path:
        """The logs of a series sort in order of play."""
        plan = self.stage.plan
        parts = [self.heading.novelties[series.novelty].name] if series.novelty else []
        parts += [series.agent] if len(plan.arms) > 1 else []
        parts += [f"series_{series.number:0{len(str(plan.series))}}"] if plan.series > 1 else []
        parts.append(f"game_{game:0{len(str(plan.games))}}")
        return self.folder / _file(f"seed_{plan.seed}", *parts)


def _trace_of(model: TaskModel, published: Game, log: Log, player: Term) -> Trace:
    """Why a model made its moves in a tournament's log. It decides alike every time."""
    briefing = Briefing(published, player, log, Budget(1), seed=0)
    agent, state = agent_for(model)(briefing, tracing=True), dict(log.state)
    refused: list[Term] = []
    for event in log.events:
        own = [move[player] for move in event.moves if player in move]
        if own and len(refused) < MOST_REFUSALS:
            agent.act(Request(state, tuple(refused)))
        agent.observe(event)
        state.update(event.changes)
        refused = [] if event.accepted else refused + own
    agent.finish()
    return agent.run.traced()


def _file(stem: str, *parts: object) -> str:
    return "-".join([stem, *(quote(str(part), safe="") for part in parts)]) + ".jsonl"
